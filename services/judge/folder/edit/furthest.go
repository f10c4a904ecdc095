package edit

import (
	"slices"
	"sort"
	"sync"
)

// This file finds one bound in few tries.

// roundNumbers are those that nearly every bound is, in order and of both signs.
var roundNumbers = sync.OnceValue(func() []int {
	all := []int{0, 4 * mostNumber}
	for power := 1; power < mostNumber; power *= 10 {
		for _, tenths := range []int{10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100} {
			all = append(all, power/10*tenths+power%10*tenths/10)
		}
	}
	for power := 2; power < mostNumber; power *= 2 {
		all = append(all, power)
	}
	for _, value := range all {
		all = append(all, -value)
	}
	slices.Sort(all)
	return slices.Compact(all)
})

func isRound(value int) bool {
	_, found := slices.BinarySearch(roundNumbers(), value)
	return found
}

// furthest returns the greatest value that is taken, from one that is, and what came of the next that it tried.
func furthest(from int, try func(int) outcome) (int, outcome) {
	above, _ := slices.BinarySearch(roundNumbers(), from+1)
	round := roundNumbers()[above:]
	good, bad, end := from, from, untried
	isTaken := func(value int) bool {
		outcome := try(value)
		if outcome == taken {
			good = value
		} else {
			bad, end = value, outcome
		}
		return outcome == taken
	}
	// Many bounds are near, and to try a large input takes long. So the steps begin small.
	reach := 1
	for reach < len(round) && isTaken(round[reach-1]) {
		reach += min(reach, 24)
	}
	low, _ := slices.BinarySearch(round, good+1)
	round = round[low:min(reach, len(round))]
	sort.Search(len(round), func(i int) bool { return !isTaken(round[i]) })
	for bad-good > 1 && good < mostNumber && (end == refused || isRound(good)) {
		switch {
		case isRound(good):
			isTaken(good + 1)
		case isRound(bad):
			isTaken(bad - 1)
		default:
			isTaken(good + (bad-good)/2)
		}
	}
	return min(good, mostNumber), end
}
