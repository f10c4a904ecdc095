package cli

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/apijson"
	"github.com/trisolver/trisolver/internal/fault"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman"
	"github.com/trisolver/trisolver/services/bomberman/coach"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

func bombermanProblem() problem {
	return problem{service: bomberman.Service(), coach: coach.Problem, methods: pb.Method_name, solve: solveBomberman}
}

func solveBomberman(ctx context.Context, job solveJob) error {
	puzzle, err := solver.Read(job.in)
	if err != nil {
		return job.blame(err)
	}
	if job.client == nil && job.method <= defaultMethod && job.json && !job.explain {
		return writeStateAsJSON(job.out, solver.NewTimeline(puzzle.Grid).At(puzzle.Second))
	}
	var answer *pb.SolveResponse
	if method := pb.Method(job.method); job.client != nil {
		answer, err = job.client.Bomberman.Solve(ctx, client.BombermanPuzzle{
			Grid: puzzle.Grid.Strings(solver.Cells), Second: puzzle.Second, Method: method, Explain: job.explain,
		})
	} else {
		answer, err = bomberman.Answer(ctx, puzzle, method, job.explain)
	}
	switch {
	case err != nil:
		return err
	case job.json:
		return job.out.json(answer)
	case job.explain:
		explainBomberman(job.out, answer)
	default:
		for _, row := range answer.GetGrid() {
			job.out.printf("%s\n", row)
		}
	}
	return nil
}

// writeStateAsJSON writes the response a row at a time. Marshalling it whole
// would hold a large grid's text several times over.
func writeStateAsJSON(out output, state solver.State) error {
	line, err := apijson.Append(nil, &pb.SolveResponse{Second: state.Second, Phase: pb.Phase(state.Phase()), BombCount: int32(state.Bombs.Count())})
	before, after, _ := bytes.Cut(line, []byte("[]")) // the grid is the first list
	piece := fmt.Appendf(nil, `%s["`, before)
	for r := range state.Bombs.Rows {
		piece = state.Bombs.AppendRow(piece, r, solver.Cells)
		_, _ = out.Write(piece)
		piece = append(piece[:0], `","`...)
	}
	out.printf("\"]%s\n", after)
	return err
}

func explainBomberman(out output, answer *pb.SolveResponse) {
	second := answer.GetSecond()
	out.printf("%s\n", out.paint(bold, headline(second, answer.GetPhase(), answer.GetBombCount())))
	if second > 6 {
		out.printf("Everything repeats every four seconds, so this is the same as second %d.\n", (second-3)%4+3)
	}
	width := max(len(answer.GetGrid()[0]), len("Grid"))
	out.printf("\n%-*s   Fuses\n", width, "Grid")
	for r, row := range answer.GetGrid() {
		out.printf("%-*s   %s\n", width, row, paintFuses(out.style, answer.GetFuses()[r], answer.GetFuses()[r]))
	}
	out.printf("\nA fuse is the seconds until that bomb goes off, unless a neighbour clears it first.\n")
}

// headline says what happened in a second.
func headline(second int64, phase pb.Phase, bombs int32) string {
	what, count := "the start", fault.Count(bombs, "bomb")
	switch phase {
	case pb.Phase_PHASE_WAIT:
		what = "nothing happens"
	case pb.Phase_PHASE_PLANT:
		what = "every empty cell gets a bomb"
	case pb.Phase_PHASE_EXPLODE:
		what, count = fmt.Sprintf("the bombs from second %d go off", second-3), count+" left"
	}
	return fmt.Sprintf("Second %d: %s (%s)", second, what, count)
}

// paintFuses colours each cell of row by how soon it goes off.
func paintFuses(s style, row, fuses string) string {
	if !s.colour {
		return row
	}
	codes := map[byte]string{'.': dim, '1': red, '2': yellow, '3': "0"}
	var painted strings.Builder
	for start, end := 0, 0; start < len(row); start = end {
		for end < len(row) && fuses[end] == fuses[start] {
			end++
		}
		painted.WriteString(s.paint(codes[fuses[start]], row[start:end]))
	}
	return painted.String()
}
