package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/testcase"
)

// This file chooses the words of one field, in each shape.

// fill is how the words of a field are chosen.
type fill int

const (
	// repeated goes through the words of the example again and again.
	repeated fill = iota
	// padded has each of those once, and the commonest word between them. So a maze keeps its one exit.
	padded
	shuffled
	ascending
	descending
	allGreatest
	allLeast
)

// isNew reports whether a fill makes its own words, and does not copy the example's.
func (f fill) isNew() bool { return f != repeated && f != padded }

// source gives the word at each index in turn.
type source func(index int) string

// words returns the source of so many words.
func (f *field) words(fill fill, count int, v variables, random testcase.Rand) source {
	switch {
	case fill == repeated:
		return func(i int) string { return f.own[i%len(f.own)] }
	case fill == padded:
		gap, padding := max(count/len(f.own), 1), commonest(f.pool)
		return func(i int) string {
			if i%gap == 0 && i/gap < len(f.own) {
				return f.own[i/gap]
			}
			return padding
		}
	case f.isNumber:
		value := sequence(fill, count, f.least, f.greatestIn(v), f.isDistinct, random)
		return func(i int) string { return strconv.Itoa(f.roundDown(value(i))) }
	case fill == shuffled:
		return func(int) string { return pick(random, f.pool) }
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(f.pool)))
	index := sequence(fill, count, 0, len(sorted)-1, false, random)
	return func(i int) string { return sorted[index(i)] }
}

func commonest(words []string) (commonest string) {
	counts := map[string]int{}
	for _, word := range words {
		if counts[word]++; counts[word] > counts[commonest] {
			commonest = word
		}
	}
	return commonest
}

// sequence returns the source of so many numbers from least to greatest.
func sequence(fill fill, count, least, greatest int, isDistinct bool, random testcase.Rand) func(index int) int {
	span := greatest - least + 1
	step := span / max(count, 1)
	offset := func(i int) int { return i * step }
	if step == 0 {
		offset = func(i int) int { return i * span / count }
	}
	switch {
	case fill == allLeast:
		return func(int) int { return least }
	case fill == allGreatest:
		return func(int) int { return greatest }
	case fill == ascending:
		return func(i int) int { return least + offset(i) }
	case fill == descending:
		return func(i int) int { return greatest - offset(i) }
	case !isDistinct || step == 0:
		return func(int) int { return random.In(least, greatest) }
	}
	order := make([]int32, count)
	for i := range order {
		other := random.In(0, i)
		order[i], order[other] = order[other], int32(i)
	}
	return func(i int) int { return least + offset(int(order[i])) + random.In(0, step-1) }
}

// texts returns the source of words of a length.
func (f *field) texts(fill fill, length int, random testcase.Rand) source {
	if fill == repeated && length == longest(f.own) {
		return f.words(repeated, 0, nil, random)
	}
	alphabet := strings.Split(strings.Join(f.pool[:min(len(f.pool), 1000)], ""), "")
	notBlank := slices.Max(alphabet)
	// The letters are chosen as the words of a field are.
	lettersLike := func(word string) source {
		letters := &field{own: strings.Split(cmp.Or(word, notBlank), ""), pool: alphabet}
		return letters.words(fill, length, nil, random)
	}
	spell := func(letter source) string {
		word := make([]byte, 0, length)
		for i := range length {
			next := letter(i)
			if next == " " && (i == 0 || i == length-1) {
				next = notBlank // A blank at the end of a line would be lost on many programs.
			}
			word = append(word, next...)
		}
		return string(word)
	}

	if fill == shuffled {
		const mostTries = 10
		letter, used := lettersLike(""), map[string]bool{}
		return func(int) string {
			word := spell(letter)
			for try := 0; f.isDistinct && used[word] && try < mostTries; try++ {
				word = spell(letter)
			}
			used[word] = true
			return word
		}
	}
	spelled := make([]string, len(f.own))
	return func(i int) string {
		i %= len(f.own)
		switch {
		case spelled[i] != "":
		case fill == repeated && f.staysWhole:
			spelled[i] = strings.Repeat(f.own[i], max(length/max(len(f.own[i]), 1), 1))
		default:
			spelled[i] = spell(lettersLike(f.own[i]))
		}
		return spelled[i]
	}
}

func longest(words []string) (length int) {
	for _, word := range words {
		length = max(length, utf8.RuneCountInString(word))
	}
	return length
}

// pairs returns edges or ranges. As far as there is room, they are all different, have the lower end first, and begin
// with a tree: a path, a star or a random one. So they suit a tree, a connected graph and a graph with no cycle.
func (f *field) pairs(fill fill, count int, v variables, random testcase.Rand) [][2]int {
	least, greatest := f.least, f.greatestIn(v)
	span := greatest - least
	if fill == allLeast || span < 1 {
		return slices.Repeat([][2]int{{least, greatest}}, count)
	}
	all := make([][2]int, 0, count)
	// Ranges often may not share an end, and nothing is lost by that if there are far more numbers than ends.
	if isWide := span/100 > count && f.within.of == (slot{}); fill == shuffled && isWide {
		end := sequence(shuffled, 2*count, least, greatest, true, random)
		for i := range count {
			a, b := end(2*i), end(2*i+1)
			all = append(all, [2]int{min(a, b), max(a, b)})
		}
	}
	// In a dense graph, most random pairs would have been taken already.
	if isSparse := count/span <= span/4; fill == shuffled && isSparse {
		taken := map[[2]int]bool{}
		for len(all) < count {
			a, b := random.In(least, greatest), random.In(least, greatest)
			if len(all) < span && span <= count {
				a, b = random.In(least, least+len(all)), least+len(all)+1
			}
			if pair := [2]int{min(a, b), max(a, b)}; a != b && !taken[pair] {
				all, taken[pair] = append(all, pair), true
			}
		}
	}
	for round := 0; len(all) < count; round++ {
		for i := 0; i < span-round%span && len(all) < count; i++ {
			pair := [2]int{least + i, least + i + round%span + 1}
			if fill == allGreatest {
				pair[0] = least + round%span
			}
			if round/span%2 == 1 {
				slices.Reverse(pair[:]) // A directed graph may have each edge in both directions.
			}
			all = append(all, pair)
		}
	}
	if fill == descending {
		slices.Reverse(all)
	}
	return all
}
