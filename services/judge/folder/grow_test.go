package folder_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// In these tests the problem is the sum of a count and that many numbers from 1 to 1,000. Its generator makes a few.

const mostCount = 8000

func countOf(input string) int { return numbersIn(input[:strings.IndexByte(input, '\n')])[0] }

// costing is right, and takes a time and a memory that depend on the count.
func costing(usage func(count float64) runner.Usage) fake {
	return func(call language.Call) runner.Result {
		result := sum(call)
		result.Usage = usage(float64(countOf(call.Input)))
		return result
	}
}

// quadratic would take 64 s on the largest input.
var quadratic = costing(func(count float64) runner.Usage {
	return runner.Usage{CPU: 10*time.Millisecond + time.Duration(count*count)*time.Microsecond}
})

// limited is a student's program that is stopped at its limits.
type limited struct{ fake }

func (l limited) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	return within(limits, l.fake(language.Call{Input: input})), ctx.Err()
}

var listFakes = map[string]fake{
	"generate": func(call language.Call) runner.Result {
		seed, _ := strconv.Atoi(call.Args[0])
		return listOf(seed%5+2, seed%7+2)
	},
	"validate": func(call language.Call) runner.Result {
		numbers := numbersIn(call.Input)
		if len(numbers) < 2 || numbers[0] != len(numbers)-1 || numbers[0] > mostCount ||
			strings.Count(call.Input, "\n") != 2 || slices.Min(numbers) < 1 || slices.Max(numbers[1:]) > 1000 {
			return raises("AssertionError")
		}
		return prints()
	},
	"largest":   always(listOf(mostCount, 777)),
	"quadratic": quadratic,
	"hungry":    costing(func(count float64) runner.Usage { return runner.Usage{PeakBytes: int64(count) << 20} }),
	"small sums": checkerThat(func(string) runner.Result { return exits(1, "") }).unless(
		func(call language.Call) bool { return len(call.Files[0].Content) > 1000 }, exits(1, "")),
}

func (f fake) unless(holds func(language.Call) bool, result runner.Result) fake {
	return func(call language.Call) runner.Result {
		if holds(call) {
			return result
		}
		return f(call)
	}
}

func listOf(count, value int) runner.Result {
	return prints(fmt.Sprint(count, "\n", value, strings.Repeat(fmt.Sprint(" ", value), count-1)))
}

func listFolder(changes files) files {
	all := files{"sample_1.in": "2\n1 2\n", "sample_1.out": "5\n"}
	maps.Copy(all, changes)
	return sumFolder(all)
}

func TestAProgramThatOnlyLargeInputsRefuteIsToldHowItGrows(t *testing.T) {
	t.Parallel()
	noisy := func(count float64) runner.Usage {
		return runner.Usage{CPU: map[bool]time.Duration{false: 900 * time.Millisecond, true: time.Minute}[count == mostCount]}
	}
	for name, test := range map[string]struct {
		program fake
		verdict runner.Verdict
		says    []string
	}{
		"quadratic": {quadratic, runner.TimeLimit, []string{
			"When the first number doubles, the time grows about 4 times", "At 8000 it would need about 64 s."}},
		"a megabyte for each": {listFakes["hungry"], runner.MemoryLimit, []string{
			"the memory grows about 2 times", "At 8000 it would need about 7900 MiB."}},
		"slow all of a sudden": {costing(noisy), runner.TimeLimit, []string{"900 ms at 4000, but more than"}},
	} {
		report := judged(t, judge.Request{Problem: open(t, listFolder(nil), listFakes), Runner: limited{test.program}})
		if report.Verdict != test.verdict {
			t.Errorf("%s: got %v", name, report.Verdict)
		}
		if !apireport.Has(report, finding.MadeInput) {
			t.Errorf("%s: it is not said that the judge made the input", name)
		}
		testbed.Contains(t, strings.Join(report.Causes, " "), test.says...)
	}
}

func TestNothingIsSaidOfGrowthIfTheTimesAreOnlyNoise(t *testing.T) {
	t.Parallel()
	// It is slow on just one input, which is the folder's own, and the halves of that take any time up to 140 ms.
	program := costing(func(count float64) runner.Usage {
		return runner.Usage{CPU: time.Duration(50+int(count)*37%90) * time.Millisecond}
	})
	var runs atomic.Int64
	isLargest := func(call language.Call) bool { return countOf(call.Input) == mostCount && runs.Add(1) <= 2 }
	p := open(t, listFolder(files{"singlegen.py": "largest"}), listFakes)
	engine := judge.Engine{Jobs: 1, ShrinkTime: time.Hour}
	report, err := engine.Judge(t.Context(), judge.Request{Problem: p, Runner: program.unless(isLargest, hangs)})
	if err != nil || report.Verdict != runner.TimeLimit {
		t.Fatalf("got %v, %v", report.GetVerdict(), err)
	}
	if apireport.Has(report, "slow-with") {
		t.Errorf("got %v", report.Causes)
	}
}

func TestAPassWarnsOnlyIfTheBoundsWereNotReached(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		changes files
		grade   bool
		warns   bool
	}{
		"they are reached":                {},
		"the reference is too slow":       {changes: files{"correct.py": "quadratic"}, warns: true},
		"it takes too much memory":        {changes: files{"correct.py": "hungry"}, warns: true},
		"the checker refuses its answers": {changes: files{"checker.py": "small sums"}, warns: true},
		"there is no validator":           {changes: files{"validator.py": ""}, warns: true},
		"the folder has a large input":    {changes: files{"validator.py": "", "singlegen.py": "largest"}},
		"a student has full marks":        {changes: files{"validator.py": ""}, grade: true},
	} {
		p := open(t, listFolder(test.changes), listFakes)
		report := judged(t, judge.Request{Problem: p, Runner: fake(sum), Grade: test.grade})
		if report.Verdict != runner.Accepted {
			t.Errorf("%s: got %v", name, report.Verdict)
		}
		if apireport.Has(report, "small-inputs") != test.warns {
			t.Errorf("%s: got %v", name, report.Observations)
		}
	}
}

func TestAProgramAsSlowAsTheReferenceIsNotBlamed(t *testing.T) {
	t.Parallel()
	p := open(t, listFolder(files{"correct.py": "quadratic"}), listFakes)
	if report := judged(t, judge.Request{Problem: p, Runner: limited{quadratic}}); report.Verdict != runner.Accepted {
		t.Errorf("got %v on %.20q", report.Verdict, report.Input)
	}
}

func TestAWrongAnswerOnASmallInputComesBeforeATimeLimit(t *testing.T) {
	t.Parallel()
	for name, isWrong := range map[string]func(numbers []int) bool{
		"a generated input": startsWith(4),
		"an extreme value":  func(numbers []int) bool { return len(numbers) < 9 && slices.Min(numbers[1:]) == 1000 },
	} {
		for _, grade := range []bool{false, name == "a generated input"} {
			p := open(t, listFolder(files{"singlegen.py": "largest"}), listFakes)
			program := quadratic.unless(func(call language.Call) bool { return isWrong(numbersIn(call.Input)) }, prints(0))
			request := judge.Request{Problem: p, Runner: limited{program}, Grade: grade, VerdictOnly: true}
			if report := judged(t, request); report.Verdict != runner.WrongAnswer {
				t.Errorf("%s: got %v", name, report.Verdict)
			}
		}
	}
}

func TestTheBoundsAreSoughtOnceAndOnlyAfterTheSmallInputsHavePassed(t *testing.T) {
	t.Parallel()
	dir, cache := testbed.Folder(t, listFolder(nil)), t.TempDir()
	// seeks also fails the test if a program of the folder gets a large input without a search.
	seeks := func(program fake) (didSeek bool) {
		var gotLarge atomic.Bool
		watched := maps.Clone(listFakes)
		for name, f := range map[string]fake{"sum": sum, "validate": listFakes["validate"]} {
			watched[name] = func(call language.Call) runner.Result {
				gotLarge.CompareAndSwap(false, len(call.Input) > 1000)
				return f(call)
			}
		}
		shared, _ := sharedWith(watched)
		shared.GrownDir = cache
		onUpdate := func(update *judgev1.JudgeResponse) {
			didSeek = didSeek || update.GetProgress().GetBoundSearchRuns() > 0
		}
		judged(t, judge.Request{Problem: openIn(t, dir, shared), Runner: program, OnUpdate: onUpdate})
		if gotLarge.Load() != didSeek {
			t.Errorf("a search is shown: %v; large inputs were run: %v", didSeek, gotLarge.Load())
		}
		return didSeek
	}
	if seeks(fakes["zero"]) {
		t.Error("a wrong answer waits for the search")
	}
	if !seeks(sum) {
		t.Error("the first pass seeks nothing")
	}
	if seeks(sum) {
		t.Error("the second pass seeks again")
	}

	kept, _ := filepath.Glob(filepath.Join(cache, "*"))
	content, _ := os.ReadFile(kept[0])
	content[len(content)-6] ^= 1
	if err := os.WriteFile(kept[0], content, 0o600); err != nil {
		t.Fatal(err)
	}
	if !seeks(sum) {
		t.Error("a damaged file is trusted")
	}
	if err := os.WriteFile(filepath.Join(dir, "metadata.yaml"), []byte("timeLimitMs: 500\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if !seeks(sum) {
		t.Error("the inputs outlast a change of the limit")
	}
}

func TestAGrownInputCostsNoMarkByItself(t *testing.T) {
	t.Parallel()
	p := open(t, listFolder(nil), listFakes)
	report := judged(t, judge.Request{Problem: p, Runner: limited{quadratic}, Grade: true, VerdictOnly: true})
	if report.Verdict != runner.TimeLimit || !apireport.Has(report, finding.MadeInput) {
		t.Errorf("got %v with %v", report.Verdict, report.Observations)
	}
	if report.GetPassed() != report.GetTotal() {
		t.Errorf("it passes %d of %d", report.GetPassed(), report.GetTotal())
	}
}

func TestNoHiddenTestIsGrown(t *testing.T) {
	t.Parallel()
	secret := files{"generator.py": "", "secret/1.in": "9\n" + strings.Repeat("613 ", 8) + "613\n"}
	largest, err := open(t, listFolder(secret), listFakes).Largest(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(largest, func(s folder.Solved) bool { return strings.Count(s.Input, " 613") > mostCount/2 }) {
		t.Error("an input repeats the hidden one")
	}
	if countOf(largest[0].Input) != mostCount {
		t.Errorf("the sample alone grows to %d", countOf(largest[0].Input))
	}
}

func TestVerifySaysWhichBoundsWereReached(t *testing.T) {
	t.Parallel()
	for reference, says := range map[string][]string{
		"sum":       {"Number 1 of line 1 reaches its bound, 8000.", "go from 1 to 1000.", "reach the problem's bounds."},
		"quadratic": {"more than a third of the time limit", "a slow program may pass"},
	} {
		synctest.Test(t, func(t *testing.T) {
			review, err := open(t, listFolder(files{"correct.py": reference}), listFakes).Verify(t.Context(), 1, nil)
			if err != nil || !review.IsSound() {
				t.Fatalf("got %v, %v", review, err)
			}
			testbed.Contains(t, fmt.Sprint(review.Cases), says...)
		})
	}
}

func TestASearchThatWasCutShortIsNotKeptForGood(t *testing.T) {
	t.Parallel()
	dir := testbed.Folder(t, listFolder(nil))
	isLarge := func(call language.Call) bool { return len(call.Input) > 100 }
	dawdles := func(call language.Call) runner.Result {
		if isLarge(call) {
			time.Sleep(time.Second)
		}
		return listFakes["validate"](call)
	}
	for name, test := range map[string]struct {
		validator      fake
		allowed, later time.Duration
	}{
		"a caller in a hurry":         {dawdles, 3 * time.Second, 0},
		"a validator that was killed": {listFakes["validate"].unless(isLarge, killed), time.Hour, 25 * time.Hour},
	} {
		synctest.Test(t, func(t *testing.T) {
			cache := t.TempDir()
			reaches := func(validator fake, allowed time.Duration) bool {
				shared, _ := sharedWith(map[string]fake{"generate": listFakes["generate"], "validate": validator})
				shared.GrownDir = cache
				ctx, cancel := context.WithTimeout(t.Context(), allowed)
				defer cancel()
				grown, err := openIn(t, dir, shared).Grow(ctx, nil)
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				return grown.ReachesBounds
			}
			if reaches(test.validator, test.allowed) {
				t.Errorf("%s: the search was not cut short", name)
			}
			time.Sleep(test.later)
			if !reaches(listFakes["validate"], time.Hour) {
				t.Errorf("%s: the poor result was kept", name)
			}
		})
	}
}

func TestAJudgingThatWaitsForAnothersSearchCanBeCancelled(t *testing.T) {
	t.Parallel()
	dir := testbed.Folder(t, listFolder(nil))
	synctest.Test(t, func(t *testing.T) {
		shared, _ := sharedWith(listFakes)
		goOn := make(chan struct{})
		first := openIn(t, dir, shared)
		go func() { _, _ = first.Grow(t.Context(), func(int) { <-goOn }) }()
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := openIn(t, dir, shared).Grow(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		close(goOn)
		synctest.Wait()
	})
}

func TestAGrownInputThatWasAdoptedAsAHiddenTestStaysHidden(t *testing.T) {
	t.Parallel()
	largest, err := open(t, listFolder(nil), listFakes).Largest(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	p := open(t, listFolder(files{"secret/1.in": largest[0].Input, "secret/1.out": largest[0].Answer}), listFakes)
	program := fake(sum).unless(func(call language.Call) bool { return call.Input == largest[0].Input }, prints(0))
	if report := judged(t, judge.Request{Problem: p, Runner: program, HidesTests: true}); report.Input != "" {
		t.Errorf("the report shows %.20q", report.Input)
	}
}
