package search

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Shrink takes the first smaller case that still fails, again and again, and
// returns the failures that it took, the smallest last. After a success it goes
// on from the same step, since the larger steps just failed. It ends when a whole
// pass finds nothing or ShrinkRuns are spent, or with an error when ctx ends.
func (s *Search) Shrink(ctx context.Context, start runner.Run, limits runner.Limits, fails func(runner.Run) bool) ([]runner.Run, error) {
	chain := []runner.Run{start}
	until := s.spent + cmp.Or(s.ShrinkRuns, math.MaxInt32)
	for from := 0; ; {
		smaller, step, err := s.firstSmallerFailure(ctx, chain[len(chain)-1].Case, from, until, limits, fails)
		switch {
		case err != nil:
			return chain, err
		case smaller != nil:
			chain = append(chain, *smaller)
			from = step
		case from > 0 && s.spent < until:
			from = 0
		default:
			return chain, nil
		}
	}
}

// firstSmallerFailure tries the steps from c, starting at an index, and returns
// the first that fails with its index. It tries as many at once as there are jobs.
func (s *Search) firstSmallerFailure(
	ctx context.Context, c testcase.Case, from, until int, limits runner.Limits, fails func(runner.Run) bool,
) (*runner.Run, int, error) {
	next, stop := iter.Pull2(strictlySmaller(c, from))
	defer stop()
	for s.spent < until {
		var batch []testcase.Planned
		var steps []int
		for len(batch) < s.Jobs {
			step, candidate, ok := next()
			if !ok {
				break
			}
			batch = append(batch, testcase.Given("", candidate))
			steps = append(steps, step)
		}
		if len(batch) == 0 {
			return nil, 0, nil
		}

		// The whole batch is finished, so that its results are known if they are needed later.
		var found *runner.Run
		looked := 0
		err := s.runInOrder(ctx, batch, limits, false, func(run runner.Run) {
			if found != nil || s.spent >= until {
				return
			}
			run.Shrunk = true
			s.record(run)
			if fails(run) {
				found = &run
			} else {
				looked++
			}
		})
		if found != nil {
			return found, steps[looked], nil
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
	}
	return nil, 0, nil
}

// strictlySmaller yields the steps from c, starting at an index, whose input is
// shorter, or as long and earlier in the alphabet. So shrinking always ends.
func strictlySmaller(c testcase.Case, from int) iter.Seq2[int, testcase.Case] {
	return func(yield func(int, testcase.Case) bool) {
		current := c.Input()
		offered := map[testcase.Key]bool{}
		step := -1
		for candidate := range c.Smaller() {
			step++
			if step < from {
				continue
			}
			input := candidate.Input()
			smaller := len(input) < len(current) || len(input) == len(current) && input < current
			key := testcase.KeyOf(input)
			if smaller && !offered[key] && !yield(step, candidate) {
				return
			}
			offered[key] = true
		}
	}
}

// ShrinkSlow shrinks a run that passed the time limit. Each such run takes that long,
// so for the quick time it shrinks as if the limit were far lower, which for an endless
// loop leads straight to the smallest input. hangs says that even that passes the real limit.
func (s *Search) ShrinkSlow(ctx context.Context, start runner.Run, quick time.Duration) (smallest runner.Run, hangs bool, err error) {
	// Time bounds this search, so runs need not.
	jobs, runs := s.Jobs, s.ShrinkRuns
	defer func() { s.Jobs, s.ShrinkRuns = jobs, runs }()
	s.ShrinkRuns = 0
	cutoff := runner.Cutoff(s.Limits, s.History)
	brief, cancel := context.WithTimeout(ctx, quick)
	defer cancel()
	chain, errQuick := s.Shrink(brief, start, s.Limits.Within(cutoff), func(run runner.Run) bool {
		return run.Verdict == runner.TimeLimit || s.Limits.TimeOf(run.Usage) > cutoff
	})

	// From here on runs count against the real limit, so each has the machine to itself.
	s.Jobs = 1
	last, err := s.lastOverLimit(ctx, chain)
	if err != nil || last == len(chain)-1 {
		return chain[last], err == nil, cmp.Or(err, errQuick)
	}
	chain, err = s.Shrink(ctx, chain[last], s.Limits, func(run runner.Run) bool { return run.Verdict == runner.TimeLimit })
	return chain[len(chain)-1], false, cmp.Or(err, errQuick)
}

// lastOverLimit returns the index of the smallest case of a chain that passes the
// real limit, and puts its full run in the chain.
func (s *Search) lastOverLimit(ctx context.Context, chain []runner.Run) (int, error) {
	// The case at over is known to pass the limit, and the one at under not to.
	over, under := 0, len(chain)
	for try := under - 1; try > over; try = (over + under) / 2 {
		run, err := s.run(ctx, chain[try].Case, s.Limits)
		if err != nil {
			return over, err
		}
		if run.Verdict == runner.TimeLimit {
			over, chain[try] = try, run
			continue
		}
		under = try
		// The full run takes the place of the one that was cut short.
		run.Shrunk = true
		s.History = slices.DeleteFunc(s.History, sameInput(run))
		s.record(run)
	}
	return over, nil
}
