package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

// Grid reads rows of cells.
func (r *Reader) Grid(rows, cols int, cells bitgrid.Alphabet) (*bitgrid.Grid, error) {
	g := bitgrid.New(rows, cols)
	for row := range rows {
		if r.comment != comments && r.cleanRow(g, row, cells) {
			continue
		}
		line, err := r.nextLine()
		if err != nil {
			return nil, r.missing(err, row, rows, i18n.F("rows"))
		}
		if err := r.looseRow(line, g, row, cells); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// cleanRow takes the next line if it is exactly a row and a line end.
func (r *Reader) cleanRow(g *bitgrid.Grid, row int, cells bitgrid.Alphabet) bool {
	// One read at most: someone typing a short row should hear of it at once.
	if len(r.unread) <= g.Cols && !hasLineEnd(r.unread) {
		r.fill()
	}
	if len(r.unread) <= g.Cols {
		return false
	}
	end := cleanEnd(r.unread[g.Cols:])
	if end == 0 || !g.SetRow(row, r.unread, cells) {
		return false
	}
	r.unread = r.unread[g.Cols+end:]
	r.line++
	r.content = r.line
	return true
}

// looseRow reads a row in any accepted spelling.
func (r *Reader) looseRow(line []byte, g *bitgrid.Grid, row int, cells bitgrid.Alphabet) error {
	clear(g.Row(row))
	count := 0
	for at := 0; at < len(line); {
		char, size := utf8.DecodeRune(line[at:])
		switch on, ok := cell(char, cells); {
		case ok && count == g.Cols:
			return r.place(fault.Invalid("long row: the header promises %s", i18n.Count(g.Cols, "cell")), line, at)
		case ok:
			if on {
				g.Flip(row, count)
			}
			count++
		case !isBlank(char):
			return r.place(cells.Unknown(char), line, at)
		}
		at += size
	}
	if count < g.Cols {
		return r.place(fault.Invalid("short row: it has %s, but the header promises %d", i18n.Count(count, "cell"), g.Cols), line, len(line))
	}
	return nil
}

// cell reads a character as a cell. One that is not in the alphabet may still
// stand for one that is: the other case of a letter, or a zero for the letter O.
func cell(char rune, cells bitgrid.Alphabet) (on, ok bool) {
	meant := char
	switch {
	case char == rune(cells.On) || char == rune(cells.Off):
	case char == '0':
		meant = 'O'
	case 'a' <= char && char <= 'z':
		meant = unicode.ToUpper(char)
	case 'A' <= char && char <= 'Z':
		meant = unicode.ToLower(char)
	}
	on = meant == rune(cells.On)
	return on, on || meant == rune(cells.Off)
}
