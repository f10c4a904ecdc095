package judge

import (
	"context"
	"errors"
	"fmt"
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

// planCases returns the cases that decide the verdict.
// Those of a grading, and given tests, are complete and in order. Others get that from withBounds.
func planCases(ctx context.Context, request Request, progress *progress) (cases []harness.Case, err error) {
	if err := prepare(ctx, request.Problem); err != nil {
		return nil, err
	}
	switch {
	case request.Tests != nil && request.Grade:
		return ownFirst(inOrder(ctx, request.Tests)), nil
	case request.Tests != nil:
		return inOrder(ctx, request.Tests), nil
	case request.Grade:
		return GradingCases(ctx, request.Problem, request.Seed, progress.seek)
	case request.Thorough:
		cases, err = request.Problem.Cases(ctx, request.Seed, harness.Thorough)
	default:
		cases, err = request.Problem.Cases(ctx, request.Seed, harness.Quick)
	}
	return visibleFirst(cases), err
}

// GradingCases returns the different cases on which a class is graded. A class can share them as Request.Tests.
// onRun is as for harness.Grower.
func GradingCases(ctx context.Context, p harness.Problem, seed int64, onRun func(int)) ([]harness.Case, error) {
	cases, err := p.Cases(ctx, seed, harness.Grading)
	if err == nil {
		cases, _, err = withBounds(ctx, p, cases, onRun)
	}
	if err != nil {
		return nil, err
	}
	// Of two cases with one input the first is kept, which should be the problem's own.
	return harness.Distinct(ctx, ownFirst(cases))
}

// withBounds adds the inputs that a problem can grow, and puts all in order.
func withBounds(
	ctx context.Context, p harness.Problem, cases []harness.Case, onRun func(int),
) (all []harness.Case, reachesBounds bool, err error) {
	grown := harness.Grown{ReachesBounds: true} // A problem that grows nothing knows its bounds.
	if grower, ok := p.(harness.Grower); ok {
		grown, err = grower.Grow(ctx, onRun)
	}
	return inOrder(ctx, slices.Concat(cases, grown.Extremes, grown.Largest)), grown.ReachesBounds, err
}

// inOrder puts the large inputs last, so that a time limit on one cannot hide a failure that is easy to read.
func inOrder(ctx context.Context, cases []harness.Case) []harness.Case {
	small, large := harness.Split(cases, func(c harness.Case) bool {
		_, err := unlessLarge(c).Input(ctx)
		return errors.Is(err, errLarge)
	})
	return visibleFirst(slices.Concat(small, large))
}

var errLarge = fmt.Errorf("it is large: %w", harness.ErrNoInput)

// unlessLarge returns a case that is passed over if its input turns out to be large.
func unlessLarge(c harness.Case) harness.Case {
	makeInput := c.Input
	c.Input = func(ctx context.Context) (string, error) {
		if c.Large {
			return "", errLarge
		}
		input, err := makeInput(ctx)
		if len(input) >= harness.LargeBytes {
			return "", errLarge
		}
		return input, err
	}
	return c
}

// smallCases returns those that anyone may see, and passes over the large. It makes no input yet.
func smallCases(cases []harness.Case) (small []harness.Case) {
	for _, c := range withoutHidden(cases) {
		small = append(small, unlessLarge(c))
	}
	return small
}

// ownFirst puts the inputs that the judge made last.
func ownFirst(cases []harness.Case) []harness.Case {
	own, made := harness.SplitMade(cases)
	return slices.Concat(own, made)
}
