package edit

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

const (
	// mostBytes is the largest input that is shrunk or grown, since a table takes many times the room of its text.
	mostBytes = 12 << 20
	// fewWords is the most words of an input that is worked on word by word.
	// In a longer one, that would help no reader.
	fewWords = 120
)

// step makes one smaller form of an input. For a long input that takes a while, so it is put off until it is wanted.
type step func() table

// Smaller yields simpler inputs, the largest steps first, and leaves out the first few. Many will not be valid.
func Smaller(input string, skip int) iter.Seq[string] {
	return func(yield func(string) bool) {
		if input == "" || len(input) > mostBytes {
			return
		}
		t := parse(input)
		kinds := []iter.Seq[step]{made(t.fewerCases), t.fewerItems, made(t.fewerLines), made(t.allNumbersLower)}
		if len(input) < 4<<10 && len(t.places()) <= fewWords {
			kinds = append(kinds, made(t.fewerVertices), made(t.oneFewer), made(t.lowerNumbers), made(t.simplerWords))
			kinds = append(kinds, made(t.twoFewer))
		} else {
			kinds = append(kinds, made(t.lowerHeader))
		}
		count := 0
		for _, kind := range kinds {
			for smaller := range kind {
				count++
				if count > skip && !yield(smaller().String()) {
					return
				}
			}
		}
	}
}

// made turns forms that are few, or quick to make, into steps.
func made(tables iter.Seq[table]) iter.Seq[step] {
	return func(yield func(step) bool) {
		for t := range tables {
			if !yield(func() table { return t }) {
				return
			}
		}
	}
}

// fewerCases takes the first line to count whole cases, each of which begins with a line like the first one's.
func (t table) fewerCases(yield func(table) bool) {
	const mostStarts = 20
	cases, ok := number(t[0][0])
	if !ok || len(t[0]) != 1 || cases < 2 || len(t) <= cases+1 {
		return
	}
	starts := 0
	for start := 2; start < len(t) && starts < mostStarts; start++ {
		if len(t[start]) != len(t[1]) {
			continue
		}
		starts++
		onlyFirst, withoutFirst := t[:start].withNumber(place{}, 1), t.withoutLines(1, start).withNumber(place{}, cases-1)
		if !yield(onlyFirst) || !yield(withoutFirst) {
			return
		}
	}
}

// fewerItems cuts runs of lines or columns, and lowers the number that counts them. The lists take
// turns, so that the largest cut of each comes before the many small cuts of a wrong guess.
func (t table) fewerItems(yield func(step) bool) {
	lists := t.lists()
	cuts := make([][][2]int, len(lists))
	longest := 0
	for i, l := range lists {
		for from, to := range spans(l.length, l.length-1) {
			cuts[i] = append(cuts[i], [2]int{from, to})
		}
		if l.firstRow > 0 && l.columns == nil && l.fewerRows == 0 {
			cuts[i] = append(cuts[i], [2]int{0, l.length}) // Some lists may be empty.
		}
		longest = max(longest, len(cuts[i]))
	}
	for turn := range longest {
		for i, l := range lists {
			if turn >= len(cuts[i]) {
				continue
			}
			from, to := cuts[i][turn][0], cuts[i][turn][1]
			cut := func() table { return t.without(l, from, to) }
			renumbered := func() table { return cut().within(l, l.length-(to-from)) }
			if !yield(cut) || !yield(renumbered) {
				return
			}
		}
	}
}

// fewerLines is for an input that has no count, and ends with the file or with a line of its own.
func (t table) fewerLines(yield func(table) bool) {
	for from, to := range spans(len(t), len(t)-1) {
		if !yield(t.withoutLines(from, to)) {
			return
		}
		if to == len(t) && from > 1 && !yield(t.withoutLines(from-1, to-1)) {
			return
		}
	}
}

// allNumbersLower divides the numbers alike, which keeps their order.
func (t table) allNumbersLower(yield func(table) bool) {
	counts := t.counts()
	for _, by := range []int{1_000_000, 1000, 10, 2} {
		lower := t.withNumbers(0, func(p place, value int) int {
			if slices.Contains(counts, p) && len(t) > 1 {
				return value
			}
			return cmp.Or(value/by, cmp.Compare(value, 0))
		})
		if !yield(lower) {
			return
		}
	}
}

func (t table) fewerVertices(yield func(table) bool) {
	for _, count := range t.counts() {
		vertices, _ := number(t.at(count))
		first := t.firstEdge(count)
		if first == 0 {
			continue
		}
		if !yield(t.withUsedVertices(count, first)) {
			return
		}
		// Taking one from a large number gains nothing, and could go on until the runs are spent.
		if vertices > fewWords {
			continue
		}
		for vertex := vertices; vertex >= 1; vertex-- {
			if !yield(t.withoutVertex(count, first, vertex)) {
				return
			}
		}
	}
}

// oneFewer drops one line or word, and lowers one count before it. It finds lists of any shape, but slowly.
func (t table) oneFewer(yield func(table) bool) {
	for _, count := range t.counts() {
		value, _ := number(t.at(count))
		lower := t.withNumber(count, value-1)
		for line := count.line + 1; line < len(t) && value < len(t); line++ {
			if !yield(lower.withoutLines(line, line+1)) {
				return
			}
		}
	}
}

// lowerNumbers moves a number towards 0: all its copies at once, and then each alone.
func (t table) lowerNumbers(yield func(table) bool) {
	done := map[int]bool{}
	for _, p := range t.places() {
		value, ok := number(t.at(p))
		if !ok {
			continue
		}
		sign := cmp.Compare(value, 0)
		for _, size := range below(value * sign) {
			all := t.withNumbers(0, func(_ place, other int) int {
				if other == value {
					return size * sign
				}
				return other
			})
			if !done[value] && !yield(all) || !yield(t.withNumber(p, size*sign)) {
				return
			}
		}
		done[value] = true
	}
}

// lowerHeader moves the first few numbers towards 0. Even in a long input, a reader looks at those.
func (t table) lowerHeader(yield func(table) bool) {
	for word := range min(len(t[0]), mostHeaderWords) {
		value, _ := number(t[0][word])
		for _, lower := range below(value) {
			if !yield(t.withNumber(place{0, word}, lower)) {
				return
			}
		}
	}
}

// simplerWords cuts parts out of the words that are no numbers, and makes their characters alike.
func (t table) simplerWords(yield func(table) bool) {
	for _, p := range t.places() {
		word := []rune(t.at(p))
		if _, isNumber := number(t.at(p)); isNumber || len(word) == 0 {
			continue
		}
		for from, to := range spans(len(word), len(word)-1) {
			if !yield(t.withWord(p, string(word[:from])+string(word[to:]))) {
				return
			}
		}
		least := slices.Min(word)
		for from, to := range spans(len(word), len(word)) {
			if !yield(t.withWord(p, string(word[:from])+strings.Repeat(string(least), to-from)+string(word[to:]))) {
				return
			}
		}
	}
}

// twoFewer cuts two letters that lie apart, as brackets need. If a number counts the letters, that is lowered too.
func (t table) twoFewer(yield func(table) bool) {
	const mostLetters = 24
	pairs := func(length int, cut func(i, j int) table) bool {
		for j := 1; j < length && length > 2 && length <= mostLetters; j++ {
			for i := range j {
				if !yield(cut(i, j)) {
					return false
				}
			}
		}
		return true
	}
	for _, l := range t.lists() {
		cut := func(i, j int) table {
			shorter := l
			shorter.length--
			return t.without(l, j, j+1).without(shorter, i, i+1)
		}
		isOneWord := l.firstRow == 0 && len(l.columns) == 1 && len(t[l.columns[0]]) == 1
		if isOneWord && !pairs(l.length, cut) {
			return
		}
	}
	// In a grid, or among many words, there would be too many pairs to try.
	words := slices.DeleteFunc(t.places(), func(p place) bool {
		_, isNumber := number(t.at(p))
		return isNumber
	})
	for _, p := range words[:min(len(words), 2)] {
		word := []rune(t.at(p))
		cut := func(i, j int) table { return t.withWord(p, string(slices.Concat(word[:i], word[i+1:j], word[j+1:]))) }
		if !pairs(len(word), cut) {
			return
		}
	}
}
