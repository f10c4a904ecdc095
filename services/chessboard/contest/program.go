package contest

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// program models a solution that tries every window. A mistake replaces some of its steps.
type program struct {
	ctx context.Context
	// board is the board as the program has read it, and crashes says that it runs off its edge.
	board   *bitgrid.Grid
	crashes bool
	// The program takes the board to have rows × cols cells, and a window height × width.
	rows, cols, height, width int
	// lastWindow is given the last row and column at which a window fits, and returns the last that are tried.
	lastWindow func(top, left int) (int, int)
	// table returns the prefix sums, or nil if there is no telling what they hold.
	table func(p *program) *sums

	// These are the steps for each window, in this order.
	count      func(t *sums, w *window)
	carry      func(w, carried *window)
	takesWhite func(w *window) bool
	keep       func(best, repaints int, w *window) int

	// start is the value that the minimum starts from.
	start int
}

// window is one window under way.
type window struct {
	top, left, height, width int
	// white and black are its repaints: first against a chessboard that is laid over
	// the whole board, with that colour at the top left, and then by its own corner.
	white, black             int
	cornerIsWhite, lastInRow bool
}

// oddPlace reports whether the window's corner has the other colour than the board's.
func (w *window) oddPlace() bool { return (w.top+w.left)%2 == 1 }

func (p puzzle) Simulator(ctx context.Context) mistake.Simulator {
	rightSums := sync.OnceValue(func() *sums { return newSums(p.Board) })
	right := program{
		ctx:        ctx,
		board:      p.Board,
		rows:       p.Board.Rows,
		cols:       p.Board.Cols,
		height:     p.Size,
		width:      p.Size,
		lastWindow: func(top, left int) (int, int) { return top, left },
		table:      func(*program) *sums { return rightSums() },
		count:      (*sums).count,
		carry:      func(_, _ *window) {},
		takesWhite: func(w *window) bool { return w.white < w.black },
		keep:       func(best, repaints int, _ *window) int { return min(best, repaints) },
		start:      math.MaxInt,
	}
	return mistake.NewSimulator(ctx, right, (*program).search, (*program).print)
}

// unknown is the result of a search whose output cannot be predicted.
const unknown = math.MinInt

// search returns the minimum, or math.MaxInt if the program tries no window.
func (p *program) search() int {
	table := p.table(p)
	if table == nil || p.crashes {
		return unknown
	}
	lastTop, lastLeft := p.lastWindow(p.rows-p.height, p.cols-p.width)
	best := math.MaxInt
	var w, carried window
	for top := 0; top <= lastTop && p.ctx.Err() == nil; top++ {
		for left := 0; left <= lastLeft; left++ {
			w = window{top: top, left: left, height: p.height, width: p.width, lastInRow: left == lastLeft}
			w.cornerIsWhite = top < p.board.Rows && left < p.board.Cols && p.board.At(top, left)
			p.count(table, &w)
			if w.oddPlace() {
				w.white, w.black = w.black, w.white
			}
			p.carry(&w, &carried)
			if p.takesWhite(&w) {
				best = p.keep(best, w.white, &w)
			} else {
				best = p.keep(best, w.black, &w)
			}
		}
	}
	return best
}

func (p *program) print(best int) string {
	best = min(best, p.start)
	switch {
	case p.crashes:
		return mistake.Crashes
	case best == unknown || best == math.MaxInt: // With no window to try, a program prints whatever it began with.
		return ""
	}
	return fmt.Sprintln(best)
}

// sums are the prefix sums of the cells that differ from a chessboard laid over
// the whole board, with white at the top left.
type sums struct {
	rows, cols int
	byWhite    []int32
	// byBlack has those of the other colouring, in a table that was built wrongly.
	// In a right table they follow from the first.
	byBlack []int32
}

func newSums(board *bitgrid.Grid) *sums {
	return &sums{rows: board.Rows, cols: board.Cols, byWhite: prefixSums(board, true, 1)}
}

// prefixSums takes the overlap away so many times, which is right for 1.
func prefixSums(board *bitgrid.Grid, whiteCorner bool, overlap int32) []int32 {
	stride := board.Cols + 1
	cells := make([]int32, (board.Rows+1)*stride)
	for r := range board.Rows {
		above, row := cells[r*stride:], cells[(r+1)*stride:]
		for c := range board.Cols {
			row[c+1] = above[c+1] + row[c] - overlap*above[c]
			if board.At(r, c) != solver.IsWhite(r, c, whiteCorner) {
				row[c+1]++
			}
		}
	}
	return cells
}

// count sets a window's wrong cells against each overlay.
func (t *sums) count(w *window) {
	// With N and M swapped, a window may reach beyond the board.
	bottom, right := min(w.top+w.height, t.rows), min(w.left+w.width, t.cols)
	top, left := min(w.top, t.rows), min(w.left, t.cols)
	sum := func(cells []int32) int {
		upper, lower := cells[top*(t.cols+1):], cells[bottom*(t.cols+1):]
		return int(lower[right] - upper[right] - lower[left] + upper[left])
	}
	w.white = sum(t.byWhite)
	w.black = (bottom-top)*(right-left) - w.white
	if t.byBlack != nil {
		w.black = sum(t.byBlack)
	}
}
