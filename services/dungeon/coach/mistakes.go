package coach

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judge"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func (p puzzle) Guesses() []judge.Guess {
	answer := p.answer()
	right := answer.MaxHP
	var guesses []judge.Guess
	add := func(id string, explain func(got string) string, outputs ...string) {
		for _, output := range outputs {
			guess := judge.Guess{ID: id, Explain: func() string { return explain(output) }}
			if output != "" {
				guess.Output = output + "\n"
			}
			guesses = append(guesses, guess)
		}
	}

	add("extra-hit", func(string) string {
		i, hero := p.firstRoom(func(room solver.Room, before, _ solver.Step) bool {
			return room.Kind == solver.Monster && int64(room.Health)%before.Attack == 0
		})
		return fmt.Sprintf("A monster killed by an exact multiple of the hero's attack does not strike back after the last blow. "+
			"In room %d (from 0), health %d against attack %d means %s taken, not %d.", i, p.Rooms[i].Health, hero.Attack, fault.Count(hero.Blows-1, "hit"), hero.Blows)
	}, walk[int64](p, slips{exactHit: true}))
	add("overheal", func(string) string {
		i, hero := p.firstRoom(func(room solver.Room, _, after solver.Step) bool {
			return room.Kind == solver.Potion && after.HPChange < int64(room.Health)
		})
		return fmt.Sprintf("A potion cannot heal past the maximum HP, so what is left over is lost. "+
			"In room %d (from 0), the potion of %d heals only %d.", i, p.Rooms[i].Health, hero.HPChange)
	}, walk[int64](p, slips{overheal: true}))
	add("final-damage", func(got string) string {
		return fmt.Sprintf("The hero must survive the worst moment, not only the last one. "+
			"%s HP would cover the damage left at the end, but room %d (from 0) needs %d before a potion heals it.", got, answer.CriticalRoom, right)
	}, walk[int64](p, slips{final: true}))
	add("one-short", func(got string) string {
		return fmt.Sprintf("The hero dies at 0 HP, so needs one more than the most that is ever lost. Here that loss is %s, so the answer is %d.", got, right)
	}, fmt.Sprint(right-1))
	add("monster-strikes-first", func(got string) string {
		return fmt.Sprintf("The hero strikes first, so each monster gets in one blow fewer than it takes. Counting a blow more for each gives %s, not %d.", got, right)
	}, walk[int64](p, slips{lastHit: true}))
	add("int32-overflow", func(got string) string {
		_, hero := p.firstRoom(func(solver.Room, solver.Step, solver.Step) bool { return false })
		return fmt.Sprintf("Damage and attack both outgrow 32 bits, so every sum and product needs a 64-bit type. "+
			"Here the answer is %d and the attack reaches %d, and 32 bits turn the answer into %s.", right, hero.Attack, got)
	}, walk[int32](p, slips{}), fmt.Sprint(int32(right)), fmt.Sprint(uint32(right)), walk[int64](p, slips{narrowProduct: true}),
		walk[int64](p, slips{narrowAttack: true}), walk[int64](p, slips{narrowProduct: true, narrowAttack: true}), walk[int64](p, slips{narrowSum: true}))
	add("double-rounding", func(got string) string {
		return fmt.Sprintf("A double holds whole numbers exactly only up to 2^53, so this needs 64-bit integers throughout (BigInt in JavaScript). "+
			"Here %d comes out as %s.", right, got)
	}, p.throughDoubles(right)...)
	add("search-bound", func(got string) string {
		return fmt.Sprintf("The binary search's upper bound is too low: answers reach 123455876544000001. "+
			"Here the answer is %d, so the search ran out of range and gave %s.", right, got)
	}, p.underBounds(right)...)
	return guesses
}

// firstRoom plays the dungeon until stop, or to its end, and returns the room and the hero after it.
func (p puzzle) firstRoom(stop func(room solver.Room, before, after solver.Step) bool) (int, solver.Step) {
	maxHP := p.answer().MaxHP
	hero := solver.Step{HP: maxHP, Attack: int64(p.Attack)}
	for i, room := range p.Rooms {
		before := hero
		if hero = hero.Enter(room, maxHP); stop(room, before, hero) {
			return i, hero
		}
	}
	return len(p.Rooms) - 1, hero
}

// slips are the ways in which a one-pass solution goes wrong.
type slips struct {
	exactHit, lastHit, overheal, final     bool
	narrowProduct, narrowAttack, narrowSum bool
}

// walk returns what a one-pass solution prints with slips, computing in the type N.
func walk[N int32 | int64](p puzzle, s slips) string {
	narrow := func(n N, slip bool) N {
		if slip {
			return N(int32(n))
		}
		return n
	}
	var missing, peak N
	attack := N(p.Attack)
	for _, room := range p.Rooms {
		a, h := N(room.Attack), N(room.Health)
		if room.Kind == solver.Potion {
			if attack, missing = narrow(attack+a, s.narrowAttack), missing-h; !s.overheal {
				missing = max(missing, 0)
			}
			continue
		}
		if attack == 0 {
			return "" // it would crash
		}
		hits := (h - 1) / attack
		if s.lastHit || s.exactHit && h%attack == 0 {
			hits++
		}
		missing = narrow(missing+narrow(hits*a, s.narrowProduct), s.narrowSum)
		peak = max(peak, missing)
	}
	if s.final {
		peak = missing
	}
	return fmt.Sprint(peak + 1)
}

// throughDoubles returns the answer rounded once, and summed in doubles with the
// 1 added in each of three places; each as C, JavaScript and Python would print it.
func (p puzzle) throughDoubles(right int64) (outputs []string) {
	sum := func(start float64) float64 {
		attack, need, peak := int64(p.Attack), start, start
		for _, room := range p.Rooms {
			if room.Kind == solver.Potion {
				attack, need = attack+int64(room.Attack), max(need-float64(room.Health), start)
			} else {
				need += float64((int64(room.Health) - 1) / attack * int64(room.Attack))
				peak = max(peak, need)
			}
		}
		return peak
	}
	lost := sum(0)
	for _, value := range []float64{float64(right), lost + 1, sum(1)} {
		outputs = append(outputs, strconv.FormatFloat(value, 'f', 0, 64), strconv.FormatFloat(value, 'f', -1, 64), strconv.FormatFloat(value, 'e', -1, 64))
		if value < 1e16 { // below which Python writes no exponent
			outputs[len(outputs)-1] = outputs[len(outputs)-2]
		}
	}
	return append(outputs, fmt.Sprint(int64(lost)+1), fmt.Sprint(int64(float64(right-1))+1))
}

// underBounds returns what a binary search prints under each upper bound that
// people pick: the bound or its neighbour, or the 0 or -1 that it began with.
func (p puzzle) underBounds(right int64) (outputs []string) {
	bounds := []int64{maxValue, maxRooms * maxValue, 999_999_000_001, int64(len(p.Rooms)) * maxValue, int64(len(p.Rooms)) * 1e9}
	for power := int64(1e6); power <= 1e16; power *= 10 {
		bounds = append(bounds, 2*power, 5*power, 10*power)
	}
	for shift := 30; shift <= 56; shift++ {
		bounds = append(bounds, 1<<shift)
	}
	exact := fmt.Sprint(right)
	for _, bound := range bounds {
		if right < bound {
			outputs = append(outputs, slices.Repeat([]string{exact}, 5)...)
		} else {
			outputs = append(outputs, fmt.Sprint(bound), fmt.Sprint(min(bound+1, right)), fmt.Sprint(bound-1), "0", "-1")
		}
	}
	return outputs
}
