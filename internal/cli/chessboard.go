package cli

import (
	"context"
	"strings"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/fault"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	"github.com/trisolver/trisolver/services/chessboard"
	"github.com/trisolver/trisolver/services/chessboard/coach"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

func chessboardProblem() problem {
	return problem{service: chessboard.Service(), coach: coach.Problem, methods: pb.Method_name, solve: solveChessboard}
}

func solveChessboard(ctx context.Context, job solveJob) error {
	puzzle, err := solver.Read(job.in, job.number)
	if err != nil {
		return job.blame(err)
	}
	var answer *pb.SolveResponse
	if method := pb.Method(job.method); job.client != nil {
		answer, err = job.client.Chessboard.Solve(ctx, client.ChessboardPuzzle{
			Board: puzzle.Board.Strings(solver.Cells), Size: int32(puzzle.Size), Method: method, Explain: job.explain,
		})
	} else {
		answer, err = chessboard.Answer(ctx, puzzle, method, job.explain)
	}
	switch {
	case err != nil:
		return err
	case job.json:
		return job.out.json(answer)
	case job.explain:
		explainChessboard(job.out, puzzle, answer)
	default:
		job.out.printf("%d\n", answer.GetRepaints())
	}
	return nil
}

func explainChessboard(out output, puzzle solver.Puzzle, answer *pb.SolveResponse) {
	top, left, size := int(answer.GetRow()), int(answer.GetColumn()), puzzle.Size
	corner := "black"
	if answer.GetCornerColor() == pb.Color_COLOR_WHITE {
		corner = "white"
	}
	out.printf("%s\n", out.paint(bold, "Repaint "+fault.Count(answer.GetRepaints(), "cell")+"."))
	out.printf("The best %d×%d window starts at row %d, column %d (from 0), with a %s corner.\n\n", size, size, top, left, corner)
	for r, row := range puzzle.Board.Strings(solver.Cells) {
		var line strings.Builder
		for c := range len(row) {
			switch cell := row[c : c+1]; {
			case r < top || r >= top+size || c < left || c >= left+size:
				line.WriteString(out.paint(dim, strings.ToLower(cell)) + " ")
			case answer.GetMask()[r-top][c-left] == 'X':
				line.WriteString(out.paint(red, cell+"*"))
			default:
				line.WriteString(cell + " ")
			}
		}
		out.printf("%s\n", strings.TrimRight(line.String(), " "))
	}
	out.printf("\nCapitals are the window, and * marks a cell to repaint.\n")
}
