package contest

import (
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

func (p puzzle) Traits() testcase.Traits {
	rows, cols, size := p.Board.Rows, p.Board.Cols, p.Size
	lastTop, lastLeft := rows-size, cols-size
	answer := p.best().Repaints

	// Several windows may tie, so each of these is about all the best ones.
	var first, last, offTop, offLeft, offBottom, offRight, offEdges, even, odd, white, black, keepsCorner bool
	table := newSums(p.Board)
	for top := range lastTop + 1 {
		for left := range lastLeft + 1 {
			w := window{top: top, left: left, height: size, width: size}
			table.count(&w)
			byWhite, byBlack := w.white, w.black
			if min(byWhite, byBlack) != answer {
				continue
			}
			oddPlace := w.oddPlace()
			if oddPlace {
				byWhite, byBlack = byBlack, byWhite
			}
			first = first || top == 0 && left == 0
			last = last || top == lastTop && left == lastLeft
			offTop = offTop || top > 0
			offLeft = offLeft || left > 0
			offBottom = offBottom || top < lastTop
			offRight = offRight || left < lastLeft
			offEdges = offEdges || top < lastTop && left < lastLeft
			even = even || !oddPlace
			odd = odd || oddPlace
			white = white || byWhite == answer
			black = black || byBlack == answer
			if p.Board.At(top, left) {
				keepsCorner = keepsCorner || byWhite == answer
			} else {
				keepsCorner = keepsCorner || byBlack == answer
			}
		}
	}

	var t testcase.Traits
	t.Fact(rows != cols, i18n.F("N and M differ"), i18n.F("N and M are equal"))
	t.Fact(rows > cols, i18n.F("there are more rows than columns"), i18n.Text{})
	t.Fact(rows < cols, i18n.F("there are more columns than rows"), i18n.Text{})
	t.Fact(lastTop+lastLeft > 0, i18n.F("there is more than one window"), i18n.F("the window is the whole board"))
	t.Fact(lastTop > 0, i18n.F("the board is taller than the window"), i18n.F("the board is as tall as the window"))
	t.Fact(lastLeft > 0, i18n.F("the board is wider than the window"), i18n.F("the board is as wide as the window"))
	t.Fact(lastTop > 0 && lastLeft > 0, i18n.F("the board is both taller and wider than the window"),
		i18n.F("a side of the board equals the window's"))
	t.Fact(size%2 == 1, i18n.F("K is odd"), i18n.F("K is even"))
	t.Fact(size == 1, i18n.F("K is 1"), i18n.F("K is more than 1"))
	t.Fact(size == 8, i18n.Text{}, i18n.F("K is not 8"))
	t.Fact(rows%2 == 1, i18n.F("N is odd"), i18n.F("N is even"))
	t.Fact(cols%2 == 1, i18n.F("M is odd"), i18n.F("M is even"))
	t.Fact(answer == 0, i18n.F("the answer is 0"), i18n.F("the answer is more than 0"))
	t.Fact(answer == size*size/2, i18n.F("half of the best window must be repainted"), i18n.Text{})
	t.Fact(p.Board.At(0, 0), i18n.F("the board's first cell is white"), i18n.F("the board's first cell is black"))
	t.Fact(!first, i18n.F("the best window is not the one at the top left"), i18n.Text{})
	t.Fact(!last, i18n.F("the best window is not the one at the bottom right"), i18n.Text{})
	t.Fact(!offBottom, i18n.F("the best window touches the last row"), i18n.Text{})
	t.Fact(!offRight, i18n.F("the best window touches the last column"), i18n.Text{})
	t.Fact(!offEdges, i18n.F("the best window touches the last row or the last column"), i18n.Text{})
	t.Fact(!offTop, i18n.F("the best window touches the first row"), i18n.F("the best window starts below the first row"))
	t.Fact(!offLeft, i18n.F("the best window touches the first column"), i18n.F("the best window starts right of the first column"))
	t.Fact(!black, i18n.F("the best window needs a white corner"), i18n.Text{})
	t.Fact(!white, i18n.F("the best window needs a black corner"), i18n.Text{})
	t.Fact(!keepsCorner, i18n.F("the best window's corner cell must be repainted"), i18n.Text{})
	t.Fact(!even, i18n.F("the best window starts where row plus column is odd"), i18n.Text{})
	t.Fact(!odd, i18n.F("the best window starts where row plus column is even"), i18n.Text{})
	t.Size(i18n.F("the answer"), int64(answer))
	t.Size(i18n.F("K"), int64(size))
	t.Size(i18n.F("the number of rows"), int64(rows))
	t.Size(i18n.F("the number of columns"), int64(cols))
	t.Size(i18n.F("the longer side"), int64(max(rows, cols)))
	t.Size(i18n.F("the number of cells"), int64(rows*cols))
	t.Size(i18n.F("the number of windows"), int64((lastTop+1)*(lastLeft+1)))
	return t
}

func (p puzzle) Observe(output string) []finding.Finding {
	got, ok := compare.Number(output)
	most := int64(p.Size * p.Size / 2)
	switch {
	case !ok:
		return finding.NotANumber(output)
	case got < 0:
		return finding.ImpossibleAnswer(i18n.F("The output is negative, but a number of cells cannot be negative."))
	case got > most:
		return finding.ImpossibleAnswer(i18n.F("No window of this size needs more than %v, "+
			"since one of its two colourings is always at least half right.", i18n.Count(most, "repaint")))
	}
	return nil
}
