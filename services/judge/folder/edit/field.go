package edit

import (
	"maps"
	"slices"
)

// This file says what the examples show of the words in each place of a format.

// field is one column of a block, or its items.
type field struct {
	slot
	// seen is from all the examples, and own has the words of the one that is grown.
	seen []occurrence
	own  []string
	// pool has every word of the examples, as often as they have it.
	pool []string

	// isAlone marks a column of a single line.
	isAlone bool
	// isVariable marks a number of a header, and isCount one on which the number of lines or items depends.
	isVariable, isCount bool
	// isText marks words that may have any letters, and so can be lengthened.
	// A word that is neither text nor a number is taken from the pool.
	isNumber, isText bool
	// staysWhole marks text that is valid only as whole copies of itself, such as balanced brackets.
	isDistinct, staysWhole bool
	// least and greatest begin as those of the examples.
	least, greatest int
	// within takes the place of greatest if it has a variable, as for the vertex of an edge.
	within amount
	// roundDown returns the nearest number of the kind that the field has, such as an odd one.
	roundDown func(int) int
	// second is set if this column and the next are the ends of an edge or a range.
	second *field
}

// model is a format with its fields, and one example as the setting that writes it.
type model struct {
	format
	fields []*field
	// repeats stands for the variable toEnd.
	repeats *field
	example setting
	// examples is how many there are.
	examples int
}

// newModel reads examples that fit a format. The first is the one to grow. Of several cases it keeps the longest.
func newModel(f format, examples []table) *model {
	m := &model{format: f, examples: len(examples), example: setting{variables{}, map[slot]fill{}}}
	all := map[slot][]occurrence{}
	var own map[slot][]occurrence
	var repeats []int
	for i, t := range examples {
		r := newReader(f, t)
		r.found = map[slot][]occurrence{}
		r.read(f)
		if i == 0 {
			own, m.example.variables[toEnd] = longestCase(r), r.variables[toEnd]
		}
		for s, found := range r.found {
			all[s] = append(all[s], found...)
		}
		repeats = append(repeats, r.variables[toEnd])
	}
	m.repeats = &field{slot: toEnd, least: slices.Min(repeats), greatest: slices.Max(repeats), roundDown: unchanged}
	for index, b := range f.blocks {
		for column := range b.columns + 1 {
			if s := (slot{index + 1, column}); all[s] != nil {
				m.addField(s, all[s], slices.Concat(own[s], all[s][:1])[0].words)
			}
		}
	}
	return m
}

// longestCase returns what a reader has found, less the other cases.
func longestCase(r *reader) map[slot][]occurrence {
	words := make([]int, r.cases+1)
	for _, found := range r.found {
		for _, o := range found {
			words[o.inCase] += len(o.words) * min(o.inCase, 1)
		}
	}
	longest, kept := slices.Index(words, slices.Max(words)), map[slot][]occurrence{}
	for s, found := range r.found {
		isOther := func(o occurrence) bool { return o.inCase != 0 && o.inCase != longest }
		kept[s] = slices.DeleteFunc(slices.Clone(found), isOther)
	}
	return kept
}

func (m *model) addField(s slot, seen []occurrence, own []string) {
	f := &field{slot: s, seen: seen, own: own, isDistinct: true, roundDown: unchanged}
	for _, o := range seen {
		f.pool = append(f.pool, o.words...)
		f.isDistinct = f.isDistinct && isDistinct(o.words)
	}
	b := m.blocks[s.block-1]
	values, areNumbers := numbers(f.pool)
	f.isNumber = areNumbers && !b.hasLetters
	f.least, f.greatest = slices.Min(values), slices.Max(values)
	f.isCount = s == m.cases || slices.ContainsFunc(m.blocks, func(b block) bool { return b.isCountedBy(s) })
	f.isAlone = b.rows == one && s.column < b.columns
	f.isVariable = f.isNumber && (f.isCount || f.isAlone)
	m.example.variables[s] = longest(own)
	if f.isVariable {
		m.example.variables[s], _ = number(own[0])
	}
	if f.isNumber {
		f.within, f.roundDown = m.boundOf(f), roundingOf(values)
	}
	m.fields = append(m.fields, f)
}

func (b block) isCountedBy(s slot) bool { return b.rows.of == s || b.items.of == s }

// field returns nil for a slot that has none.
func (m *model) field(s slot) *field {
	if s == toEnd {
		return m.repeats
	}
	if at := slices.IndexFunc(m.fields, func(f *field) bool { return f.slot == s }); at >= 0 {
		return m.fields[at]
	}
	return nil
}

// numbers takes any other word for 0.
func numbers(words []string) (values []int, areNumbers bool) {
	areNumbers = true
	for _, word := range words {
		value, ok := number(word)
		values, areNumbers = append(values, value), areNumbers && ok
	}
	return values, areNumbers
}

// boundOf returns the earlier variable that the numbers of a field come closest to, and never exceed.
func (m *model) boundOf(f *field) (bound amount) {
	closest := 0.2 // Numbers that stay below this share of a variable have nothing to do with it.
	for _, other := range m.fields {
		share, leastGap := 0.0, 1
		for _, o := range f.seen {
			values, _ := numbers(o.words)
			limit := o.variables[other.slot]
			leastGap = min(leastGap, limit-slices.Max(values))
			share += float64(slices.Max(values)) / float64(max(limit, 1)) / float64(len(f.seen))
		}
		if (other.isVariable || other.isAlone) && leastGap >= 0 && share > closest {
			bound, closest = amount{other.slot, -leastGap}, share
		}
	}
	return bound
}

func unchanged(value int) int { return value }

// roundingOf finds whether some numbers are all powers of 2 or of 3, all even, or all odd.
func roundingOf(values []int) func(int) int {
	powerOf := func(base int) func(int) int {
		return func(value int) int {
			power := 1
			for power <= value/base {
				power *= base
			}
			return power
		}
	}
	even := func(value int) int { return value &^ 1 }
	odd := func(value int) int { return (value-1)&^1 + 1 }
	for _, round := range []func(int) int{powerOf(2), powerOf(3), even, odd} {
		changes := func(value int) bool { return round(value) != value }
		if slices.Min(values) < slices.Max(values) && !slices.ContainsFunc(values, changes) {
			return round
		}
	}
	return unchanged
}

// findPairs joins neighbouring columns that have the same bound, or whose numbers are alike and always in order.
func (m *model) findPairs() {
	for i := 0; i < len(m.fields); i++ {
		a := m.fields[i]
		b := m.field(slot{a.block, a.column + 1})
		if b == nil || !a.isListed() || !b.isListed() || b.column == m.blocks[b.block-1].columns {
			continue
		}
		first, _ := numbers(a.pool)
		second, _ := numbers(b.pool)
		isInOrder := slices.Max(first) > slices.Min(second) && slices.Max(first) >= slices.Max(second)/2
		for row := range first {
			isInOrder = isInOrder && first[row] <= second[row]
		}
		areCells := a.isPosition() && b.isPosition() && a.within.of != b.within.of
		if isInOrder && !areCells || a.isPosition() && a.within.of == b.within.of {
			a.second = b
			b.least, b.within.plus = min(a.least, b.least), max(a.within.plus, b.within.plus)
			a.least, a.greatest, a.within = b.least, b.greatest, b.within
			i++
		}
	}
}

// isListed reports whether a field has numbers that no variable stands for.
func (f *field) isListed() bool { return f.isNumber && !f.isVariable }

// isPosition reports whether they are bounded by a variable, as the positions in a list are.
func (f *field) isPosition() bool { return f.isListed() && f.within.of != (slot{}) }

func (f *field) greatestIn(v variables) int {
	if f.within.of == (slot{}) {
		return f.greatest
	}
	return max(f.within.in(v), f.least)
}

// setting says which input of a format is written.
type setting struct {
	variables variables
	fills     map[slot]fill
}

func (s setting) withVariable(name slot, value int) setting {
	s.variables = maps.Clone(s.variables)
	s.variables[name] = value
	return s
}

func (s setting) withFill(fill fill, fields ...*field) setting {
	s.fills = maps.Clone(s.fills)
	for _, f := range fields {
		s.fills[f.slot] = fill
	}
	return s
}
