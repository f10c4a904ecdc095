package contest

import (
	"slices"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func monster(attack, health int) solver.Room {
	return solver.Room{Kind: solver.Monster, Attack: int32(attack), Health: int32(health)}
}

func potion(attack, health int) solver.Room {
	return solver.Room{Kind: solver.Potion, Attack: int32(attack), Health: int32(health)}
}

func dungeon(attack int, rooms ...solver.Room) puzzle { return puzzle{int32(attack), rooms} }

// mixed has count rooms, of which about so many percent are potions, but never the last.
func mixed(r testcase.Rand, attack, count, percent int, newMonster, newPotion func() solver.Room) puzzle {
	rooms := make([]solver.Room, count)
	for i := range rooms {
		if i < count-1 && r.Percent(percent) {
			rooms[i] = newPotion()
		} else {
			rooms[i] = newMonster()
		}
	}
	return dungeon(attack, rooms...)
}

// balanced keeps potions weak in attack and about as strong in healing as the
// monsters are in harm. With plainly random values, the first potion would let
// the hero kill everything in one blow, and no later room would matter.
func balanced(r testcase.Rand, count int) puzzle {
	attack, harm, blows := r.Spread(1, maxValue/100), r.Spread(1, maxValue), r.Spread(2, 30)
	gained := attack
	return mixed(r, attack, count, r.In(20, 60),
		func() solver.Room { return monster(r.In(1, harm), r.In(1, min(gained*blows, maxValue))) },
		func() solver.Room {
			room := potion(r.In(1, 3), r.In(1, min(harm*blows, maxValue)))
			gained += int(room.Attack)
			return room
		})
}

func spread(r testcase.Rand, count int) puzzle {
	return mixed(r, r.Spread(1, maxValue), count, 30,
		func() solver.Room { return monster(r.Spread(1, maxValue), r.In(1, maxValue)) },
		func() solver.Room { return potion(r.Spread(1, maxValue), r.Spread(1, maxValue)) })
}

// highDamage has only monsters, each of which costs nearly 10¹² HP.
func highDamage(r testcase.Rand, count int) puzzle {
	return mixed(r, 1, count, 0, func() solver.Room { return monster(r.In(maxValue-1000, maxValue), r.In(maxValue-1000, maxValue)) }, nil)
}

// highAttack raises the attack to total, and then meets a monster.
func highAttack(r testcase.Rand, total int64) puzzle {
	rooms := slices.Repeat([]solver.Room{potion(maxValue, 1)}, int((total-1)/maxValue))
	return dungeon(int((total-1)%maxValue+1), append(rooms, monster(r.In(2, 9), maxValue))...)
}

var edges = []func(r testcase.Rand) puzzle{
	func(testcase.Rand) puzzle { return dungeon(1, monster(1, 1)) },
	// Health just under, at and just over a multiple of the attack.
	func(r testcase.Rand) puzzle { return dungeon(3, monster(r.In(2, 9), 3*r.In(1, 4)-1)) },
	func(r testcase.Rand) puzzle { return dungeon(3, monster(r.In(2, 9), 3*r.In(2, 4))) },
	func(r testcase.Rand) puzzle { return dungeon(3, monster(r.In(2, 9), 3*r.In(1, 4)+1)) },
	func(r testcase.Rand) puzzle { return dungeon(2, potion(2, 1), monster(r.In(2, 9), 4*r.In(1, 4))) },
	// Healing at full HP, past the maximum, in part, and exactly.
	func(r testcase.Rand) puzzle { return dungeon(1, potion(1, r.In(2, 9)), monster(r.In(5, 9), 7)) },
	func(r testcase.Rand) puzzle {
		return dungeon(2, monster(2, 3), potion(1, r.In(20, 99)), monster(r.In(5, 9), 10))
	},
	func(r testcase.Rand) puzzle {
		return dungeon(2, monster(9, 5), potion(1, r.In(2, 9)), monster(r.In(5, 9), 10))
	},
	func(r testcase.Rand) puzzle { return dungeon(2, monster(9, 5), potion(1, 18), monster(r.In(7, 9), 10)) },
	// The worst moment comes before the end.
	func(r testcase.Rand) puzzle {
		return dungeon(2, monster(r.In(5, 9), 9), potion(1, r.In(5, 15)), monster(1, 4))
	},
	// The largest values, and answers just past 31 and 32 bits.
	func(testcase.Rand) puzzle { return dungeon(maxValue, monster(maxValue, maxValue)) },
	func(testcase.Rand) puzzle { return dungeon(maxValue-1, monster(maxValue, maxValue)) },
	func(testcase.Rand) puzzle { return dungeon(1, monster(maxValue, maxValue)) },
	func(r testcase.Rand) puzzle { return dungeon(1, monster(maxValue, r.In(2149, 4295))) },
	func(r testcase.Rand) puzzle {
		return dungeon(1, slices.Repeat([]solver.Room{monster(r.In(999_000, maxValue), 2001)}, 3)...)
	},
	func(r testcase.Rand) puzzle {
		return dungeon(1, monster(maxValue, 3), potion(maxValue, maxValue), potion(1, maxValue-1), monster(r.In(2, 9), maxValue))
	},
	func(r testcase.Rand) puzzle { return highDamage(r, r.In(20, 200)) },
	// An attack that 32 bits turn negative, and one that they turn small.
	func(r testcase.Rand) puzzle { return highAttack(r, 1<<31+int64(r.In(0, 999))) },
	func(r testcase.Rand) puzzle { return highAttack(r, 1<<32+int64(r.In(1, 999))) },
	// An odd answer just beyond 2⁵³, where a double holds only even numbers.
	func(r testcase.Rand) puzzle {
		return dungeon(1, slices.Repeat([]solver.Room{monster(maxValue, maxValue)}, r.In(9008, 9100))...)
	},
}

func shapes() map[testcase.Profile][]testcase.Shape {
	all := map[testcase.Profile][]testcase.Shape{}
	add := func(profile testcase.Profile, shapes ...func(testcase.Rand) puzzle) {
		for _, shape := range shapes {
			all[profile] = append(all[profile], func(r testcase.Rand, _ int) testcase.Instance { return shape(r) })
		}
	}
	add(testcase.Edge, edges...)
	add(testcase.Tiny, func(r testcase.Rand) puzzle {
		return mixed(r, r.In(1, 4), r.In(1, 6), 40,
			func() solver.Room { return monster(r.In(1, 6), r.In(1, 20)) }, func() solver.Room { return potion(r.In(1, 3), r.In(1, 20)) })
	})
	add(testcase.Random,
		func(r testcase.Rand) puzzle { return balanced(r, r.Spread(2, maxRooms/4)) },
		func(r testcase.Rand) puzzle { return spread(r, r.Spread(1, maxRooms/4)) })
	add(testcase.Largest,
		func(testcase.Rand) puzzle { // the largest answer there is
			return dungeon(1, slices.Repeat([]solver.Room{monster(maxValue, maxValue)}, maxRooms)...)
		},
		func(r testcase.Rand) puzzle { return highDamage(r, maxRooms) },
		func(r testcase.Rand) puzzle { return balanced(r, maxRooms) },
		func(r testcase.Rand) puzzle { return highAttack(r, maxRooms*maxValue) }) // the largest attack
	return all
}
