package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/testcase"
)

// Mutate returns an input cut short, changed a little, or both. It takes only
// the steps that valid allows, and so may return the input itself.
func Mutate(input string, random testcase.Rand, valid func(string) bool) string {
	const mostTries = 2
	try := func(step func(table, testcase.Rand) table) {
		for range mostTries {
			if changed := step(parse(input), random).String(); changed != input && valid(changed) {
				input = changed
				return
			}
		}
	}
	cuts := random.Percent(50)
	if cuts && input != "" {
		try(table.cutAtRandom)
	}
	if (!cuts || random.Percent(50)) && input != "" {
		try(table.changedAtRandom)
	}
	return input
}

func pick[T any](random testcase.Rand, choices []T) T { return choices[random.In(0, len(choices)-1)] }

// cutAtRandom leaves only a few items of some list, since generators seldom make the smallest inputs.
func (t table) cutAtRandom(random testcase.Rand) table {
	if fewer := slices.Collect(t.fewerCases); fewer != nil && random.Percent(50) {
		return fewer[0]
	}
	lists := slices.DeleteFunc(t.lists(), func(l list) bool { return l.length < 2 })
	if len(lists) == 0 {
		return t
	}
	l := pick(random, lists)
	left := random.Spread(1, min(l.length-1, 8))
	from := random.In(0, left)
	cut := t.without(l, from, from+l.length-left)
	if random.Percent(50) {
		return cut.within(l, left)
	}
	return cut
}

// changedAtRandom makes what generators seldom do: equal values, extreme ones, and sorted ones.
func (t table) changedAtRandom(random testcase.Rand) table {
	places := t.places()
	p := pick(random, places)
	// Words in one column, or else in one line, most likely have the same range.
	isRow := len(t[p.line]) > 3
	alike := slices.DeleteFunc(places, func(other place) bool {
		if isRow {
			return other.line != p.line
		}
		return other.word != p.word || len(t[other.line]) != len(t[p.line]) || (other.line == 0) != (p.line == 0)
	})
	other, words := pick(random, alike), slices.Clone(t[p.line])
	value, isNumber := number(t.at(p))
	switch kind := random.In(0, 9); {
	case kind == 0:
		return t.withLine(p.line, t[pick(random, alike).line])
	case kind == 1 && isRow:
		slices.SortFunc(words, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
		if random.Percent(50) {
			slices.Reverse(words)
		}
		return t.withLine(p.line, words)
	case kind <= 2:
		return t.withWord(p, t.at(other))
	case !isNumber:
		return t.withWord(p, changedWord(t.at(p), t.at(other), random))
	}
	power := 1
	for range random.In(1, 9) {
		power *= 10
	}
	changed := pick(random, []int{0, 1, -value, value - 1, value + 1, value, power, power})
	if len(alike) == 1 || random.Percent(50) {
		return t.withNumber(p, changed)
	}
	share := pick(random, []int{50, 100})
	return t.withNumbers(0, func(at place, value int) int {
		if slices.Contains(alike, at) && random.Percent(share) {
			return changed
		}
		return value
	})
}

// changedWord puts a character of either word into one place of the first, or into all.
func changedWord(word, other string, random testcase.Rand) string {
	chars := []rune(word)
	if len(chars) == 0 {
		return word
	}
	char := pick(random, []rune(word+other))
	if random.Percent(25) {
		return strings.Repeat(string(char), len(chars))
	}
	chars[random.In(0, len(chars)-1)] = char
	return string(chars)
}
