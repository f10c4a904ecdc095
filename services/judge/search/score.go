package search

import (
	"context"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// MostTimeLimits is how many cases may pass the time limit before a program is
// given up. Without it, one endless loop would cost the limit for every case.
const MostTimeLimits = 3

// Score is how a program did on a whole list of cases.
type Score struct {
	Passed int
	// FirstFailure is the index of the case that gave the verdict.
	FirstFailure int
	// NotRun is how many cases were left when the program was given up.
	NotRun int
}

// Score runs the rest of the plan after FirstFailure has returned a failure, and counts the passes.
func (s *Search) Score(ctx context.Context, first runner.Run) (Score, error) {
	rest := s.Plan[s.next:]
	score := Score{Passed: s.next - 1, FirstFailure: s.next - 1, NotRun: len(rest)}
	s.next = len(s.Plan)
	timeLimits := 0
	if first.Verdict == runner.TimeLimit {
		timeLimits++
	}
	untilGivenUp, giveUp := context.WithCancel(ctx)
	defer giveUp()
	err := s.runInOrder(untilGivenUp, rest, s.Limits, false, func(run runner.Run) {
		// Runs that were started ahead must not count, or the score would depend on the jobs.
		if timeLimits == MostTimeLimits {
			return
		}
		score.NotRun--
		s.record(run)
		switch run.Verdict {
		case runner.Accepted:
			score.Passed++
		case runner.TimeLimit:
			timeLimits++
		}
		if timeLimits == MostTimeLimits {
			giveUp()
		}
	})
	if timeLimits == MostTimeLimits {
		return score, ctx.Err()
	}
	return score, err
}
