package diagnosis

import (
	"context"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// SlowWith varies one quantity at a time, and names the first that the time grows with.
func (s Subject) SlowWith(ctx context.Context, random testcase.Rand, runs []runner.Run) ([]testcase.Observation, error) {
	longest := min(s.Limits.Time(), max(time.Second, 2*runner.Cutoff(s.Limits, runs)))
	// flat counts the axes along which the time has been seen not to grow.
	flat := 0
	for i, axis := range s.Problem.Axes {
		for pair := range axis.Pairs(random, s.Number) {
			low, err := runner.Try(ctx, s.Program, pair.Low, s.Limits.Within(longest/2))
			if err != nil {
				return nil, err
			}
			if low.Verdict != runner.Accepted && low.Verdict != runner.WrongAnswer {
				break // It is slow or crashes even so, and larger pairs can show nothing.
			}
			// The time must grow by more than noise could explain.
			enough := 3*s.Limits.TimeOf(low.Usage) + 150*time.Millisecond
			high, err := runner.Try(ctx, s.Program, pair.High, s.Limits.Within(max(longest, enough)))
			if err != nil {
				return nil, err
			}
			if s.Limits.TimeOf(high.Usage) >= enough || high.Verdict == runner.TimeLimit && high.Usage.Real >= enough+3*low.Usage.Real {
				if axis.NeedsPyPy && flat == i && low.Verdict == runner.Accepted && s.Source != nil && s.Source.Language.Name == "python" {
					axis.Idea = i18n.F("The method looks right, but plain Python is too slow for so large an input. " +
						"Submit it as PyPy, and judge it with --language pypy.")
				}
				return s.describeGrowth(axis, pair, low, high), nil
			}
			if flat == i {
				flat++
			}
		}
	}
	return nil, nil
}

func (s Subject) describeGrowth(axis testcase.Axis, pair testcase.Pair, low, high runner.Run) []testcase.Observation {
	growth := i18n.F("The time grows with %v: %v at %d, but %v at %d.",
		axis.Name, runner.Brief(s.Limits.TimeOf(low.Usage)), pair.LowValue, runner.Brief(s.Limits.TimeOf(high.Usage)), pair.HighValue)
	if high.Verdict == runner.TimeLimit {
		growth = i18n.F("The time grows with %v: %v at %d, but more than %v at %d.",
			axis.Name, runner.Brief(s.Limits.TimeOf(low.Usage)), pair.LowValue, runner.Brief(high.Allowed), pair.HighValue)
	}
	return testcase.Observed("slow-with", testcase.Cause, i18n.Join(growth, axis.Idea))
}
