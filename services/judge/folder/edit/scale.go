package edit

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

// This file makes smaller forms of a large input, on which a slow program can be timed.

// Scales returns the ways to halve an input again and again, likeliest first. The examples show its format.
func Scales(input string, examples []string, valid func(string) bool) (scales []testcase.Scale) {
	if len(input) > mostBytes || len(examples) == 0 {
		return nil
	}
	tables := parseAll(append([]string{input}, examples...))
	if len(tables) < 2 {
		return nil
	}
	formats := guessFormats(tables[1:])
	at := slices.IndexFunc(formats, func(f format) bool { return newReader(f, tables[0]).read(f) })
	if at < 0 {
		return nil
	}
	m := newModel(formats[at], tables)
	m.findPairs()
	counts, others := m.sizes()
	// The numbers that count something come first. Others of their size may be a window's length, or count vertices.
	for _, lead := range [][]slot{counts, others} {
		greatest := 0
		for _, s := range lead {
			greatest = max(greatest, m.example.variables[s])
		}
		const near = 32
		sizes := slices.DeleteFunc(slices.Concat(counts, others), func(s slot) bool {
			value := m.example.variables[s]
			return value < max(greatest/near, 4) || value/near > greatest
		})
		slices.SortFunc(sizes, compareSlots)
		if scale := m.scaleOf(sizes, valid); len(sizes) > 0 && (scales == nil || scales[0].Sizes(0) != scale.Sizes(0)) {
			scales = append(scales, scale)
		}
	}
	return append(scales, m.scaleOfValues(valid))
}

func compareSlots(a, b slot) int { return cmp.Or(a.block-b.block, a.column-b.column) }

// sizes returns the variables that lengthen the input, and the others. It takes a word on its own line for text.
func (m *model) sizes() (counts, others []slot) {
	if m.goesToEnd() {
		counts = append(counts, toEnd)
	}
	for _, f := range m.fields {
		f.isText = !f.isNumber && f.isAlone
		if f.isCount || f.isText {
			counts = append(counts, f.slot)
		} else if f.isVariable {
			others = append(others, f.slot)
		}
	}
	return counts, others
}

// scaleOf halves some variables, and keeps the start of each list. If that is not valid, it fills the lists anew.
func (m *model) scaleOf(sizes []slot, valid func(string) bool) testcase.Scale {
	halved := func(halvings int) setting {
		s := m.example
		for _, size := range sizes {
			s = s.withVariable(size, m.field(size).roundDown(s.variables[size]>>halvings))
		}
		return s
	}
	scale := testcase.Scale{Name: i18n.F("each size of the input"), Halvings: bits.UintSize}
	for _, size := range sizes {
		scale.Halvings = min(scale.Halvings, bits.Len(uint(m.example.variables[size]))-2)
	}
	if len(sizes) == 1 {
		switch f := m.field(sizes[0]); {
		case f == m.repeats || f.isText:
			scale.Name = i18n.F("the length of the input")
		case f == m.fields[0]:
			scale.Name = i18n.F("the first number")
		default:
			scale.Name = i18n.F("one number of the input")
		}
	}
	scale.Sizes = func(halvings int) string {
		const mostShown = 3
		var words []string
		for _, size := range sizes[:min(len(sizes), mostShown)] {
			words = append(words, strconv.Itoa(halved(halvings).variables[size]))
		}
		if len(words) == 1 {
			return words[0]
		}
		return "(" + strings.Join(words, ", ") + ")"
	}
	scale.Input = func(halvings int) (string, bool) {
		s := halved(halvings)
		settings := []setting{s}
		// A position may now lie outside its list. The last fields are often queries, whose shape matters little.
		for _, f := range slices.Backward(m.fields) {
			if f.isPosition() {
				s = s.withFill(shuffled, f)
				settings = append(settings, s)
			}
		}
		settings = append(settings, s.withFill(padded, m.fields...), s.withFill(ascending, m.fields...))
		for _, other := range settings {
			if input, ok := m.write(other); ok && valid(input) {
				return input, true
			}
		}
		return "", false
	}
	return scale
}

// scaleOfValues halves the numbers that count nothing, for a program that is slow on a few large ones.
func (m *model) scaleOfValues(valid func(string) bool) testcase.Scale {
	greatest := 0
	for _, f := range m.fields {
		if own, _ := numbers(f.own); f.isListed() {
			greatest = max(greatest, slices.Max(own))
		}
	}
	return testcase.Scale{
		Name:     i18n.F("each value in the input"),
		Halvings: bits.Len(uint(greatest)) - 2,
		Sizes:    func(halvings int) string { return strconv.Itoa(greatest >> halvings) },
		Input: func(halvings int) (string, bool) {
			lower := model{format: m.format}
			for _, f := range m.fields {
				halved := *f
				if own, _ := numbers(f.own); f.isListed() {
					halved.own = nil
					for _, value := range own {
						halved.own = append(halved.own, strconv.Itoa(max(f.roundDown(value>>halvings), f.least)))
					}
				}
				lower.fields = append(lower.fields, &halved)
			}
			input, ok := lower.write(m.example)
			return input, ok && valid(input)
		},
	}
}
