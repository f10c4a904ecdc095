package edit

import (
	"context"
	"maps"
	"slices"
)

// This file chooses the inputs that are made once the bounds are known.

// asFound leaves each field the fill with which its bound was found.
const asFound fill = -1

// Extremes passes to keep some inputs of the example's size, with numbers at their least or their greatest.
func (b *Bounds) Extremes(ctx context.Context, keep func(input string) bool) {
	offer := func(s setting, fill fill) {
		if filled, outcome := b.filled(ctx, s, fill); outcome == taken {
			input, _ := b.write(filled)
			keep(input)
		}
	}
	for _, f := range b.variableFields() {
		offer(b.lowered(ctx, b.example, f, f.least), asFound)
	}
	offer(b.smallest(), allLeast)
	offer(b.smallest(), allGreatest)
	for _, fill := range []fill{allLeast, allGreatest, shuffled, ascending, descending} {
		offer(b.example, fill)
	}
	for _, f := range b.variableFields() {
		if !f.isCount {
			offer(b.example.withVariable(f.slot, b.largest.variables[f.slot]), asFound)
		}
	}
}

// Largest passes to keep the largest inputs, the most telling first. There are several shapes, since any one is
// the best case of some program. If keep refuses an input, it is offered a smaller one.
// The result says whether it took one that has every size at its bound.
func (b *Bounds) Largest(ctx context.Context, keep func(input string) bool) (isReached bool) {
	largest := b.largest
	// offer makes a setting smaller until it is kept. If keep refused it, the later ones begin smaller too.
	offer := func(s setting, fill fill) {
		for ctx.Err() == nil {
			filled, outcome := b.filled(ctx, s, fill)
			input, _ := b.write(filled)
			if outcome == taken && keep(input) {
				isReached = isReached || maps.Equal(s.variables, b.largest.variables)
				return
			}
			smaller := b.reduced(s)
			if outcome == refused || maps.Equal(smaller.variables, s.variables) {
				return
			}
			if outcome == taken && maps.Equal(s.variables, largest.variables) {
				largest = smaller
			}
			s = smaller
		}
	}
	offer(largest, shuffled)
	// Random numbers are long, and may have left no room for the full size.
	if !isReached {
		offer(largest, asFound)
	}
	for _, fill := range []fill{ascending, descending, allGreatest} {
		offer(largest, fill)
	}
	// With every number at its greatest, a window is as long as its list, and a range holds one number.
	for _, f := range b.variableFields() {
		if value := largest.variables[f.slot]; len(b.sizes) > 1 {
			offer(b.lowered(ctx, largest, f, f.least), shuffled)
			offer(b.lowered(ctx, largest, f, f.roundDown(f.least+(value-f.least)/2)), shuffled)
		}
	}
	for _, fill := range []fill{allLeast, padded} {
		offer(largest, fill)
	}
	if b.cases != (slot{}) {
		offer(b.mostCases, asFound)
	}
	return isReached && !b.has(Missed) && !b.has(Unbounded)
}

func (b *Bounds) variableFields() []*field {
	return slices.DeleteFunc(slices.Clone(b.fields), func(f *field) bool { return !f.isVariable || f.slot == b.cases })
}

// smallest has every variable at its least, which may not be valid.
func (b *Bounds) smallest() setting {
	s := b.example
	for _, f := range b.variableFields() {
		s = s.withVariable(f.slot, f.least)
	}
	return s
}

// filled gives a fill to all the fields, or else to each that the validator allows it for.
func (b *Bounds) filled(ctx context.Context, s setting, fill fill) (setting, outcome) {
	fields := slices.DeleteFunc(slices.Clone(b.fields), func(f *field) bool { return f.isVariable || fill == asFound })
	all := s.withFill(fill, fields...)
	if outcome := b.try(ctx, all); outcome != refused {
		return all, outcome
	}
	for _, f := range fields {
		if other := s.withFill(fill, f); len(fields) > 1 && b.try(ctx, other) == taken {
			s = other
		}
	}
	return s, b.try(ctx, s)
}

// lowered lowers a variable, and if need be those that it bounds.
func (b *Bounds) lowered(ctx context.Context, s setting, f *field, value int) setting {
	s = s.withVariable(f.slot, value)
	for _, other := range b.variableFields() {
		if other.within.of == f.slot && b.try(ctx, s) == refused {
			s.variables[other.slot] = min(s.variables[other.slot], other.greatestIn(s.variables))
		}
	}
	return s
}

// reduced divides every size by three, but takes none below the example's.
func (b *Bounds) reduced(s setting) setting {
	for _, size := range append(slices.Clone(b.sizes), b.cases) {
		if size == (slot{}) {
			continue
		}
		value := b.field(size).roundDown(s.variables[size] / 3)
		s = s.withVariable(size, max(value, min(s.variables[size], b.example.variables[size])))
	}
	return s
}

// Bound is what was found of one size, or of the numbers in one place.
type Bound struct {
	Kind Kind
	// Line and Word are its first place in the largest input. They count from 1.
	Line, Word      int
	Least, Greatest int
	Status          Status
}

// Kind says what a Bound is of.
type Kind int

// The kinds.
const (
	// Number is a number of a header.
	Number Kind = iota
	// Values are the numbers of a list or a column.
	Values
	// Length is that of a word or a line.
	Length
	// Repeats are the lines or cases that go on until the input ends.
	Repeats
)

// List returns the bounds in the order of the input.
func (b *Bounds) List() (list []Bound) {
	v := b.largest.variables
	greatest := func(s slot) int { return max(v[s], b.mostCases.variables[s]) }
	for _, f := range b.fields {
		bound := Bound{Line: 1, Word: f.column + 1, Least: f.least, Greatest: greatest(f.slot), Status: b.status[f.slot]}
		for _, earlier := range b.blocks[:f.block-1] {
			bound.Line += earlier.rows.in(v)
		}
		switch {
		case f.isText:
			bound.Kind = Length
		case f.isListed():
			bound.Kind, bound.Greatest = Values, f.greatestIn(v)
		case !f.isVariable && bound.Status != Unbounded:
			continue
		}
		list = append(list, bound)
	}
	if b.goesToEnd() {
		list = append(list, Bound{Kind: Repeats, Greatest: greatest(toEnd), Status: b.status[toEnd]})
	}
	return list
}
