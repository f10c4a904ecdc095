package edit

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// This file raises one size to its bound, and decides whether that is a bound at all.

// raise returns a valid setting with one variable as great as the others allow, and notes how that ended.
func (b *Bounds) raise(ctx context.Context, from setting, s slot) setting {
	if b.isSettled[s] || from.variables[s] == mostNumber {
		return from
	}
	raised, end := b.raiseWithAnyFill(ctx, from, s)
	bound := raised.variables[s]
	// The input got too large. Perhaps only the other sizes have left it no room, so it is raised alone too.
	isCrowded := end == untried && s != b.cases && !maps.Equal(from.variables, b.example.variables)
	if isCrowded {
		bound, end = b.search(ctx, setting{b.example.variables, raised.fills}, s)
	}

	// Python's int reads so many digits. A validator that stops there meant no bound.
	const pythonDigits = 4300
	switch {
	case ctx.Err() != nil:
		// What was found in earlier turns stands.
		if from.variables[s] == b.example.variables[s] {
			b.status[s] = Missed
		}
		return from
	case end == untried || b.field(s).isText && bound == pythonDigits:
		b.status[s], b.isSettled[s] = Unbounded, true
		return from
	case bound > 0 && bound == b.rules.PlaceholderCases && b.countsCases(ctx, s):
		b.status[s], b.isSettled[s] = Placeholder, true
		return from
	case !isCrowded && b.isLikelyBound(ctx, raised, s):
		b.status[s] = Reached
	default:
		b.status[s] = Missed
	}
	return raised
}

// search returns the greatest valid value of a variable, and what came of the next.
func (b *Bounds) search(ctx context.Context, from setting, s slot) (int, outcome) {
	roundDown := b.field(s).roundDown
	try := func(value int) outcome { return b.try(ctx, from.withVariable(s, roundDown(value))) }
	start := from.variables[s]
	// Two counts often share their bound, and every try is slow once one of them is large.
	for _, other := range b.sizes {
		isLargerCount := b.field(s).isCount && b.field(other).isCount && from.variables[other] > start
		if isLargerCount && try(from.variables[other]) == taken {
			start = from.variables[other]
		}
	}
	value, end := furthest(start, try)
	return roundDown(value), end
}

// raiseWithAnyFill tries other words wherever it is stopped, since they may have to be distinct, sorted or small.
func (b *Bounds) raiseWithAnyFill(ctx context.Context, from setting, s slot) (best setting, end outcome) {
	best, end = from, refused
	candidates := b.withOtherFills(from, s)
	for i, candidate := range candidates {
		if end == untried && i < len(candidates)-1 {
			continue // Only the last has shorter words.
		}
		next := candidate.withVariable(s, b.field(s).after(best.variables[s]))
		outcome := b.try(ctx, next)
		// A size may have to be even only in some inputs, such as the shorter side of a grid.
		if outcome == refused && best.variables[s] == b.example.variables[s] && b.field(s).isCount {
			next = next.withVariable(s, b.field(s).after(next.variables[s]))
			outcome = b.try(ctx, next)
		}
		switch outcome {
		case taken:
			var value int
			value, end = b.search(ctx, next, s)
			best = next.withVariable(s, value)
		case untried:
			end = untried
		}
		if value := best.variables[s]; end == refused && value > b.example.variables[s] && isRound(value) {
			break
		}
	}
	return best, end
}

// after returns the next value of the kind that a field has.
func (f *field) after(value int) int {
	step := 1
	for f.roundDown(value+step) <= value {
		step *= 2
	}
	return f.roundDown(value + step)
}

// withOtherFills returns a setting, and then some with other words in the fields that a variable has a part in.
func (b *Bounds) withOtherFills(from setting, s slot) []setting {
	fields := slices.DeleteFunc(slices.Clone(b.fields), func(f *field) bool {
		hasPart := b.blocks[f.block-1].isCountedBy(s) || f.within.of == s || f.slot == s
		return f.isVariable || !hasPart
	})
	settings := []setting{from}
	if len(fields) == 0 {
		// A number that nothing depends on may itself depend on the others, as a target does on their sum.
		if b.field(s).within.of == (slot{}) && len(b.variableFields()) < len(b.fields) {
			settings = append(settings, from.withFill(ascending, b.fields...))
		}
		return settings
	}
	for _, fill := range []fill{ascending, shuffled, padded, descending, allLeast} {
		settings = append(settings, from.withFill(fill, fields...))
	}
	return settings
}

// isLikelyBound tells a refusal of a variable's next value from a refusal of something else in that input.
func (b *Bounds) isLikelyBound(ctx context.Context, at setting, s slot) bool {
	f := b.field(s)
	value, seen := at.variables[s], max(f.greatest, b.example.variables[s])
	if f.isText {
		seen = longest(f.pool)
	}
	isPosition := !f.isCount && f.within.of != (slot{})
	isFixed := f.isText || f.least == f.greatest && b.examples >= 3
	switch {
	case isPosition || value < seen:
		return isPosition
	case value > 100 && (isRound(value) || isRound(value+1) || f.staysWhole):
		return true
	case value > 100:
		// Random words may break a rule by chance, and do so at any size.
		return value > b.example.variables[s] && !slices.Contains(slices.Collect(maps.Values(at.fills)), shuffled)
	}
	// A small number may be the bound, or the only one with which this example is valid.
	return value > b.example.variables[s] || isFixed || b.try(ctx, at.withVariable(s, f.roundDown(value-1))) == taken
}

// countsCases reports whether a variable counts cases that have nothing to do with one another.
// Single lines are such cases if the answer to the example twice over is its own answer twice over.
// In doubt they are, since it is safer to grow too little.
func (b *Bounds) countsCases(ctx context.Context, s slot) bool {
	last := len(b.blocks) - 1
	hasOnlyThoseLines := b.blocks[last].rows.of == s && (last == 0 || last == 1 && b.blocks[0].columns == 1)
	if s == b.cases || !hasOnlyThoseLines {
		return s == b.cases
	}
	lines := b.example.variables[s]
	once, _ := b.write(b.example)
	twice, _ := b.write(b.example.withVariable(s, 2*lines))
	if !b.rules.Valid(twice) {
		return ctx.Err() != nil
	}
	// The rest of a line may be the number of its case.
	lastWords := func(input string) (words []string) {
		for line := range strings.Lines(b.rules.Answer(input)) {
			words = append(words, line[strings.LastIndex(line, " ")+1:])
		}
		return words
	}
	first, second := lastWords(once), lastWords(twice)
	return first == nil || second == nil || len(first) >= lines && slices.Equal(second, slices.Repeat(first, 2))
}
