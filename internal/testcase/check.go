package testcase

import (
	"context"
	"slices"
)

// Result is the verdict on an output.
type Result struct {
	Expected   string
	Difference *Difference // nil if the output is right
	// Findings has the known mistakes first.
	Findings []Finding
}

// Check judges a claimed output. It lists every mistake that gives exactly that
// output, and what the output itself shows. It fails only if ctx ends.
func (p Problem) Check(ctx context.Context, c Case, output string) (Result, error) {
	result := Result{Expected: c.Output()}
	result.Difference = Compare(result.Expected, output)
	if result.Difference == nil {
		return result, nil
	}
	mistakes := Explain(c, c.Simulator(ctx), p.Mistakes, Normalize(output))
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	seen := ObserveForm(p.Cells, result.Expected, output)
	if seen == nil {
		seen = c.Observe(Normalize(output))
	}
	result.Findings = slices.Concat(mistakes, seen)
	if len(mistakes) > 0 && c.Traits().Extreme {
		result.Findings = append(result.Findings, ExtremeInput())
	}
	return result, nil
}
