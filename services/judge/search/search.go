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
	// Unrepeatable says that an input has both failed and passed, each time alone.
	Unrepeatable bool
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
			found.Failure, found.Unrepeatable = failure, true
			return found, nil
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

// score counts the cases of a program that has failed one.
type score struct {
	passed int
	// unfinished is by how many the tiny cases that ran out of time outnumber those that did not.
	unfinished int
}

func (s *score) add(run harness.Run) {
	if run.Verdict == runner.Accepted {
		s.passed++
	}
	switch {
	case run.Forgotten || !harness.IsTiny(run.Input):
	case run.Verdict == runner.TimeLimit:
		s.unfinished++
	default:
		s.unfinished--
	}
}

// Score runs the cases that come after a failure, and returns how many of all
// the cases pass. notRun is how many were left if the program was given up.
func Score(ctx context.Context, h *harness.Harness, cases []harness.Case, first Result) (passed, notRun int, err error) {
	rest := cases[first.Reached:]
	if first.Failure.Verdict == runner.TimeLimit {
		rest = tinyFirst(ctx, rest) // Those soon show whether it is endless or only slow.
	}
	var s score
	for _, run := range h.History {
		s.add(run)
	}
	s.passed = first.Passed
	for len(rest) > 0 && s.unfinished < mostUnfinished {
		// A run that is out of time counts only once it has been run again alone, as the first failure was.
		var slow []harness.Case
		ifAllStaySlow := s
		err := h.Each(ctx, slices.Values(rest), h.Limits, h.Jobs, func(run harness.Run) bool {
			if run.Verdict == runner.TimeLimit {
				slow = append(slow, rest[0])
			} else {
				h.Record(run)
				s.add(run)
			}
			rest = rest[1:]
			ifAllStaySlow.add(run)
			return ifAllStaySlow.unfinished < mostUnfinished
		})
		if err != nil {
			return 0, 0, err
		}
		for _, c := range slow {
			again, err := h.RunCaseAgain(ctx, c)
			if err != nil {
				return 0, 0, err
			}
			h.Record(again)
			s.add(again)
		}
	}
	return s.passed, len(rest), nil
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
