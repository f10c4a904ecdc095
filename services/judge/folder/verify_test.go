package folder_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestVerifyTellsFaultsFromWeaknesses(t *testing.T) {
	slow := func(call language.Call) runner.Result {
		result := sum(call)
		result.Usage.CPU = 9 * time.Second
		return result
	}
	more := map[string]fake{
		"by the clock": func(language.Call) runner.Result { return prints(time.Now().Unix()%9+1, 1) },
		"not five":     sumUnless(startsWith(5), prints(0)),
		"crash":        sumUnless(startsWith(5), raises("ZeroDivisionError")),
		"one digit":    sumUnless(hasTwoDigits, prints(0)),
		"mostly crash": func(call language.Call) runner.Result {
			if strings.ContainsAny(call.Args[0][:1], "123") {
				return prints(1, 1)
			}
			return raises("KeyError")
		},
		"slow": slow,
	}
	for name, test := range map[string]struct {
		changes         files
		fault, weakness string
	}{
		"sound": {changes: files{
			"checker.py": "check", "correct_b.py": "hang", "rejected_a.py": "not five", "rejected_b.py": "slow"}},
		"references that disagree":        {changes: files{"correct_b.py": "not five"}, fault: `"0", but correct.py has`},
		"a reference that crashes":        {changes: files{"correct.py": "crash"}, fault: `at correct.py:7, "ZeroDivisionError"`},
		"a second one that is broken":     {changes: files{"correct_b.py": "broken"}, fault: "correct_b.py:1: error"},
		"a generator with no seed":        {changes: files{"generator.py": "by the clock"}, fault: "different inputs"},
		"a fixed input that varies":       {changes: files{"singlegen.py": "by the clock"}, fault: "different inputs"},
		"an input that is not valid":      {changes: files{"2.in": "100"}, fault: `"2.in": validator.py refuses`},
		"samples alone":                   {changes: files{"correct.py": ""}, fault: "has only samples"},
		"a generator that mostly crashes": {changes: files{"generator.py": "mostly crash"}, weakness: `generator.py:7, "KeyError"`},
		"a reference and a sample":        {changes: files{"generator.py": "", "validator.py": ""}, weakness: "the only cases"},
		"a wrong program that passes":     {changes: files{"rejected.py": "one digit"}, weakness: "rejected.py passes all"},
		"a checker that crashes":          {changes: files{"checker.py": "crash on silence"}, weakness: "checker.py crashes on"},
		"a validator that takes all":      {changes: files{"validator.py": "zero"}, weakness: "validator.py accepts even"},
		"a reference that is too slow":    {changes: files{"correct.py": "slow"}, weakness: "correct.py itself exceeds"},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := open(t, sumFolder(test.changes), more)
			review, err := p.Verify(t.Context(), 1, nil)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			faults, _ := p.Faults(t.Context(), 1)
			for got, want := range map[*string]string{
				new(fmt.Sprint(review.Faults)):     test.fault,
				new(fmt.Sprint(faults)):            test.fault,
				new(fmt.Sprint(review.Weaknesses)): test.weakness,
			} {
				if !strings.Contains(*got, want) || want == "" && *got != "[]" {
					t.Errorf("%s: got %s, want %q", name, *got, want)
				}
			}
		})
	}
}

func TestAMissingCompilerIsNoFaultOfTheFolder(t *testing.T) {
	missing := errors.New("there is no compiler")
	shared := &folder.Shared{Build: func(context.Context, *language.Source, int64) (folder.Program, error) { return nil, missing }}
	review, err := openIn(t, testbed.Folder(t, sumFolder(nil)), shared).Verify(t.Context(), 1, nil)
	if !errors.Is(err, missing) || review.Faults != nil {
		t.Errorf("got %v and %v", err, review.Faults)
	}
}

func TestEveryFileIsListedWithItsUse(t *testing.T) {
	p := open(t, sumFolder(files{"correct_b.c": "sum", "secret/2.in": "2", "notes.txt": "x"}), nil)
	const want = "[{Reference [correct_b.c]} {Other references [correct.py]} {Generators [generator.py]} {Validator [validator.py]} " +
		"{Samples [sample_1.in]} {Hidden tests [secret/2.in]} {Answers [sample_1.out]} {Not used [notes.txt]}]"
	if got := fmt.Sprint(p.Uses()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestASlowSecondReferenceIsTriedOnlyForAWhile(t *testing.T) {
	runs := 0
	slow := func(call language.Call) runner.Result {
		runs++
		result := sum(call)
		result.Usage.CPU = 9 * time.Second
		return result
	}
	synctest.Test(t, func(t *testing.T) {
		faults, err := open(t, sumFolder(files{"correct_b.py": "slow"}), map[string]fake{"slow": slow}).Faults(t.Context(), 1)
		if faults != nil || err != nil {
			t.Errorf("got %v, %v", faults, err)
		}
	})
	if runs != 4 {
		t.Errorf("it was run %d times", runs)
	}
}
