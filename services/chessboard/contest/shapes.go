package contest

import (
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// frame is the dimensions of a case. Those outside a problem number's limits are brought within them.
type frame struct{ rows, cols, size int }

// pattern says whether each cell of a frame is white.
type pattern func(r testcase.Rand, f frame) func(row, col int) bool

func shapes() map[testcase.Profile][]testcase.Shape {
	all := map[testcase.Profile][]testcase.Shape{}
	add := func(profile testcase.Profile, dimensions func(r testcase.Rand, c sides) frame, patterns ...pattern) {
		for _, paint := range patterns {
			all[profile] = append(all[profile], func(r testcase.Rand, number int) testcase.Instance {
				limit := sideLimits[number]
				f := dimensions(r, limit)
				f.rows, f.cols = max(f.rows, limit.minSide), max(f.cols, limit.minSide)
				f.size = min(f.size, f.rows, f.cols)
				if number == solver.FixedSize {
					f.size = solver.DefaultSize
				}
				return puzzle{solver.Puzzle{Board: bitgrid.Build(f.rows, f.cols, paint(r, f)), Size: f.size}, number}
			})
		}
	}
	// withMargin gives a small window on a board that has from least to most rows and columns to spare.
	withMargin := func(least, most int) func(testcase.Rand, sides) frame {
		return func(r testcase.Rand, c sides) frame {
			size := max(r.In(3, 6), c.minSide)
			return frame{size + r.In(least, most), size + r.In(least, most), size}
		}
	}

	add(testcase.Tiny, func(r testcase.Rand, c sides) frame {
		return frame{c.minSide + r.In(0, 4), c.minSide + r.In(0, 4), r.In(1, 4)}
	}, noise, flipped, planted(anywhere, anywhere))
	add(testcase.Random, func(r testcase.Rand, c sides) frame {
		size := r.Spread(c.minSide, c.maxSide/2)
		return frame{r.Spread(size, c.maxSide), r.Spread(size, c.maxSide), size}
	}, noise, flipped, planted(anywhere, anywhere))

	add(testcase.Edge, func(testcase.Rand, sides) frame { return frame{1, 1, 1} }, solid(false), solid(true))
	add(testcase.Edge, withMargin(0, 0), perfect(true), perfect(false), wrongCorner(true), wrongCorner(false), stripes, noise)
	for range 2 { // what is planted varies in colour and in its flaws
		add(testcase.Edge, withMargin(1, 3), planted(first, first), planted(first, last), planted(last, first), planted(last, last),
			planted(last, anywhere), planted(anywhere, last), planted(anywhere, anywhere))
	}
	add(testcase.Edge, withMargin(1, 3), solid(false), solid(true), stripes, wrongCorner(true), wrongCorner(false))
	add(testcase.Edge, func(r testcase.Rand, _ sides) frame { return frame{r.In(2, 9), r.In(2, 9), 1} }, solid(false), noise)
	add(testcase.Edge, func(r testcase.Rand, _ sides) frame { return frame{1, r.In(20, 50), 1} }, planted(first, last), noise)
	add(testcase.Edge, func(r testcase.Rand, _ sides) frame { return frame{r.In(20, 50), 1, 1} }, planted(last, first), noise)
	add(testcase.Edge, func(r testcase.Rand, c sides) frame { return frame{r.In(3, 8), c.maxSide, 8} }, planted(first, last))
	add(testcase.Edge, func(r testcase.Rand, c sides) frame { return frame{c.maxSide, r.In(3, 8), 8} }, planted(last, first))

	largest := func(least, most int) func(testcase.Rand, sides) frame {
		return func(r testcase.Rand, c sides) frame { return frame{c.maxSide, c.maxSide, r.In(least, most)} }
	}
	add(testcase.Largest, largest(900, 1100), noise)
	add(testcase.Largest, largest(10, 40), planted(last, last))
	add(testcase.Largest, largest(2000, 2000), stripes) // the largest answer there is
	return all
}

func noise(r testcase.Rand, _ frame) func(int, int) bool {
	return func(int, int) bool { return r.Percent(50) }
}

// flipped is a chessboard with some cells flipped.
func flipped(r testcase.Rand, _ frame) func(int, int) bool {
	percent := r.In(5, 95)
	return func(row, col int) bool {
		flip := r.Percent(percent)
		return solver.IsWhite(row, col, !flip)
	}
}

// solid and stripes make every window as bad as a window can be.
func solid(white bool) pattern {
	return func(testcase.Rand, frame) func(int, int) bool { return func(int, int) bool { return white } }
}

func stripes(testcase.Rand, frame) func(int, int) bool {
	return func(row, _ int) bool { return row%2 == 0 }
}

func perfect(whiteCorner bool) pattern {
	return func(testcase.Rand, frame) func(int, int) bool {
		return func(row, col int) bool { return solver.IsWhite(row, col, whiteCorner) }
	}
}

// wrongCorner is a chessboard in which every cell that can be a window's corner is flipped.
func wrongCorner(whiteCorner bool) pattern {
	return func(_ testcase.Rand, f frame) func(int, int) bool {
		return func(row, col int) bool {
			if row+f.size <= f.rows && col+f.size <= f.cols {
				return !solver.IsWhite(row, col, whiteCorner)
			}
			return solver.IsWhite(row, col, whiteCorner)
		}
	}
}

// These say where planted puts its window.
const first, anywhere, last = 0, -1, 1

// planted puts one good window, with a flaw at most, on a board of one colour.
// down and across are each first, last or anywhere.
func planted(down, across int) pattern {
	return func(r testcase.Rand, f frame) func(int, int) bool {
		place := func(where, spare int) int {
			if where < 0 {
				return r.In(0, spare)
			}
			return where * spare
		}
		top, left := place(down, f.rows-f.size), place(across, f.cols-f.size)
		background := r.Percent(50)
		whiteCorner := r.Percent(50)
		// Half of the windows have no flaw, since no cell has a negative index.
		flaw := r.In(-f.size*f.size, f.size*f.size-1)
		return func(row, col int) bool {
			row, col = row-top, col-left
			if row < 0 || row >= f.size || col < 0 || col >= f.size {
				return background
			}
			if row*f.size+col == flaw {
				return !solver.IsWhite(row, col, whiteCorner)
			}
			return solver.IsWhite(row, col, whiteCorner)
		}
	}
}
