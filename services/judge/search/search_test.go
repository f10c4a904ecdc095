package search_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
	"github.com/trisolver/trisolver/tests/student"
)

func newHarness(program runner.Runner) *harness.Harness {
	h := harness.New(student.Echo{}, program, runner.Limits{CPU: 10 * time.Second})
	h.Jobs = 2
	return h
}

func firstFailure(t *testing.T, h *harness.Harness, values ...int) search.Result {
	t.Helper()
	found, err := search.FirstFailure(t.Context(), h, student.Numbers(values...))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// shrunk returns the first failure, and what that shrinks to.
func shrunk(t *testing.T, program runner.Runner, values ...int) string {
	h := newHarness(program)
	first := firstFailure(t, h, values...).Failure
	budget := harness.Budget{Runs: 999, Deadline: time.Now().Add(time.Hour)}
	smallest := search.Shrink(t.Context(), h, *first, nil, budget, func(harness.Run) {})
	return first.Input + smallest.Input
}

func TestTheFirstFailureIsFoundAndShrunkToTheEdge(t *testing.T) {
	capped := student.Func(func(_ context.Context, input string) string {
		value, _ := compare.Number(input)
		return fmt.Sprintln(min(value, 776))
	})
	if got := shrunk(t, capped, 5, 90_000, 1000); got != "90000\n777\n" {
		t.Errorf("got %q", got)
	}
}

// slow takes as many milliseconds as its input says.
type slow struct{}

func (slow) Run(_ context.Context, input string, limits runner.Limits) (runner.Result, error) {
	value, _ := compare.Number(input)
	result := runner.Result{Output: input, Usage: runner.Usage{CPU: min(time.Duration(value)*time.Millisecond, limits.CPU+1)}}
	result.Verdict, result.Ending = limits.Check(result.Usage)
	return result, nil
}

func TestASlowRunShrinksToTheRealLimitAndNotToTheCutoff(t *testing.T) {
	if got := shrunk(t, slow{}, 1, 500_000); got != "500000\n10001\n" {
		t.Errorf("got %q", got)
	}
}

func TestScoringGivesUpOnlyAProgramThatCannotFinishSmallCases(t *testing.T) {
	values := []int{20_001, 20_002, 20_003, 20_004, 2, 3, 4, 5}
	for limit, want := range map[time.Duration]search.Score{time.Second: {Passed: 4}, time.Millisecond: {NotRun: 4}} {
		h := newHarness(slow{})
		h.Limits.CPU = limit
		if got := scoreOf(t, h, values, firstFailure(t, h, values...)); got != want {
			t.Errorf("within %v the score is %+v, want %+v", limit, got, want)
		}
	}
}

func scoreOf(t *testing.T, h *harness.Harness, values []int, first search.Result) search.Score {
	t.Helper()
	score, err := search.Count(t.Context(), h, student.Numbers(values...), first)
	if err != nil {
		t.Fatal(err)
	}
	return score
}

// The first case fails because the second holds a scratch file. If the second were
// killed then, its file would stay behind and fail every later run.
func TestRunsThatDisturbOneAnotherAreNoFailureAndMayTidyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var scratch atomic.Bool
		h := newHarness(student.Func(func(ctx context.Context, input string) string {
			if input == "1\n" {
				time.Sleep(time.Millisecond)
			}
			if scratch.Swap(true) {
				return ""
			}
			time.Sleep(time.Second)
			scratch.Store(ctx.Err() != nil)
			return input
		}))
		h.SharedFolder = true
		if found := firstFailure(t, h, 1, 2, 3); found.Failure != nil || !found.Disturbed || len(h.History) != 3 {
			t.Errorf("got %+v after %d runs", found, len(h.History))
		}
	})
}

// slowAtFirst runs out of time the first time that it is given an input, as on a machine that is busy then.
type slowAtFirst struct{ seen sync.Map }

func (s *slowAtFirst) Run(_ context.Context, input string, _ runner.Limits) (runner.Result, error) {
	if input == "0\n" {
		return runner.Result{Verdict: runner.Crash}, nil
	}
	if _, isSeen := s.seen.LoadOrStore(input, true); !isSeen {
		return runner.Result{Verdict: runner.TimeLimit}, nil
	}
	return runner.Result{Verdict: runner.Accepted, Output: input}, nil
}

func TestEveryTimeOutIsRunAgainHoweverManyRunsGoAtOnce(t *testing.T) {
	values := []int{1, 2, 0, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	for _, jobs := range []int{1, 2} {
		h := newHarness(new(slowAtFirst))
		h.Jobs = jobs
		first := firstFailure(t, h, values...)
		if first.Failure.Verdict != runner.Crash {
			t.Fatalf("with %d at once, the verdict is %v", jobs, first.Failure.Verdict)
		}
		if score := scoreOf(t, h, values, first); score.Passed != len(values)-1 {
			t.Errorf("with %d at once, %d pass", jobs, score.Passed)
		}
	}
}

func TestASmallStepThatKeepsWorkingGivesWayToLargerOnes(t *testing.T) {
	const start, least = 1_000_000, 1000
	tries := 0
	smallest := search.Minimize(fmt.Sprintln(start), student.Echo{}.Smaller, func(all iter.Seq[string]) (string, int) {
		for index, candidate := range slices.Collect(all) {
			tries++
			// At first only a small step keeps the failure.
			value, _ := compare.Number(candidate)
			if value == start-3 || value >= least && tries > 20 {
				return candidate, index
			}
		}
		return "", -1
	})
	if smallest != fmt.Sprintln(least) {
		t.Errorf("it stops at %q", smallest)
	}
	if tries > 300 {
		t.Errorf("it takes %d tries", tries)
	}
}
