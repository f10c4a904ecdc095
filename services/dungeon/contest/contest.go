// Package contest has the problem as its contest sets it: the limits, the inputs
// that find bugs, how to make such an input smaller, and the usual mistakes.
package contest

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// Number is the problem's number.
const Number = 16434

// The contest's limits. It also wants a monster in the last room.
const (
	maxRooms = 123_456
	maxValue = solver.MaxValue
)

// Problem returns the dungeon as its contest sets it.
func Problem() testcase.Contest {
	return testcase.Contest{
		Numbers: []int{Number},
		Limits:  map[int]testcase.Limits{Number: {Time: time.Second, MemoryMiB: 256}},
		Read: func(r *text.Reader, _ int) (testcase.Instance, error) {
			p, err := solver.Read(r)
			return puzzle(p), err
		},
		Shapes:    shapes(),
		Diagnosis: diagnosis(),
	}
}

type puzzle solver.Puzzle

func (p puzzle) Input() string {
	input := fmt.Appendln(make([]byte, 0, 16*len(p.Rooms)), len(p.Rooms), p.Attack)
	// fmt would take longer to write the rooms than a good program takes to solve them.
	for _, room := range p.Rooms {
		input = append(strconv.AppendInt(input, int64(room.Kind), 10), ' ')
		input = append(strconv.AppendInt(input, int64(room.Attack), 10), ' ')
		input = append(strconv.AppendInt(input, int64(room.Health), 10), '\n')
	}
	return string(input)
}

func (p puzzle) answer() solver.Answer {
	answer, _ := solver.Greedy(context.Background(), solver.Puzzle(p)) // it never fails
	return answer
}

func (p puzzle) Output() string { return fmt.Sprintln(p.answer().MaxHP) }

func (p puzzle) CheckLimits(number int) error {
	if p.Rooms[len(p.Rooms)-1].Kind == solver.Potion {
		return i18n.F("the last room has a potion, but problem %d always ends with a monster", number)
	}
	return testcase.CheckBounds(number, testcase.Bound{Name: i18n.F("the number of rooms"), Value: int64(len(p.Rooms)), Min: 1, Max: maxRooms})
}

func (p puzzle) Smaller() iter.Seq[testcase.Instance] {
	return func(yield func(testcase.Instance) bool) {
		if p.fewerRooms(yield) {
			p.lowerValues(yield)
		}
	}
}

// fewerRooms yields the dungeon with some rooms cut, and reports whether more are wanted.
func (p puzzle) fewerRooms(yield func(testcase.Instance) bool) bool {
	for from, to := range testcase.Spans(len(p.Rooms), len(p.Rooms)-1) {
		rest := slices.Concat(p.Rooms[:from], p.Rooms[to:])
		if last := &rest[len(rest)-1]; last.Kind == solver.Potion {
			*last = monster(1, 1)
		}
		if !yield(puzzle{p.Attack, rest}) {
			return false
		}
		// A bug may need the attack that the first rooms gave, so try starting with it.
		attack := int64(p.Attack)
		for _, room := range p.Rooms[:to] {
			if room.Kind == solver.Potion {
				attack += int64(room.Attack)
			}
		}
		if from == 0 && attack > int64(p.Attack) && attack <= maxValue && !yield(puzzle{int32(attack), rest}) {
			return false
		}
	}
	return true
}

// lowerValues yields the dungeon with smaller numbers in it.
func (p puzzle) lowerValues(yield func(testcase.Instance) bool) {
	// Dividing every value alike keeps the number of blows much the same.
	for _, by := range []int32{1000, 10, 2} {
		scaled := puzzle{(p.Attack + by - 1) / by, slices.Clone(p.Rooms)}
		for i, room := range p.Rooms {
			scaled.Rooms[i].Attack = (room.Attack + by - 1) / by
			scaled.Rooms[i].Health = (room.Health + by - 1) / by
		}
		changed := scaled.Attack != p.Attack || !slices.Equal(scaled.Rooms, p.Rooms)
		if changed && !yield(scaled) {
			return
		}
	}
	for attack := range testcase.Lower(int(p.Attack), 1) {
		if !yield(puzzle{int32(attack), p.Rooms}) {
			return
		}
	}
	// In a long dungeon, one smaller number would help no reader.
	if len(p.Rooms) > 20 {
		return
	}
	for i, room := range p.Rooms {
		for attack := range testcase.Lower(int(room.Attack), 1) {
			if !yield(p.withRoom(i, int32(attack), room.Health)) {
				return
			}
		}
		for health := range testcase.Lower(int(room.Health), 1) {
			if !yield(p.withRoom(i, room.Attack, int32(health))) {
				return
			}
		}
	}
}

// withRoom returns a copy of the dungeon in which room i has other numbers.
func (p puzzle) withRoom(i int, attack, health int32) puzzle {
	rooms := slices.Clone(p.Rooms)
	rooms[i].Attack = attack
	rooms[i].Health = health
	return puzzle{p.Attack, rooms}
}
