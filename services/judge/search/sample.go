package search

import (
	"context"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Sample records runs on the small cases, and on the others of a failure's group.
// They tell look-alike mistakes apart, show what the failures share, and may fail more simply.
func Sample(
	ctx context.Context, h *harness.Harness, cases []harness.Case,
	failure harness.Run, limits runner.Limits, mostRuns int,
) error {
	// With no traits to tell them apart, a few are enough.
	if !h.Problem.Info().HasTraits {
		mostRuns = min(mostRuns, 12)
	}
	var small, large []harness.Case
	for _, c := range cases {
		if c.Small {
			small = append(small, c)
		} else if c.Group == failure.Group {
			large = append(large, c)
		}
	}
	// If they are not all run, those that are should still be a fair mix.
	const sampleStream = 1 << 32
	random := testcase.NewRand(h.Seed, sampleStream)
	for i := range small {
		other := random.In(0, i)
		small[i], small[other] = small[other], small[i]
	}
	if err := h.RecordAll(ctx, small, limits, mostRuns); err != nil {
		return err
	}
	return h.RecordAll(ctx, large, limits, mostRuns/4)
}
