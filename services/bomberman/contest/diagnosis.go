package contest

import (
	"iter"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

func diagnosis() testcase.Diagnosis {
	return testcase.Diagnosis{
		Cells:    ".O0", // With the digit, an answer that has that mistake can still be picked out.
		Mistakes: mistake.Variants(mistakes),
		Probes:   []testcase.Shape{probe(5, 25), probe(0, 4), probe(40, 100)},
		Quick: map[testcase.Profile][]int{
			// An edge shape's index is 8 times that of its grid, plus that of its second.
			testcase.Edge:    {0, 2, 10, 12, 18, 20, 25, 26, 28, 32, 34, 36, 40, 42, 44, 47, 48, 50, 52, 53, 56, 59, 60, 62, 66, 70, 74, 78},
			testcase.Largest: {1, 2},
		},
		Fixed: []testcase.Shape{diagonalAtSecond1},
		Axes: []testcase.Axis{
			{
				Name:  i18n.F("the second N"),
				Idea:  i18n.F("From second 2 the grid repeats with a period of 4, so two blasts are all that need working out."),
				Pairs: bySecond,
			},
			{
				Name: i18n.F("the number of cells"),
				Idea: i18n.F("Do not search a list of bombs for each cell. " +
					"Visit each cell only a few times, and print whole rows at once."),
				Pairs: byCells,
			},
		},
	}
}

// diagonalAtSecond1 has a grid that second 5 does not bring back, so it tells second 1 from second 5.
func diagonalAtSecond1(testcase.Rand, int) testcase.Instance {
	return puzzle{bitgrid.Build(2, 2, func(r, c int) bool { return r == c }), 1}
}

// probe makes a small grid with from least to most percent of bombs, at any early second.
func probe(least, most int) testcase.Shape {
	return func(r testcase.Rand, _ int) testcase.Instance {
		rows := r.In(1, 7)
		cols := rows
		if r.Percent(65) {
			cols = r.In(1, 7)
		}
		return puzzle{scattered(r, rows, cols, r.In(least, most)), int64(r.In(1, 13))}
	}
}

func bySecond(r testcase.Rand, number int) iter.Seq[testcase.Pair] {
	// The late second is at the same place in the cycle as second 5.
	late := maxSecond[number] - 3
	return func(yield func(testcase.Pair) bool) {
		for _, side := range []int{10, 60, maxSide} {
			grid := scattered(r, side, side, 15)
			if !yield(testcase.Pair{Low: puzzle{grid, 5}, High: puzzle{grid, int64(late)}, LowValue: 5, HighValue: late}) {
				return
			}
		}
	}
}

func byCells(r testcase.Rand, _ int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		low, high := puzzle{scattered(r, 20, 20, 15), 5}, puzzle{scattered(r, maxSide, maxSide, 15), 5}
		yield(testcase.Pair{Low: low, High: high, LowValue: 20 * 20, HighValue: maxSide * maxSide})
	}
}
