package harness_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
)

func TestAnInputIsRunAndCountedOnce(t *testing.T) {
	var started atomic.Int64
	h := harness.New(student.Echo{}, student.Func(func(_ context.Context, input string) string {
		started.Add(1)
		return "> " + input
	}), runner.Limits{})
	picking := h.Picking(func(run harness.Run) string { return strings.TrimPrefix(run.Output, "> ") })
	for view, want := range map[*harness.Harness]runner.Verdict{h: runner.WrongAnswer, picking: runner.Accepted} {
		if err := view.RecordAll(t.Context(), student.Numbers(1, 2, 1), h.Limits, 10); err != nil {
			t.Fatal(err)
		}
		if len(view.History) != 2 || view.History[0].Verdict != want {
			t.Errorf("want two runs that are %v, got %v", want, view.History)
		}
	}
	if _, err := h.Experiment(t.Context(), h.Runner, "x", h.Limits); err != nil {
		t.Fatal(err)
	}
	if started.Load() != 3 {
		t.Errorf("%d runs were started, want 3", started.Load())
	}
	if picking.Runs() != 3 {
		t.Errorf("%d runs were counted, want 3", picking.Runs())
	}
}

func TestTextsPastTheBoundAreForgotten(t *testing.T) {
	if testing.Short() {
		t.Skip("it handles 84 MiB")
	}
	flood := strings.Repeat("x", 7<<20)
	h := harness.New(student.Echo{}, student.Func(func(context.Context, string) string { return flood }), runner.Limits{})
	if err := h.RecordAll(t.Context(), student.Numbers(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), h.Limits, 99); err != nil {
		t.Fatal(err)
	}
	kept := slices.DeleteFunc(slices.Clone(h.History), func(run harness.Run) bool { return run.Output == "" })
	if len(kept) != 9 || h.Runs() != 12 {
		t.Errorf("%d outputs of %d are kept", len(kept), h.Runs())
	}
}

func TestACaseMayFailOrComeToNothing(t *testing.T) {
	failing := func(err error) harness.Case {
		return harness.Case{Input: func(context.Context) (string, error) { return "", err }}
	}
	invalid, broken := harness.Given("", "-1\n"), errors.New("broken")
	invalid.Derived = true
	h := harness.New(student.Echo{}, student.Func(func(_ context.Context, input string) string { return input }), runner.Limits{})
	var verdicts []runner.Verdict
	cases := slices.Concat([]harness.Case{failing(harness.ErrNoInput), invalid}, student.Numbers(1), []harness.Case{failing(broken)})
	err := h.Each(t.Context(), slices.Values(cases), h.Limits, 2, func(run harness.Run) bool {
		verdicts = append(verdicts, run.Verdict)
		return true
	})
	if want := []runner.Verdict{harness.Skipped, harness.Skipped, runner.Accepted}; !slices.Equal(verdicts, want) {
		t.Errorf("got %s", fmt.Sprint(verdicts))
	}
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

// Whether a run was started ahead depends on the machine's speed, and must not change how far a budget goes.
func TestATimeOutCostsTheSameWhetherOrNotItIsKnown(t *testing.T) {
	description, number, _ := services.Find("16434")
	hangs := student.Program{Number: number, Bugs: "hang-with-potion"}
	cases := []harness.Case{harness.Given("", "2 1\n2 1 1\n1 1 1\n"), harness.Given("", "1 1\n1 1 1\n")}
	h := harness.New(builtin.Problem{Description: description, Number: number}, hangs, runner.Limits{CPU: time.Minute})
	if _, err := h.Run(t.Context(), cases[0], h.Limits); err != nil {
		t.Fatal(err)
	}
	if err := h.RecordAll(t.Context(), cases, h.Limits.Within(time.Millisecond), len(cases)); err != nil {
		t.Fatal(err)
	}
	if h.Runs() != len(cases) {
		t.Errorf("the budget reached %d of %d cases", h.Runs(), len(cases))
	}
}

func TestAnInputOfTheJudgesIsRunOnlyInTheProblemsOwnForm(t *testing.T) {
	description, number, _ := services.Find("16434")
	h := harness.New(builtin.Problem{Description: description, Number: number}, student.Program{Number: number}, runner.Limits{})
	for input, want := range map[string]runner.Verdict{"1 1\n1 1 1\n": runner.Accepted, "1 1\n1  1 1\n": harness.Skipped} {
		made := harness.Given("", input)
		made.Derived = true
		run, err := h.Run(t.Context(), made, h.Limits)
		if err != nil {
			t.Fatal(err)
		}
		if run.Verdict != want {
			t.Errorf("%q gets %v, want %v", input, run.Verdict, want)
		}
	}
}
