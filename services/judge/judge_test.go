package judge_test

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestRightProgramsPass(t *testing.T) {
	for number, habits := range map[int]string{16918: "crlf", 16919: "", 1018: "", 25682: "", 16434: ""} {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			report := judged(t, number, habits)
			wantVerdict(t, report, runner.Accepted)
			if report.Runs < 50 || report.Runs > 80 {
				t.Errorf("it took %d runs", report.Runs)
			}
		})
	}
}

func TestKnownMistakesAreCaughtShrunkAndNamed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		number    int
		bug, id   string // the id is the bug's name unless given
		mostLines int
		mostBytes int
	}{
		{16918, "second-5-is-start", "", 3, 16},
		{16919, "second-5-is-start", "", 3, 16},
		{16918, "second-1", "", 3, 12},
		{16918, "one-at-a-time", "", 4, 14},
		{16918, "chain-reaction", "", 4, 14},
		{16918, "edges-wrap", "", 4, 14},
		{16918, "zero-for-o", "", 2, 8},
		{16918, "reads-zero zero-for-o", "zero-for-o", 2, 8},
		{16918, "reads-zero", "zero-for-o", 2, 8},
		{16918, "second-3-repeats", "", 2, 8},
		{16919, "stops-when-empty", "", 2, 8},
		{16918, "own-cell-spared", "", 2, 8},
		{1018, "whole-board", "", 10, 94},
		{1018, "minimum-overwritten", "", 10, 94},
		{1018, "minimum-outside-loop", "minimum-overwritten", 10, 94},
		{25682, "first-cell-colour", "one-colour-only", 4, 18},
		{1018, "sixteen-start", "minimum-starts-low", 9, 76},
		{1018, "counter-never-reset", "", 10, 94},
		{25682, "prefix-sum-add-back", "", 4, 20},
		{16434, "search-from-zero", "", 2, 10},
		{16434, "midpoint-overflow", "", 2, 10},
		{16434, "potion-adds-no-attack", "", 3, 16},
		{1018, "corner-colour-only", "", 9, 76},
		{25682, "corner-colour-only", "", 4, 18},
		{1018, "one-colour-only", "", 9, 76},
		{25682, "one-colour-only", "", 2, 8},
		{1018, "last-windows-skipped", "", 10, 94},
		{25682, "last-row-skipped", "last-windows-skipped", 5, 22},
		{16434, "extra-hit", "", 2, 10},
		{16434, "overheal", "", 4, 22},
		{16434, "final-damage", "", 4, 22},
		{16434, "one-short", "", 2, 10},
		{16434, "int32-overflow", "", 4, 50},
		{16434, "int32-attack", "int32-overflow", 4297, 60_000},
		{16434, "double-rounding", "", 9009, 163_000},
		{16434, "search-one-short", "one-short", 2, 10},
		{16434, "search-doubles", "double-rounding", 9009, 163_000},
		{16434, "rounded-down", "", 2, 10},
		{16434, "decimal-point", "", 2, 10},
		{16434, "search-bound", "", 3, 40},
	} {
		t.Run(fmt.Sprint(test.number, test.bug), func(t *testing.T) {
			// The other problems have large cases, which take long to make.
			if test.number != 16918 {
				testbed.SkipIfShort(t)
			}
			report := judged(t, test.number, test.bug)
			wantVerdict(t, report, runner.WrongAnswer)
			wantMistakes(t, report, cmp.Or(test.id, test.bug))
			if lines := strings.Count(report.Input, "\n"); lines > test.mostLines {
				t.Errorf("the input has %d lines:\n%.300s", lines, report.Input)
			}
			if len(report.Input) > test.mostBytes {
				t.Errorf("the input has %d bytes:\n%.300s", len(report.Input), report.Input)
			}
		})
	}
}

func TestBugsOnNoListAreCaughtAndNotMisnamed(t *testing.T) {
	testbed.SkipIfShort(t)
	for number, bugs := range map[int]string{
		16918: "no-left row-0-safe short-array stops-before-200",
		16919: "short-second",
		1018:  "first-column-skipped square-board",
		25682: "short-sums",
		16434: "attack-replaced attack-capped full-heal heals-to-one-less short-array",
	} {
		for bug := range strings.FieldsSeq(bugs) {
			t.Run(fmt.Sprint(number, bug), func(t *testing.T) {
				// A language that is slow to start gets few runs, which keeps the large inputs from taking long.
				options := optionsFor(number)
				options.Language, _ = language.Named("java")
				report := judgedWith(t, options, student.Program{Number: number, Bugs: bug})
				wantVerdict(t, report, runner.WrongAnswer)
				wantMistakes(t, report, "")
			})
		}
	}
}

func TestTwoMistakesInOneProgramAreBothNamed(t *testing.T) {
	for number, bugs := range map[int][]string{
		16434: {"extra-hit", "overheal"},
		1018:  {"corner-colour-only", "last-windows-skipped"},
		16918: {"one-at-a-time", "second-5-is-start"},
	} {
		named := strings.Fields(ids(judged(t, number, strings.Join(bugs, " "))))
		if slices.Sort(named); !slices.Equal(named, bugs) {
			t.Errorf("%v are named %v", bugs, named)
		}
	}
}

func TestMistakesThatCrashAreNamedButOtherCrashesAreNot(t *testing.T) {
	testbed.SkipIfShort(t)
	for _, test := range []struct {
		number  int
		bug, id string
	}{{16434, "search-bound-crash", "search-bound"}, {1018, "sides-swapped", "sides-swapped"}, {16434, "crash-with-potion", ""}} {
		t.Run(test.bug, func(t *testing.T) {
			report := judged(t, test.number, test.bug)
			wantVerdict(t, report, runner.Crash)
			wantMistakes(t, report, test.id)
		})
	}
}

// A program that cannot read the grid sees no bomb, just like one that looks for the digit 0.
func TestAMisreadInputIsNotTakenForAKnownMistake(t *testing.T) {
	report := judged(t, 16918, "reads-nothing")
	wantVerdict(t, report, runner.WrongAnswer)
	wantMistakes(t, report, "")
}

func TestObservationsSayWhenAndHowAProgramFails(t *testing.T) {
	testbed.SkipIfShort(t)
	for _, test := range []struct {
		number int
		bug    string
		want   []string
	}{
		{1018, "sides-swapped", []string{"only-when: It crashes only when N and M differ. "}},
		{1018, "first-column-skipped",
			[]string{"only-when: It fails only when ", "the best window touches the first column", "always-high: "}},
		{1018, "low-start", []string{"only-when: It fails only when half of the best window must be repainted", "always-low: "}},
		{16918, "no-left", []string{"only-when: It fails only when N is odd and at least 3"}},
		{16918, "second-3-repeats", []string{"only-when: It fails only when N is 5, 9, 13"}},
		{16918, "edges-wrap second-5-is-start", []string{"only-missing: "}},
		{16918, "spaced", []string{"spacing: ", "·"}},
		{16434, "attack-replaced", []string{"only-when: It fails only when there is a potion", "always-high: "}},
		{16434, "crash-with-potion", []string{"only-when: It crashes only when there is a potion"}},
		{16434, "three-more", []string{"off-by-constant: ", "too high by exactly 3", "always-fails: "}},
		{16434, "rare", []string{"only-when: It fails only when ", "potion"}},
		{16434, "scrambled", []string{"mostly-fails: "}},
		{16434, "prompt", []string{"extra-output: "}},
		{16434, "silent", []string{"no-output: "}},
		{16434, "double-rounding", []string{"extreme-input: "}},
	} {
		t.Run(fmt.Sprint(test.number, test.bug), func(t *testing.T) {
			options := optionsFor(test.number)
			options.Thorough = test.bug == "rare"
			testbed.Contains(t, observed(judgedWith(t, options, student.Program{Number: test.number, Bugs: test.bug})), test.want...)
		})
	}
}

func TestAHangIsShrunkAndItsConditionFound(t *testing.T) {
	report := judged(t, 16434, "hang-with-potion")
	wantVerdict(t, report, runner.TimeLimit)
	if report.Input != "2 1\n2 1 1\n1 1 1\n" {
		t.Errorf("the input is %q", report.Input)
	}
	if report.Ending != "more than 2 s of CPU time" {
		t.Errorf("the ending is %q", report.Ending)
	}
	testbed.Contains(t, observed(report), "never-ends: ", "only-when: It exceeds the time limit only when there is a potion")
}

func TestAFailureThatDoesNotRepeatStandsAndSaysSo(t *testing.T) {
	var runs atomic.Int64
	report := judgedWith(t, optionsFor(16434), student.Func(func(_ context.Context, input string) string {
		if runs.Add(1)%7 == 0 {
			return ""
		}
		return student.Program{Number: 16434}.Output(input)
	}))
	wantVerdict(t, report, runner.WrongAnswer)
	wantFirstObservation(t, report, "unrepeatable")
	wantNoObservation(t, report, "only-when")
}

func TestOnlyAFewFailuresAreRunTwice(t *testing.T) {
	options, runs := optionsFor(1018), map[string]int{}
	options.Jobs = 1
	again := 0
	judgedWith(t, options, student.Func(func(_ context.Context, input string) string {
		again += min(runs[input], 1)
		runs[input]++
		return student.Program{Number: 1018, Bugs: "first-column-skipped"}.Output(input)
	}))
	if len(runs) < 150 {
		t.Errorf("only %d inputs were run", len(runs))
	}
	if again != 4 {
		t.Errorf("%d inputs were run again, want 4", again)
	}
}

func TestASeedGivesTheSameReport(t *testing.T) {
	alone := optionsFor(1018)
	alone.Jobs = 1
	first, second := judged(t, 1018, "square-board"), judgedWith(t, alone, student.Program{Number: 1018, Bugs: "square-board"})
	if !proto.Equal(first, second) {
		t.Errorf("got\n%v\nand then\n%v", first, second)
	}
}

func TestAFailureIsReportedWithNoTimeToShrink(t *testing.T) {
	options := optionsFor(16434)
	options.ShrinkTime = 0
	report := judgedWith(t, options, student.Program{Number: 16434, Bugs: "double-rounding"})
	isPlanned := func(p testcase.Planned) bool { return p.Make().Input() == report.Input }
	wantVerdict(t, report, runner.WrongAnswer)
	if !report.OutOfTime {
		t.Error("the report does not say that a smaller input may exist")
	}
	if !slices.ContainsFunc(contestOf(16434).Plan(1, 16434), isPlanned) {
		t.Error("the input is none of the cases")
	}
	wantNoObservation(t, report, "out-of-time")
}

func TestProgressCountsRunsAndGivesTheVerdictEarly(t *testing.T) {
	options := optionsFor(16434)
	var events []*judgev1.Progress
	options.OnUpdate = func(update *judgev1.JudgeResponse) { events = append(events, update.GetProgress()) }
	report := judgedWith(t, options, student.Program{Number: 16434, Bugs: "overheal"})
	first, middle, last := events[0], events[len(events)/2], events[len(events)-1]
	if want := (&judgev1.Progress{Runs: 1, Total: last.Total}); !proto.Equal(first, want) {
		t.Errorf("the first is %v, want %v", first, want)
	}
	if last.Total < 50 {
		t.Errorf("the total is %d", last.Total)
	}
	if middle.Verdict != runner.WrongAnswer {
		t.Errorf("halfway, the verdict is %v", middle.Verdict)
	}
	if last.Runs != report.Runs {
		t.Errorf("the last counts %d runs, and the report %d", last.Runs, report.Runs)
	}
}

func TestAMistakeOutranksAPatternButNotACause(t *testing.T) {
	testbed.SkipIfShort(t)
	for bugs, want := range map[string][]string{
		"overheal":        {"Likely mistake: overheal."},
		"prompt":          {"The right answer is there"},
		"double-rounding": {"Likely mistake: double-rounding.", "Only an extreme input"},
		"three-more":      {"too high by exactly 3.", "wrong answers are too high."},
	} {
		if causes := judged(t, 16434, bugs).Causes; !slices.EqualFunc(causes, want, strings.Contains) {
			t.Errorf("%s: got %q", bugs, causes)
		}
	}
}

func TestAVerdictThatIsKnownOutlastsTheDeadline(t *testing.T) {
	for _, grade := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			options := optionsFor(1018)
			options.Grade = grade
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
			defer cancel()
			options.Runner = student.Func(func(context.Context, string) string {
				time.Sleep(time.Second)
				return "99"
			})
			report, err := options.Judge(ctx, options.Request)
			if err != nil {
				t.Fatal(err)
			}
			wantVerdict(t, report, runner.WrongAnswer)
			if report.Input == "" {
				t.Error("the report has no input")
			}
			if report.Passed != nil {
				t.Errorf("a count that was cut short is given as %d", report.GetPassed())
			}
		})
	}
}

func TestTheSearchForACauseIsShortWhileOthersWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := map[bool]int32{}
		for _, othersWait := range []bool{false, true} {
			options := optionsFor(1018)
			options.OthersWait = func() bool { return othersWait }
			runs[othersWait] = judgedWith(t, options, student.Func(func(_ context.Context, input string) string {
				time.Sleep(time.Second)
				return student.Program{Number: 1018, Bugs: "first-column-skipped"}.Output(input)
			})).Runs
		}
		if runs[true] > runs[false]/3 {
			t.Errorf("it takes %d runs while others wait, and %d alone", runs[true], runs[false])
		}
	})
}

func TestAProblemNeedsOnlyTheSmallInterface(t *testing.T) {
	capped := student.Func(func(_ context.Context, input string) string {
		value, _ := compare.Number(input)
		return fmt.Sprintln(min(value, 499))
	})
	// Embedding the interface hides the ability to shrink.
	for problem, want := range map[harness.Problem]string{student.Echo{}: "500\n", struct{ harness.Problem }{student.Echo{}}: "1000\n"} {
		o := optionsFor(1018)
		o.Problem = problem
		report := judgedWith(t, o, capped)
		wantVerdict(t, report, runner.WrongAnswer)
		if report.Input != want {
			t.Errorf("the input is %q, want %q", report.Input, want)
		}
	}
}

func TestTheCountOfRunsHasEveryInputThatWasRun(t *testing.T) {
	testbed.SkipIfShort(t)
	for number, bugs := range map[int]string{16434: "prompt extra-hit", 25682: "one-colour-only"} {
		o, inputs := optionsFor(number), map[string]bool{}
		o.Jobs = 1
		report := judgedWith(t, o, student.Func(func(_ context.Context, input string) string {
			inputs[input] = true
			return student.Program{Number: number, Bugs: bugs}.Output(input)
		}))
		if int(report.Runs) != len(inputs) {
			t.Errorf("%s: %d inputs were run, and the report says %d", bugs, len(inputs), report.Runs)
		}
	}
}

// failingShrinker panics once a failure is to be shrunk.
type failingShrinker struct{ student.Echo }

func (failingShrinker) Smaller(string, int) iter.Seq[string] { panic("a bug of the judge's") }

func TestABugInALaterStepDoesNotCostTheVerdict(t *testing.T) {
	o := optionsFor(1018)
	o.Problem = failingShrinker{}
	report := judgedWith(t, o, student.Func(func(context.Context, string) string { return "7" }))
	wantVerdict(t, report, runner.WrongAnswer)
	if report.Input != "5\n" {
		t.Errorf("the input is %q, and not the first that fails", report.Input)
	}
}
