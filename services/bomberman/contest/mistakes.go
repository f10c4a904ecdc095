package contest

import (
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

type (
	knownMistake = mistake.Mistake[puzzle, program]
	variants     = []func(*program)
)

// mistakes are the known ones, likeliest first.
var mistakes = []knownMistake{
	{
		ID: "second-5-is-start",
		Rule: i18n.F("Seconds 5, 9, 13 and so on can have more bombs than the start, " +
			"since every cell that the second blast misses keeps one."),
		AfterLoop: true,
		Variants:  variants{func(p *program) { p.atSecond5 = func(int64) int64 { return 0 } }},
		Example:   firstWrongCell,
	},
	{
		ID:        "second-1",
		Rule:      i18n.F("Nothing happens in second 1, so its grid is the given one and lies outside the four-second cycle."),
		AfterLoop: true,
		Variants: variants{
			func(p *program) { p.atSecond1 = 5 },
			func(p *program) { p.atSecond1 = 3 },
			func(p *program) { p.atSecond1 = 2 },
		},
		Example: firstWrongCell,
	},
	{
		ID:       "one-at-a-time",
		Rule:     i18n.F("Bombs due in the same second all go off together, but here one erased its neighbour before that could go off."),
		Variants: wrongBlasts(func(p *program) { p.goesOff = func(stillThere bool) bool { return stillThere } }),
		Example:  firstWrongCell,
	},
	{
		ID:   "chain-reaction",
		Rule: i18n.F("A bomb that a blast clears does not go off, but here it set off a chain."),
		Variants: wrongBlasts(
			func(p *program) { p.blast = wholeChain },
			func(p *program) { p.blast = shortChain },
		),
		Example: firstWrongCell,
	},
	{
		ID:   "edges-wrap",
		Rule: i18n.F("A blast stops at the edge of the grid, but here it came in on the far side, as index -1 does in Python."),
		Variants: wrongBlasts(func(p *program) {
			rows, cols := p.start.Rows, p.start.Cols
			p.alsoClears = func(r, c int) [][2]int { return [][2]int{{(r + rows - 1) % rows, c}, {r, (c + cols - 1) % cols}} }
		}),
		Example: firstWrongCell,
	},
	{
		ID: "off-by-one-second",
		Rule: i18n.F("The output is one second early or late: " +
			"the input is second 0, and new bombs are first planted at second 2."),
		AfterLoop: true,
		Variants:  variants{func(p *program) { p.shift = 1 }, func(p *program) { p.shift = -1 }},
		Example:   firstWrongCell,
	},
	zeroForO,
	{
		ID:        "second-3-repeats",
		Rule:      i18n.F("The grid repeats every four seconds and not every two, so seconds 5, 9, 13 and so on differ from second 3."),
		AfterLoop: true,
		Variants:  variants{func(p *program) { p.atSecond5 = func(int64) int64 { return 3 } }},
		Example:   firstWrongCell,
	},
	{
		ID:        "stops-when-empty",
		Rule:      i18n.F("The game goes on when no bomb is left, since every even second fills the grid again."),
		AfterLoop: true,
		Variants: variants{
			func(p *program) { p.stops = func(_, _ int64) bool { return true } },
			func(p *program) { p.stops = func(blasts, _ int64) bool { return blasts > 0 } },
			func(p *program) { p.stops = func(blasts, _ int64) bool { return blasts == 0 } },
			// Even seconds are answered apart, and so stay right.
			func(p *program) { p.stops = func(_, second int64) bool { return second%2 == 1 } },
		},
		Example: firstWrongCell,
	},
	{
		ID:       "own-cell-spared",
		Rule:     i18n.F("A bomb clears its own cell as well as its four neighbours."),
		Variants: wrongBlasts(func(p *program) { p.clearsItself = false }),
		Example:  firstWrongCell,
	},
}

// wrongBlasts returns two variants for each change to the blast: a program that
// plays every second, and one that trusts the cycle.
func wrongBlasts(changes ...func(*program)) (all variants) {
	for _, change := range changes {
		for _, trustsCycle := range []bool{false, true} {
			all = append(all, func(p *program) {
				if p.blast == nil {
					p.blast = (*program).blastInTurn
				}
				p.trustsCycle = p.trustsCycle || trustsCycle
				change(p)
			})
		}
	}
	return all
}

// wholeChain lets one bomb set off the whole grid.
func wholeChain(p *program, due *bitgrid.Grid) *bitgrid.Grid {
	if due.Count() > 0 {
		return p.emptyGrid()
	}
	return p.blastInTurn(due)
}

// shortChain lets the neighbours of due bombs go off too, but not theirs.
func shortChain(p *program, due *bitgrid.Grid) *bitgrid.Grid {
	safe := solver.Survivors(due)
	return p.blastInTurn(bitgrid.Build(due.Rows, due.Cols, func(r, c int) bool { return !safe.At(r, c) }))
}

func firstWrongCell(c puzzle, output string) i18n.Text {
	d := compare.Lines(c.Output(), output)
	if d.Expected[d.Column-1] == solver.Cells.On {
		return i18n.F("At second %d, the cell in row %d, column %d should hold a bomb.", c.Second, d.Line, d.Column)
	}
	return i18n.F("At second %d, the cell in row %d, column %d should be empty.", c.Second, d.Line, d.Column)
}
