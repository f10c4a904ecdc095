package search

import (
	"iter"

	"github.com/trisolver/trisolver/services/judge/harness"
)

// Minimize takes the first smaller input that still fails, again and again, until a whole pass finds none.
// It returns the last that it took. firstFailing returns the first candidate that fails and its index, or else -1.
func Minimize(
	input string,
	smaller func(input string, skip int) iter.Seq[string],
	firstFailing func(iter.Seq[string]) (string, int),
) string {
	// After a success it goes on from the same step, since the larger steps have just been tried.
	for from := 0; ; {
		var steps []int
		failing, found := firstFailing(func(yield func(string) bool) {
			for step, candidate := range strictlySmaller(input, smaller(input, from)) {
				steps = append(steps, from+step)
				if !yield(candidate) {
					return
				}
			}
		})
		switch {
		case found == 0:
			// The first try worked, so a larger step may work too.
			// Without going back, a number might fall by 1 at a time.
			const stepsBack = 2
			input, from = failing, max(steps[0]-stepsBack, 0)
		case found > 0:
			input, from = failing, steps[found]
		case from > 0:
			from = 0
		default:
			return input
		}
	}
}

// strictlySmaller yields, each with its index, the steps that are shorter than the
// input, or as long and earlier in the alphabet. So shrinking always ends.
func strictlySmaller(input string, candidates iter.Seq[string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offered := map[harness.Key]bool{}
		step := -1
		for candidate := range candidates {
			step++
			isSmaller := len(candidate) < len(input) || len(candidate) == len(input) && candidate < input
			if !isSmaller {
				continue
			}
			key := harness.KeyOf(candidate)
			if !offered[key] && !yield(step, candidate) {
				return
			}
			offered[key] = true
		}
	}
}
