package edit

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file guesses the format of some inputs. In one small input, many numbers look like the count
// of something. So a guess must fit all the inputs, and the simplest guess that does is the likeliest.

// slot names a field: one column of a block, or its items, which come after the columns. Blocks count from 1.
type slot struct{ block, column int }

// These stand for numbers that are written nowhere in an input.
var (
	// toEnd counts the lines or cases that go on until the input ends.
	toEnd = slot{column: 1}
	// rowIndex is that of a line within its block, which makes a triangle.
	rowIndex = slot{column: 2}
)

// variables has the numbers of a header. For a field of text, it has the length.
type variables map[slot]int

// amount is how many there are of something: a variable plus a constant. The zero slot is no variable.
type amount struct {
	of   slot
	plus int
}

var one = amount{plus: 1}

func (a amount) in(v variables) int { return v[a.of] + a.plus }

// block is some lines that are alike. Each has the same columns, and then a list of items.
type block struct {
	rows    amount
	columns int
	items   amount
	// hasLetters says that the items are the letters of one word.
	hasLetters bool
	// isRagged says that the words follow no rule, so each whole line is taken for one column.
	isRagged bool
}

// format is a list of blocks. Those after the first few may be a case, which is repeated.
type format struct {
	blocks []block
	// cases is the zero slot if no block is repeated.
	cases      slot
	beforeCase int
	// marker is a last line that ends the input, with its line end.
	marker string
}

// occurrence is the words that a field has in one input or case.
type occurrence struct {
	words     []string
	variables variables
	// inCase counts from 1. It is 0 before the cases, and in a format with none.
	inCase int
}

// reader has the lines of an input that are left.
type reader struct {
	lines     table
	variables variables
	cases     int
	// found is nil if the words are not wanted.
	found map[slot][]occurrence
}

// newReader begins at the top of an input, and leaves out the marker of a format.
func newReader(f format, t table) *reader {
	return &reader{lines: t[:len(t)-strings.Count(f.marker, "\n")], variables: variables{}}
}

// readBlock takes the lines of a block, and reports whether they fit it.
func (r *reader) readBlock(index int, b block) bool {
	if b.rows.of == toEnd {
		r.variables[toEnd] = len(r.lines)
	}
	rows := b.rows.in(r.variables)
	if rows < 0 || rows > len(r.lines) {
		return false
	}
	words := make([][]string, b.columns+1)
	for row, line := range r.lines[:rows] {
		if b.isRagged {
			line = []string{strings.Join(line, " ")}
		}
		if len(line) < b.columns {
			return false
		}
		r.variables[rowIndex] = row
		for column, word := range line[:b.columns] {
			value, isNumber := number(word)
			if !isNumber {
				value = utf8.RuneCountInString(word)
			}
			r.variables[slot{index + 1, column}] = value
			words[column] = append(words[column], word)
		}
		items := line[b.columns:]
		if b.hasLetters || slices.Equal(items, []string{""}) {
			items = strings.Split(strings.Join(items, " "), "")
		}
		if len(items) != b.items.in(r.variables) {
			return false
		}
		words[b.columns] = append(words[b.columns], items...)
	}
	r.lines = r.lines[rows:]
	for column := range words {
		if s := (slot{index + 1, column}); r.found != nil && words[column] != nil {
			r.found[s] = append(r.found[s], occurrence{words[column], maps.Clone(r.variables), r.cases})
		}
	}
	return true
}

// read takes a whole input, and reports whether it fits a format.
func (r *reader) read(f format) bool {
	readBlocks := func(from, to int) bool {
		for index := from; index < to; index++ {
			if !r.readBlock(index, f.blocks[index]) {
				return false
			}
		}
		return true
	}
	if f.cases == (slot{}) {
		return readBlocks(0, len(f.blocks)) && len(r.lines) == 0
	}
	fits := readBlocks(0, f.beforeCase)
	for fits && len(r.lines) > 0 {
		r.cases++
		fits = readBlocks(f.beforeCase, len(f.blocks))
	}
	if f.cases == toEnd {
		r.variables[toEnd] = r.cases
	}
	return fits && r.variables[f.cases] == r.cases
}

func (f format) goesToEnd() bool {
	return f.cases == toEnd || f.blocks[len(f.blocks)-1].rows.of == toEnd
}

// cost is higher for a format that is longer, or that would fit nearly anything.
func (f format) cost() (cost int) {
	for _, b := range f.blocks {
		cost += 10 + b.columns
		if b.isRagged {
			cost += 30
		}
		if b.rows.of == toEnd {
			cost += 25
		}
		if b.items.of.block == 0 {
			cost += 2 * b.items.plus
		}
	}
	if f.cases != (slot{}) {
		cost += 10
	}
	if f.marker != "" {
		cost += 60
	} else if f.goesToEnd() {
		cost += 80
	}
	return cost
}
