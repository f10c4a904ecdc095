// Package solver plays out Bomberman's grid of bombs.
//
// Second 0 is the given grid, and nothing happens in second 1. At every even
// second from 2, each empty cell gets a bomb. At every odd second from 3, the
// bombs planted three seconds earlier go off together, each clearing its own
// cell and its four neighbours. A bomb cleared that way does not go off.
package solver

import (
	"context"
	"io"
	"math"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

// Cells spells a grid: a cell that is on holds a bomb.
var Cells = bitgrid.Alphabet{Off: '.', On: 'O'}

// Puzzle asks for a grid at one second.
type Puzzle struct {
	Grid   *bitgrid.Grid
	Second int64
}

// New checks a puzzle given as rows of cells.
func New(rows []string, second int64) (Puzzle, error) {
	grid, err := bitgrid.Parse("grid", rows, Cells)
	if err != nil {
		return Puzzle{}, err
	}
	if err := fault.CheckRange(i18n.F("the second"), second, 0, math.MaxInt64); err != nil {
		return Puzzle{}, err.In("second")
	}
	return Puzzle{grid, second}, nil
}

// Read reads a puzzle in the contest's format.
func Read(r *text.Reader) (Puzzle, error) {
	header, err := r.Header(Cells,
		text.Field{Symbol: "R", Name: i18n.F("the number of rows"), Min: 1, Max: catalog.MaxSide},
		text.Field{Symbol: "C", Name: i18n.F("the number of columns"), Min: 1, Max: catalog.MaxSide},
		text.Field{Symbol: "N", Name: i18n.F("the second"), Min: 0, Max: math.MaxInt64})
	if err != nil {
		return Puzzle{}, err
	}
	grid, err := r.Grid(int(header[0]), int(header[1]), Cells)
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{grid, header[2]}, r.End(i18n.F("row"))
}

// SolveText reads a puzzle and writes its answer, both in the contest's format.
func SolveText(_ context.Context, r *text.Reader, w io.Writer, _ int) error {
	p, err := Read(r)
	if err != nil {
		return err
	}
	return NewTimeline(p.Grid).At(p.Second).Bombs.Write(w, Cells)
}

// Method is a way to solve a puzzle. All give the same state.
type Method func(context.Context, Puzzle) (State, error)

// Phase is what happens in a second.
type Phase int

// The phases, numbered as in the API.
const (
	Initial Phase = iota + 1
	Wait
	Plant
	Explode
)

// State is the grid at one second.
type State struct {
	Second int64
	Bombs  *bitgrid.Grid
	// Due marks the bombs that go off in the next second. It is set in the Plant
	// phase only: in any other, all bombs are of one age.
	Due *bitgrid.Grid
}

// Phase returns what happened in the state's second.
func (s State) Phase() Phase {
	switch {
	case s.Second == 0:
		return Initial
	case s.Second == 1:
		return Wait
	case s.Second%2 == 0:
		return Plant
	}
	return Explode
}

// Fuses returns the rows with each bomb shown as the seconds it has left.
func (s State) Fuses() []string {
	switch s.Phase() {
	case Initial:
		return s.Bombs.Strings(bitgrid.Alphabet{Off: '.', On: '3'})
	case Plant:
		return s.Due.Strings(bitgrid.Alphabet{Off: '3', On: '1'})
	default:
		return s.Bombs.Strings(bitgrid.Alphabet{Off: '.', On: '2'})
	}
}
