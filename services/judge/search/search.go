// Package search finds an input on which a program fails, and makes it as small as
// it can. It knows nothing of why programs fail.
package search

import (
	"context"
	"slices"
	"sync"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Search runs one program on a plan of cases, none twice unless it must, and keeps what each showed.
type Search struct {
	Program runner.Runner
	Limits  runner.Limits
	Plan    []testcase.Planned
	// Jobs is how many runs there may be at once. It falls to 1 if they disturb one another.
	Jobs int
	// SharedFolder says that all runs have the same working folder.
	SharedFolder bool
	// ShrinkRuns bounds the cost of each Shrink, as costOf counts it. Zero is no bound.
	ShrinkRuns int
	// OnRun, if set, is called whenever History has grown.
	OnRun func()

	// History has one run for each input that has been looked at. Runs that were
	// started ahead and not needed are left out, so it does not depend on Jobs.
	History []runner.Run
	// Disturbed says that a run failed beside others, and passed alone.
	Disturbed bool
	// Unrepeatable says that an input has both failed and passed, each time alone.
	Unrepeatable bool

	next      int // the first case of the plan that has not been reached
	keptBytes int
	spent     int      // the cost of all the runs that have been recorded
	results   sync.Map // from testcase.Key to runner.Run
}

// FirstFailure runs the plan until a case fails, and then makes sure of that by
// running it alone. It returns nil if every case passes.
func (s *Search) FirstFailure(ctx context.Context) (*runner.Run, error) {
	for s.next < len(s.Plan) {
		var failure *runner.Run
		err := s.runInOrder(ctx, s.Plan[s.next:], s.Limits, true, func(run runner.Run) {
			s.next++
			if run.Verdict == runner.Accepted {
				s.record(run)
			} else {
				failure = &run
			}
		})
		if err != nil || failure == nil {
			return nil, err
		}

		again, err := s.RunAgain(ctx, *failure)
		switch {
		case err != nil:
			return nil, err
		case again.Verdict != runner.Accepted:
			s.record(again)
			return &again, nil
		case s.Jobs == 1:
			s.Unrepeatable = true
			s.record(*failure)
			return failure, nil
		case failure.Verdict == runner.TimeLimit:
			// The runs slowed one another, so the rest go one at a time.
			s.Jobs = 1
			s.results.Clear()
			s.record(again)
		default:
			// They disturbed one another, or the program fails at random. Starting again gives it every chance to show which.
			s.Disturbed = true
			s.Restart()
		}
	}
	return nil, nil
}

// Restart forgets every run but those given, and goes on with one run at a time.
func (s *Search) Restart(keep ...runner.Run) {
	s.Jobs, s.next, s.keptBytes, s.History = 1, 0, 0, nil
	s.results.Clear()
	for _, run := range keep {
		s.record(run)
	}
}

// RunAgain runs an input alone and with the full limits, whatever is known of it.
func (s *Search) RunAgain(ctx context.Context, run runner.Run) (runner.Run, error) {
	return runner.Try(ctx, s.Program, run.Case, s.Limits)
}

// RunAll adds cases to the history, whether they fail or not, until they have cost mostRuns.
func (s *Search) RunAll(ctx context.Context, cases []testcase.Planned, limits runner.Limits, mostRuns int) error {
	until := s.spent + mostRuns
	allowed, stop := context.WithCancel(ctx)
	defer stop()
	err := s.runInOrder(allowed, cases, limits, false, func(run runner.Run) {
		if s.spent < until {
			s.record(run)
		}
		if s.spent >= until {
			stop()
		}
	})
	if s.spent >= until {
		return ctx.Err()
	}
	return err
}

// Sample runs the small cases that the search did not reach, and the rest of the
// group that it stopped in. They tell look-alike mistakes apart, show what the
// failures share, and may fail more simply.
func (s *Search) Sample(ctx context.Context, random testcase.Rand, limits runner.Limits, mostRuns int) error {
	group := s.Plan[max(s.next-1, 0)].Group
	var small, large []testcase.Planned
	for _, c := range s.Plan[s.next:] {
		if c.Small {
			small = append(small, c)
		} else if c.Group == group {
			large = append(large, c)
		}
	}
	// If they are not all run, those that are should still be a fair mix.
	for i := range small {
		other := random.In(0, i)
		small[i], small[other] = small[other], small[i]
	}
	if err := s.RunAll(ctx, small, limits, mostRuns); err != nil {
		return err
	}
	return s.RunAll(ctx, large, limits, mostRuns/4)
}

// OthersRepeat runs two more failures like the checked ones alone. A program that
// fails at random may well fail twice on one input, but seldom on all of four.
func (s *Search) OthersRepeat(ctx context.Context, checked ...runner.Run) (bool, error) {
	verdict := checked[0].Verdict
	if verdict == runner.MemoryLimit || !slices.ContainsFunc(s.History, func(r runner.Run) bool { return r.Verdict == runner.Accepted }) {
		return true, nil
	}
	left := 2
	for _, run := range s.History {
		if left == 0 || run.Verdict != verdict || run.Case == nil || slices.ContainsFunc(checked, sameInput(run)) {
			continue
		}
		left--
		again, err := s.RunAgain(ctx, run)
		if err != nil || again.Verdict == runner.Accepted {
			return false, err
		}
	}
	return true, nil
}

func sameInput(a runner.Run) func(runner.Run) bool {
	return func(b runner.Run) bool { return a.Key == b.Key }
}
