package edit

import (
	"context"
	"maps"
	"slices"
)

// This file chooses the inputs that are made once the bounds are known.

// shapes are the fills of whole inputs. Any one of them is the best case of some program.
var shapes = []fill{shuffled, ascending, descending, allGreatest, allLeast, padded}

// Extremes passes to keep some inputs of the example's size, with numbers at their least or their greatest.
func (b *Bounds) Extremes(ctx context.Context, keep func(input string) bool) {
	allLeastSizes := b.example
	var settings []setting
	for _, f := range b.variableFields() {
		settings = append(settings, b.lowered(ctx, b.example, f, f.least))
		allLeastSizes = allLeastSizes.withVariable(f.slot, f.least)
	}
	for _, fill := range []fill{allLeast, allGreatest} {
		settings = append(settings, b.filled(ctx, allLeastSizes, fill))
	}
	for _, fill := range shapes[:5] {
		settings = append(settings, b.filled(ctx, b.example, fill))
	}
	for _, f := range b.variableFields() {
		if !f.isCount {
			settings = append(settings, b.example.withVariable(f.slot, b.largest.variables[f.slot]))
		}
	}
	for _, s := range settings {
		if b.try(ctx, s) == taken {
			input, _ := b.write(s)
			keep(input)
		}
	}
}

// Largest passes to keep the largest inputs, the most telling first. If keep refuses one, it is offered a smaller one.
// The result says whether it took one that has every size at its bound.
func (b *Bounds) Largest(ctx context.Context, keep func(input string) bool) (isReached bool) {
	largest := b.largest
	// offer makes a setting smaller until it is kept. If keep was what refused it, the later ones begin smaller too.
	offer := func(s setting, fill fill) {
		for ctx.Err() == nil {
			filled := b.filled(ctx, s, fill)
			input, _ := b.write(filled)
			outcome := b.try(ctx, filled)
			if outcome == taken && keep(input) {
				isReached = isReached || maps.Equal(s.variables, b.largest.variables)
				return
			}
			smaller := b.reduced(s)
			if outcome == refused || maps.Equal(smaller.variables, s.variables) {
				return
			}
			if maps.Equal(s.variables, largest.variables) {
				largest = smaller
			}
			s = smaller
		}
	}
	for _, fill := range shapes[:4] {
		offer(largest, fill)
	}
	// With every number at its greatest, a window is as long as its list, and a range holds one number.
	for _, f := range b.variableFields() {
		if value := largest.variables[f.slot]; len(b.sizes) > 1 {
			offer(b.lowered(ctx, largest, f, f.least), shuffled)
			offer(b.lowered(ctx, largest, f, f.roundDown(f.least+(value-f.least)/2)), shuffled)
		}
	}
	for _, fill := range shapes[4:] {
		offer(largest, fill)
	}
	if b.cases != (slot{}) {
		offer(b.mostCases, repeated)
	}
	return isReached && !b.has(Missed) && !b.has(Unbounded)
}

func (b *Bounds) variableFields() []*field {
	return slices.DeleteFunc(slices.Clone(b.fields), func(f *field) bool { return !f.isVariable || f.slot == b.cases })
}

// filled gives a fill to all the fields, or else to each that the validator allows it for.
func (b *Bounds) filled(ctx context.Context, s setting, fill fill) setting {
	fields := slices.DeleteFunc(slices.Clone(b.fields), func(f *field) bool { return f.isVariable })
	if all := s.withFill(fill, fields...); b.try(ctx, all) == taken {
		return all
	}
	for _, f := range fields {
		if other := s.withFill(fill, f); len(fields) > 1 && b.try(ctx, other) == taken {
			s = other
		}
	}
	return s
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
	for _, size := range b.sizes {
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
