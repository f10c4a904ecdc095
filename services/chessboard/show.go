package chessboard

import (
	"context"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// puzzle is an input as the solve command uses it.
type puzzle struct{ solver.Puzzle }

func read(r *text.Reader, number int) (problem.Puzzle, error) {
	p, err := solver.Read(r, number)
	return puzzle{p}, err
}

func (p puzzle) Solve(ctx context.Context, options problem.Options) (proto.Message, error) {
	return answer(ctx, p.Puzzle, pb.Method(options.Method), options.Explain)
}

func (p puzzle) Call(options problem.Options) (request, response proto.Message) {
	request = &pb.SolveRequest{
		Board:   p.Board.Strings(solver.Cells),
		Size:    new(int32(p.Size)),
		Method:  pb.Method(options.Method),
		Explain: options.Explain,
	}
	return request, new(pb.SolveResponse)
}

func (puzzle) Print(page text.Page, response proto.Message) {
	page.Printf("%d\n", response.(*pb.SolveResponse).GetRepaints())
}

func (p puzzle) Explain(page text.Page, response proto.Message) {
	best := response.(*pb.SolveResponse)
	top, left := int(best.GetRow()), int(best.GetColumn())
	where := i18n.F("The best %d×%d window starts at row %d, column %d, with a black corner.", p.Size, p.Size, top+1, left+1)
	if best.GetCornerColor() == pb.Color_COLOR_WHITE {
		where = i18n.F("The best %d×%d window starts at row %d, column %d, with a white corner.", p.Size, p.Size, top+1, left+1)
	}
	page.Println(text.Bold, i18n.F("Repaint %v.", i18n.Count(best.GetRepaints(), "cell")))
	page.Println("", where)
	page.Printf("\n")
	for r, row := range p.Board.Strings(solver.Cells) {
		var line strings.Builder
		for c := range len(row) {
			cell := row[c : c+1]
			switch {
			case r < top || r >= top+p.Size || c < left || c >= left+p.Size:
				line.WriteString(page.Paint(text.Dim, strings.ToLower(cell)) + " ")
			case best.GetMask()[r-top][c-left] == 'X':
				line.WriteString(page.Paint(text.Red, cell+"*"))
			default:
				line.WriteString(cell + " ")
			}
		}
		page.Printf("%s\n", strings.TrimRight(line.String(), " "))
	}
	page.Printf("\n")
	page.Println("", i18n.F("Capitals are the window, and * marks a cell to repaint."))
}
