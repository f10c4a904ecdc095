package contest

import (
	"iter"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func diagnosis() testcase.Diagnosis {
	return testcase.Diagnosis{
		Mistakes: mistake.Variants(mistakes),
		Probes:   []testcase.Shape{harmless, woundsAndPotions, onlyMonsters},
		// The edge shapes already have damage past 2⁵³ and attack past 32 bits.
		Quick: map[testcase.Profile][]int{testcase.Largest: {0, 2}},
		Fixed: []testcase.Shape{oddDamagePastDoubles},
		Axes: []testcase.Axis{
			{
				Name:  i18n.F("the number of blows in a fight"),
				Idea:  i18n.F("One division gives the number of blows: (health + attack - 1) / attack."),
				Pairs: byBlows,
			},
			{
				Name: i18n.F("the answer"),
				Idea: i18n.F("Do not try each HP in turn. " +
					"Use a binary search, or walk the rooms once and remember the largest loss of HP."),
				Pairs: byAnswer,
			},
			{
				Name: i18n.F("the answer"),
				Idea: i18n.F("Past 2^53 a double cannot tell one whole number from the next, so a binary search may never end. " +
					"Use 64-bit integers (BigInt in JavaScript)."),
				Pairs: pastDoubles,
			},
			{
				Name: i18n.F("the number of rooms"),
				Idea: i18n.F(
					"Read the input in one go (sys.stdin, BufferedReader). " +
						"Then walk the rooms once, and remember the largest loss of HP."),
				Pairs: byRooms,
			},
		},
	}
}

// oddDamagePastDoubles does a total damage that a double cannot hold, though it can hold the answer.
func oddDamagePastDoubles(testcase.Rand, int) testcase.Instance {
	return dungeon(1, slices.Repeat([]solver.Room{monster(maxValue-1, maxValue)}, 9101)...)
}

// harmless has an attack that kills most monsters at once, so its answer is often 1.
func harmless(r testcase.Rand, _ int) testcase.Instance {
	return mixed(r, r.In(5, 12), r.In(1, 4), 30,
		func() solver.Room { return monster(r.In(1, 9), r.In(1, 9)) },
		func() solver.Room { return potion(r.In(1, 5), r.In(1, 9)) })
}

// woundsAndPotions has potions that heal only part of the damage.
func woundsAndPotions(r testcase.Rand, _ int) testcase.Instance {
	return mixed(r, r.In(1, 5), r.In(3, 8), 45,
		func() solver.Room { return monster(r.In(2, 9), r.In(5, 40)) },
		func() solver.Room { return potion(r.In(1, 6), r.In(1, 9)) })
}

func onlyMonsters(r testcase.Rand, _ int) testcase.Instance {
	return mixed(r, r.In(1, 6), r.In(1, 4), 0, func() solver.Room { return monster(r.In(1, 9), r.In(1, 24)) }, nil)
}

// alike returns pairs of dungeons in which every room is low, or every room is high.
func alike(low, high solver.Room, value func(puzzle) int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		for _, count := range []int{20, 2000} {
			a := dungeon(1, slices.Repeat([]solver.Room{low}, count)...)
			b := dungeon(1, slices.Repeat([]solver.Room{high}, count)...)
			if !yield(testcase.Pair{Low: a, High: b, LowValue: value(a), HighValue: value(b)}) {
				return
			}
		}
	}
}

// byBlows keeps the answer the same: one hard hit does as much as many soft ones.
func byBlows(testcase.Rand, int) iter.Seq[testcase.Pair] {
	return alike(monster(maxValue-1, 2), monster(1, maxValue), func(p puzzle) int { return int(p.Rooms[0].Health) })
}

func byAnswer(testcase.Rand, int) iter.Seq[testcase.Pair] {
	return alike(monster(1, 2), monster(maxValue, 2), func(p puzzle) int { return int(p.answer().MaxHP) })
}

// pastDoubles returns two dungeons of one length, with an answer below 2^53 and one above it.
func pastDoubles(testcase.Rand, int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		const rooms = 10_000
		low := dungeon(1, slices.Repeat([]solver.Room{monster(maxValue*4/10, maxValue)}, rooms)...)
		high := dungeon(1, slices.Repeat([]solver.Room{monster(maxValue, maxValue)}, rooms)...)
		yield(testcase.Pair{Low: low, High: high, LowValue: int(low.answer().MaxHP), HighValue: int(high.answer().MaxHP)})
	}
}

func byRooms(r testcase.Rand, _ int) iter.Seq[testcase.Pair] {
	return func(yield func(testcase.Pair) bool) {
		yield(testcase.Pair{Low: balanced(r, 1000), High: balanced(r, maxRooms), LowValue: 1000, HighValue: maxRooms})
	}
}
