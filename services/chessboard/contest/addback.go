package contest

import "github.com/trisolver/trisolver/internal/i18n"

var noAddBack = knownMistake{
	ID: "prefix-sum-add-back",
	Rule: i18n.F(
		"A prefix sum lacks its last term: the rectangle where the other two overlap is counted twice, and must be undone once."),
	Variants: variants{
		func(p *program) { p.count = onlyByWhite(countWithoutCorner) },
		func(p *program) { p.count = onlyByBlack(countWithoutCorner) },
		func(p *program) { p.count = countWithoutCorner },
		func(p *program) { p.table, p.count = sumsWithOverlap, onlyByWhite((*sums).count) },
		func(p *program) { p.table, p.count = sumsWithOverlap, onlyByBlack((*sums).count) },
		func(p *program) { p.table = sumsWithOverlap },
	},
	Example: bestWindow,
}

// countWithoutCorner leaves the term out of a query.
func countWithoutCorner(t *sums, w *window) {
	t.count(w)
	top, left := min(w.top, t.rows), min(w.left, t.cols)
	corner := int(t.byWhite[top*(t.cols+1)+left])
	w.white -= corner
	w.black -= top*left - corner
}

// sumsWithOverlap leaves the term out of the table.
func sumsWithOverlap(p *program) *sums {
	rows, cols := p.board.Rows, p.board.Cols
	if rows+cols > 30 {
		return nil // The sums double at each step, so they would soon overflow.
	}
	return &sums{rows: rows, cols: cols, byWhite: prefixSums(p.board, true, 0), byBlack: prefixSums(p.board, false, 0)}
}

// onlyByWhite and onlyByBlack keep one table, and take the other count as the area less the first.

func onlyByWhite(count func(*sums, *window)) func(*sums, *window) {
	return func(t *sums, w *window) {
		count(t, w)
		w.black = w.height*w.width - w.white
	}
}

func onlyByBlack(count func(*sums, *window)) func(*sums, *window) {
	return func(t *sums, w *window) {
		count(t, w)
		w.white = w.height*w.width - w.black
	}
}
