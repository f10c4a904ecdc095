package testcase

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/mistake"
)

// Result is the verdict on an output.
type Result struct {
	Expected   string
	Difference *compare.Difference // nil if the output is right
	// Findings has the known mistakes first.
	Findings []finding.Finding
}

// Check judges a claimed output. It lists every mistake that gives exactly that
// output, and what the output itself shows. It fails only if ctx ends.
func (p Contest) Check(ctx context.Context, c Instance, output string) (Result, error) {
	result := Result{Expected: c.Output()}
	result.Difference = compare.Lines(result.Expected, output)
	if result.Difference == nil {
		return result, nil
	}
	mistakes := mistake.Explain(c, c.Simulator(ctx), p.Mistakes, compare.Normalize(output))
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	seen := compare.ObserveForm(p.Cells, result.Expected, output)
	if seen == nil {
		seen = c.Observe(compare.Normalize(output))
	}
	result.Findings = slices.Concat(mistakes, seen)
	if len(mistakes) > 0 && c.Traits().Extreme {
		result.Findings = append(result.Findings, finding.ExtremeInput())
	}
	return result, nil
}
