package search

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// A program is given up once the tiny cases that exceed the time limit outnumber those that finish by
// mostUnfinished. Without this rule, one endless loop would cost the whole limit for every case.
const mostUnfinished = 3

// tally counts the cases of a program that has failed one.
type tally struct {
	passed int
	// unfinished is by how many the tiny cases that ran out of time outnumber those that did not.
	unfinished int
}

func (s *tally) add(run harness.Run) {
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

// Score is how many cases a program passes.
type Score struct {
	Passed int
	// NotRun is how many were left if the program was given up.
	NotRun int
}

// Count runs the cases that come after the first failure, and returns the score on all of them.
func Count(ctx context.Context, h *harness.Harness, cases []harness.Case, first Result) (Score, error) {
	if first.Reached >= len(cases) {
		return Score{Passed: first.Passed}, nil
	}
	rest := cases[first.Reached:]
	if first.Failure.Verdict == runner.TimeLimit {
		rest = tinyFirst(ctx, rest) // Those soon show whether it is endless or only slow.
	}
	var s tally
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
			return Score{}, err
		}
		for _, c := range slow {
			again, err := h.RunCaseAgain(ctx, c)
			if err != nil {
				return Score{}, err
			}
			h.Record(again)
			s.add(again)
		}
	}
	return Score{Passed: s.passed, NotRun: len(rest)}, nil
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
