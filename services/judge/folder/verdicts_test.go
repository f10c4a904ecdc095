package folder_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestAVerdictIsGivenOnlyWhenTheFolderCanBeTrusted(t *testing.T) {
	samplesOnly := files{"correct.py": "", "generator.py": "", "validator.py": ""}
	for name, test := range map[string]struct {
		changes files
		program fake
		want    string
	}{
		"a right program": {nil, sum, "VERDICT_ACCEPTED"},
		"only a fixed generator": {
			files{"generator.py": "", "sample_1.in": "", "sample_1.out": "", "singlegen.py": "fixed"}, sum, "VERDICT_ACCEPTED"},
		"a reference against its sample": {
			files{"correct.py": "zero"}, sum, `"correct.py": on the input "1 2\n", line 1 of its output is "0", but sample_1.out has "3"`},
		"two answers to one input": {
			files{"correct.py": "", "2.in": "1 2", "2.out": "4"}, sum, `"2.out": on the input "1 2\n"`},
		"a checker that takes all":     {files{"checker.py": "zero"}, fakes["zero"], `"checker.py": it accepts even the output`},
		"a checker that refuses all":   {files{"checker.py": "refuse"}, sum, "it refuses even the answer"},
		"a generator that is silent":   {files{"generator.py": "nothing", "validator.py": ""}, sum, "it prints nothing"},
		"a fixed one that is silent":   {files{"singlegen.py": "nothing", "validator.py": ""}, sum, "it prints nothing"},
		"one that is sometimes silent": {files{"generator.py": "even seeds", "validator.py": ""}, sumUnless(isEmpty, exits(1, "")), "VERDICT_ACCEPTED"},
		"a validator that hangs":       {files{"validator.py": "hang"}, sum, `"validator.py": on the input "1 2\n", it fails`},
		"samples alone, passed":        {samplesOnly, sum, "has only samples"},
		"samples alone, failed":        {samplesOnly, fakes["zero"], "VERDICT_WRONG_ANSWER"},
		"a slow second reference":      {files{"correct_b.py": "hang"}, fakes["zero"], "VERDICT_WRONG_ANSWER"},
		"another answer, with blanks":  {files{"checker.py": "check"}, withSign, "VERDICT_ACCEPTED"},
		"the checker's reason": {
			files{"checker.py": "check"}, fakes["zero"], `checker refuses the output: "it is not the sum". The expected output is only one`},
		"a checker's crash on one of its cases": {
			files{"checker.py": "crash on silence"}, sumUnless(startsWith(1), prints()),
			`error: there is no verdict, since the problem's checker crashed on the output for the input "1 2\n": ` +
				`exit status 1 at checker.py:7, "KeyError: 0"`},
		"a checker's crash on an input of ours": {
			files{"checker.py": "crash on silence"}, sumUnless(hasTwoDigits, prints()), "error: there is no verdict"},
		"a checker's crash beside a failure": {
			files{"checker.py": "crash on silence"}, silentThenWrong, "VERDICT_WRONG_ANSWER"},
	} {
		got := outcome(t, judge.Request{Problem: open(t, sumFolder(test.changes), nil), Runner: test.program, Seed: 1})
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func isEmpty(numbers []int) bool { return len(numbers) == 0 }

func withSign(call language.Call) runner.Result {
	return prints("+" + strings.TrimSpace(sum(call).Output) + " \r\n")
}

// silentThenWrong prints nothing for the sample, and is wrong on the inputs that begin with 5.
func silentThenWrong(call language.Call) runner.Result {
	if call.Input == "1 2\n" {
		return prints()
	}
	return sumUnless(startsWith(5), prints(0))(call)
}

// cutShort gives a result errors that are so long that only one of their ends has the exception.
func cutShort(result runner.Result, start, end string) runner.Result {
	_, calls, _ := strings.Cut(result.Stderr.End, "\n")
	result.Stderr = runner.Excerpt{Start: cmp.Or(start, result.Stderr.Start), End: cmp.Or(end, calls)}
	return result
}

func TestACheckersRefusalIsToldFromItsCrash(t *testing.T) {
	const refusal, crash = "VERDICT_WRONG_ANSWER", "error: there is no verdict"
	for _, test := range []struct {
		result runner.Result
		want   string
	}{
		{exits(2, "wrong output format\n"), refusal},
		{raises("AssertionError"), refusal},
		{raises("ValueError: invalid literal\nfor int()"), refusal},
		{raises("IndexError: list index out of range"), refusal},
		{raises("NameError: name 'x' is not defined"), crash},
		{raises("StopIteration"), crash},
		{cutShort(raises("RecursionError"), "Traceback (most recent call last):\n", ""), crash},
		{cutShort(raises("KeyError: 'a long"), "", "output'\n"), crash},
		{exits(1, "no\n/cache/main.py:3: SyntaxWarning: SOURCE\n  SOURCE\n"), refusal},
		{exits(1, "Exception in thread \"main\" java.lang.NullPointerException\n\tat Main.main(Main.java:3)\n"), crash},
		{exits(1, "/cache/main.js:2\nSOURCE\n^\n\nTypeError: x is undefined\n    at main (/cache/main.js:2:1)\n\nNode.js v20\n"), crash},
		{exits(2, "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n"), crash},
		{exits(3, "FAIL the jury is wrong\n"), crash},
		{exits(-1, "main: main.py:6: main: Assertion `SOURCE' failed.\n"), crash},
		{hangs, crash},
	} {
		checker := checkerThat(func(string) runner.Result { return test.result })
		p := open(t, sumFolder(files{"checker.py": "own"}), map[string]fake{"own": checker})
		got := outcome(t, judge.Request{Problem: p, Runner: fakes["zero"], VerdictOnly: true})
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%q gives %s", test.result.Stderr.End, got)
		}
		if strings.Contains(got, "SOURCE") {
			t.Errorf("the checker's source is in: %s", got)
		}
	}
}

func TestACaseThatCouldNotBeCheckedIsNotCountedAsPassed(t *testing.T) {
	p := open(t, files{
		"checker.py": "crash on silence",
		"1.in":       "1 2", "1.out": "3", "2.in": "5 1", "2.out": "6", "3.in": "7 1", "3.out": "8", "4.in": "1 2 3", "4.out": "6",
	}, nil)
	silentOnOnes := fake(func(call language.Call) runner.Result {
		if strings.HasPrefix(call.Input, "1") {
			return prints()
		}
		return sumUnless(startsWith(5), prints(0))(call)
	})
	if report := judged(t, judge.Request{Problem: p, Runner: silentOnOnes, Grade: true}); report.GetPassed() != 1 {
		t.Errorf("it passes %d of %d", report.GetPassed(), report.GetTotal())
	}
}

func TestAFolderIsCheckedOnceForEachContent(t *testing.T) {
	dir, checked := testbed.Folder(t, sumFolder(nil)), t.TempDir()
	prepare := func() (int64, error) {
		shared, calls := sharedWith(nil)
		shared.CheckedDir = checked
		err := openIn(t, dir, shared).Prepare(t.Context())
		return calls.Load(), err
	}
	if calls, err := prepare(); calls == 0 || err != nil {
		t.Fatalf("the first check made %d runs: %v", calls, err)
	}
	if calls, err := prepare(); calls != 0 || err != nil {
		t.Errorf("the second check made %d runs: %v", calls, err)
	}
	if err := os.WriteFile(filepath.Join(dir, "sample_1.out"), []byte("4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := prepare(); !harness.IsProblemsFault(err) {
			t.Errorf("after an edit, got %v", err)
		}
	}
}

// failing fails in its first few runs.
func failing(times int64, result runner.Result, then fake) fake {
	var runs atomic.Int64
	return func(call language.Call) runner.Result {
		if runs.Add(1) <= times {
			return result
		}
		return then(call)
	}
}

func TestAHelpersAccidentIsNotHeldAgainstTheFolder(t *testing.T) {
	dir := testbed.Folder(t, sumFolder(nil))
	for _, name := range []string{"sum", "generate", "validate"} {
		shared, _ := sharedWith(map[string]fake{name: failing(1, killed, fakes[name])})
		if got := outcome(t, judge.Request{Problem: openIn(t, dir, shared), Runner: fake(sum)}); !strings.HasPrefix(got, "VERDICT_ACC") {
			t.Errorf("with %s killed once, got %s", name, got)
		}
	}

	// A service shares results between judgings, and must not keep this one.
	shared, _ := sharedWith(map[string]fake{"sum": failing(1, hangs, sum)})
	for _, want := range []string{"error: ", "VERDICT_ACCEPTED"} {
		testbed.Contains(t, outcome(t, judge.Request{Problem: openIn(t, dir, shared), Runner: fake(sum)}), want)
	}
}

func TestAGeneratorThatHangsIsWaitedForOnlyOnce(t *testing.T) {
	var runs atomic.Int64
	hang := func(language.Call) runner.Result {
		runs.Add(1)
		return hangs
	}
	p := open(t, sumFolder(nil), map[string]fake{"generate": hang})
	testbed.Contains(t, outcome(t, judge.Request{Problem: p, Runner: fake(sum)}), `"generator.py"`, "does not end")
	if runs.Load() != 1 {
		t.Errorf("it was run %d times", runs.Load())
	}
}

func TestTroubleAfterTheVerdictLeavesItStanding(t *testing.T) {
	isGenerated := func(numbers []int) bool { return len(numbers) == 3 }
	for name, reference := range map[string]fake{
		"a crash": sumUnless(isGenerated, exits(1, "")),
		"a panic": func(call language.Call) runner.Result {
			if call.Input != "1 2\n" {
				panic("a bug")
			}
			return sum(call)
		},
	} {
		for _, grade := range []bool{false, true} {
			p := open(t, sumFolder(files{"validator.py": ""}), map[string]fake{"sum": reference})
			report := judged(t, judge.Request{Problem: p, Runner: fakes["zero"], Grade: grade})
			if report.Verdict != runner.WrongAnswer {
				t.Errorf("%s: got %v", name, report.Verdict)
			}
			if report.Passed != nil {
				t.Errorf("%s: a count that was cut short is given as %d", name, report.GetPassed())
			}
		}
	}
}

func TestAPanicEndsOnlyItsJudging(t *testing.T) {
	program := fake(func(language.Call) runner.Result { panic("a bug") })
	_, err := engine.Judge(t.Context(), judge.Request{Problem: open(t, sumFolder(nil), nil), Runner: program})
	if !errors.Is(err, harness.ErrPanic) {
		t.Errorf("got %v", err)
	}
}

func TestAMarkCountsOnlyTheFoldersOwnCases(t *testing.T) {
	p := open(t, sumFolder(nil), nil)
	cases, err := judge.GradingCases(t.Context(), p, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	own := int32(slices.IndexFunc(cases, func(c harness.Case) bool { return c.Derived }))
	for name, test := range map[string]struct {
		program fake
		passed  int32
		isMade  bool
	}{
		"right":                 {sum, own, false},
		"wrong on a made input": {sumUnless(hasTwoDigits, prints(0)), own, true},
		"wrong on the sample too": {
			sumUnless(func(numbers []int) bool { return len(numbers) < 3 }, prints(0)), own - 1, false},
	} {
		report := judged(t, judge.Request{Problem: p, Runner: test.program, Seed: 1, Grade: true})
		if report.GetPassed() != test.passed || report.GetTotal() != own {
			t.Errorf("%s: it passes %d of %d, and the folder has %d", name, report.GetPassed(), report.GetTotal(), own)
		}
		if apireport.Has(report, finding.MadeInput) != test.isMade {
			t.Errorf("%s: got %v", name, report.Observations)
		}
	}
}
