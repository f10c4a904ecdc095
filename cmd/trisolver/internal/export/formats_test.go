package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/encoding/korean"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestTheDOMjudgeZipHasThePackageAndAPage(t *testing.T) {
	t.Parallel()
	content, err := export.DOMjudge(described(1018), 1018)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range packageOf(t, 1018).files {
		if got, err := fs.ReadFile(archive, file.Path); err != nil || string(got) != file.Content {
			t.Errorf("%s differs: %v", file.Path, err)
		}
	}
	page, _ := fs.ReadFile(archive, "problem.html")
	testbed.Contains(t, string(page), `charset="utf-8"`, "<h1>Repainting a Chessboard</h1>", "8 ≤ N, M ≤ 50", "<h2>입력</h2>", "<h2>Sample input 2</h2>", "<code>B</code>")
}

// The rules are those of the two importers' sources.
func TestFPSHasWhatBothImportersNeed(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		content, err := fpsFiles[e.number]()
		var fps struct {
			Version string `xml:"version,attr"`
			Item    struct {
				Children []struct {
					XMLName xml.Name
					Unit    string `xml:"unit,attr"`
					Text    string `xml:",chardata"`
				} `xml:",any"`
			} `xml:"item"`
		}
		if err := errors.Join(err, xml.Unmarshal(content, &fps)); err != nil || fps.Version != "1.2" || len(content) > 80e6 {
			t.Fatalf("version %q in %d bytes: %v", fps.Version, len(content), err)
		}
		var outline strings.Builder
		for _, child := range fps.Item.Children {
			outline.WriteString(child.XMLName.Local + " ")
			if child.Unit != "" {
				outline.WriteString(child.Text + child.Unit + " ")
			}
			if child.Text == "" {
				t.Errorf("%s is empty", child.XMLName.Local)
			}
		}
		const want = `^title time_limit \d+s memory_limit \d+mb description input output hint source ` +
			`(sample_input sample_output )+(test_input test_output )+$`
		if !regexp.MustCompile(want).MatchString(outline.String()) {
			t.Errorf("got %.300s", &outline)
		}
	})
}

// The font has ASCII and the syllables of KS X 1001, whose two bytes in CP949 are both above 0xA0.
func TestThePackagesFontHasEveryLetterOfTheKoreanStatement(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		statement := e.content("problem_statement/problem.ko.tex")
		testbed.Contains(t, statement+e.content("problem_statement/korean.otf"), "{korean.otf}", "OTTO")
		for _, char := range statement {
			code, _ := korean.EUCKR.NewEncoder().String(string(char))
			if char > unicode.MaxASCII && (!unicode.Is(unicode.Hangul, char) || code[0] < 0xB0 || code[1] <= 0xA0) {
				t.Errorf("the font lacks %q", char)
			}
		}
	})
}
