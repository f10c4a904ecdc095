// Package search finds an input on which a program fails, and makes it as small as
// it can. It knows nothing of why programs fail.
package search

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Result is how a program did on a list of cases.
type Result struct {
	// Failure is the first, or nil if every case passed.
	Failure *harness.Run
	// Reached is how many cases were looked at, the failure included.
	Reached int
	// Disturbed says that a run failed beside others, and passed alone.
	Disturbed bool
	// Unrepeatable says that an input has both failed and passed, each time alone.
	Unrepeatable bool
}

// FirstFailure runs cases until one fails, and then makes sure of that by running it alone.
func FirstFailure(ctx context.Context, h *harness.Harness, cases []harness.Case) (Result, error) {
	var found Result
	for {
		var failure *harness.Run
		err := h.Each(ctx, slices.Values(cases[found.Reached:]), h.Limits, h.Jobs, func(run harness.Run) bool {
			found.Reached++
			if run.Failed() {
				failure = &run
			} else {
				h.Record(run)
			}
			return failure == nil
		})
		if err != nil || failure == nil {
			return found, err
		}

		again, err := h.RunAgain(ctx, *failure)
		switch {
		case err != nil:
			return found, err
		case again.Failed():
			h.Record(again)
			found.Failure = &again
			return found, nil
		case h.Jobs == 1:
			h.Restart(append(h.History, *failure)...)
			found.Failure, found.Unrepeatable = failure, true
			return found, nil
		case failure.Verdict == runner.TimeLimit:
			// The runs slowed one another, so the rest go one at a time.
			h.Restart(append(h.History, again)...)
		default:
			// They disturbed one another, or the program fails at random. Starting again gives it every chance to show which.
			h.Restart()
			found = Result{Disturbed: true}
		}
	}
}

// mostUnfinished is by how many the tiny cases that pass the time limit may outnumber those that
// finish, before a program is given up. Without it, one endless loop would cost the limit for every case.
const mostUnfinished = 3

// Score runs the cases that come after a failure, and returns how many of all
// the cases pass. notRun is how many were left if the program was given up.
func Score(ctx context.Context, h *harness.Harness, cases []harness.Case, first Result) (passed, notRun int, err error) {
	rest := cases[first.Reached:]
	if first.Failure.Verdict == runner.TimeLimit {
		rest = tinyFirst(ctx, rest) // Those soon show whether it is endless or only slow.
	}
	unfinished := 0
	tally := func(run harness.Run) {
		switch {
		case run.Forgotten || !harness.IsTiny(run.Input):
		case run.Verdict == runner.TimeLimit:
			unfinished++
		default:
			unfinished--
		}
	}
	for _, run := range h.History {
		tally(run)
	}
	passed, notRun = first.Reached-1, len(rest)
	err = h.Each(ctx, slices.Values(rest), h.Limits, h.Jobs, func(run harness.Run) bool {
		h.Record(run)
		tally(run)
		notRun--
		if !run.Failed() {
			passed++
		}
		return unfinished < mostUnfinished
	})
	return passed, notRun, err
}

func tinyFirst(ctx context.Context, cases []harness.Case) []harness.Case {
	var tiny, others []harness.Case
	for _, c := range cases {
		if input, err := c.Input(ctx); err == nil && harness.IsTiny(input) {
			tiny = append(tiny, c)
		} else {
			others = append(others, c)
		}
	}
	return append(tiny, others...)
}
