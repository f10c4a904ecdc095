package search

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// mostKeptBytes bounds the inputs and outputs in the history.
const mostKeptBytes = 64 << 20

// costOf counts a run as one, and as more if it is large or had to be stopped.
// It reads no clock, so a search takes the same steps on a slow machine.
func costOf(run runner.Run) int {
	cost := 1 + run.Size/(256<<10)
	switch run.Verdict {
	case runner.TimeLimit:
		cost += int(run.Allowed / (250 * time.Millisecond))
	case runner.MemoryLimit, runner.OutputLimit:
		cost += 20
	}
	return cost
}

// record adds a run to the history, unless its input is there already.
func (s *Search) record(run runner.Run) {
	if slices.ContainsFunc(s.History, sameInput(run)) {
		return
	}
	run.Stderr = runner.Excerpt{}
	s.spent += costOf(run)
	s.keptBytes += run.Size + len(run.Output)
	if s.keptBytes > mostKeptBytes && run.Size+len(run.Output) > 4<<10 {
		run.Traits() // This works them out, and lets go of the case.
		run.Case, run.Output, run.Expected = nil, "", ""
	}
	s.History = append(s.History, run)
	if s.OnRun != nil {
		s.OnRun()
	}
}

// run returns how the program does on a case, and runs it only if that is not known.
func (s *Search) run(ctx context.Context, c testcase.Case, limits runner.Limits) (runner.Run, error) {
	if stored, ok := s.results.Load(testcase.KeyOf(c.Input())); ok {
		known := stored.(runner.Run)
		// A run that was cut short says nothing of what more time would bring.
		if known.Verdict != runner.TimeLimit || known.Allowed >= limits.Time() {
			known.Case, known.Traits = c, sync.OnceValue(c.Traits)
			return known, nil
		}
	}
	run, err := runner.Try(ctx, s.Program, c, limits)
	if err == nil && len(run.Output) < 1<<20 {
		kept := run
		kept.Case, kept.Traits = nil, nil // A case may take megabytes, and whoever asks again has it.
		s.results.Store(run.Key, kept)
	}
	return run, err
}

// runInOrder runs cases, several at once, and passes the runs to use in the order
// of the cases. So the outcome does not depend on which run ends first. With
// stopAtFailure, the first run that is not accepted is the last.
func (s *Search) runInOrder(
	ctx context.Context, cases []testcase.Planned, limits runner.Limits, stopAtFailure bool, use func(runner.Run),
) error {
	type outcome struct {
		run runner.Run
		err error
	}
	outcomes := make([]chan outcome, len(cases))
	for i := range outcomes {
		outcomes[i] = make(chan outcome, 1)
	}

	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var taken atomic.Int64
	var failed atomic.Bool
	for range s.Jobs {
		workers.Go(func() {
			for !failed.Load() {
				i := int(taken.Add(1)) - 1
				if i >= len(cases) {
					return
				}
				run, err := s.run(ctx, cases[i].Make(), limits)
				if err != nil || stopAtFailure && run.Verdict != runner.Accepted {
					failed.Store(true)
				}
				outcomes[i] <- outcome{run, err}
			}
		})
	}

	// Cases are taken in order, so every case up to the first failure gets an outcome.
	for _, waiting := range outcomes {
		got := <-waiting
		if got.err != nil {
			return got.err
		}
		use(got.run)
		if stopAtFailure && got.run.Verdict != runner.Accepted {
			s.letFinish(&workers, cancel, got.run.Verdict)
			return nil
		}
	}
	return nil
}

// timeToFinish is how long the runs under way may go on after another has failed.
const timeToFinish = 2 * time.Second

// letFinish gives the runs under way a moment to end by themselves. In a shared
// folder, one that is killed may leave a file that fails the next.
func (s *Search) letFinish(workers *sync.WaitGroup, kill context.CancelFunc, failure runner.Verdict) {
	// After a time limit the others are most likely as slow, and one was killed already.
	if !s.SharedFolder || failure == runner.TimeLimit {
		return
	}
	timer := time.AfterFunc(min(timeToFinish, s.Limits.Time()), kill)
	defer timer.Stop()
	workers.Wait()
}
