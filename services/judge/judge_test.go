package judge_test

import (
	"context"
	"fmt"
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
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
	"github.com/trisolver/trisolver/tests/testbed"
)

type options struct {
	judge.Engine
	judge.Request
}

func contestOf(number int) testcase.Contest {
	p, _, _ := services.Find(fmt.Sprint(number))
	return p.Contest
}

func optionsFor(number int) options {
	p, _, _ := services.Find(fmt.Sprint(number))
	return options{
		judge.Engine{TimeLimit: 2 * time.Second, ShrinkTime: time.Hour, Jobs: 2},
		judge.Request{Problem: builtin.Problem{Description: p, Number: number}, Seed: 1},
	}
}

func judgedWith(t *testing.T, o options, program runner.Runner) *judgev1.Report {
	t.Helper()
	o.Runner = program
	report, err := o.Judge(t.Context(), o.Request)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func judged(t *testing.T, number int, bugs string) *judgev1.Report {
	t.Helper()
	return judgedWith(t, optionsFor(number), student.Program{Number: number, Bugs: bugs})
}

func ids(report *judgev1.Report) string {
	var names []string
	for _, mistake := range report.Mistakes {
		names = append(names, mistake.Id)
	}
	return strings.Join(names, " ")
}

func TestRightProgramsPass(t *testing.T) {
	for number, habits := range map[int]string{16918: "crlf", 16919: "", 1018: "", 25682: "", 16434: ""} {
		if report := judged(t, number, habits); report.Verdict != runner.Accepted || report.Runs < 50 || report.Runs > 80 {
			t.Errorf("%d: got %v after %d runs, with output %.100q", number, report.Verdict, report.Runs, report.Actual)
		}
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
			if testing.Short() && test.mostLines > 9 {
				t.Skip("it shrinks a large input")
			}
			report := judged(t, test.number, test.bug)
			if report.Verdict != runner.WrongAnswer {
				t.Fatalf("the verdict is %d", report.Verdict)
			}
			if want := test.id; ids(report) != want && (want != "" || ids(report) != test.bug) {
				t.Errorf("it names %q", ids(report))
			}
			if input := report.Input; strings.Count(input, "\n") > test.mostLines || len(input) > test.mostBytes {
				t.Errorf("the input has %d lines and %d bytes:\n%.300s", strings.Count(input, "\n"), len(input), input)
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
				options := optionsFor(number)
				options.ShrinkTime = time.Second
				if report := judgedWith(t, options, student.Program{Number: number, Bugs: bug}); report.Verdict != runner.WrongAnswer || ids(report) != "" {
					t.Errorf("got verdict %d, naming %q", report.Verdict, ids(report))
				}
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
	for _, test := range []struct {
		number  int
		bug, id string
	}{{16434, "search-bound-crash", "search-bound"}, {1018, "sides-swapped", "sides-swapped"}, {16434, "crash-with-potion", ""}} {
		if report := judged(t, test.number, test.bug); report.Verdict != runner.Crash || ids(report) != test.id {
			t.Errorf("%s: got verdict %d, naming %q", test.bug, report.Verdict, ids(report))
		}
	}
}

// A program that cannot read the grid sees no bomb, just like one that looks for the digit 0.
func TestAMisreadInputIsNotTakenForAKnownMistake(t *testing.T) {
	report := judged(t, 16918, "reads-nothing")
	if report.Verdict != runner.WrongAnswer || ids(report) != "" {
		t.Errorf("got verdict %d, naming %q", report.Verdict, ids(report))
	}
}

// observed returns each observation as its id, a colon and its text, on a line.
func observed(report *judgev1.Report) string {
	var lines string
	for _, seen := range report.Observations {
		lines += seen.Id + ": " + seen.Text + "\n"
	}
	return lines
}

func TestObservationsSayWhenAndHowAProgramFails(t *testing.T) {
	testbed.SkipIfShort(t)
	for _, test := range []struct {
		number int
		bug    string
		want   []string
	}{
		{1018, "sides-swapped", []string{"only-when: Crashes only when N and M differ: "}},
		{1018, "first-column-skipped",
			[]string{"only-when: Fails only when ", "the best window touches the first column", "always-high: "}},
		{1018, "low-start", []string{"only-when: Fails only when half of the best window must be repainted", "always-low: "}},
		{16918, "no-left", []string{"only-when: Fails only when N is odd and at least 3"}},
		{16918, "second-3-repeats", []string{"only-when: Fails only when N is 5, 9, 13"}},
		{16918, "edges-wrap second-5-is-start", []string{"only-missing: "}},
		{16918, "spaced", []string{"spacing: ", "·"}},
		{16434, "attack-replaced", []string{"only-when: Fails only when there is a potion", "always-high: "}},
		{16434, "crash-with-potion", []string{"only-when: Crashes only when there is a potion"}},
		{16434, "three-more", []string{"off-by-constant: ", "too high by exactly 3", "always-fails: "}},
		{16434, "rare", []string{"only-when: Fails only when ", "potion"}},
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
	if report.Verdict != runner.TimeLimit || report.Input != "2 1\n2 1 1\n1 1 1\n" || report.Ending != "more than 2 s of CPU time" {
		t.Errorf("got %v", report)
	}
	testbed.Contains(t, observed(report), "never-ends: ", "only-when: Runs long only when there is a potion")
}

func TestAFailureThatDoesNotRepeatStandsAndSaysSo(t *testing.T) {
	var runs atomic.Int64
	report := judgedWith(t, optionsFor(16434), student.Func(func(_ context.Context, input string) string {
		if runs.Add(1)%7 == 0 {
			return ""
		}
		return student.Program{Number: 16434}.Output(input)
	}))
	if report.Verdict != runner.WrongAnswer ||
		!strings.HasPrefix(observed(report), "unrepeatable: ") || strings.Contains(observed(report), "only-when") {
		t.Errorf("got %v, with\n%s", report.Verdict, observed(report))
	}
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
	if len(runs) < 150 || again != 4 {
		t.Errorf("%d inputs were run, and %d again", len(runs), again)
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
	if report.Verdict != runner.WrongAnswer || !report.OutOfTime || !slices.ContainsFunc(contestOf(16434).Plan(1, 16434), isPlanned) {
		t.Errorf("got %v, out of time %v", report.Verdict, report.OutOfTime)
	}
}

func TestProgressCountsRunsAndGivesTheVerdictEarly(t *testing.T) {
	options := optionsFor(16434)
	var events []*judgev1.Progress
	options.OnUpdate = func(update *judgev1.JudgeResponse) { events = append(events, update.GetProgress()) }
	report := judgedWith(t, options, student.Program{Number: 16434, Bugs: "overheal"})
	first, middle, last := events[0], events[len(events)/2], events[len(events)-1]
	if first.Runs != 1 || first.Total < 50 || first.Verdict != 0 || middle.Verdict != runner.WrongAnswer || last.Runs != report.Runs {
		t.Errorf("got %v", events)
	}
}

func TestAMistakeOutranksAPatternButNotACause(t *testing.T) {
	testbed.SkipIfShort(t)
	for bugs, want := range map[string][]string{
		"overheal":        {"Likely mistake: overheal."},
		"prompt":          {"The right answer is there"},
		"double-rounding": {"Likely mistake: double-rounding.", "This takes an extreme input"},
		"three-more":      {"All ", "When wrong, the answer is always too high"},
	} {
		if causes := judged(t, 16434, bugs).Causes; !slices.EqualFunc(causes, want, strings.HasPrefix) {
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
			if err != nil || report.Verdict != runner.WrongAnswer || report.Input == "" {
				t.Fatalf("got %v, %v", report, err)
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
		if report := judgedWith(t, o, capped); report.Verdict != runner.WrongAnswer || report.Input != want {
			t.Errorf("got %v", report)
		}
	}
}

func TestTheCountOfRunsHasEveryInputThatWasRun(t *testing.T) {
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
