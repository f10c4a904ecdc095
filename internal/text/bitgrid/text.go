package bitgrid

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
)

// Alphabet gives the two ASCII characters that stand for the two values of a cell.
type Alphabet struct{ Off, On byte }

// Unknown reports a character that is not in the alphabet.
func (a Alphabet) Unknown(char rune) *fault.Error {
	return fault.Invalid("unknown cell %q: a cell is %q or %q", char, a.Off, a.On)
}

// Parse reads the rows of a typed request, strictly. Errors name the field.
func Parse(field string, rows []string, a Alphabet) (*Grid, error) {
	if err := fault.CheckRange(i18n.F("the number of rows"), int64(len(rows)), 1, catalog.MaxSide); err != nil {
		return nil, err.In(field)
	}
	if err := fault.CheckRange(i18n.F("the number of columns"), int64(len(rows[0])), 1, catalog.MaxSide); err != nil {
		return nil, err.In(field + "[0]")
	}
	g := New(len(rows), len(rows[0]))
	var scratch [catalog.MaxSide]byte
	for r, row := range rows {
		if len(row) != g.Cols || !g.SetRow(r, scratch[:copy(scratch[:], row)], a) {
			return nil, badRow(row, g.Cols, a).In(fmt.Sprintf("%s[%d]", field, r))
		}
	}
	return g, nil
}

func badRow(row string, cols int, a Alphabet) *fault.Error {
	at := strings.IndexFunc(row, func(char rune) bool { return char != rune(a.Off) && char != rune(a.On) })
	if at < 0 {
		return fault.Invalid("the row has %s, but the first row has %d", i18n.Count(len(row), "cell"), cols)
	}
	char, _ := utf8.DecodeRuneInString(row[at:])
	err := a.Unknown(char)
	err.Cause = i18n.F("in character %d, %s", at+1, err.Cause)
	return err
}

// SetRow fills row r from exactly g.Cols characters. It reports whether all
// were in the alphabet; if not, the row holds nonsense.
func (g *Grid) SetRow(r int, text []byte, a Alphabet) bool {
	return pack(g.Row(r), text[:g.Cols], a)
}

// Write writes the grid with a line feed after each row. It works in blocks,
// so the text of a large grid is never in memory at once.
func (g *Grid) Write(w io.Writer, a Alphabet) error {
	const blockBytes = 64 << 10
	block := make([]byte, 0, min(g.Rows*(g.Cols+1), blockBytes+g.Cols)+64)
	for r := range g.Rows {
		block = append(g.appendRow(block, r, a), '\n')
		if len(block) >= blockBytes || r == g.Rows-1 {
			if _, err := w.Write(block); err != nil {
				return err
			}
			block = block[:0]
		}
	}
	return nil
}

// appendRow appends the characters of row r.
func (g *Grid) appendRow(text []byte, r int, a Alphabet) []byte {
	text = slices.Grow(text, 64*g.stride) // unpack writes whole words
	unpack(text[len(text):cap(text)], g.Row(r), a)
	return text[:len(text)+g.Cols]
}

// Text returns what Write writes.
func (g *Grid) Text(a Alphabet) string {
	var text strings.Builder
	text.Grow(g.Rows * (g.Cols + 1))
	_ = g.Write(&text, a) // a Builder never fails
	return text.String()
}

// Strings returns the rows. They share one allocation.
func (g *Grid) Strings(a Alphabet) []string {
	text, rows := g.Text(a), make([]string, g.Rows)
	for r := range rows {
		rows[r] = text[r*(g.Cols+1):][:g.Cols]
	}
	return rows
}
