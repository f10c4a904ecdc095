package search_test

import (
	"context"
	"fmt"
	"iter"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
	"github.com/trisolver/trisolver/tests/student"
)

// number is a case whose right output is its input, and which shrinks towards 0.
type number struct {
	testcase.Unexplained
	value int
}

func (n number) Input() string       { return fmt.Sprintln(n.value) }
func (n number) Output() string      { return n.Input() }
func (number) CheckLimits(int) error { return nil }

func (n number) Smaller() iter.Seq[testcase.Case] {
	return func(yield func(testcase.Case) bool) {
		for value := range testcase.Lower(n.value, 0) {
			if !yield(number{value: value}) {
				return
			}
		}
	}
}

func newSearch(program runner.Runner, values ...int) *search.Search {
	s := &search.Search{Program: program, Limits: runner.Limits{CPU: 10 * time.Second}, Jobs: 2}
	for _, value := range values {
		s.Plan = append(s.Plan, testcase.Given("", number{value: value}))
	}
	return s
}

func firstFailure(t *testing.T, s *search.Search) *runner.Run {
	t.Helper()
	failure, err := s.FirstFailure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return failure
}

func TestTheFirstFailureIsFoundAndShrunkToTheEdge(t *testing.T) {
	s := newSearch(student.Func(func(_ context.Context, input string) string {
		value, _ := testcase.Number(input)
		return fmt.Sprintln(min(value, 776))
	}), 5, 90_000, 1000)
	failure := firstFailure(t, s)
	chain, err := s.Shrink(t.Context(), *failure, s.Limits, func(run runner.Run) bool { return run.Verdict == runner.WrongAnswer })
	if smallest := chain[len(chain)-1]; err != nil || failure.Expected != "90000\n" || smallest.Expected != "777\n" {
		t.Errorf("%q shrank to %q: %v", failure.Expected, smallest.Expected, err)
	}
}

// slow takes as many milliseconds as its input says.
type slow struct{}

func (slow) Run(_ context.Context, input string, limits runner.Limits) (runner.Result, error) {
	value, _ := testcase.Number(input)
	result := runner.Result{Output: input, Usage: runner.Usage{CPU: min(time.Duration(value)*time.Millisecond, limits.CPU+1)}}
	result.Verdict, result.Ending = limits.Check(result.Usage)
	return result, nil
}

func TestASlowRunShrinksToTheRealLimitAndNotToTheCutoff(t *testing.T) {
	s := newSearch(slow{}, 1, 500_000)
	smallest, hangs, err := s.ShrinkSlow(t.Context(), *firstFailure(t, s), time.Hour)
	if err != nil || hangs || smallest.Expected != "10001\n" {
		t.Errorf("got %q, %v, %v", smallest.Expected, hangs, err)
	}
}

func TestScoringGivesUpAfterAFewTimeLimits(t *testing.T) {
	s := newSearch(slow{}, 1, 20_001, 2, 20_002, 20_003, 3, 4)
	score, err := s.Score(t.Context(), *firstFailure(t, s))
	if err != nil || score != (search.Score{Passed: 2, FirstFailure: 1, NotRun: 2}) {
		t.Errorf("got %+v, %v", score, err)
	}
}

// The first case fails because the second holds a scratch file. If the second were
// killed then, its file would stay behind and fail every later run.
func TestRunsThatDisturbOneAnotherAreNoFailureAndMayTidyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var scratch atomic.Bool
		s := newSearch(student.Func(func(ctx context.Context, input string) string {
			if input == "1\n" {
				time.Sleep(time.Millisecond)
			}
			if scratch.Swap(true) {
				return ""
			}
			time.Sleep(time.Second)
			scratch.Store(ctx.Err() != nil)
			return input
		}), 1, 2, 3)
		s.SharedFolder = true
		if failure := firstFailure(t, s); failure != nil || !s.Disturbed || len(s.History) != 3 {
			t.Errorf("got %v after %d runs", failure, len(s.History))
		}
	})
}
