// Package contest has the problem as its contest sets it: the limits,
// the inputs that find bugs, and the usual mistakes.
package contest

import (
	"fmt"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// The problem's numbers.
const (
	Early = 16918 // The second is at most 200.
	Late  = 16919 // The second is at most 10⁹.
)

// The contest's limits.
const maxSide = 200

var maxSecond = map[int]int{Early: 200, Late: 1_000_000_000}

// Problem returns Bomberman as its contest sets it.
func Problem() testcase.Contest {
	return testcase.Contest{
		Numbers: []int{Early, Late},
		Limits: map[int]testcase.Limits{
			Early: {Time: 2 * time.Second, MemoryMiB: 512},
			Late:  {Time: 2 * time.Second, MemoryMiB: 512},
		},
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
	return fmt.Sprintln(p.Grid.Rows, p.Grid.Cols, p.Second) + p.Grid.Text(solver.Cells)
}

func (p puzzle) Output() string {
	return solver.NewTimeline(p.Grid).At(p.Second).Bombs.Text(solver.Cells)
}

func (p puzzle) CheckLimits(number int) error {
	return testcase.CheckBounds(number,
		testcase.Bound{Name: i18n.F("the number of rows"), Value: int64(p.Grid.Rows), Min: 1, Max: maxSide},
		testcase.Bound{Name: i18n.F("the number of columns"), Value: int64(p.Grid.Cols), Min: 1, Max: maxSide},
		testcase.Bound{Name: i18n.F("the second"), Value: p.Second, Min: 1, Max: maxSecond[number]},
	)
}
