package folder_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/tests/testbed"
)

// These run no program. Those that do are in tests/judge.

type files = map[string]string

var shared = &folder.Shared{Machine: new(language.Machine)}

func TestWhatCannotBeJudgedIsAFaultThatNamesItsFile(t *testing.T) {
	for want, more := range map[string]files{
		`"metadata.yaml": it is a special judge`: {"metadata.yaml": "isSpecialJudge: true"},
		`"metadata.yaml": yaml: line 2`:          {"metadata.yaml": "title: a\n b: c"},
		`"metadata.yaml": line 1, column 8`:      {"metadata.yaml": "title: \xb4\xf8"},
		`"metadata.yaml": the limits`:            {"metadata.yaml": "timeLimitMs: -1"},
		`"problem.yaml": an interactive`:         {"problem.yaml": "type: [pass-fail, interactive]"},
		`"interactor.cpp": an interactive`:       {"interactor.cpp": ""},
		`"problem.yaml": it needs a tolerance`:   {"problem.yaml": "validator_flags: float_tolerance 1e-6"},
		`"data/testdata.yaml": it needs a`:       {"data/testdata.yaml": "output_validator_flags: float_absolute_tolerance 1"},
		`"checker.cs": it is in none`:            {"checker.cs": ""},
		`"2.in": it has no .out`:                 {"2.in": ""},
	} {
		more["1.in"], more["1.out"] = "1\n", "1\n"
		_, err := folder.Open(testbed.Folder(t, more), "p", shared)
		if !harness.IsProblemsFault(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestTestsSavedOnWindowsAreAProblemAlone(t *testing.T) {
	p, err := folder.Open(testbed.Folder(t, files{
		"problem.yaml":         "\ufeffname: 합\r\nlimits:\r\n  memory: 64\r\n",
		"domjudge-problem.ini": "timelimit = 1.5\r\n",
		"data/secret/1.IN":     "\xff\xfe7\x00\r\x00\n\x00", "data/secret/1.ANS": "\ufeffYes 7",
		"data/sample/1.in": "1", "data/sample/1.ans": "No\r\n",
	}), "p", shared)
	if err != nil {
		t.Fatal(err)
	}
	if want := (testcase.Limits{Time: 1500 * time.Millisecond, MemoryMiB: 64}); p.Info().Limits != want {
		t.Errorf("got %+v", p.Info())
	}
	cases, _ := p.Cases(t.Context(), 1, harness.Thorough)
	var all string
	for _, c := range cases {
		input, errInput := c.Input(t.Context())
		answer, errAnswer := p.Answer(t.Context(), input)
		all += input + answer
		if err := errors.Join(errInput, errAnswer); err != nil {
			t.Fatal(err)
		}
	}
	if all != "1\nNo\n7\nYes 7\n" {
		t.Errorf("got %q", all)
	}
	if d, _ := p.Check(t.Context(), "7\n", "Yes 7\n", "yes\n7"); d != nil {
		t.Errorf("a package ignores case and spacing by default, but got %+v", d)
	}
	if d, _ := p.Check(t.Context(), "7\n", "Yes 7\n", "Yes\n 8"); *d != (testcase.Difference{Line: 2, Column: 2, Expected: "Yes 7", Actual: " 8"}) {
		t.Errorf("got %+v", d)
	}
	if _, err := p.Validate(t.Context(), "2\n"); !harness.IsProblemsFault(err) {
		t.Errorf("an input with no answer gives %v", err)
	}
}

func TestATimeLimitIsKeptToTheMillisecond(t *testing.T) {
	// The float that is nearest to 2.01 is a little under it.
	for file, content := range (files{
		"metadata.yaml":        "timeLimitMs: 2010",
		"problem.yaml":         "limits:\n  time_limit: 2.01",
		"domjudge-problem.ini": "timelimit = 2.01",
	}) {
		p, err := folder.Open(testbed.Folder(t, files{file: content, "1.in": "1", "1.out": "1"}), "p", shared)
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Info().Time; got != 2010*time.Millisecond {
			t.Errorf("%s gives %v", file, got)
		}
	}
}

func TestALinkShowsNothingFromOutsideTheFolder(t *testing.T) {
	dir := testbed.Folder(t, files{"p/sample.out": "1", "secret": "private"})
	if err := os.Symlink("../secret", filepath.Join(dir, "p", "sample.in")); err != nil {
		t.Skip(err)
	}
	p, err := folder.Open(filepath.Join(dir, "p"), "p", shared)
	if err != nil {
		t.Fatal(err)
	}
	if described, err := p.Describe(i18n.English); err == nil || strings.Contains(described.String()+err.Error(), "private") {
		t.Errorf("got %v, %v", described, err)
	}
}

func TestACollectionKnowsItsProblemsByPathOrByLastPart(t *testing.T) {
	all := files{"set/a/7/metadata.yaml": "title: Seven\nexternalLink: javascript:alert(1)"}
	for _, dir := range []string{"set/a/7", "set/b/7", "set/b/17", "set/.git/9", "outside"} {
		all[dir+"/1.in"], all[dir+"/1.out"] = "", ""
	}
	c, err := folder.OpenCollection(filepath.Join(testbed.Folder(t, all), "set"), shared)
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{
		"a/7": "a/7", "17": "b/17", "7": "may mean 2", "9": "no problem", "../outside": "no problem", "": "no problem",
	} {
		got := ""
		if p, err := c.Open(id); err != nil {
			got = err.Error()
		} else {
			got = p.Info().ID
		}
		testbed.Contains(t, got, want)
	}
	if first := c.Summaries()[0]; len(c.Summaries()) != 3 || first.GetTitle() != "Seven" || first.GetLink() != "" {
		t.Errorf("got %v", c.Summaries())
	}
}
