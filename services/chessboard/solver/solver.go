// Package solver finds the square window of a black and white board that is
// cheapest to repaint so that its colours alternate. Ties go to the first
// window in row-major order, then to a white corner.
package solver

import (
	"context"
	"fmt"
	"io"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/internal/trace/observe"
)

// Cells spells a board: a cell that is on is white.
var Cells = bitgrid.Alphabet{Off: 'B', On: 'W'}

// The problem's numbers, whose headers differ.
const (
	FixedSize = 1018  // The window is always 8 × 8.
	AnySize   = 25682 // The input gives the window's size.
)

// DefaultSize is the side of a real chessboard.
const DefaultSize = 8

// maxBruteForceSide bounds the sides for the slow method.
const maxBruteForceSide = 50

// Puzzle asks for the best window of one size.
type Puzzle struct {
	Board *bitgrid.Grid
	Size  int
}

// New checks a puzzle given as rows of cells.
func New(rows []string, size int) (Puzzle, error) {
	board, err := bitgrid.Parse("board", rows, Cells)
	if err != nil {
		return Puzzle{}, err
	}
	if err := checkSize(board.Rows, board.Cols, size); err != nil {
		return Puzzle{}, err.In("size")
	}
	return Puzzle{board, size}, nil
}

// Read reads a puzzle in the contest's format. A problem number allows only
// its own header, "N M" or "N M K", and 0 allows either.
func Read(r *text.Reader, number int) (Puzzle, error) {
	fields := []text.Field{
		{Symbol: "N", Name: i18n.F("the number of rows"), Min: 1, Max: catalog.MaxSide},
		{Symbol: "M", Name: i18n.F("the number of columns"), Min: 1, Max: catalog.MaxSide},
		{Symbol: "K", Name: i18n.F("the window's size"), Min: 1, Max: catalog.MaxSide, Optional: number != AnySize},
	}
	if number == FixedSize {
		fields = fields[:2]
	}
	header, err := r.Header(Cells, fields...)
	if err != nil {
		return Puzzle{}, err
	}
	rows, cols, size := int(header[0]), int(header[1]), DefaultSize
	if len(header) > 2 {
		size = int(header[2])
	}
	if err := checkSize(rows, cols, size); err != nil {
		return Puzzle{}, err.At(r.Line(), 0)
	}
	board, err := r.Grid(rows, cols, Cells)
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{board, size}, r.End(i18n.F("row"))
}

// SolveText reads a puzzle as Read does, and writes its answer in the contest's format.
func SolveText(ctx context.Context, r *text.Reader, w io.Writer, number int) error {
	p, err := Read(r, number)
	if err != nil {
		return err
	}
	best, err := SlidingSums(ctx, p)
	if err == nil {
		_, err = fmt.Fprintln(w, best.Repaints)
	}
	return err
}

func checkSize(rows, cols, size int) *fault.Error {
	if size > min(rows, cols) {
		return fault.Invalid("a window of size %d does not fit a %d×%d board", size, rows, cols)
	}
	return fault.CheckRange(i18n.F("the window's size"), int64(size), 1, catalog.MaxSide)
}

// Method is a way to solve a puzzle. All give the same window.
type Method func(context.Context, Puzzle) (Window, error)

// Window is a place on the board, a colouring for it, and what that costs.
type Window struct {
	Row, Column int
	WhiteCorner bool
	Repaints    int
}

// Mask returns the window's rows, with X for a cell to repaint and . for one to keep.
func (p Puzzle) Mask(w Window) []string {
	mask := bitgrid.Build(p.Size, p.Size, func(r, c int) bool { return p.wrong(w, r, c) })
	return mask.Strings(bitgrid.Alphabet{Off: '.', On: 'X'})
}

// wrong reports whether the cell at r, c within a window must be repainted.
func (p Puzzle) wrong(w Window, r, c int) bool {
	return p.Board.At(w.Row+r, w.Column+c) != IsWhite(r, c, w.WhiteCorner)
}

// IsWhite returns the colour at r, c of a perfect chessboard with the given corner.
func IsWhite(r, c int, whiteCorner bool) bool {
	if (r+c)%2 == 0 {
		return whiteCorner
	}
	return !whiteCorner
}

// BruteForce counts the cells of every window afresh, for each corner colour.
func BruteForce(ctx context.Context, p Puzzle) (Window, error) {
	if max(p.Board.Rows, p.Board.Cols) > maxBruteForceSide {
		return Window{}, fault.OverLimit(maxBruteForceSide, i18n.F("cells a side for brute force; sliding sums go further"),
			"the board is %d×%d", p.Board.Rows, p.Board.Cols).In("board")
	}
	counted := observe.From[Observer](ctx).Counted
	best := Window{Repaints: p.Size*p.Size + 1}
	for row := 0; row+p.Size <= p.Board.Rows; row++ {
		if err := ctx.Err(); err != nil {
			return Window{}, err
		}
		for column := 0; column+p.Size <= p.Board.Cols; column++ {
			for _, white := range [...]bool{true, false} {
				w := Window{Row: row, Column: column, WhiteCorner: white}
				for i := range p.Size * p.Size {
					if p.wrong(w, i/p.Size, i%p.Size) {
						w.Repaints++
					}
				}
				if w.Repaints < best.Repaints {
					best = w
				}
				if counted != nil {
					counted(w, best)
				}
			}
		}
	}
	return best, nil
}
