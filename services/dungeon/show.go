package dungeon

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// puzzle is an input as the solve command uses it.
type puzzle struct{ solver.Puzzle }

func read(r *text.Reader, _ int) (problem.Puzzle, error) {
	p, err := solver.Read(r)
	return puzzle{p}, err
}

func (p puzzle) Solve(ctx context.Context, options problem.Options) (proto.Message, error) {
	return answer(ctx, p.Puzzle, pb.Method(options.Method), options.Explain)
}

func (p puzzle) Call(options problem.Options) (request, response proto.Message) {
	rooms := make([]*pb.Room, len(p.Rooms))
	for i, room := range p.Rooms {
		rooms[i] = &pb.Room{Kind: pb.RoomKind(room.Kind), Attack: room.Attack, Health: room.Health}
	}
	request = &pb.SolveRequest{
		Attack:  p.Attack,
		Rooms:   rooms,
		Method:  pb.Method(options.Method),
		Explain: options.Explain,
	}
	return request, new(pb.SolveResponse)
}

func (puzzle) Print(page text.Page, response proto.Message) {
	page.Printf("%d\n", response.(*pb.SolveResponse).GetMaxHp())
}

func (p puzzle) Explain(page text.Page, response proto.Message) {
	least := response.(*pb.SolveResponse)
	page.Println(text.Bold, i18n.F("The hero needs a maximum HP of %d.", least.GetMaxHp()))
	if least.CriticalRoom == nil {
		page.Println("", i18n.F("No monster lives to strike back."))
	} else {
		page.Println("", i18n.F("With only %d, "+
			"the hero would die in room %d.", least.GetMaxHp()-1, least.GetCriticalRoom()+1))
	}

	rows := [][]string{
		page.Words(i18n.F("Room"), i18n.F("Kind"), "a", "h", i18n.F("Blows"), i18n.F("Change"), "HP", i18n.F("Attack")),
		page.Words(i18n.F("start"), "", "", "", "", "", least.GetMaxHp(), p.Attack),
	}
	for i, step := range least.GetSteps() {
		room := p.Rooms[i]
		kind, blows := i18n.F("potion"), ""
		if room.Kind == solver.Monster {
			kind, blows = i18n.F("monster"), fmt.Sprint(step.GetBlows())
		}
		change := fmt.Sprintf("%+d", step.GetHpChange())
		rows = append(rows, page.Words(i+1, kind, room.Attack, room.Health, blows, change, step.GetHp(), step.GetAttack()))
	}
	lines := text.Table(rows, func(int) bool { return true })
	if least.CriticalRoom != nil {
		lines[least.GetCriticalRoom()+2] += page.Paint(text.Red, "  "+page.Localize(i18n.F("<- critical")))
	}
	page.Printf("\n  %s\n", strings.Join(lines, "\n  "))
}
