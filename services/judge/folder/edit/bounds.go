package edit

import (
	"cmp"
	"context"
	"slices"
	"strconv"
)

// This file asks a validator how far each number of a format may go.

// Rules are all that growing needs to know of a problem.
type Rules struct {
	Valid func(input string) bool
	// Answer is asked only of small, valid inputs. It may return nothing.
	Answer func(input string) string
	// PlaceholderCases, if set, is a bound on the number of cases that stands for none.
	PlaceholderCases int
}

// Status says how the search for a bound ended.
type Status int

// The statuses.
const (
	// Reached is a value that the validator takes, though not the next.
	Reached Status = iota
	// Unbounded is a number that the validator never refused. It is not grown.
	Unbounded
	// Placeholder is a number of cases whose bound stands for none. It is not grown.
	Placeholder
	// Missed is a number that may well be larger, but not in any input that we could make.
	Missed
)

// Bounds are the least and the greatest values that a validator allows.
type Bounds struct {
	*model
	rules Rules
	// sizes are the variables that have been raised, and largest is the valid setting that came of that.
	sizes   []slot
	largest setting
	// mostCases has as many small cases as it may, if the format has cases.
	mostCases setting
	status    map[slot]Status
	// isSettled marks the sizes that are not to be grown.
	isSettled map[slot]bool
}

// FindBounds returns nil if it can write no valid input in the format of the examples.
// If ctx ends, it returns what it has found so far.
func FindBounds(ctx context.Context, examples []string, rules Rules) (best *Bounds) {
	tables := parseAll(examples)
	if len(tables) == 0 {
		return nil
	}
	// A long example shows the most, but a short one is more likely to stay valid when it is repeated.
	slices.SortStableFunc(tables, func(a, b table) int { return byLength(b.String(), a.String()) })
	const mostFormats, mostSearches = 8, 6
	formats, searches := guessFormats(tables), 0
	for _, f := range formats[:min(len(formats), mostFormats)] {
		// A far longer or looser format than the first fits only by chance.
		if f.cost() > formats[0].cost()+30 {
			break
		}
		for _, first := range slices.Compact([]int{0, len(tables) / 2, len(tables) - 1}) {
			model := newModel(f, slices.Concat(tables[first:], tables[:first]))
			b := &Bounds{model: model, rules: rules, status: map[slot]Status{}, isSettled: map[slot]bool{}}
			if !b.find(ctx) {
				continue
			}
			if !b.has(Missed) {
				return b
			}
			if best == nil || b.largestBytes() > best.largestBytes() {
				best = b
			}
			// A search that has made a large input had the format right, and another would take as long.
			searches++
			if searches == mostSearches || best.largestBytes() > 16<<10 {
				return best
			}
		}
	}
	return best
}

func byLength(a, b string) int { return cmp.Compare(len(a), len(b)) }

func (b *Bounds) largestBytes() int {
	input, _ := b.write(b.largest)
	return len(input)
}

// has leaves out the number of cases, and unbounded words in a list. A slow method shows without those.
func (b *Bounds) has(status Status) bool {
	for s, other := range b.status {
		isWordInList := other == Unbounded && b.field(s).isText && !b.field(s).isAlone
		if other == status && s != b.cases && !isWordInList {
			return true
		}
	}
	return false
}

// outcome is what comes of trying an input.
type outcome int

const (
	taken outcome = iota
	refused
	// untried is an input that is too large, or for which no time is left.
	untried
)

func (b *Bounds) try(ctx context.Context, s setting) outcome {
	if ctx.Err() != nil {
		return untried
	}
	input, ok := b.write(s)
	switch {
	case ok && b.rules.Valid(input):
		return taken
	case !ok || ctx.Err() != nil:
		return untried
	}
	return refused
}

// find reports whether the example could be written again as a valid input.
func (b *Bounds) find(ctx context.Context) bool {
	// The other sizes grow within a single case, since a statement often bounds their sum.
	if single := b.example.withVariable(b.cases, 1); b.cases != (slot{}) && b.try(ctx, single) == taken {
		b.example = single
	}
	if b.try(ctx, b.example) != taken {
		return false
	}
	var lengths []slot
	for _, f := range b.fields {
		if f.isNumber {
			b.findRange(ctx, f)
		}
		if !f.isNumber && b.findsText(ctx, f) {
			lengths = append(lengths, f.slot)
		} else if f.isAlone && !f.isNumber && longest(f.pool) > 2*len(slices.MinFunc(f.pool, byLength))+4 {
			b.status[f.slot] = cmp.Or(b.status[f.slot], Missed) // Its length varies, but by rules that we do not know.
		}
		if f.isVariable && f.slot != b.cases {
			b.sizes = append(b.sizes, f.slot)
		}
	}
	b.findPairs()
	if b.goesToEnd() && b.cases != toEnd {
		b.sizes = append(b.sizes, toEnd)
	}
	b.sizes = append(b.sizes, lengths...)

	// One bound may depend on another, as that of the edges does on the vertices. So each size has further turns.
	const mostRounds = 6
	b.largest = b.example
	for turn, idle := 0, 0; idle < len(b.sizes) && turn < mostRounds*len(b.sizes); turn, idle = turn+1, idle+1 {
		s := b.sizes[turn%len(b.sizes)]
		if raised := b.raise(ctx, b.largest, s); raised.variables[s] > b.largest.variables[s] {
			b.largest, idle = raised, 0
			// One that still rises in the last round has been stopped only by the others.
			if turn >= (mostRounds-1)*len(b.sizes) {
				b.status[s] = Missed
			}
		}
	}
	if b.cases != (slot{}) {
		small, outcome := b.filled(ctx, b.smallest(), allLeast)
		if outcome != taken {
			small = b.example
		}
		b.mostCases = b.raise(ctx, small, b.cases)
	}
	return true
}

// findRange moves one number of the example down and up. A variable is raised later, along with the others.
func (b *Bounds) findRange(ctx context.Context, f *field) {
	own, _ := numbers(f.own)
	tryFor := func(old int) func(int) outcome {
		return func(value int) outcome {
			if f.isVariable {
				return b.try(ctx, b.example.withVariable(f.slot, value))
			}
			// To move the least or the greatest outwards keeps a list sorted, and its numbers distinct.
			at := slices.Index(own, old)
			f.own[at] = strconv.Itoa(value)
			defer func() { f.own[at] = strconv.Itoa(old) }()
			return b.try(ctx, b.example)
		}
	}
	if f.isVariable {
		own = own[:1]
	}
	least, greatest := slices.Min(own), slices.Max(own)
	tryLower, tryHigher := tryFor(least), tryFor(greatest)
	if tryHigher(greatest+1) == taken || tryLower(least-1) == taken {
		f.roundDown = unchanged
	}
	lowest, end := furthest(-least, func(value int) outcome { return tryLower(f.roundDown(-value)) })
	if end == refused || f.isCount {
		f.least = min(f.least, f.roundDown(-lowest))
	}
	// The end of a range can go lower once its start has.
	if before := b.field(slot{f.block, f.column - 1}); f.isVariable && before != nil && before.isVariable {
		if b.try(ctx, b.example.withVariable(before.slot, before.least).withVariable(f.slot, before.least)) == taken {
			f.least = min(f.least, before.least)
		}
	}
	if f.isCount {
		return
	}
	highest, end := furthest(greatest, func(value int) outcome { return tryHigher(f.roundDown(value)) })
	limit := b.example.variables[f.within.of]
	hasFewValues := f.greatest <= 3 && highest < limit-1
	if highest > limit || hasFewValues {
		f.within = amount{}
	} else if highest == limit {
		f.within.plus = 0
	}
	switch {
	case end != refused:
		// It may be a number of a thousand digits, which is grown as text.
		if f.isVariable {
			b.status[f.slot] = Unbounded
		}
		f.isNumber, f.isVariable, f.roundDown = false, false, unchanged
	case !f.isVariable:
		f.greatest = max(f.greatest, f.roundDown(highest))
	}
}

// findsText finds whether a field may have longer words, or other ones.
func (b *Bounds) findsText(ctx context.Context, f *field) bool {
	if b.blocks[f.block-1].hasLetters || longest(f.own) == 0 {
		return false
	}
	f.isText = true
	b.example = b.example.withVariable(f.slot, longest(f.own))
	isTaken := func(s setting) bool { return b.try(ctx, s) == taken }
	if isTaken(b.example.withVariable(f.slot, longest(f.own)+1)) {
		return true
	}
	f.staysWhole = true
	if isTaken(b.example.withVariable(f.slot, 2*longest(f.own))) {
		f.roundDown = func(length int) int { return length - length%longest(f.own) }
		return true
	}
	// A word of one or two random letters may well be in the pool.
	f.staysWhole, f.isText = false, longest(f.own) > 2 && isTaken(b.example.withFill(shuffled, f))
	return f.isText
}
