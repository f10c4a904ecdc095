package judge_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestAMistakeBehindASurfaceFaultIsNamedToo(t *testing.T) {
	asLists := strings.NewReplacer("O", "'O', ", ".", "'.', ", "\n", "]\n[")
	for _, test := range []struct {
		number            int
		bug               string
		wrap              func(output string) string
		mistake, observed string
	}{
		{16434, "extra-hit", func(o string) string { return "start 7\n" + o }, "extra-hit", "extra-output: The program prints more"},
		{16434, "one-short", func(o string) string { return o + "took 3 ms\n" }, "one-short", "extra-output: The program prints more"},
		{1018, "one-colour-only", func(o string) string { return "N M: " + o }, "one-colour-only", "extra-output: The program prints more"},
		{16918, "second-3-repeats", asLists.Replace, "second-3-repeats", "extra-output: The program prints more"},
		{16918, "spaced edges-wrap", strings.Clone, "edges-wrap", "spacing: The output has blanks"},
		{16918, "", asLists.Replace, "", "extra-output: The right answer is there"},
		{16434, "hang-with-potion", func(o string) string { return "HP: " + o }, "", "extra-output: The right answer is there"},
		// Now and then one of these numbers is the answer, which is chance.
		{25682, "", func(string) string { return "0 1\n" }, "", "not-a-number: "},
		{16434, "", func(string) string { return "\n" }, "", "blank-output: "},
	} {
		t.Run(fmt.Sprint(test.number, test.bug), func(t *testing.T) {
			program := student.Program{Number: test.number, Bugs: test.bug}
			report := judgedWith(t, optionsFor(test.number), wrapped{program, test.wrap})
			wantMistakes(t, report, test.mistake)
			wantFirstObservation(t, report, test.observed)
			if printed := test.wrap(program.Output(report.Input)); report.Actual != printed {
				t.Errorf("the output is shown as %q, but was %q", report.Actual, printed)
			}
			if hangs := test.bug == "hang-with-potion"; apireport.Has(report, "also-fails") != hangs {
				t.Errorf("also-fails is only for the program that hangs, but the observations are\n%s", observed(report))
			}
		})
	}
}

// wrapped changes what a program prints.
type wrapped struct {
	runner.Runner
	change func(output string) string
}

func (w wrapped) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	result, err := w.Runner.Run(ctx, input, limits)
	result.Output = w.change(result.Output)
	return result, err
}

func TestAProgramForTheOtherNumberIsSentThere(t *testing.T) {
	options := optionsFor(25682)
	options.Others = builtin.Others(services.All())
	report := judgedWith(t, options, student.Program{Number: 1018})
	wantMistakes(t, report, "")
	wantFirstObservation(t, report, "other-problem")
	testbed.Contains(t, report.Causes[0], "problem 1018")
}

// The bug needs a large grid, so the program passes the other number's small cases. The first input that it
// fails has a second that only 16919 allows, and it is shrinking that second which shows that this is no cause.
func TestABugOfBothNumbersIsNotPutDownToTheOther(t *testing.T) {
	testbed.SkipIfShort(t)
	options := optionsFor(16919)
	options.Others = builtin.Others(services.All())
	options.Seed = 2
	report := judgedWith(t, options, student.Program{Number: 16919, Bugs: "short-array"})
	wantVerdict(t, report, runner.WrongAnswer)
	wantNoObservation(t, report, "other-problem")
}

func TestASlowMachineFindsTheSameCauseOrSaysThatTimeRanOut(t *testing.T) {
	testbed.SkipIfShort(t)
	options := optionsFor(16434)
	options.Language, _ = language.Named("java")
	options.ShrinkTime = judge.DefaultShrinkTime
	judgedAt := func(perRun time.Duration) (report *judgev1.Report) {
		synctest.Test(t, func(t *testing.T) {
			report = judgedWith(t, options, wrapped{student.Program{Number: 16434, Bugs: "attack-replaced"}, func(output string) string {
				time.Sleep(perRun)
				return output
			}})
		})
		return report
	}
	fast, slow := judgedAt(time.Millisecond), judgedAt(400*time.Millisecond)
	if fast.OutOfTime {
		t.Error("even a fast machine runs out of time")
	}
	if !proto.Equal(fast, slow) {
		t.Errorf("a fast machine gives\n%v\nand a slow one\n%v", fast, slow)
	}
	testbed.Contains(t, observed(judgedAt(10*time.Second)), "out-of-time: ")
}

func TestInGradingACauseSaysWhichInputItIsAbout(t *testing.T) {
	options := optionsFor(16434)
	options.Tests, options.Grade = []harness.Case{harness.Given("07.in", "2 3\n1 5 9\n1 7 30\n")}, true
	report := judgedWith(t, options, student.Program{Number: 16434, Bugs: "extra-hit"})
	testbed.Contains(t, observed(report), "fails is 07.in.", "not one of the tests: 1 1 / 1 1 1")
	if told := observed(judge.ForStudents(report, i18n.English)); strings.Contains(told, "07.in") {
		t.Errorf("a student is told the name of the test: %s", told)
	}
}

func TestTheFailingInputIsSentAtOnceAndAgainAsItShrinks(t *testing.T) {
	options := optionsFor(1018)
	var sizes []int
	firstAt := int32(0)
	options.OnUpdate = func(update *judgev1.JudgeResponse) {
		if early := update.GetProgress().GetReport(); early != nil {
			sizes, firstAt = append(sizes, len(early.GetInput())), cmp.Or(firstAt, early.GetRuns())
		}
	}
	report := judgedWith(t, options, student.Program{Number: 1018, Bugs: "first-column-skipped"})
	if len(sizes) < 2 {
		t.Fatalf("only %d inputs were sent", len(sizes))
	}
	slices.Reverse(sizes)
	if !slices.IsSorted(sizes) {
		t.Errorf("an input is larger than the one before: they had %v bytes, the last first", sizes)
	}
	if sizes[0] != len(report.Input) {
		t.Errorf("the last input has %d bytes, and the report's %d", sizes[0], len(report.Input))
	}
	if firstAt > report.Runs/4 {
		t.Errorf("the first came after %d runs of %d", firstAt, report.Runs)
	}
}

// changed is a right program whose answer is then changed.
func changed(number int, change func(answer int64) int64) runner.Runner {
	return wrapped{student.Program{Number: number}, func(output string) string {
		answer, _ := compare.Number(output)
		return fmt.Sprintln(change(answer))
	}}
}

func TestAMistakeThatExplainsOneGroupIsNamedBesideAnotherBug(t *testing.T) {
	report := judgedWith(t, optionsFor(16434), changed(16434, func(answer int64) int64 { return min(max(answer, 2), 1e12+1) }))
	wantMistakes(t, report, "search-bound")
	testbed.Contains(t, strings.Join(report.Causes, "\n"), "so there is another bug too")
	// The first few large answers happen to be odd, as 1 is.
	if strings.Contains(observed(report), "is odd") {
		t.Errorf("new inputs should have refuted this:\n%s", observed(report))
	}
}

func TestNoMistakeIsNamedOnlyBecauseTheOutputNeverChanges(t *testing.T) {
	wantMistakes(t, judgedWith(t, optionsFor(1018), changed(1018, func(int64) int64 { return 0 })), "")
}

func TestMistakesThatTheRunsCannotTellApartAreEquals(t *testing.T) {
	firstWindow := student.Func(func(_ context.Context, input string) string {
		rows := strings.Fields(input)[2:10]
		for i := range rows {
			rows[i] = rows[i][:8]
		}
		return student.Program{Number: 1018}.Output("8 8\n" + strings.Join(rows, "\n"))
	})
	causes := judgedWith(t, optionsFor(1018), firstWindow).Causes
	if !slices.EqualFunc(causes, []string{"One of these: ", "Or: "}, strings.HasPrefix) {
		t.Errorf("got %q", causes)
	}
}
