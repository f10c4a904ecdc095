package cli

import (
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/trisolver/trisolver/client"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/services/dungeon"
	"github.com/trisolver/trisolver/services/dungeon/coach"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func dungeonProblem() problem {
	return problem{service: dungeon.Service(), coach: coach.Problem, methods: pb.Method_name, solve: solveDungeon}
}

func solveDungeon(ctx context.Context, job solveJob) error {
	puzzle, answer, err := answerDungeon(ctx, job)
	switch {
	case err != nil:
		return err
	case job.json:
		return job.out.json(answer)
	case job.explain:
		explainDungeon(job.out, puzzle, answer)
	default:
		job.out.printf("%d\n", answer.GetMaxHp())
	}
	return nil
}

func answerDungeon(ctx context.Context, job solveJob) (puzzle solver.Puzzle, answer *pb.SolveResponse, err error) {
	method := pb.Method(job.method)
	if job.client == nil && method <= defaultMethod && !job.explain {
		// Solved as it is read, so that the rooms are never held.
		plain, err := solver.ReadGreedy(job.in)
		return puzzle, dungeon.Response(plain), job.blame(err)
	}
	if puzzle, err = solver.Read(job.in); err != nil {
		return puzzle, nil, job.blame(err)
	}
	if job.client == nil {
		answer, err = dungeon.Answer(ctx, puzzle, method, job.explain)
		return puzzle, answer, err
	}
	rooms := make([]*client.Room, len(puzzle.Rooms))
	for i, room := range puzzle.Rooms {
		rooms[i] = &client.Room{Kind: pb.RoomKind(room.Kind), Attack: room.Attack, Health: room.Health}
	}
	answer, err = job.client.Dungeon.Solve(ctx, client.DungeonPuzzle{Attack: puzzle.Attack, Rooms: rooms, Method: method, Explain: job.explain})
	return puzzle, answer, err
}

func explainDungeon(out output, puzzle solver.Puzzle, answer *pb.SolveResponse) {
	out.printf("%s\n", out.paint(bold, fmt.Sprintf("The least maximum HP is %d.", answer.GetMaxHp())))
	if answer.CriticalRoom == nil {
		out.printf("No monster lives to strike back.\n\n")
	} else {
		out.printf("With %d, the hero dies in room %d (from 0).\n\n", answer.GetMaxHp()-1, answer.GetCriticalRoom())
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "Room\tKind\ta\th\tBlows\tChange\tHP\tAttack\t\nstart\t\t\t\t\t\t%d\t%d\t\n", answer.GetMaxHp(), puzzle.Attack)
	for i, step := range answer.GetSteps() {
		room, kind, blows, mark := puzzle.Rooms[i], "potion", "", ""
		if room.Kind == solver.Monster {
			kind, blows = "monster", fmt.Sprint(step.GetBlows())
		}
		if answer.CriticalRoom != nil && i == int(answer.GetCriticalRoom()) {
			mark = out.paint(red, "  <- critical")
		}
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%s\t%+d\t%d\t%d\t%s\n",
			i, kind, room.Attack, room.Health, blows, step.GetHpChange(), step.GetHp(), step.GetAttack(), mark)
	}
	_ = table.Flush() // out keeps the error
}
