package contest

import (
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

var sidesSwapped = knownMistake{
	ID:   "sides-swapped",
	Rule: i18n.F("N is the number of rows and M the number of columns, but the program swaps them."),
	Variants: variants{
		onlySquare,
		func(p *program) { p.crashes = p.rows != p.cols },
		func(p *program) {
			p.crashes = p.rows > p.cols
			onlySquare(p)
		},
		func(p *program) {
			p.crashes = p.rows < p.cols
			onlySquare(p)
		},
		reshape,
		// The cells beyond the board count as wrong for both colourings, or else as right.
		func(p *program) {
			p.rows, p.cols = p.cols, p.rows
			p.count = func(t *sums, w *window) {
				t.count(w)
				outside := w.height*w.width - w.white - w.black
				w.white, w.black = w.white+outside, w.black+outside
			}
		},
		func(p *program) { p.rows, p.cols = p.cols, p.rows },
	},
	Example: func(c puzzle, output string) i18n.Text {
		if output == mistake.Crashes {
			return i18n.F("This board has %d rows and %d columns, so the program runs off its edge.", c.Board.Rows, c.Board.Cols)
		}
		return bestWindow(c, output)
	},
}

// onlySquare reaches only the windows in the top left square.
func onlySquare(p *program) {
	side := min(p.rows, p.cols)
	p.rows, p.cols = side, side
}

// reshape reads the cells one by one into M rows of N.
func reshape(p *program) {
	given, rows, cols := p.board, p.rows, p.cols
	p.board = bitgrid.Build(cols, rows, func(r, c int) bool { return given.At((r*rows+c)/cols, (r*rows+c)%cols) })
	p.rows, p.cols = cols, rows
	p.table = func(p *program) *sums { return newSums(p.board) }
}
