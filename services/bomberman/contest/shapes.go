package contest

import (
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

func shapes() map[testcase.Profile][]testcase.Shape {
	all := map[testcase.Profile][]testcase.Shape{}
	add := func(profile testcase.Profile, grid func(testcase.Rand) *bitgrid.Grid, second func(r testcase.Rand, most int) int) {
		all[profile] = append(all[profile], func(r testcase.Rand, number int) testcase.Instance {
			return puzzle{grid(r), int64(second(r, maxSecond[number]))}
		})
	}
	at := func(second int) func(testcase.Rand, int) int { return func(testcase.Rand, int) int { return second } }
	before := func(by int) func(testcase.Rand, int) int {
		return func(_ testcase.Rand, most int) int { return most - by }
	}
	// Even seconds are always a full grid, so they get less than their share.
	mostlyOdd := func(r testcase.Rand, most int) int {
		second := r.Spread(1, most-1)
		if r.Percent(70) {
			second |= 1
		}
		return second
	}

	add(testcase.Tiny, func(r testcase.Rand) *bitgrid.Grid { return scattered(r, r.In(1, 5), r.In(1, 5), r.In(10, 40)) },
		func(r testcase.Rand, _ int) int { return mostlyOdd(r, 14) })
	add(testcase.Random, func(r testcase.Rand) *bitgrid.Grid {
		return scattered(r, r.Spread(1, maxSide), r.Spread(1, maxSide), r.Spread(3, 60))
	}, mostlyOdd)
	for _, grid := range edgeGrids {
		for _, second := range []func(testcase.Rand, int) int{at(1), at(2), at(3), at(4), at(5), at(7), before(3), before(2)} {
			add(testcase.Edge, grid, second)
		}
	}
	for _, by := range []int{3, 1, 0} {
		add(testcase.Largest, func(r testcase.Rand) *bitgrid.Grid { return scattered(r, maxSide, maxSide, 15) }, before(by))
	}
	add(testcase.Largest, func(r testcase.Rand) *bitgrid.Grid { return scattered(r, maxSide, maxSide, 100) }, before(3))
	return all
}

var edgeGrids = []func(testcase.Rand) *bitgrid.Grid{
	func(r testcase.Rand) *bitgrid.Grid { return scattered(r, 1, 1, 50) },
	func(r testcase.Rand) *bitgrid.Grid { return corner(r, 1, r.In(2, 5)) },
	func(r testcase.Rand) *bitgrid.Grid { return corner(r, r.In(2, 5), 1) },
	func(r testcase.Rand) *bitgrid.Grid { return scattered(r, r.In(2, 5), r.In(2, 5), 0) },
	func(r testcase.Rand) *bitgrid.Grid { return scattered(r, r.In(2, 5), r.In(2, 5), 100) },
	func(r testcase.Rand) *bitgrid.Grid { return corner(r, r.In(3, 5), r.In(3, 5)) },
	// Neighbours that are due together, side by side and one above the other.
	func(r testcase.Rand) *bitgrid.Grid {
		grid := bitgrid.New(r.In(5, 7), r.In(5, 7))
		grid.Flip(1, 1)
		grid.Flip(1, 2)
		grid.Flip(2, 1)
		return grid
	},
	// A cell that two blasts cover between them, and that gets a bomb at second 5.
	func(r testcase.Rand) *bitgrid.Grid {
		return bitgrid.Build(r.In(4, 7), r.In(4, 7), func(row, col int) bool { return row%3 == 1 && col%2 == 0 })
	},
	func(r testcase.Rand) *bitgrid.Grid { return scattered(r, 1, maxSide, 20) },
	func(r testcase.Rand) *bitgrid.Grid { return scattered(r, maxSide, 1, 20) },
}

func scattered(r testcase.Rand, rows, cols, percent int) *bitgrid.Grid {
	return bitgrid.Build(rows, cols, func(int, int) bool { return r.Percent(percent) })
}

// corner has one bomb, in any corner.
func corner(r testcase.Rand, rows, cols int) *bitgrid.Grid {
	grid := bitgrid.New(rows, cols)
	grid.Flip(r.In(0, 1)*(rows-1), r.In(0, 1)*(cols-1))
	return grid
}
