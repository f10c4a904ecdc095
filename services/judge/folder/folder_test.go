package folder_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// The tests with real programs are in tests/judge.

var shared = new(folder.Shared)

func TestWhatCannotBeJudgedIsAFaultThatNamesItsFile(t *testing.T) {
	for want, more := range map[string]files{
		`"metadata.yaml": it says isSpecialJudge`: {"metadata.yaml": "isSpecialJudge: true"},
		`"metadata.yaml": yaml: line 2`:           {"metadata.yaml": "title: a\n b: c"},
		`"metadata.yaml": line 1, column 8`:       {"metadata.yaml": "title: \xb4\xf8"},
		`"metadata.yaml": the limits`:             {"metadata.yaml": "timeLimitMs: -1"},
		`"metadata.yaml": the tolerance`:          {"metadata.yaml": "tolerance: -1"},
		`"interactor.cpp" changes how`:            {"interactor.cpp": ""},
		`"checker.cs": it is in none`:             {"checker.cs": ""},
		`"2.in": it has no .out`:                  {"2.in": ""},

		`"problem.yaml": "type: interactive" changes`:  {"problem.yaml": "type: [pass-fail, interactive]"},
		`"problem.yaml": "type: multi-pass" changes`:   {"problem.yaml": "type: multi-pass"},
		`"problem.yaml": "type: scoring" changes`:      {"problem.yaml": "type: scoring"},
		`"problem.yaml": "validation: custom" changes`: {"problem.yaml": "validation: custom"},
		`"problem.yaml": "any_order" changes`:          {"problem.yaml": "validator_flags: any_order"},
		`float_tolerance must be followed`:             {"problem.yaml": "validator_flags: float_tolerance"},
		`"problem.yaml": it leaves the time limit`:     {"problem.yaml": "", "submissions/accepted/a.py": ""},
		`".timelimit": the time limit is "1,5"`:        {".timelimit": "1,5"},
		`".timelimit": the time limit is ""`:           {".timelimit": ""},
		`"special_compare" changes`:                    {"domjudge-problem.ini": "special_compare = 'mine'"},
		`"include/c/lib.c" changes`:                    {"problem.yaml": "", "include/c/lib.c": ""},
		`"output_validator/a.py" changes`:              {"problem.yaml": "", "output_validator/a.py": ""},
		`"data/secret/1.files/a" changes`:              {"problem.yaml": "", "data/secret/1.files/a": ""},
		`"data/secret/1.yaml": "args" changes`:         {"problem.yaml": "", "data/secret/1.in": "", "data/secret/1.yaml": "args: [a]"},
		`"grader_flags: ignore_sample" changes`: {
			"problem.yaml": "", "data/secret/1.in": "", "data/testdata.yaml": "grader_flags: ignore_sample"},

		`line 2 has the key "timeLimit", which is not read. Did you mean timeLimitMs?`:   {"metadata.yaml": "title: a\ntimeLimit: 5"},
		`"memory_limit_mb", which is not read`:                                           {"metadata.yaml": "memory_limit_mb: 4"},
		`"tolrance", which is not read`:                                                  {"metadata.yaml": "tolrance: 1e-6"},
		`"timelimit", which is not read`:                                                 {"problem.yaml": "limits:\n  timelimit: 4"},
		`"metadata.yml": a file with this name is not used. Did you mean metadata.yaml?`: {"metadata.yml": ""},
		`"metadata.yaml.txt": a file with`:                                               {"metadata.yaml.txt": ""},
		`"check.py": a file with this name is not used. Did you mean checker.py?`:        {"check.py": ""},
		`"checker.py.txt": a file with`:                                                  {"checker.py.txt": ""},
		`"checker_v2.cpp": a file with`:                                                  {"checker_v2.cpp": ""},
		`"valdiator.c": a file with`:                                                     {"valdiator.c": ""},
		`"my_checker.py": a file with`:                                                   {"my_checker.py": ""},
		`Did you mean .timelimit?`:                                                       {"timelimit.txt": "3"},
		`"timeLimitSecs", which is not read`:                                             {"metadata.yaml": "timeLimitSecs: 4"},
		`"time_limit", which is not read`:                                                {"problem.yaml": "time_limit: 4"},
		`and from 1 to 2048 MiB`:                                                         {"metadata.yaml": "memoryLimitMb: 0.5"},
		`"corect_a.py": a file with`:                                                     {"corect_a.py": ""},
	} {
		more["1.in"], more["1.out"] = "1\n", "1\n"
		p, err := folder.Open(testbed.Folder(t, more), "p", shared)
		if err == nil {
			err = p.Prepare(t.Context())
		}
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
	if d, _ := p.Check(t.Context(), "7\n", "Yes 7\n", "Yes\n 8"); *d != (compare.Difference{Line: 2, Column: 2, Expected: "Yes 7", Actual: " 8"}) {
		t.Errorf("got %+v", d)
	}
	if _, err := p.Validate(t.Context(), "2\n"); !errors.Is(err, harness.ErrNoAnswer) {
		t.Errorf("an input with no answer gives %v", err)
	}
}

func TestATimeLimitIsKeptToTheMillisecond(t *testing.T) {
	// The float that is nearest to 2.01 is a little under it.
	for file, content := range (files{
		"metadata.yaml":        "timeLimitMs: 2010",
		"problem.yaml":         "limits:\n  time_limit: 2.01",
		"domjudge-problem.ini": "timelimit = 2.01",
		".timelimit":           "\ufeff2.01\r\n",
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
	all["set/b/7/problem.yaml"] = "name: A package"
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
	var titles []string
	for _, summary := range c.Summaries() {
		titles = append(titles, summary.GetTitle())
	}
	if !slices.Equal(titles, []string{"Seven", "A package", ""}) {
		t.Errorf("the titles are %q", titles)
	}
	if link := c.Summaries()[0].GetLink(); link != "" {
		t.Errorf("the link %q is given", link)
	}
}

func TestOtherKeysAndWhatToolsLeaveArePassedOver(t *testing.T) {
	p := open(t, sumFolder(files{
		"metadata.yaml": "title: a\ntitleKo: b\nauthors: {correct.py: someone}\ncode: A1\ntimeLimitMs: 500\ntimeLimit: as above",
		"checker":       "x", "checker.exe": "x", "checker.py~": "x", "checker.o": "x", "interactor.exe": "x",
		"validate.py": "x", "correct.cs": "x", "solution.py": "x", "problem.txt": "x",
		"checker.md": "x", "meta.txt": "x", "generator_checker.py": "generate", "venv/MANIFEST.in": "x",
	}), nil)
	testbed.Contains(t, outcome(t, judge.Request{Problem: p, Runner: fake(sum)}), "VERDICT_ACCEPTED")
}

func TestOutputsAreComparedAsTheFoldersOwnJudgeDoes(t *testing.T) {
	const answer = "Yes 0.5\n *\n"
	plain := func(metadata string) files { return files{"metadata.yaml": metadata, "1.in": "1\n", "1.out": answer} }
	pack := func(flags string, more files) files {
		all := files{"problem.yaml": "validator_flags: " + flags, "data/secret/a/b/c/1.in": "1\n", "data/secret/a/b/c/1.ans": answer}
		maps.Copy(all, more)
		return all
	}
	for name, test := range map[string]struct {
		files        files
		right, wrong string
	}{
		"plain":          {plain(""), "Yes\n0.5 \r\n *  \n\n", "Yes 0.5\n*\n"},
		"plain, by case": {plain(""), answer, "YES 0.5\n *\n"},
		"tolerance":      {plain("tolerance: 1e-3"), "Yes 0.5004\n *", "Yes 0.502\n *"},
		"package":        {pack("", nil), "yes  0.5 *", "Yes 0.50 *"},
		"case":           {pack("case_sensitive", nil), "Yes  0.5 *", "yes 0.5 *"},
		"spaces":         {pack("space_change_sensitive", nil), "yes 0.5\r\n *\r\n", "Yes 0.5 \n *\n"},
		"absolute":       {pack("float_absolute_tolerance 0.1", nil), "Yes 0.59 *", "Yes 0.61 *"},
		"relative":       {pack("float_relative_tolerance 0.1", nil), "Yes 0.54 *", "Yes 0.59 *"},
		"a group adds flags": {
			pack("case_sensitive", files{"data/testdata.yaml": "output_validator_flags: float_tolerance 0.1"}),
			"Yes 0.59 *", "yes 0.5 *"},
		"the nearest flags count": {pack("", files{
			"data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
			"data/secret/a/b/c/1.yaml":    "output_validator_args: [float_tolerance, 1e-1]",
		}), "yes 0.59 *", "Yes 0.7 *"},
		"only real tests count": {pack("", files{
			"data/secret/a/b/c/1.out": "shown", "data/invalid_input/2.in": "x",
			"data/invalid_output/3.in": "3\n", "data/invalid_output/3.ans": "other",
		}), answer, "shown"},
	} {
		p := open(t, test.files, nil)
		for output, want := range map[string]string{test.right: "VERDICT_ACCEPTED", test.wrong: "VERDICT_WRONG_ANSWER"} {
			program := always(runner.Result{Verdict: runner.Accepted, Output: output})
			if got := outcome(t, judge.Request{Problem: p, Runner: program}); !strings.HasPrefix(got, want) {
				t.Errorf("%s: %q gets %s", name, output, got)
			}
		}
	}
}

func TestNumbersThatAreNearlyEqualAreSaidToBe(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"0.333333", "0.3333333333"}: true,
		{"0.333333", "0.4"}:          false,
		{"1000000", "1000001"}:       false,
	} {
		p := open(t, files{"1.in": "1", "1.out": pair[0]}, nil)
		if report := judged(t, judge.Request{Problem: p, Runner: always(prints(pair[1]))}); apireport.Has(report, "nearly-equal") != want {
			t.Errorf("%v: got %v", pair, report.Observations)
		}
	}
}

func TestTheLimitsAreTheFoldersOwn(t *testing.T) {
	for want, all := range map[testcase.Limits]files{
		{Time: 2 * time.Second, MemoryMiB: 4}:    {"metadata.yaml": "memoryLimitMb: 4"},
		{Time: 6 * time.Second, MemoryMiB: 2048}: {"problem.yaml": "name: a", ".timelimit": "6\n"},
	} {
		all["1.in"], all["1.ans"] = "1", "1"
		if got := open(t, all, nil).Info().Limits; got != want {
			t.Errorf("%v gives %+v", all, got)
		}
	}
}
