package search

import (
	"context"
	"math"
	"time"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// slowShrinkTime is how long a slow input is shrunk, beyond one run. Each try takes the whole
// time limit, and a slightly smaller input that is just as slow would tell nobody more.
const slowShrinkTime = 8 * time.Second

// shrinkSlow shrinks a run that passed the time limit. Each such run takes that long, so it first shrinks
// as if the limit were far lower, which for an endless loop leads straight to the smallest input.
func (s *shrinker) shrinkSlow(ctx context.Context, first harness.Run) error {
	// The other half of the time is left for finding what makes it slow.
	allowed := min(time.Until(s.budget.Deadline)/2, slowShrinkTime)
	if allowed <= 0 {
		s.smallest.OutOfTime = true
		return nil
	}
	start, cutoff := time.Now(), s.Cutoff()
	isSlow := func(run harness.Run) bool { return run.Verdict == runner.TimeLimit }
	isOverCutoff := func(run harness.Run) bool { return isSlow(run) || s.Limits.TimeOf(run.Usage) > cutoff }
	chain := []harness.Run{first}
	err := s.until(ctx, start.Add(allowed/2), func(ctx context.Context) error {
		take := func(run harness.Run) { chain = append(chain, run) }
		return s.minimize(ctx, first, s.Limits.Within(cutoff), s.Jobs, math.MaxInt32, isOverCutoff, take)
	})
	if err != nil {
		return err
	}

	// From here on runs count against the real limit, so each has the machine to itself.
	hangs := false
	err = s.until(ctx, start.Add(allowed+s.Limits.Time()), func(ctx context.Context) error {
		if err := s.bisect(ctx, chain); err != nil {
			return err
		}
		hangs = s.smallest.Key == chain[len(chain)-1].Key
		if hangs {
			return nil
		}
		return s.minimize(ctx, s.smallest.Run, s.Limits, 1, math.MaxInt32, isSlow, s.take)
	})
	if err != nil || !hangs || !harness.IsTiny(s.smallest.Input) {
		return err
	}
	// It hangs on some inputs however small they are, so find out which.
	return s.until(ctx, s.budget.Deadline, func(ctx context.Context) error {
		return Sample(ctx, s.Harness, s.cases, first, s.Limits.Within(s.Cutoff()), min(s.budget.Runs, 100))
	})
}

// bisect takes ever smaller runs of a chain that pass the real limit, the smallest last.
func (s *shrinker) bisect(ctx context.Context, chain []harness.Run) error {
	// The run at over is known to pass the limit, and the one at under not to.
	over, under := 0, len(chain)
	for try := under - 1; try > over; try = (over + under) / 2 {
		run, err := s.Run(ctx, harness.Given("", chain[try].Input), s.Limits)
		if err != nil {
			return err
		}
		run.Derived = true
		s.Record(run)
		if run.Verdict == runner.TimeLimit {
			over = try
			s.take(run)
		} else {
			under = try
		}
	}
	return nil
}
