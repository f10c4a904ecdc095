package grade

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/unicode/norm"
)

// zipOf takes names and contents in turn.
func zipOf(files ...string) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for file := range slices.Chunk(files, 2) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: file[0], Method: zip.Deflate, NonUTF8: !utf8.ValidString(file[0])})
		_, _ = io.WriteString(w, file[1])
	}
	_ = archive.Close()
	return content.String()
}

func inCP949(name string) string {
	encoded, _ := korean.EUCKR.NewEncoder().String(name)
	return encoded
}

// rowsOf describes a class in one line for each student. A program's content stands for it.
func rowsOf(graded []int, words ...string) string {
	students, err := Class(words, Problems{Graded: graded, Known: []int{1018, 16434, 25682}}, func(string) bool { return false })
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, s := range students {
		row := s.Name + "#" + s.ID
		for _, submission := range s.Submissions {
			if submission.Err != nil {
				row += fmt.Sprintf(" %d!%.18s", submission.Problem, submission.Err)
			} else {
				content, _ := submission.Read()
				row += fmt.Sprintf(" %d=%s", submission.Problem, content)
			}
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "\n")
}

func write(t *testing.T, name, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestEachLayoutGivesTheRightRows(t *testing.T) {
	one, two := []int{16434}, []int{16434, 25682}
	for name, test := range map[string]struct {
		graded []int
		files  []string
		want   string
	}{
		"Moodle": {two, []string{
			"김철수_16434_assignsubmission_file/25682.py", "a",
			"김철수_102_assignsubmission_file_/boj16434/Main.java", "b",
			"김철수_102_assignsubmission_onlinetext_/onlinetext.html", "c",
			"Ann Lee_7_assignsubmission_onlinetext/onlinetext.html", "d",
			"Bo_Kim_8_assignsubmission_file_16434.c", "e",
		}, "Ann Lee#7\nBo_Kim#8 16434=e\n김철수#102 16434=b\n김철수#16434 25682=a"},
		"Canvas": {two, []string{
			"leeann_25682_16434_main.py", "a",
			"kimbo_LATE_12_345_25682-1.cpp", "b",
			"kimbo_LATE_12_346_p16434.cpp", "c",
			"parkcy_13_text.html", "d",
			"oh_14_9_work.zip", zipOf("16434/main.c", "e", "__MACOSX/16434/._main.c", "x"),
		}, "kimbo#12 25682=b 16434=c\nleeann#25682 0!its name and folde\noh#14 16434=e\nparkcy#13"},
		"a folder for each, in a wrapper": {one, []string{
			"3주차/" + norm.NFD.String("한글") + "/a.py", "a",
			"3주차/empty/", "",
			"3주차/two/a.py", "b", "3주차/two/b.py", "c",
			"3주차/both/1018.py", "d", "3주차/both/16434.py", "e",
			"3주차/notes.txt", "",
		}, "both# 0!it is for problem  16434=e\nempty#\ntwo# 16434!there are 2 progra 16434!there are 2 progra\n한글# 16434=a"},
		"a file or a zip for each": {two, []string{
			"ann_16434.py", "a", "ann_25682.py", "b",
			"bo.zip", zipOf(inCP949(`과제\25682번.c`), "c", "inner.zip", zipOf("../../16434.c", "d")),
			"broken.zip", "PK\x03\x04",
			"deep.zip", zipOf("2.zip", zipOf("3.zip", zipOf("4.zip", zipOf("16434.c", "e")))),
		}, "ann# 16434=a 25682=b\nbo# 25682=c 16434=d\nbroken# 0!it cannot be read \ndeep# 0!zips are nested mo"},
		"numbers that disagree": {two, []string{"ann/16434/25682.py", "a", "bo/16434_25682/25682.py", "b", "cy/2016434.py", "c"},
			"ann# 0!its name and folde\nbo# 25682=b\ncy# 0!its name and folde"},
		"files and folders, in a wrapper": {two, []string{"hw/ann_16434.c", "a", "hw/bo_16434.c", "b", "hw/cy/25682.c", "c"},
			"ann# 16434=a\nbo# 16434=b\ncy# 25682=c"},
		"one student with two programs": {one, []string{"ann/a.py", "a", "ann/b.py", "b"},
			"ann# 16434!there are 2 progra 16434!there are 2 progra"},
		"one student": {two, []string{"ann/16434/a.py", "a", "ann/25682/a.py", "b"}, "ann# 16434=a 25682=b"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			write(t, "class.ZIP", zipOf(test.files...))
			for file := range slices.Chunk(test.files, 2) {
				if strings.HasSuffix(file[0], "/") {
					file = []string{file[0] + ".keep", ""}
				}
				write(t, "class/"+file[0], file[1])
			}
			sorted := func(rows string) []string { return slices.Sorted(strings.FieldsSeq(rows)) }
			if got := rowsOf(test.graded, "class.ZIP"); got != test.want {
				t.Errorf("the zip gives\n%s", got)
			}
			for _, word := range []string{"class", "class/*"} {
				if got := rowsOf(test.graded, word); !slices.Equal(sorted(got), sorted(test.want)) && !strings.HasPrefix(name, "one student") {
					t.Errorf("%s gives\n%s", word, got)
				}
			}
		})
	}
}

func TestAnArchivePastTheLimitsIsRefusedAndAStudentsCostsOneRow(t *testing.T) {
	t.Chdir(t.TempDir())
	var bomb strings.Builder
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "ann/16434.py", Method: zip.Deflate, UncompressedSize64: 1 << 63})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	write(t, "large.zip", bomb.String())
	write(t, "many.zip", zipOf(slices.Repeat([]string{"a/", ""}, mostFiles+1)...))
	write(t, "class.zip", zipOf("ann.zip", bomb.String(), "bo.c", "b"))
	for name, want := range map[string]string{
		"large.zip": `"large.zip": it is too large`, "many.zip": `"many.zip": it is too large`, "class.zip": "ann# 16434!it is too large: t\nbo# 16434=b",
	} {
		if got := rowsOf([]int{16434}, name); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestAPathThatLeadsNowhereIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "ann/a.py", "a")
	for _, missing := range []string{"25682", "late.zip", "bo.py", "*.c"} {
		if got := rowsOf([]int{16434}, "ann", missing); !strings.HasPrefix(got, `"`+missing+`": `) {
			t.Errorf("%s gives %s", missing, got)
		}
	}
}

func TestPageNamesAreSafeAndDiffer(t *testing.T) {
	got := PageNames([]Student{{Name: "김철수", ID: "1"}, {Name: "../a\n"}, {Name: "con"}, {Name: "Ann"}, {Name: "ann"}})
	if want := "김철수_1.html _._a_.html _con.html Ann.html ann (2).html"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}
