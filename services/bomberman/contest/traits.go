package contest

import (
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
