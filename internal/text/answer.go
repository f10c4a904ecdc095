package text

import (
	"context"
	"io"
	"strings"

	"github.com/trisolver/trisolver/internal/fault"
)

// Solver reads an input and writes its output, both in the contest's format.
// number is the problem's number, or 0 to allow the header of any of its numbers.
type Solver func(ctx context.Context, r *Reader, w io.Writer, number int) error

// Answer returns the output for the input field of a request.
func Answer(ctx context.Context, input string, solve Solver) (string, error) {
	var output strings.Builder
	err := solve(ctx, FromString(ctx, input), &output, 0)
	return output.String(), fault.InField("input", err)
}
