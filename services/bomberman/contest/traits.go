package contest

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

func (p puzzle) Traits() testcase.Traits {
	g, n := p.Grid, p.Second
	timeline := solver.NewTimeline(g)
	third, fifth := timeline.At(3).Bombs, timeline.At(5).Bombs
	bombs, cells := g.Count(), g.Rows*g.Cols
	top := anyBomb(g, func(r, _ int) bool { return r == 0 })
	bottom := anyBomb(g, func(r, _ int) bool { return r == g.Rows-1 })
	left := anyBomb(g, func(_, c int) bool { return c == 0 })
	right := anyBomb(g, func(_, c int) bool { return c == g.Cols-1 })
	sideBySide := anyBomb(g, func(r, c int) bool { return c > 0 && g.At(r, c-1) })
	stacked := anyBomb(g, func(r, c int) bool { return r > 0 && g.At(r-1, c) })
	answer := timeline.At(n).Bombs.Count()

	var t testcase.Traits
	t.Fact(n == 1, i18n.F("N is 1"), i18n.F("N is more than 1"))
	t.Fact(n == 2, i18n.F("N is 2"), i18n.Text{})
	t.Fact(n == 3, i18n.F("N is 3"), i18n.Text{})
	t.Fact(n%2 == 0, i18n.F("N is even"), i18n.F("N is odd"))
	t.Fact(n%2 == 1 && n > 1, i18n.F("N is odd and at least 3"), i18n.F("N is 1 or even"))
	t.Fact(n%4 == 1 && n > 1, i18n.F("N is 5, 9, 13 and so on"), i18n.Text{})
	for rest := range int64(4) {
		t.Fact(n%4 == rest, i18n.F("N mod 4 is %d", rest), i18n.F("N mod 4 is not %d", rest))
	}
	t.Fact(n%3 == 0, i18n.F("N is a multiple of 3"), i18n.F("N is not a multiple of 3"))
	t.Fact(g.Rows != g.Cols, i18n.F("R and C differ"), i18n.F("R and C are equal"))
	t.Fact(g.Rows > g.Cols, i18n.F("there are more rows than columns"), i18n.Text{})
	t.Fact(g.Rows < g.Cols, i18n.F("there are more columns than rows"), i18n.Text{})
	t.Fact(g.Rows == 1, i18n.F("there is one row"), i18n.F("there is more than one row"))
	t.Fact(g.Cols == 1, i18n.F("there is one column"), i18n.F("there is more than one column"))
	t.Fact(bombs == 0, i18n.F("there is no bomb at the start"), i18n.F("there is a bomb at the start"))
	t.Fact(bombs == cells, i18n.F("the grid starts full"), i18n.F("the grid starts with an empty cell"))
	t.Fact(bombs > 1, i18n.F("there are several bombs at the start"), i18n.Text{})
	t.Fact(third.Count() == 0, i18n.F("no bomb is left after the first blast"), i18n.F("a bomb survives the first blast"))
	t.Fact(third.Count() == 0 || bombs == 0, i18n.F("the grid is empty at the start or after a blast"), i18n.Text{})
	t.Fact(fifth.Count() != bombs, i18n.F("second 5 differs from the start"), i18n.F("second 5 equals the start"))
	t.Fact(answer == 0, i18n.F("the answer has no bomb"), i18n.F("the answer has a bomb"))
	t.Fact(answer == cells, i18n.F("the answer is a full grid"), i18n.F("the answer has an empty cell"))
	t.Fact(sideBySide || stacked, i18n.F("two bombs start next to each other"), i18n.Text{})
	t.Fact(sideBySide, i18n.F("two bombs start side by side"), i18n.Text{})
	t.Fact(stacked, i18n.F("one bomb starts just above another"), i18n.Text{})
	t.Fact(top || bottom || left || right, i18n.F("a bomb starts on the edge"), i18n.Text{})
	t.Fact(top, i18n.F("a bomb starts in the first row"), i18n.Text{})
	t.Fact(bottom, i18n.F("a bomb starts in the last row"), i18n.Text{})
	t.Fact(left, i18n.F("a bomb starts in the first column"), i18n.Text{})
	t.Fact(right, i18n.F("a bomb starts in the last column"), i18n.Text{})
	t.Size(i18n.F("N"), n)
	t.Size(i18n.F("the number of rows"), int64(g.Rows))
	t.Size(i18n.F("the number of columns"), int64(g.Cols))
	t.Size(i18n.F("the longer side"), int64(max(g.Rows, g.Cols)))
	t.Size(i18n.F("the number of cells"), int64(cells))
	t.Size(i18n.F("the number of bombs"), int64(bombs))
	return t
}

// anyBomb reports whether there is a bomb in a cell that where picks.
func anyBomb(g *bitgrid.Grid, where func(r, c int) bool) bool {
	for r := range g.Rows {
		for c := range g.Cols {
			if g.At(r, c) && where(r, c) {
				return true
			}
		}
	}
	return false
}

func (p puzzle) Observe(output string) []testcase.Observation {
	if at := strings.IndexFunc(output, func(char rune) bool { return char != '.' && char != 'O' && char != '\n' }); at >= 0 {
		unknown := []rune(output[at:min(at+4, len(output))])[0]
		text := i18n.F("The output has %q in it, but a cell is only '.' or 'O'.", unknown)
		return testcase.Observed(testcase.WrongCharacters, testcase.Malformed, text)
	}
	rows := strings.Count(output, "\n")
	if rows != p.Grid.Rows {
		size := i18n.F("The output has %v, but the grid has %d.", i18n.Count(rows, "row"), p.Grid.Rows)
		return testcase.Observed("wrong-size", testcase.Malformed, size)
	}
	for row := range strings.Lines(output) {
		if cols := len(row) - 1; cols != p.Grid.Cols {
			size := i18n.F("A row of the output has %v, but the grid's rows have %d.", i18n.Count(cols, "cell"), p.Grid.Cols)
			return testcase.Observed("wrong-size", testcase.Malformed, size)
		}
	}
	return p.observeCells(output)
}

// observeCells compares an output that has the right shape with the right one.
func (p puzzle) observeCells(output string) (seen []testcase.Observation) {
	note := func(id string, text i18n.Text) { seen = append(seen, testcase.Observation{ID: id, Text: text}) }
	right := p.Output()
	missing, extra := 0, 0
	for i := range len(right) {
		switch right[i] {
		case output[i]:
		case solver.Cells.On:
			missing++
		default:
			extra++
		}
	}
	switch {
	case missing+extra == p.Grid.Rows*p.Grid.Cols && missing > 0 && extra > 0:
		note("inverted", i18n.F("Every cell is the opposite of what it should be."))
	case output == p.Grid.Text(solver.Cells):
		note("unchanged-grid", i18n.F("The output is the grid of the input, unchanged."))
	case !strings.Contains(output, "."):
		note("full-grid", i18n.F("The output is a full grid, as if no bomb had gone off."))
	case !strings.Contains(output, "O"):
		note("empty-grid", i18n.F("The output has no bomb at all."))
	}
	timeline := solver.NewTimeline(p.Grid)
	for _, second := range []int64{0, 2, 3, 5} {
		if timeline.At(second).Bombs.Text(solver.Cells) == output {
			note("other-second",
				i18n.F("The output is the right grid for second %d, not %d. Check how the seconds are counted.", second, p.Second))
			break
		}
	}
	if extra == 0 {
		note("only-missing", i18n.F("Bombs are only missing, and none is extra: too much is cleared, or too little is planted."))
	}
	if missing == 0 {
		note("only-extra", i18n.F("Bombs are only extra, and none is missing: some cell that a blast should clear is left."))
	}
	return seen
}
