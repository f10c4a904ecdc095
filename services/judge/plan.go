package judge

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/services/judge/harness"
)

// prepare lets a problem check itself before any program is judged on it.
func prepare(ctx context.Context, p harness.Problem) error {
	if confirmer, ok := p.(harness.Confirmer); ok {
		return confirmer.Prepare(ctx)
	}
	return nil
}

// planCases returns the cases that decide the verdict, in the order in which they are run.
func planCases(ctx context.Context, request Request) (cases []harness.Case, err error) {
	if err := prepare(ctx, request.Problem); err != nil {
		return nil, err
	}
	switch {
	case request.Tests != nil:
		cases = request.Tests
	case request.Grade:
		cases, err = GradingCases(ctx, request.Problem, request.Seed)
	case request.Thorough:
		cases, err = request.Problem.Cases(ctx, request.Seed, harness.Thorough)
	default:
		cases, err = request.Problem.Cases(ctx, request.Seed, harness.Quick)
	}
	if request.FirstInput != "" {
		cases = slices.Concat([]harness.Case{harness.Given("", request.FirstInput)}, cases)
	}
	cases = visibleFirst(cases)
	if request.Grade {
		cases = ownFirst(cases)
	}
	return cases, err
}

// GradingCases returns the different cases on which a class is graded. A class can share them as Request.Tests.
func GradingCases(ctx context.Context, p harness.Problem, seed int64) ([]harness.Case, error) {
	cases, err := p.Cases(ctx, seed, harness.Grading)
	if err != nil {
		return nil, err
	}
	// Of two cases with one input the first is kept, which should be the problem's own.
	return harness.Distinct(ctx, ownFirst(visibleFirst(cases)))
}

// ownFirst puts the inputs that the judge made last.
func ownFirst(cases []harness.Case) []harness.Case {
	own, made := harness.SplitMade(cases)
	return slices.Concat(own, made)
}
