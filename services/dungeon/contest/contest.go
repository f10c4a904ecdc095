// Package contest has the problem as its contest sets it: the limits,
// the inputs that find bugs, and the usual mistakes.
package contest

import (
	"context"
	"fmt"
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
