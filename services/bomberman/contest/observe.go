package contest

import (
	"strings"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

func (p puzzle) Observe(output string) []finding.Finding {
	if at := strings.IndexFunc(output, func(char rune) bool { return char != '.' && char != 'O' && char != '\n' }); at >= 0 {
		unknown := []rune(output[at:min(at+4, len(output))])[0]
		text := i18n.F("The output has %q in it, but a cell is only '.' or 'O'.", unknown)
		return finding.Observed(finding.WrongCharacters, finding.Malformed, text)
	}
	rows := strings.Count(output, "\n")
	if rows != p.Grid.Rows {
		size := i18n.F("The output has %v, but the grid has %d.", i18n.Count(rows, "row"), p.Grid.Rows)
		return finding.Observed("wrong-size", finding.Malformed, size)
	}
	for row := range strings.Lines(output) {
		if cols := len(row) - 1; cols != p.Grid.Cols {
			size := i18n.F("A row of the output has %v, but the grid's rows have %d.", i18n.Count(cols, "cell"), p.Grid.Cols)
			return finding.Observed("wrong-size", finding.Malformed, size)
		}
	}
	return p.observeCells(output)
}

// observeCells compares an output that has the right shape with the right one.
func (p puzzle) observeCells(output string) (seen []finding.Finding) {
	note := func(id string, text i18n.Text) {
		seen = append(seen, finding.Finding{ID: id, Kind: finding.Pattern, Text: text})
	}
	right := p.Output()
	missing, extra := 0, 0
	for i := range len(right) {
		switch right[i] {
		case output[i]:
		case solver.Cells.On:
			missing++
		default:
			extra++
		}
	}
	switch {
	case missing+extra == p.Grid.Rows*p.Grid.Cols && missing > 0 && extra > 0:
		note("inverted", i18n.F("Every cell is the opposite of what it should be."))
	case output == p.Grid.Text(solver.Cells):
		note("unchanged-grid", i18n.F("The output is the grid of the input, unchanged."))
	case !strings.Contains(output, "."):
		note("full-grid", i18n.F("The output is a full grid, as if no bomb had gone off."))
	case !strings.Contains(output, "O"):
		note("empty-grid", i18n.F("The output has no bomb at all."))
	}
	timeline := solver.NewTimeline(p.Grid)
	for _, second := range []int64{3, 5} {
		// The grids above are also those of some second, but most bugs that give them have nothing to do with time.
		if seen == nil && timeline.At(second).Bombs.Text(solver.Cells) == output {
			note("other-second", i18n.F("The output would be right for second %d, but not for second %d.", second, p.Second))
		}
	}
	if output == (puzzle{bitgrid.New(p.Grid.Rows, p.Grid.Cols), p.Second}).Output() {
		note("no-bombs-seen", i18n.F("The output would be right if the input had no bomb. "+
			"Check how the grid is read, and that its cells are compared with the capital letter O."))
	}
	if extra == 0 {
		note("only-missing", i18n.F("The output lacks some bombs, but has no extra ones."))
	}
	if missing == 0 {
		note("only-extra", i18n.F("The output has extra bombs, but no bomb is missing."))
	}
	return seen
}
