package contest

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

var zeroForO = knownMistake{
	ID:   "zero-for-o",
	Rule: i18n.F("A bomb is the capital letter O, and not the digit 0."),
	Variants: variants{
		zeroes{prints: true}.apply,
		zeroes{reads: true}.apply,
		zeroes{reads: true, echoes: true}.apply,
		zeroes{reads: true, prints: true}.apply,
		zeroes{reads: true, prints: true, echoes: true}.apply,
		func(p *program) { p.print = keepLetters },
	},
	IsPossible: func(code, output string) bool {
		return strings.Contains(output, "0") || zeroCharacter.MatchString(code)
	},
	Example: func(c puzzle, output string) i18n.Text {
		if strings.ReplaceAll(output, "0", "O") == c.Output() {
			return i18n.F("At second %d the program prints 0, with its bombs all in the right places.", c.Second)
		}
		return i18n.F("At second %d the program acts as if the input had no bomb, so it looks for 0 or does not read the grid.", c.Second)
	},
}

// zeroCharacter matches the digit 0 as a character, alone or beside a dot, and its code.
var zeroCharacter = regexp.MustCompile(`["']\.?0\.?["']|\b48\b`)

// zeroes says where a program has 0 for O. One that reads 0 sees no bomb in the
// input, and one that echoes prints the input as it came at second 1.
type zeroes struct{ reads, prints, echoes bool }

func (z zeroes) apply(p *program) {
	if z.reads {
		p.start = p.emptyGrid()
	}
	p.print = func(p *program, second int64, grid string) string {
		switch {
		case z.echoes && second < 2:
			return p.input.Grid.Text(solver.Cells)
		case z.prints:
			return strings.ReplaceAll(grid, "O", "0")
		}
		return grid
	}
}

// keepLetters plays as a program that plants 0 and looks for 0. To it, each O of
// the input is a wall that only a neighbour's blast can clear.
func keepLetters(p *program, second int64, _ string) string {
	if p.start.Rows*p.start.Cols > 2500 || second > 2*mostBlasts || p.blast != nil {
		return ""
	}
	cells := []byte(p.start.Text(solver.Cells))
	width := p.start.Cols + 1
	var before []byte // the grid before the last planting, whose bombs go off next
	for now := int64(2); now <= second; now++ {
		if now%2 == 0 {
			before = cells
			cells = bytes.ReplaceAll(cells, []byte("."), []byte("0"))
			continue
		}
		for i, cell := range before {
			if cell == '0' {
				solver.Reach(p.start, i/width, i%width, func(r, c int) { cells[r*width+c] = '.' })
			}
		}
	}
	return string(cells)
}
