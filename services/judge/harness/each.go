package harness

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// outcome is a run that may still be going on.
type outcome struct {
	run Run
	err error
	// hasEnded is set by Each itself, which alone reads it.
	hasEnded bool
}

// Each runs cases, so many at once, and passes the runs to use in the order of the cases, until
// that returns false. So what it finds does not depend on which run ends first.
func (h *Harness) Each(ctx context.Context, cases iter.Seq[Case], limits runner.Limits, jobs int, use func(Run) bool) error {
	next, stop := iter.Pull(cases)
	defer stop()
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// Going on past one slow run keeps the cores busy, but each run that waits for it holds its texts.
	mostAhead := 4 * jobs
	var pending []*outcome
	ended := make(chan *outcome, jobs)
	free := jobs
	for {
		for free > 0 && len(pending) < mostAhead {
			c, ok := next()
			if !ok {
				break
			}
			free--
			o := new(outcome)
			pending = append(pending, o)
			running.Go(func() {
				o.err = Recovering(func() (err error) {
					o.run, err = h.Run(ctx, c, limits)
					return err
				})
				ended <- o
			})
		}
		if len(pending) == 0 {
			return nil
		}
		finished := <-ended
		finished.hasEnded = true
		free++
		for len(pending) > 0 && pending[0].hasEnded {
			o := pending[0]
			pending = pending[1:]
			if err := cmp.Or(o.err, ctx.Err()); err != nil {
				return err
			}
			if !use(o.run) {
				h.letFinish(&running, cancel, o.run.Verdict)
				return nil
			}
		}
	}
}

// letFinish gives the runs under way a moment to end by themselves. In a shared
// folder, one that is killed may leave a file that fails the next.
func (h *Harness) letFinish(running *sync.WaitGroup, kill context.CancelFunc, last runner.Verdict) {
	// After a time limit the others are most likely as slow, and one was killed already.
	if !h.SharedFolder || last == runner.TimeLimit {
		return
	}
	timer := time.AfterFunc(min(2*time.Second, h.Limits.Time()), kill)
	defer timer.Stop()
	running.Wait()
}

// RecordAll records cases, whether they fail or not, until they have cost mostRuns.
func (h *Harness) RecordAll(ctx context.Context, cases []Case, limits runner.Limits, mostRuns int) error {
	isSpent := h.Allow(mostRuns)
	return h.Each(ctx, slices.Values(cases), limits, h.Jobs, func(run Run) bool {
		h.Record(run)
		return !isSpent()
	})
}

// Distinct makes cases, and returns each input once. It keeps those that fit the bound on memory.
func Distinct(ctx context.Context, cases []Case) ([]Case, error) {
	var distinct []Case
	seen, keptBytes := map[Key]bool{}, 0
	for _, c := range cases {
		input, err := c.Input(ctx)
		key := KeyOf(input)
		if errors.Is(err, ErrNoInput) || err == nil && seen[key] {
			continue
		}
		if err != nil {
			return nil, err
		}
		seen[key] = true
		if keptBytes += len(input); keptBytes <= MostKeptBytes {
			c.Input = Given("", input).Input
		}
		distinct = append(distinct, c)
	}
	return distinct, nil
}
