package contest

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
)

var searchBound = knownMistake{
	ID:        "search-bound",
	Rule:      i18n.F("The binary search's upper bound is too low: answers reach 123455876544000001."),
	AfterLoop: true,
	Variants:  lowBounds(),
	Example: func(c puzzle, output string) i18n.Text {
		right := c.answer().MaxHP
		if output == mistake.Crashes {
			return i18n.F("Here the answer is %d, so the search never found one and the program crashed.", right)
		}
		return i18n.F("Here the answer is %d, so the search ran out of range and gave %s.", right, strings.TrimSpace(output))
	},
}

// bound is an upper bound that people pick: a fixed part, and a part for each room.
type bound struct{ fixed, perRoom int64 }

// ending is what a search gives when the answer is out of its range.
type ending struct {
	timesBound, plus int64
	// exclusive marks a search that cannot reach its bound.
	exclusive bool
	// crashes marks a search whose result was never set.
	crashes bool
}

// lowBounds returns a variant for each bound with each ending.
func lowBounds() (all variants) {
	var bounds []bound
	for _, fixed := range []int64{100, 1000, 10_000, 100_000, maxValue, maxRooms * maxValue, 999_999_000_001} {
		bounds = append(bounds, bound{fixed: fixed})
	}
	for power := int64(1e6); power <= 1e16; power *= 10 {
		bounds = append(bounds, bound{fixed: 2 * power}, bound{fixed: 5 * power}, bound{fixed: 10 * power})
	}
	for shift := 30; shift <= 56; shift++ {
		bounds = append(bounds, bound{fixed: 1 << shift})
	}
	bounds = append(bounds, bound{perRoom: maxValue}, bound{perRoom: 1e9})

	endings := []ending{
		{timesBound: 1},
		{timesBound: 1, plus: 1},
		{timesBound: 1, plus: -1, exclusive: true},
		{plus: 0}, // These two are what the result began as.
		{plus: -1},
		{crashes: true},
	}
	for _, b := range bounds {
		for _, end := range endings {
			search := func(answer int64, rooms int) (int64, bool) {
				high := b.fixed + b.perRoom*int64(rooms)
				if answer < high || answer == high && !end.exclusive {
					return answer, true
				}
				return end.timesBound*high + end.plus, !end.crashes
			}
			all = append(all, func(p *program) { p.search = search })
		}
	}
	return all
}
