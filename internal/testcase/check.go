package testcase

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/api/fault"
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

// InExpected refuses an output that someone gives as the right one, if it has this difference from that. d may be nil.
func (d *Difference) InExpected() error {
	if d == nil {
		return nil
	}
	wrong := fault.Invalid("the expected output is itself wrong: it has %s for %s", fault.Quote(d.Actual), fault.Quote(d.Expected))
	return wrong.At(d.Line, d.Column)
}
