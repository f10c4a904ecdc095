package contest

import (
	"iter"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

func diagnosis() testcase.Diagnosis {
	return testcase.Diagnosis{
		Mistakes: mistake.Variants(mistakes),
		Probes:   []testcase.Shape{probe(noise), probe(flipped), probe(planted(anywhere, anywhere))},
		Quick: map[testcase.Profile][]int{
			testcase.Edge: {0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 22, 24, 25, 26, 27, 29, 31, 33, 34},
		},
		Axes: []testcase.Axis{
			{
				Name:  i18n.F("the window's size K"),
				Idea:  i18n.F("With two-dimensional prefix sums, a window's count takes four lookups however large the window is."),
				Pairs: bySize,
			},
			{
				Name: i18n.F("the number of cells"),
				Idea: i18n.F("Four million cells leave little time for each: " +
					"read whole rows, and keep one table of two-dimensional prefix sums for both colours."),
				NeedsPyPy: true,
				Pairs:     byCells,
			},
		},
	}
}

// probe makes a small board, which often has one window or is square.
func probe(paint pattern) testcase.Shape {
	return func(r testcase.Rand, number int) testcase.Instance {
		f := frame{size: solver.DefaultSize}
		if number == solver.AnySize {
			f.size = r.In(2, 9)
		}
		f.rows = f.size + r.Spread(0, 6)
		f.cols = f.rows
		if r.Percent(60) {
			f.cols = f.size + r.Spread(0, 6)
		}
		return puzzle{solver.Puzzle{Board: bitgrid.Build(f.rows, f.cols, paint(r, f)), Size: f.size}, number}
	}
}

func noisy(r testcase.Rand, side, size int) puzzle {
	return puzzle{solver.Puzzle{Board: bitgrid.Build(side, side, noise(r, frame{})), Size: size}, solver.AnySize}
}

// The boards of the smaller problem are too small for any program to be slow on.

func bySize(r testcase.Rand, number int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		for _, side := range []int{120, 400, 2000} {
			if side > sideLimits[number].maxSide {
				return
			}
			// With a smaller K, some window would be perfect, and a program might stop there.
			low := noisy(r, side, 6)
			high := low
			high.Size = side / 3
			if !yield(testcase.Pair{Low: low, High: high, LowValue: low.Size, HighValue: high.Size}) {
				return
			}
		}
	}
}

func byCells(r testcase.Rand, number int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		if side := sideLimits[number].maxSide; number == solver.AnySize {
			low, high := noisy(r, side/10, 6), noisy(r, side, 6)
			yield(testcase.Pair{Low: low, High: high, LowValue: side * side / 100, HighValue: side * side})
		}
	}
}
