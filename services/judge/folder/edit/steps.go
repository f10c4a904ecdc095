package edit

import (
	"iter"
	"slices"
)

// below returns numbers below a value, in the order in which they are worth trying.
func below(value int) []int {
	// Most inputs allow one of the least values.
	lower := []int{0, 1}
	// The last digits alone keep a remainder, on which a bug may depend.
	for power := 100; power < value; power *= 10 {
		lower = append(lower, value%power)
	}
	for gap := value / 2; gap > 0; gap /= 2 {
		lower = append(lower, value-gap)
	}
	return slices.DeleteFunc(lower, func(other int) bool { return other >= value })
}

// spans yields parts of a list of n things to cut, each as from and to, and
// none longer than most. The ends come first, at every length: that finds in a
// few dozen steps how many things a bug needs, even if it needs thousands.
func spans(n, most int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := most; size > 0; size /= 2 {
			if !yield(n-size, n) {
				return
			}
			if size < n && !yield(0, size) {
				return
			}
		}
		// In a long list, shorter parts gain too little for a run each. In a very long one, each run is slow too.
		mostParts := 64
		if n > 1000 {
			mostParts = 8
		}
		for size := min(most, n/3); size > n/mostParts; size /= 2 {
			for from := size; from+size < n; from += size {
				if !yield(from, from+size) {
					return
				}
			}
		}
	}
}
