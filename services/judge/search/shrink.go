package search

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Smallest is the smallest failure that was found.
type Smallest struct {
	harness.Run
	// OutOfTime says that the search was stopped by the clock, so that a smaller one may exist.
	OutOfTime bool
}

// Shrink returns the smallest failure with the same verdict as the first. It also samples some other cases, and all
// its runs are recorded for a diagnosis. onSmaller hears of each smaller failure, though another may take its place.
func Shrink(
	ctx context.Context, h *harness.Harness, first harness.Run,
	cases []harness.Case, budget harness.Budget, onSmaller func(harness.Run),
) Smallest {
	s := &shrinker{Harness: h, cases: cases, budget: budget, onSmaller: onSmaller, smallest: Smallest{Run: first}}
	// After any trouble, the smallest failure so far is still a failure.
	switch {
	case !first.Failed() || first.Unrepeatable:
	case first.Verdict == runner.TimeLimit:
		_ = s.shrinkSlow(ctx, first)
	default:
		_ = s.shrink(ctx, first)
	}
	return s.smallest
}

// shrinker is the state of one call of Shrink.
type shrinker struct {
	*harness.Harness
	cases     []harness.Case
	budget    harness.Budget
	onSmaller func(harness.Run)
	smallest  Smallest
}

// take makes a run the smallest failure.
func (s *shrinker) take(run harness.Run) {
	s.smallest.Run = run
	s.onSmaller(run)
}

// until runs a step that may stop early. It notes that the time ran out, which is no error.
func (s *shrinker) until(ctx context.Context, end time.Time, step func(context.Context) error) error {
	limited, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	if err := step(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.smallest.OutOfTime = true
	return ctx.Err()
}

func (s *shrinker) shrink(ctx context.Context, first harness.Run) error {
	for {
		if err := s.findSmallest(ctx, first); err != nil {
			return err
		}
		repeats, err := s.repeats(ctx, first)
		if err != nil || repeats {
			return err
		}
		s.take(first)
		switch {
		case first.Verdict == runner.MemoryLimit:
			return nil // What is near that limit may exceed it only sometimes, which is no fault of its own.
		case s.Jobs == 1:
			s.smallest.Unrepeatable = true
			return nil
		}
		// Some failures came from runs disturbing one another, so none of them can be trusted.
		s.Restart(first)
	}
}

func (s *shrinker) findSmallest(ctx context.Context, first harness.Run) error {
	limits := s.LimitsAfter(first)
	err := s.until(ctx, s.budget.Deadline, func(ctx context.Context) error {
		return Sample(ctx, s.Harness, s.cases, first, limits, s.budget.Runs)
	})
	// If the problem has trouble with one of the other cases, the failure can still be shrunk.
	if err != nil && !harness.IsProblemsFault(err) {
		return err
	}
	failsAlike := func(run harness.Run) bool { return run.Verdict == first.Verdict }
	start := first
	for _, run := range s.History {
		if !run.Forgotten && run.Size < start.Size && failsAlike(run) {
			start = run
		}
	}
	s.take(start)
	return s.until(ctx, s.budget.Deadline, func(ctx context.Context) error {
		return s.minimize(ctx, start, limits, s.Jobs, 2*s.budget.Runs, failsAlike, s.take)
	})
}

// minimize passes each smaller failure to take, until no smaller one is found or mostRuns are spent.
func (s *shrinker) minimize(
	ctx context.Context, start harness.Run, limits runner.Limits, jobs, mostRuns int,
	fails func(harness.Run) bool, take func(harness.Run),
) (err error) {
	problem, ok := s.Problem.(harness.Shrinker)
	if !ok {
		return nil
	}
	isSpent := s.Allow(mostRuns)
	Minimize(start.Input, problem.Smaller, func(candidates iter.Seq[string]) (failing string, index int) {
		if err != nil || isSpent() {
			return "", -1
		}
		index = -1
		tried := 0
		err = s.Each(ctx, derived(candidates), limits, jobs, func(run harness.Run) bool {
			s.Record(run)
			if fails(run) {
				failing, index = run.Input, tried
				take(run)
			}
			tried++
			return index < 0 && !isSpent()
		})
		return failing, index
	})
	return err
}

func derived(inputs iter.Seq[string]) iter.Seq[harness.Case] {
	return func(yield func(harness.Case) bool) {
		for input := range inputs {
			c := harness.Given("", input)
			c.Derived = true
			if !yield(c) {
				return
			}
		}
	}
}

// repeats runs the smallest failure again alone, since shrinking takes any failure at its word, and then two more.
// A program that fails at random may well fail twice on one input, but seldom on all of four.
func (s *shrinker) repeats(ctx context.Context, first harness.Run) (bool, error) {
	if s.smallest.Key != first.Key {
		again, err := s.RunAgain(ctx, s.smallest.Run)
		if err != nil || again.Verdict != first.Verdict {
			return false, err
		}
		s.take(again)
	}
	everPasses := slices.ContainsFunc(s.History, func(run harness.Run) bool { return !run.Failed() })
	if first.Verdict == runner.MemoryLimit || !everPasses || time.Now().After(s.budget.Deadline) {
		return true, nil
	}
	left := 2
	for _, run := range s.History {
		isChecked := run.Key == first.Key || run.Key == s.smallest.Key
		if left == 0 || run.Verdict != first.Verdict || run.Forgotten || isChecked {
			continue
		}
		left--
		if again, err := s.RunAgain(ctx, run); err != nil || !again.Failed() {
			return false, err
		}
	}
	return true, nil
}
