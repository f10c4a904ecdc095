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
	// Failure is the first, or nil if no case failed.
	Failure *harness.Run
	// Reached is how many cases were looked at, the failure included.
	Reached int
	// Passed is how many of those passed. It leaves out the inputs that the judge made.
	Passed int
	// Unchecked is the first crash of the checker, if it had one.
	Unchecked *harness.CheckerError
	// Disturbed says that a run failed beside others, and passed alone.
	Disturbed bool
}

// add counts a run that did not fail.
func (r *Result) add(run harness.Run) {
	if run.Verdict == runner.Accepted && !run.Derived {
		r.Passed++
	}
	if run.Unchecked != nil && r.Unchecked == nil {
		r.Unchecked = &harness.CheckerError{Reason: run.Unchecked.Reason, Hidden: run.Hidden}
	}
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
				found.add(run)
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
		case failure.Verdict == runner.TimeLimit:
			// Something slowed the run, perhaps another submission's. The rest go one at a time in case it was our own.
			h.Restart(append(h.History, again)...)
			found.add(again)
		case h.Jobs == 1:
			h.Restart(append(h.History, *failure)...)
			failure.Unrepeatable = true
			found.Failure = failure
			return found, nil
		default:
			// They disturbed one another, or the program fails at random. Starting again gives it every chance to show which.
			h.Restart()
			found = Result{Disturbed: true}
		}
	}
}
