package edit

import (
	"cmp"
	"maps"
	"slices"
)

const (
	mostBlocks  = 8
	mostColumns = 6
	// mostGuesses bounds how many beginnings of formats are followed up.
	mostGuesses = 300
)

// guess is the beginning of a format, and what it leaves of each example.
type guess struct {
	blocks  []block
	readers []reader
}

// guessFormats returns the formats that fit all the examples, the simplest first.
func guessFormats(examples []table) []format {
	formats := formatsOf(examples, "")
	last := examples[0][len(examples[0])-1]
	lacksMarker := func(t table) bool { return !slices.Equal(t[len(t)-1], last) }
	if !slices.ContainsFunc(examples, lacksMarker) {
		formats = append(formats, formatsOf(examples, table{last}.String())...)
	}
	slices.SortStableFunc(formats, func(a, b format) int { return cmp.Compare(a.cost(), b.cost()) })
	return formats
}

// formatsOf adds one block after another, for as long as all the examples fit.
func formatsOf(examples []table, marker string) (formats []format) {
	guesses := []guess{{}}
	for _, t := range examples {
		guesses[0].readers = append(guesses[0].readers, *newReader(format{marker: marker}, t))
	}
	for i := 0; i < len(guesses); i++ {
		for _, f := range guesses[i].endings(marker) {
			misfits := func(t table) bool { return !newReader(f, t).read(f) }
			if (marker == "" || f.goesToEnd()) && !slices.ContainsFunc(examples, misfits) {
				formats = append(formats, f)
			}
		}
		if len(guesses) < mostGuesses && guesses[i].mayGoOn() {
			guesses = append(guesses, guesses[i].longer()...)
		}
	}
	return formats
}

// endings returns the formats that have just these blocks: as they are, or with the last few as a case.
func (g guess) endings(marker string) []format {
	if g.blocks == nil {
		return nil
	}
	plain := format{blocks: g.blocks, marker: marker}
	formats := []format{plain}
	for before := 0; before < len(g.blocks)-1 && !plain.goesToEnd(); before++ {
		for _, cases := range append(g.counts(), toEnd) {
			if cases.block == before && g.blocks[before].rows == one {
				formats = append(formats, format{g.blocks, cases, before, marker})
			}
		}
	}
	return formats
}

// mayGoOn is false after ragged lines, since they leave no sign of where they end.
func (g guess) mayGoOn() bool {
	hasLines := slices.ContainsFunc(g.readers, func(r reader) bool { return len(r.lines) > 0 })
	isRagged := slices.ContainsFunc(g.blocks, func(b block) bool { return b.isRagged && b.rows != one })
	return hasLines && !isRagged && len(g.blocks) < mostBlocks
}

// counts returns the columns of the single lines so far.
func (g guess) counts() (counts []slot) {
	for index, b := range g.blocks {
		for column := 0; column < b.columns && b.rows == one; column++ {
			counts = append(counts, slot{index + 1, column})
		}
	}
	return counts
}

// longer returns the guesses that have one more block.
func (g guess) longer() (guesses []guess) {
	// A number that is never more than 1 would seem to count every single word.
	counts := slices.DeleteFunc(g.counts(), func(s slot) bool {
		return !slices.ContainsFunc(g.readers, func(r reader) bool { return r.variables[s] > 1 })
	})
	allRows := []amount{one, {of: toEnd}}
	for _, count := range g.counts() {
		allRows = append(allRows, amount{count, 0}, amount{count, -1})
	}
	for _, rows := range allRows {
		before := len(guesses)
		for _, b := range lineShapes(len(g.blocks), counts) {
			b.rows = rows
			isLoneTriangle := b.items.of == rowIndex && rows == one
			if isLoneTriangle || b.isRagged && len(guesses) > before {
				continue
			}
			if next, fits := g.with(b); fits {
				guesses = append(guesses, next)
			}
		}
	}
	return guesses
}

// lineShapes returns the blocks to try at an index, whatever their rows. The ragged one is last.
func lineShapes(index int, counts []slot) (blocks []block) {
	const mostFixedItems = 30
	for _, count := range counts {
		blocks = append(blocks,
			block{items: amount{count, 0}},
			block{items: amount{count, -1}},
			block{items: amount{count, 1}},
			block{items: amount{count, 0}, hasLetters: true},
		)
	}
	for columns := 1; columns <= mostColumns; columns++ {
		countsItself := block{columns: columns, items: amount{of: slot{index + 1, columns - 1}}}
		blocks = append(blocks, block{columns: columns}, countsItself)
	}
	for items := mostColumns + 1; items <= mostFixedItems; items++ {
		blocks = append(blocks, block{items: amount{plus: items}})
	}
	return append(blocks, block{items: amount{rowIndex, 1}}, block{columns: 1, isRagged: true})
}

// with adds a block, which must fit every example and have a line in one of them.
func (g guess) with(b block) (next guess, fits bool) {
	for _, r := range g.readers {
		lines := len(r.lines)
		r.variables = maps.Clone(r.variables)
		if !r.readBlock(len(g.blocks), b) {
			return next, false
		}
		fits = fits || len(r.lines) < lines
		next.readers = append(next.readers, r)
	}
	next.blocks = append(slices.Clone(g.blocks), b)
	return next, fits
}
