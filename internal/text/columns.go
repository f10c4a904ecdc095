package text

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width returns how many columns of a terminal a line takes. A Korean syllable takes two.
func Width(line string) int { return uniseg.StringWidth(line) }

// Pad adds spaces to a line until it takes so many columns.
func Pad(line string, columns int) string {
	return line + strings.Repeat(" ", max(columns-Width(line), 0))
}

// Table lines up rows in columns. text/tabwriter would count a Korean syllable as one column.
func Table(rows [][]string, alignRight func(column int) bool) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for c, cell := range row {
			cells[c] = Pad(cell, widths[c])
			if alignRight(c) {
				cells[c] = strings.Repeat(" ", widths[c]-Width(cell)) + cell
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}
