// Package tracer turns what the chessboard solver does into steps.
package tracer

import (
	"context"
	"fmt"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/trace"
	"github.com/trisolver/trisolver/internal/trace/observe"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// Methods returns the traces, in the order of the Method enum.
func Methods() []trace.Method {
	return []trace.Method{
		method("sliding_sums.py", solver.SlidingSums, (*recording).slidingSums, solver.FixedSize, solver.AnySize),
		method("brute_force.py", solver.BruteForce, (*recording).bruteForce, solver.FixedSize),
	}
}

// recording is one trace being made.
type recording struct {
	solver.Puzzle
	*trace.Recorder
	rows []string
}

func method(program string, solve solver.Method, record func(*recording) solver.Observer, numbers ...int) trace.Method {
	run := func(ctx context.Context, r *text.Reader, steps *trace.Recorder) (string, error) {
		puzzle, err := solver.Read(r, 0)
		if err != nil {
			return "", err
		}
		if err := trace.CheckSize(puzzle.Board.Rows*puzzle.Board.Cols, trace.MaxCells, i18n.F("cells")); err != nil {
			return "", err
		}
		s := &recording{puzzle, steps, puzzle.Board.Strings(solver.Cells)}
		best, err := solve(observe.With(ctx, record(s)), puzzle)
		if err != nil {
			return "", err
		}
		note := i18n.F("The best window starts at row %d, column %d, and takes %v.",
			best.Row+1, best.Column+1, i18n.Count(best.Repaints, "repaint"))
		s.Step("print(", note, s.window(best, s.box(best, pb.Role_ROLE_BEST)), "best", best.Repaints)
		return fmt.Sprintln(best.Repaints), nil
	}
	return trace.Method{Program: program, Numbers: numbers, Run: run}
}

func (s *recording) box(w solver.Window, role pb.Role) *pb.Box {
	return rectangle(w.Row, w.Column, s.Size, s.Size, role)
}

func rectangle(row, column, rows, columns int, role pb.Role) *pb.Box {
	return &pb.Box{Row: int32(row), Column: int32(column), Rows: int32(rows), Columns: int32(columns), Role: role}
}

// window draws the board, with the cells that a window must repaint marked.
func (s *recording) window(w solver.Window, boxes ...*pb.Box) *pb.Picture {
	marks := trace.Layer(s.Board.Rows, s.Board.Cols, func(r, c int) byte {
		inside := r >= w.Row && r < w.Row+s.Size && c >= w.Column && c < w.Column+s.Size
		if inside && s.Board.At(r, c) != solver.IsWhite(r-w.Row, c-w.Column, w.WhiteCorner) {
			return 'X'
		}
		return '.'
	})
	return &pb.Picture{Grid: s.rows, Marks: marks, Boxes: boxes}
}

func (s *recording) bruteForce() solver.Observer {
	windows := (s.Board.Rows - s.Size + 1) * (s.Board.Cols - s.Size + 1)
	opening := i18n.F("The board has %v, and each is counted twice: with a white corner and with a black one.", i18n.Count(windows, "window"))
	s.Step("best = k * k", opening, &pb.Picture{Grid: s.rows}, "k", s.Size)

	var white solver.Window
	return solver.Observer{Counted: func(black, best solver.Window) {
		if black.WhiteCorner {
			white = black
			return
		}
		cheaper := white
		if black.Repaints < white.Repaints {
			cheaper = black
		}
		code := "white, black ="
		note := i18n.F("The window at row %d, column %d takes %d with a white corner and %d with a black one, which is no better than %d.",
			white.Row+1, white.Column+1, white.Repaints, black.Repaints, best.Repaints)
		if cheaper == best {
			code = "best = min"
			note = i18n.F("The window at row %d, column %d takes %d with a white corner and %d with a black one, so %d is the best so far.",
				white.Row+1, white.Column+1, white.Repaints, black.Repaints, best.Repaints)
		}
		picture := s.window(cheaper, s.box(best, pb.Role_ROLE_BEST), s.box(cheaper, pb.Role_ROLE_CURRENT))
		s.Step(code, note, picture, "white", white.Repaints, "black", black.Repaints, "best", best.Repaints)
	}}
}
