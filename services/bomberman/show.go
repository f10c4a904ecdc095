package bomberman

import (
	"context"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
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
	request = &pb.SolveRequest{
		Grid:    p.Grid.Strings(solver.Cells),
		Second:  p.Second,
		Method:  pb.Method(options.Method),
		Explain: options.Explain,
	}
	return request, new(pb.SolveResponse)
}

func (puzzle) Print(page text.Page, response proto.Message) {
	for _, row := range response.(*pb.SolveResponse).GetGrid() {
		page.Printf("%s\n", row)
	}
}

func (puzzle) Explain(page text.Page, response proto.Message) {
	state := response.(*pb.SolveResponse)
	second := state.GetSecond()
	page.Println(text.Bold, Headline(second, state.GetPhase(), state.GetBombCount()))
	if second > 6 {
		page.Println("", i18n.F("Everything repeats every four seconds, so this is the same as second %d.", (second-3)%4+3))
	}
	title := page.Localize(i18n.F("Grid"))
	width := max(len(state.GetGrid()[0]), text.Width(title))
	page.Printf("\n%s   %s\n", text.Pad(title, width), page.Localize(i18n.F("Fuses")))
	for r, row := range state.GetGrid() {
		fuses := state.GetFuses()[r]
		page.Printf("%-*s   %s\n", width, row, PaintFuses(page, fuses, fuses))
	}
	page.Printf("\n")
	page.Println("", i18n.F("A fuse is the number of seconds until a bomb goes off. "+
		"A neighbour's blast may clear the bomb before that."))
}

// Headline says what happened in a second.
func Headline(second int64, phase pb.Phase, bombs int32) i18n.Text {
	count := i18n.Count(bombs, "bomb")
	switch phase {
	case pb.Phase_PHASE_WAIT:
		return i18n.F("Second %d: nothing happens (%v)", second, count)
	case pb.Phase_PHASE_PLANT:
		return i18n.F("Second %d: every empty cell gets a bomb (%v)", second, count)
	case pb.Phase_PHASE_EXPLODE:
		return i18n.F("Second %d: the bombs from second %d go off (%v left)", second, second-3, count)
	}
	return i18n.F("Second %d: the start (%v)", second, count)
}

var fuseStyles = map[byte]text.Style{'.': text.Dim, '1': text.Red, '2': text.Yellow, '3': text.Plain}

// PaintFuses colours each cell of row by how soon it goes off.
func PaintFuses(page text.Page, row, fuses string) string {
	if !page.Colour {
		return row
	}
	var painted strings.Builder
	// Neighbours with the same fuse share one colour code.
	for start, end := 0, 0; start < len(row); start = end {
		for end < len(row) && fuses[end] == fuses[start] {
			end++
		}
		painted.WriteString(page.Paint(fuseStyles[fuses[start]], row[start:end]))
	}
	return painted.String()
}
