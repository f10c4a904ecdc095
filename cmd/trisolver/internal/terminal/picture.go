package terminal

import (
	"fmt"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

// This file draws a step's picture in text. A picture may come from a service, so
// nothing in it is trusted to be the right size or safe to print.

var roleStyles = map[tracev1.Role]text.Style{
	tracev1.Role_ROLE_UNSPECIFIED: text.Plain,
	tracev1.Role_ROLE_CURRENT:     text.Bold,
	tracev1.Role_ROLE_BEST:        text.Yellow,
	tracev1.Role_ROLE_ENTERING:    text.Green,
	tracev1.Role_ROLE_LEAVING:     text.Red,
	tracev1.Role_ROLE_AHEAD:       text.Dim,
}

func drawPicture(out Output, p *tracev1.Picture) []string {
	lines := drawGrid(out, p)
	if p.GetColumnSums() != nil {
		var sums string
		for _, sum := range p.GetColumnSums() {
			sums += out.Paint(roleStyles[sum.GetRole()], text.Pad(" "+Printable(sum.GetText()), 3))
		}
		lines = append(lines, gutter+sums)
	}
	if p != nil && p.QueueLength != nil {
		queue := out.Localize(i18n.F("Queue of %d:", p.GetQueueLength()))
		const shown = 10
		for _, item := range p.GetQueue()[:min(len(p.GetQueue()), shown)] {
			queue += " " + out.Paint(roleStyles[item.GetRole()], Printable(item.GetText()))
		}
		if p.GetQueueLength() > shown {
			queue += " …"
		}
		lines = append(lines, "  "+queue)
	}
	if p.GetRange() != nil {
		lines = append(lines, drawRange(p.GetRange()))
	}
	return append(lines, drawChart(out, p.GetChart())...)
}

// charAt returns a layer's character for a cell, or '.' if it has none.
func charAt(layer []string, r, c int) string {
	if r >= len(layer) || c >= len(layer[r]) {
		return "."
	}
	return Printable(layer[r][c : c+1])
}

// gutter is the room for a row's number.
const gutter = "     "

// drawGrid gives each cell three columns: a bracket where the last box begins or
// ends, the cell or its digit, and its mark.
func drawGrid(out Output, p *tracev1.Picture) []string {
	box := new(tracev1.Box)
	if boxes := p.GetBoxes(); len(boxes) > 0 {
		box = boxes[len(boxes)-1]
	}
	var lines []string
	for r, row := range p.GetGrid() {
		if r == 0 {
			numbers := gutter[1:]
			for c := range len(row) {
				numbers += fmt.Sprintf("%3d", (c+1)%100) // A cell has room for two digits.
			}
			lines = append(lines, out.Paint(text.Dim, numbers))
		}
		line := out.Paint(text.Dim, fmt.Sprintf("%4d ", r+1))
		inRows := int32(r) >= box.GetRow() && int32(r) < box.GetRow()+box.GetRows()
		for c := range len(row) + 1 {
			switch {
			case inRows && int32(c) == box.GetColumn():
				line += "["
			case inRows && int32(c) == box.GetColumn()+box.GetColumns():
				line += "]"
			default:
				line += " "
			}
			if c < len(row) {
				line += drawCell(out, charAt(p.GetGrid(), r, c), charAt(p.GetDigits(), r, c), charAt(p.GetMarks(), r, c))
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func drawCell(out Output, cell, digit, mark string) string {
	if digit != "." {
		cell = digit
	}
	switch mark {
	case ".":
		return cell + " "
	case "+":
		return out.Paint(text.Green, cell+mark)
	case "!":
		return out.Paint(text.Red, cell+mark)
	case "X":
		return out.Paint(text.Red, cell+"*")
	}
	return out.Paint(text.Yellow, cell+mark)
}

// scaled returns how many of so many columns a part of a whole takes.
func scaled(part, whole int64, columns int) int {
	return min(max(int(float64(part)/float64(max(whole, 1))*float64(columns)+0.5), 0), columns)
}

func drawRange(r *tracev1.Range) string {
	const width = 60
	place := func(value int64) int { return scaled(value-r.GetFrom(), r.GetTo()-r.GetFrom(), width) }
	line := []byte(strings.Repeat(".", width+1))
	for i := place(r.GetLow()); i <= place(r.GetHigh()); i++ {
		line[i] = '='
	}
	if r.Middle != nil {
		line[place(r.GetMiddle())] = '?'
	}
	return "  " + string(line)
}

func drawChart(out Output, chart *tracev1.Chart) []string {
	if chart == nil {
		return nil
	}
	marks := map[tracev1.Role]i18n.Text{
		tracev1.Role_ROLE_CURRENT: i18n.F("<- here"), tracev1.Role_ROLE_BEST: i18n.F("<- peak"), tracev1.Role_ROLE_LEAVING: i18n.F("<- dies"),
	}
	lines := []string{"  " + Printable(chart.GetTitle())}
	for _, bar := range chart.GetBars() {
		line := text.Pad(Printable(bar.GetLabel()), 12)
		if bar.GetRole() != tracev1.Role_ROLE_AHEAD {
			drawn := strings.Repeat("#", scaled(bar.GetValue(), chart.GetTop(), 30))
			line += fmt.Sprintf("%s %d %s", drawn, bar.GetValue(), out.Localize(marks[bar.GetRole()]))
		}
		lines = append(lines, "  "+out.Paint(roleStyles[bar.GetRole()], strings.TrimRight(line, " ")))
	}
	return lines
}
