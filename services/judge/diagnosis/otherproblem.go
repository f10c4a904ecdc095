package diagnosis

import (
	"context"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// otherProblemRuns is how many small cases of another number a program must pass.
const otherProblemRuns = 12

// otherProblem observes that a program solves another number of the same problem,
// to which its failing input does not belong.
func (s Subject) otherProblem(ctx context.Context, shown runner.Run) []testcase.Observation {
	for _, number := range s.Problem.Numbers {
		c, err := s.Problem.Read(text.FromString(ctx, shown.Case.Input()), number)
		if number == s.Number || err == nil && c.CheckLimits(number) == nil || !s.passesSmallCases(ctx, number) {
			continue
		}
		advice := i18n.F("The program passes small cases of problem %d, which differs from %d. If it was written for that, judge it there",
			number, s.Number)
		if s.CommandFor == nil {
			return testcase.Observed("other-problem", testcase.Cause, i18n.F("%v.", advice))
		}
		return testcase.Observed("other-problem", testcase.Cause, i18n.F("%v: %s", advice, s.CommandFor(number)))
	}
	return nil
}

func (s Subject) passesSmallCases(ctx context.Context, number int) bool {
	shapes := slices.Concat(s.Problem.Probes, s.Problem.Shapes[testcase.Tiny])
	for _, planned := range testcase.PlanShapes(shapes, otherProblemRuns, 1, 0, number) {
		run, err := runner.Try(ctx, s.Program, planned.Make(), s.Limits.Within(time.Second))
		if err != nil || run.Verdict != runner.Accepted {
			return false
		}
	}
	return true
}
