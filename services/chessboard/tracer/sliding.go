package tracer

import (
	"fmt"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/trace"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// slider records the steps of sliding sums. The solver reports once for each row of
// windows, and the steps along the row follow from its sums.
type slider struct {
	*recording
	wrong   []string
	columns []uint16
	// found is the box of the best window so far, if there is one.
	found []*pb.Box
	best  int
}

func (s *recording) slidingSums() solver.Observer {
	wrong := trace.Layer(s.Board.Rows, s.Board.Cols, func(r, c int) byte {
		if s.Board.At(r, c) != solver.IsWhite(r, c, true) {
			return 'X'
		}
		return '.'
	})
	l := &slider{recording: s, wrong: wrong, best: s.Size * s.Size}
	s.Step("wrong = [[", i18n.F("One chessboard is laid over the whole board, and every cell that differs from it is marked as wrong."),
		l.picture(nil), "k", s.Size)
	return solver.Observer{Slid: l.row}
}

// picture draws the board, the columns' sums and some boxes. roles says which sums stand out.
func (l *slider) picture(roles map[int]pb.Role, boxes ...*pb.Box) *pb.Picture {
	picture := &pb.Picture{Grid: l.rows, Marks: l.wrong, Boxes: slices.Concat(l.found, boxes)}
	for c, sum := range l.columns {
		picture.ColumnSums = append(picture.ColumnSums, &pb.Item{Text: fmt.Sprint(sum), Role: roles[c]})
	}
	return picture
}

func (l *slider) row(top int, columns []uint16, best solver.Window) {
	k, cols := l.Size, l.Board.Cols
	l.columns = columns
	band := rectangle(top, 0, k, cols, pb.Role_ROLE_CURRENT)
	if top == 0 {
		l.Step("total + new", i18n.F("Each column adds up its wrong cells in rows 1 to %d.", k), l.picture(nil, band), "best", l.best)
	} else {
		leaving, entering := rectangle(top-1, 0, 1, cols, pb.Role_ROLE_LEAVING), rectangle(top+k-1, 0, 1, cols, pb.Role_ROLE_ENTERING)
		l.Step("total + new", i18n.F("The rows slide down, so row %d leaves each column's sum and row %d enters it.", top, top+k),
			l.picture(nil, leaving, entering, band), "best", l.best)
	}

	prefix := []int{0}
	for c, sum := range columns {
		prefix = append(prefix, prefix[c]+int(sum))
	}
	l.Step("prefix = [", i18n.F("Prefix sums add the columns up from the left, "+
		"so any window's count is the difference of two prefix sums."),
		l.picture(nil, band), "prefix", fmt.Sprint(prefix), "best", l.best)

	for left := 0; left+k <= cols && !l.Stopped(); left++ {
		l.slide(top, left, prefix)
	}
	if best.Repaints == 0 {
		l.Step("break", i18n.F("No window can do better than 0, so the search stops."), l.picture(nil), "best", best.Repaints)
	}
}

// slide records one window.
func (l *slider) slide(top, left int, prefix []int) {
	k := l.Size
	count := prefix[left+k] - prefix[left]
	other := k*k - count
	note := i18n.F("The row's first window has %d wrong, "+
		"so one colouring needs %d repainted and the other needs %d.", count, count, other)
	roles := map[int]pb.Role{}
	for c := left; c < left+k; c++ {
		roles[c] = pb.Role_ROLE_CURRENT
	}
	var boxes []*pb.Box
	if left > 0 {
		note = i18n.F("Column %d (%d wrong) leaves and column %d (%d wrong) enters, "+
			"so one colouring needs %d repainted and the other needs %d.",
			left, l.columns[left-1], left+k, l.columns[left+k-1], count, other)
		roles[left-1], roles[left+k-1] = pb.Role_ROLE_LEAVING, pb.Role_ROLE_ENTERING
		boxes = append(boxes, rectangle(top, left-1, k, 1, pb.Role_ROLE_LEAVING), rectangle(top, left+k-1, k, 1, pb.Role_ROLE_ENTERING))
	}
	window := rectangle(top, left, k, k, pb.Role_ROLE_CURRENT)
	l.Step("counts = [", note, l.picture(roles, append(boxes, window)...),
		"prefix[left + k]", prefix[left+k], "prefix[left]", prefix[left], "count", count, "best", l.best)

	if min(count, other) < l.best {
		l.best = min(count, other)
		l.found = []*pb.Box{rectangle(top, left, k, k, pb.Role_ROLE_BEST)}
		l.Step("best = min", i18n.F("That makes %d the best so far.", l.best), l.picture(nil), "count", count, "best", l.best)
	}
}
