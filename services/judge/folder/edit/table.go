// Package edit makes an input smaller or larger, or changes it a little, with no knowledge of its format.
// It guesses which numbers count which lines or columns, and leaves it to a validator to refuse the wrong guesses.
package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
)

// table is an input as lines of words. Tables share the lines that they do not change.
type table [][]string

// place is one word of a table.
type place struct{ line, word int }

func parse(input string) table {
	var t table
	for line := range strings.Lines(input) {
		t = append(t, strings.Split(strings.TrimSuffix(line, "\n"), " "))
	}
	return t
}

// parseAll leaves out blank inputs, and the blanks at the ends of lines.
func parseAll(inputs []string) (tables []table) {
	for _, input := range inputs {
		if t := parse(compare.Normalize(input)); len(t) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func (t table) String() string {
	var input []byte
	for _, words := range t {
		for i, word := range words {
			if i > 0 {
				input = append(input, ' ')
			}
			input = append(input, word...)
		}
		input = append(input, '\n')
	}
	return string(input)
}

// mostNumber leaves room in an int for the difference of two numbers.
const mostNumber int = 1e18

// number reads a word that is a whole number as a program would print it. So a row of digits like 0110 is none.
func number(word string) (value int, ok bool) {
	value, err := strconv.Atoi(word)
	if err != nil || value > mostNumber || value < -mostNumber {
		return 0, false
	}
	isPadded := word != "0" && strings.HasPrefix(strings.TrimPrefix(word, "-"), "0")
	return value, !isPadded && word[0] != '+'
}

func (t table) at(p place) string { return t[p.line][p.word] }

func (t table) places() []place {
	var places []place
	for line, words := range t {
		for word := range words {
			places = append(places, place{line, word})
		}
	}
	return places
}

func (t table) withLine(line int, words []string) table {
	changed := slices.Clone(t)
	changed[line] = words
	return changed
}

func (t table) withWord(p place, word string) table {
	words := slices.Clone(t[p.line])
	words[p.word] = word
	return t.withLine(p.line, words)
}

func (t table) withNumber(p place, value int) table { return t.withWord(p, strconv.Itoa(value)) }

func (t table) withoutLines(from, to int) table { return slices.Concat(t[:from], t[to:]) }

// withNumbers changes every number from a line on.
func (t table) withNumbers(firstLine int, change func(p place, value int) int) table {
	changed := slices.Clone(t)
	for line := firstLine; line < len(t); line++ {
		isCopied := false
		for word := range t[line] {
			value, ok := number(t[line][word])
			if !ok {
				continue
			}
			// Most changes leave most lines alone, and to copy those too would be slow for a long input.
			if other := change(place{line, word}, value); other != value {
				if !isCopied {
					changed[line], isCopied = slices.Clone(t[line]), true
				}
				changed[line][word] = strconv.Itoa(other)
			}
		}
	}
	return changed
}

// isEven reports whether some lines all have as many words.
func (t table) isEven(from, to int) bool {
	return !slices.ContainsFunc(t[from:to], func(words []string) bool { return len(words) != len(t[from]) })
}
