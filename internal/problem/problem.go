// Package problem defines the description that each folder under services/ gives
// of its problem. The servers, the command and the tests work from that alone.
package problem

import (
	"context"
	"io"
	"io/fs"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/trace"
)

// Description is all that is known of one problem.
type Description struct {
	// Service has the catalog's entry, the handlers, and what a request costs.
	rpcserver.Service
	// Korean is another name for the problem in commands.
	Korean string
	// Question says in a few words what the problem asks for.
	Question string
	// Files has the problem's folders "statement" and "programs".
	Files fs.FS
	// Methods are the algorithms, from the Method enum of the .proto file.
	Methods Enum
	// Traces shows each of them at work, in the same order. A problem may have none.
	Traces []trace.Method
	// Contest has the numbers and their limits, makes inputs, and knows the usual mistakes.
	Contest testcase.Contest
	// SolveText is the quickest way from an input to its output.
	SolveText TextSolver
	// Read reads an input for any other way of solving it. number is as for a TextSolver.
	Read func(r *text.Reader, number int) (Puzzle, error)
}

// TextSolver reads an input and writes its output, both in the contest's format.
// number is the problem's number, or 0 to allow the header of any of its numbers.
type TextSolver func(ctx context.Context, r *text.Reader, w io.Writer, number int) error

// Puzzle is one valid input, as the solve command uses it.
type Puzzle interface {
	// Solve returns the SolveResponse, worked out in this process.
	Solve(ctx context.Context, options Options) (proto.Message, error)
	// Call returns the SolveRequest that asks a service for the same, and an
	// empty SolveResponse to receive the answer in.
	Call(options Options) (request, response proto.Message)
	// Print shows a SolveResponse in the contest's format.
	Print(page text.Page, response proto.Message)
	// Explain shows why that is the answer. Its first paragraph is a summary.
	Explain(page text.Page, response proto.Message)
}

// Options are the choices that every SolveRequest has.
type Options struct {
	// Method is a value of the problem's Method enum.
	Method int32
	// Explain asks for the details that Puzzle.Explain shows.
	Explain bool
}

// DefaultMethod is the first value of every Method enum. Zero means the same.
const DefaultMethod = 1

// Enum is the names of a protobuf enum by number, as generated code gives them.
type Enum map[int32]string

// Spellings returns the values from 1 up, as flags spell them. For example,
// METHOD_BINARY_SEARCH is binary-search.
func (e Enum) Spellings() []string {
	var names []string
	for number := int32(1); e[number] != ""; number++ {
		_, name, _ := strings.Cut(e[number], "_")
		names = append(names, strings.ToLower(strings.ReplaceAll(name, "_", "-")))
	}
	return names
}

// Number returns the value that has a spelling or a name. The empty spelling is 0.
func (e Enum) Number(spelling string) (number int32, ok bool) {
	for number, name := range e {
		if name == spelling {
			return number, true
		}
	}
	index := slices.Index(e.Spellings(), spelling)
	return int32(index + 1), index >= 0 || spelling == ""
}
