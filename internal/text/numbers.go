package text

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

// Field describes one number of a line.
type Field struct {
	Symbol   string    // as in the problem's statement, such as "R"
	Name     i18n.Text // such as "the number of rows"
	Min, Max int64
	// Optional fields come last, and may be left out.
	Optional bool
	// Choices spells out the values of a field that is a choice, not an amount.
	Choices i18n.Text
}

// Holds reports whether value is in the field's range.
func (f *Field) Holds(value int64) bool { return f.Min <= value && value <= f.Max }

// Check returns nil if value is in the field's range, and otherwise says why not.
func (f *Field) Check(value int64) *fault.Error {
	if !f.Choices.IsEmpty() && !f.Holds(value) {
		return fault.Invalid("%v is %d, but must be %v", f.Name, value, f.Choices)
	}
	return fault.CheckRange(f.Name, value, f.Min, f.Max)
}

// Header reads the first line of numbers, passing over a title. cells is the
// alphabet of the grid to come, if any: a row of cells is not a title.
func (r *Reader) Header(cells bitgrid.Alphabet, fields ...Field) ([]int64, error) {
	r.comment = undecided
	line, err := r.nextLine()
	if err == nil && isTitle(line, cells) {
		line, err = r.nextLine()
	}
	if errors.Is(err, io.EOF) {
		return nil, fault.Invalid("the input ends before its header, %s", layout(fields)).At(r.content+1, 0)
	}
	if err != nil {
		return nil, err
	}
	return r.numbers(line, fields, make([]int64, 0, len(fields)))
}

// Numbers reads the next line of numbers. It is the index-th of count such
// lines, from 0, and plural names them in an error.
func (r *Reader) Numbers(index, count int, plural i18n.Text, fields ...Field) ([]int64, error) {
	line, err := r.nextLine()
	if err != nil {
		return nil, r.missing(err, index, count, plural)
	}
	return r.numbers(line, fields, make([]int64, 0, len(fields)))
}

// Line returns the number of the line last read, for a fault in how its numbers relate.
func (r *Reader) Line() int { return r.line }

func isTitle(line []byte, cells bitgrid.Alphabet) bool {
	first, _ := utf8.DecodeRune(line[skipBlanks(line, 0):])
	return unicode.IsLetter(first) && bytes.ContainsFunc(line, func(char rune) bool {
		_, ok := cell(char, cells)
		return !ok && !isBlank(char)
	})
}

// layout writes the form of a line, such as `"N M" or "N M K"`.
func layout(fields []Field) i18n.Text {
	symbols := make([]string, len(fields))
	for i, field := range fields {
		symbols[i] = field.Symbol
	}
	whole := `"` + strings.Join(symbols, " ") + `"`
	if last := len(fields) - 1; fields[last].Optional {
		return i18n.F("%v or %s", layout(fields[:last]), whole)
	}
	return i18n.Raw(whole)
}

// numbers parses a line that is not blank, and appends its numbers to values.
func (r *Reader) numbers(line []byte, fields []Field, values []int64) ([]int64, error) {
	if at := ambiguousComma(line); at >= 0 {
		return nil, r.place(fault.Invalid("this comma is ambiguous: it could be inside one number, or between two. "+
			"Write 20500 and not 20,500, and use one kind of separator"), line, at)
	}
	for at := skipBlanks(line, 0); at < len(line); {
		end := at
		for end < len(line) && !isSeparator(line[end]) && skipBlanks(line, end) == end {
			end++
		}
		if len(values) == len(fields) {
			return nil, r.place(fault.Invalid("expected %s, but the line goes on with %s", layout(fields), quote(line[at:])), line, at)
		}
		value, err := number(line[at:end], fields[len(values)], fields)
		if err != nil {
			return nil, r.place(err, line, at)
		}
		values = append(values, value)
		at = skipBlanks(line, end)
		if at < len(line) && isSeparator(line[at]) {
			separator := at
			at = skipBlanks(line, at+1)
			if at == len(line) {
				return nil, r.place(fault.Invalid("no number follows this %q", line[separator]), line, separator)
			}
		}
	}
	if len(values) < len(fields) && !fields[len(values)].Optional {
		return nil, fault.Invalid("expected %s, but found only %s", layout(fields), i18n.Count(len(values), "number")).At(r.line, 0)
	}
	return values, nil
}

func isSeparator(b byte) bool { return b == ',' || b == ';' }
func isDigit(b byte) bool     { return b-'0' <= 9 }

// ambiguousComma returns the offset of a comma between two digits in a line
// that also parts its numbers in another way, or -1.
func ambiguousComma(line []byte) int {
	if bytes.IndexByte(line, ',') < 0 {
		return -1
	}
	inner := bytes.TrimFunc(line, isBlank)
	if !bytes.ContainsFunc(inner, func(char rune) bool { return char == ';' || isBlank(char) }) {
		return -1
	}
	for i := 1; i+1 < len(line); i++ {
		if line[i] == ',' && isDigit(line[i-1]) && isDigit(line[i+1]) {
			return i
		}
	}
	return -1
}

// number parses one field of a line of fields.
func number(word []byte, field Field, fields []Field) (int64, *fault.Error) {
	digits, negative := bytes.CutPrefix(word, []byte("-"))
	if len(digits) == 0 || bytes.ContainsFunc(digits, func(char rune) bool { return char < '0' || char > '9' }) {
		err := fault.Invalid("expected a whole number for %v (%s in %v), but found %s",
			field.Name, field.Symbol, layout(fields), quote(word))
		if bytes.IndexByte(word, 0) >= 0 {
			err.Cause = i18n.F("%v; if this is UTF-16, save it with a byte order mark, or as UTF-8", err.Cause)
		}
		return 0, err
	}
	var value int64
	for _, digit := range digits {
		if value > (math.MaxInt64-int64(digit-'0'))/10 {
			err := fault.New(fault.LimitExceeded, "%s is %s, but the limits are %d to %d", field.Name, quote(word), field.Min, field.Max)
			err.Limit = field.Max
			return 0, err
		}
		value = value*10 + int64(digit-'0')
	}
	if negative {
		value = -value
	}
	return value, field.Check(value)
}
