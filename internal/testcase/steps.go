package testcase

import (
	"iter"

	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

// These are the steps from which a problem builds its smaller cases.

// Lower yields numbers below value, from least up to value−1, halving the gap each time.
func Lower(value, least int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for gap := value - least; gap > 0; gap /= 2 {
			if !yield(value - gap) {
				return
			}
		}
	}
}

// Spans yields parts of a list of n things to cut, each as from and to, and
// none longer than most. The ends come first, at every length: that finds in a
// few dozen steps how many things a bug needs, even if it needs thousands.
func Spans(n, most int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := most; size > 0; size /= 2 {
			if !yield(n-size, n) {
				return
			}
			if size < n && !yield(0, size) {
				return
			}
		}
		// In a long list, parts shorter than this gain too little for a run each.
		for size := min(most, n/3); size > n/64; size /= 2 {
			for from := size; from+size < n; from += size {
				if !yield(from, from+size) {
					return
				}
			}
		}
	}
}

// SmallerGrids yields g with rows cut, with columns cut, and with cells turned off.
func SmallerGrids(g *bitgrid.Grid, leastSide int) iter.Seq[*bitgrid.Grid] {
	skip := func(i, from, to int) int {
		if i >= from {
			return i + to - from
		}
		return i
	}
	return func(yield func(*bitgrid.Grid) bool) {
		for from, to := range Spans(g.Rows, g.Rows-leastSide) {
			if !yield(bitgrid.Build(g.Rows-(to-from), g.Cols, func(r, c int) bool { return g.At(skip(r, from, to), c) })) {
				return
			}
		}
		for from, to := range Spans(g.Cols, g.Cols-leastSide) {
			if !yield(bitgrid.Build(g.Rows, g.Cols-(to-from), func(r, c int) bool { return g.At(r, skip(c, from, to)) })) {
				return
			}
		}
		for from, to := range Spans(g.Count(), g.Count()) {
			nth := -1
			if !yield(bitgrid.Build(g.Rows, g.Cols, func(r, c int) bool {
				if !g.At(r, c) {
					return false
				}
				nth++
				return nth < from || nth >= to
			})) {
				return
			}
		}
	}
}
