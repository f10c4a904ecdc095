package edit

import (
	"maps"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/testcase"
)

// This file writes an input of any size. The same setting always gives the same input.

// write returns an input, unless that would be too large or have a negative count.
func (m *model) write(s setting) (input string, ok bool) {
	random := testcase.NewRand(0, 0)
	var head, body []byte
	for index := range m.blocks {
		if index == m.beforeCase {
			head, body = body, nil
		}
		if body, ok = m.appendBlock(body, index, s, random); !ok {
			return "", false
		}
	}
	cases := 1
	if m.cases != (slot{}) {
		cases = s.variables[m.cases]
	}
	if cases < 0 || cases > (mostBytes-len(head))/max(len(body), 1) {
		return "", false
	}
	return string(head) + strings.Repeat(string(body), cases) + m.marker, true
}

func (m *model) appendBlock(text []byte, index int, s setting, random testcase.Rand) ([]byte, bool) {
	b, v := m.blocks[index], maps.Clone(s.variables)
	rows := b.rows.in(v)
	v[rowIndex] = rows - 1
	width := b.items.in(v)
	if rows < 0 || width < 0 || width > mostBytes || rows > mostBytes/max(2*b.columns+width, 1) {
		return nil, false
	}
	sources, ok := m.sources(index, rows, width, s, random)
	if !ok {
		return nil, false
	}
	items := 0
	for row := range rows {
		if b.items.of == rowIndex {
			width = row + 1
		}
		for i := range b.columns + width {
			if i > 0 && !b.hasLetters {
				text = append(text, ' ')
			}
			if i < b.columns {
				text = append(text, sources[i](row)...)
			} else {
				text = append(text, sources[b.columns](items)...)
				items++
			}
			if len(text) > mostBytes {
				return nil, false
			}
		}
		text = append(text, '\n')
	}
	return text, true
}

// sources returns one for each column of a block, and one for its items. It fails if a text has no possible length.
func (m *model) sources(index, rows, width int, s setting, random testcase.Rand) ([]source, bool) {
	columns, v := m.blocks[index].columns, s.variables
	sources := make([]source, columns+1)
	for column := range sources {
		f, next := m.field(slot{index + 1, column}), m.field(slot{index + 1, column + 1})
		fill := s.fills[slot{index + 1, column}]
		switch {
		case sources[column] != nil:
		case f == nil:
			sources[column] = func(int) string { return "1" } // No example has an item here.
		case f.isVariable:
			sources[column] = func(int) string { return strconv.Itoa(v[f.slot]) }
		case f.isText && (v[f.slot] < 1 || v[f.slot] > mostBytes):
			return nil, false
		case f.isText:
			sources[column] = f.texts(fill, v[f.slot], random)
		case f.second != nil && fill.isNew():
			pairs := f.second.pairs(fill, rows, v, random)
			sources[column] = func(row int) string { return strconv.Itoa(pairs[row][0]) }
			sources[column+1] = func(row int) string { return strconv.Itoa(pairs[row][1]) }
		case fill == ascending && column+1 < columns && f.isPosition() && next.isPosition():
			// These are the cells of a grid, one row after another.
			height, width := f.greatestIn(v)-f.least+1, next.greatestIn(v)-next.least+1
			sources[column] = func(cell int) string { return strconv.Itoa(f.least + cell/width%height) }
			sources[column+1] = func(cell int) string { return strconv.Itoa(next.least + cell%width) }
		case column < columns:
			sources[column] = f.words(fill, rows, v, random)
		case f.isNumber && fill.isNew() && fill != shuffled && f.greatestIn(v)-f.least < rows*width:
			// There are too few numbers for all the rows, but each row may need them distinct.
			word := f.words(fill, width, v, random)
			sources[column] = func(item int) string { return word(item % width) }
		default:
			sources[column] = f.words(fill, rows*width, v, random)
		}
	}
	return sources, true
}
