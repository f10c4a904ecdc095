// Package tracer turns what the Bomberman solver does into steps.
package tracer

import (
	"context"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/internal/trace"
	"github.com/trisolver/trisolver/internal/trace/observe"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/bomberman/contest"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// Methods returns the traces, in the order of the Method enum.
func Methods() []trace.Method {
	return []trace.Method{
		method("closed_form.py", solver.ClosedForm, (*recording).closedForm, contest.Early, contest.Late),
		method("queue_of_bombs.py", solver.Queue, (*recording).queue, contest.Early),
		method("timers.py", solver.Timers, (*recording).timers, contest.Early),
	}
}

// recording is one trace being made.
type recording struct {
	solver.Puzzle
	*trace.Recorder
}

func method(program string, solve solver.Method, record func(*recording) solver.Observer, numbers ...int) trace.Method {
	run := func(ctx context.Context, r *text.Reader, steps *trace.Recorder) (string, error) {
		puzzle, err := solver.Read(r)
		if err != nil {
			return "", err
		}
		if err := trace.CheckSize(puzzle.Grid.Rows*puzzle.Grid.Cols, trace.MaxCells, i18n.F("cells")); err != nil {
			return "", err
		}
		s := &recording{puzzle, steps}
		state, err := solve(observe.With(ctx, record(s)), puzzle)
		if err != nil {
			return "", err
		}
		s.Step("print(", i18n.F("This is the grid at second %d, so it is printed.", s.Second), plain(state.Bombs), "n", s.Second)
		return state.Bombs.Text(solver.Cells), nil
	}
	return trace.Method{Program: program, Numbers: numbers, Run: run}
}

func plain(grid *bitgrid.Grid) *pb.Picture {
	return &pb.Picture{Grid: grid.Strings(solver.Cells)}
}

func (s *recording) layer(cell func(r, c int) byte) []string {
	return trace.Layer(s.Grid.Rows, s.Grid.Cols, cell)
}

// planting draws a grid, with the bombs that before lacks marked as new.
func (s *recording) planting(before, after *bitgrid.Grid) *pb.Picture {
	picture := plain(after)
	picture.Marks = s.layer(func(r, c int) byte {
		if after.At(r, c) && !before.At(r, c) {
			return '+'
		}
		return '.'
	})
	return picture
}

// blast draws a grid at the moment when the bombs in due go off. A bomb that is
// only caught in the blast is marked apart from those, since it does not go off.
func (s *recording) blast(grid, due *bitgrid.Grid) *pb.Picture {
	safe := solver.Survivors(due)
	picture := plain(grid)
	picture.Marks = s.layer(func(r, c int) byte {
		switch {
		case due.At(r, c):
			return '!'
		case safe.At(r, c):
			return '.'
		case grid.At(r, c):
			return '#'
		}
		return '*'
	})
	return picture
}

func (s *recording) closedForm() solver.Observer {
	full := solver.Survivors(bitgrid.New(s.Grid.Rows, s.Grid.Cols))
	n := s.Second
	s.Step("bombs = {", i18n.F("The grid starts with %v.", i18n.Count(s.Grid.Count(), "bomb")), plain(s.Grid), "n", n)
	switch {
	case n < 2:
		s.Step("if n >= 2", i18n.F("Nothing happens before second 2, so the grid stays as it is."), plain(s.Grid), "n", n)
	case n%2 == 0:
		s.Step("bombs = cells", i18n.F("Second %d is even, so every empty cell has just been given a bomb.", n),
			s.planting(s.Grid, full), "n", n)
	default:
		s.Step("elif n >= 3",
			i18n.F("From second 2 the grid repeats with a period of 4, so second %d is the same as second %d.", n, (n-3)%4+3),
			plain(s.Grid), "n", n, "n % 4", n%4)
	}

	now := 1
	return solver.Observer{Blast: func(due, left *bitgrid.Grid) {
		now += 2
		s.Step("hit = set(bombs)", i18n.F("At second %d every empty cell gets a bomb, so the grid is full.", now-1),
			s.planting(due, full), "len(bombs)", due.Count())
		s.Step("hit |=", i18n.F("At second %d the older bombs go off, and the bombs beside them are cleared without going off.", now),
			s.blast(full, due), "len(bombs)", due.Count(), "len(hit)", full.Count()-left.Count())
		if now == 3 {
			s.Step("# Seconds 3", i18n.F("The cells out of reach keep their bombs, and that is the grid at seconds 3, 7, 11 and so on."),
				plain(left), "len(bombs)", left.Count())
		} else {
			s.Step("# Seconds 5", i18n.F("This is the grid at seconds 5, 9, 13 and so on, since one more blast would give second 3 again."),
				plain(left), "len(bombs)", left.Count())
		}
	}}
}
