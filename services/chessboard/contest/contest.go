// Package contest has the problem as its contest sets it: the limits,
// the inputs that find bugs, and the usual mistakes.
package contest

import (
	"context"
	"fmt"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// sides are the limits of one problem number.
type sides struct{ minSide, maxSide int }

var sideLimits = map[int]sides{
	solver.FixedSize: {minSide: 8, maxSide: 50},
	solver.AnySize:   {minSide: 1, maxSide: 2000},
}

// Problem returns the chessboard as its contest sets it.
func Problem() testcase.Contest {
	return testcase.Contest{
		Numbers: []int{solver.FixedSize, solver.AnySize},
		Limits: map[int]testcase.Limits{
			solver.FixedSize: {Time: 2 * time.Second, MemoryMiB: 128},
			solver.AnySize:   {Time: time.Second, MemoryMiB: 256},
		},
		Read: func(r *text.Reader, number int) (testcase.Instance, error) {
			p, err := solver.Read(r, number)
			if number == 0 {
				number = solver.AnySize
			}
			return puzzle{p, number}, err
		},
		Shapes:    shapes(),
		Diagnosis: diagnosis(),
	}
}

type puzzle struct {
	solver.Puzzle
	number int
}

func (p puzzle) Input() string {
	if p.number == solver.FixedSize {
		return fmt.Sprintln(p.Board.Rows, p.Board.Cols) + p.Board.Text(solver.Cells)
	}
	return fmt.Sprintln(p.Board.Rows, p.Board.Cols, p.Size) + p.Board.Text(solver.Cells)
}

func (p puzzle) best() solver.Window {
	best, _ := solver.SlidingSums(context.Background(), p.Puzzle) // it fails only if cancelled
	return best
}

func (p puzzle) Output() string { return fmt.Sprintln(p.best().Repaints) }

func (p puzzle) CheckLimits(number int) error {
	limit := sideLimits[number]
	return testcase.CheckBounds(number,
		testcase.Bound{Name: i18n.F("the number of rows"), Value: int64(p.Board.Rows), Min: limit.minSide, Max: limit.maxSide},
		testcase.Bound{Name: i18n.F("the number of columns"), Value: int64(p.Board.Cols), Min: limit.minSide, Max: limit.maxSide},
	)
}
