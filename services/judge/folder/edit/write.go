package edit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/testcase"
)

// This file writes an input of any size. The same setting always gives the same input.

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

// source gives the word at each index in turn.
type source func(index int) string

// write returns an input, unless that would be too large or have a negative count.
func (m *model) write(s setting) (input string, ok bool) {
	random := testcase.NewRand(0, 0)
	var head, body []byte
	for index := range m.blocks {
		if index == m.beforeCase {
			head, body = body, nil
		}
		if body, ok = m.appendBlock(body, index, s, random); !ok {
			return "", false
		}
	}
	cases := 1
	if m.cases != (slot{}) {
		cases = s.variables[m.cases]
	}
	if cases < 0 || cases > (mostBytes-len(head))/max(len(body), 1) {
		return "", false
	}
	return string(head) + strings.Repeat(string(body), cases) + m.marker, true
}

func (m *model) appendBlock(text []byte, index int, s setting, random testcase.Rand) ([]byte, bool) {
	b, v := m.blocks[index], maps.Clone(s.variables)
	rows := b.rows.in(v)
	v[rowIndex] = rows - 1
	width := b.items.in(v)
	if rows < 0 || width < 0 || width > mostBytes || rows > mostBytes/max(2*b.columns+width, 1) {
		return nil, false
	}
	sources := make([]source, b.columns+1)
	for column := range sources {
		f := m.field(slot{index + 1, column})
		switch {
		case sources[column] != nil:
		case f == nil:
			sources[column] = func(int) string { return "1" } // No example has an item here.
		case f.isVariable:
			sources[column] = func(int) string { return strconv.Itoa(v[f.slot]) }
		case f.isText && (v[f.slot] < 1 || v[f.slot] > mostBytes):
			return nil, false
		case f.isText:
			sources[column] = f.texts(s.fills[f.slot], v[f.slot], random)
		case f.second != nil && s.fills[f.slot] > padded:
			pairs := f.second.pairs(s.fills[f.slot], rows, v, random)
			sources[column] = func(row int) string { return strconv.Itoa(pairs[row][0]) }
			sources[column+1] = func(row int) string { return strconv.Itoa(pairs[row][1]) }
		case column < b.columns:
			sources[column] = f.words(s.fills[f.slot], rows, v, random)
		case f.isNumber && s.fills[f.slot] > shuffled && f.greatestIn(v)-f.least < rows*width:
			// There are too few numbers for all the rows, but each row may need them distinct.
			word := f.words(s.fills[f.slot], width, v, random)
			sources[column] = func(item int) string { return word(item % width) }
		default:
			sources[column] = f.words(s.fills[f.slot], rows*width, v, random)
		}
	}

	items := 0
	for row := range rows {
		if b.items.of == rowIndex {
			width = row + 1
		}
		for i := range b.columns + width {
			if i > 0 && !b.hasLetters {
				text = append(text, ' ')
			}
			if i < b.columns {
				text = append(text, sources[i](row)...)
			} else {
				text = append(text, sources[b.columns](items)...)
				items++
			}
			if len(text) > mostBytes {
				return nil, false
			}
		}
		text = append(text, '\n')
	}
	return text, true
}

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

// texts returns the source of words of a length. Their letters are filled in as the words of a field are.
func (f *field) texts(fill fill, length int, random testcase.Rand) source {
	if fill == repeated && length == longest(f.own) {
		return f.words(repeated, 0, nil, random)
	}
	alphabet := strings.Split(strings.Join(f.pool[:min(len(f.pool), 1000)], ""), "")
	spell := func(like string) string {
		if fill == repeated && f.staysWhole {
			return strings.Repeat(like, max(length/max(len(like), 1), 1))
		}
		letters := &field{own: strings.Split(cmp.Or(like, alphabet[0]), ""), pool: alphabet}
		letter := letters.words(fill, length, nil, random)
		var word strings.Builder
		for i := range length {
			// A blank at the end of a line would be lost on many programs.
			if next := letter(i); next != " " || i > 0 && i < length-1 {
				word.WriteString(next)
			} else {
				word.WriteString(slices.Max(alphabet))
			}
		}
		return word.String()
	}
	spelled, used := map[string]string{}, map[string]bool{}
	return func(i int) string {
		like := f.own[i%len(f.own)]
		if spelled[like] == "" || fill == shuffled {
			spelled[like] = spell(like)
		}
		const mostTries = 10
		for try := 0; fill == shuffled && f.isDistinct && try < mostTries; try++ {
			if !used[spelled[like]] {
				used[spelled[like]] = true
				break
			}
			spelled[like] = spell(like)
		}
		return spelled[like]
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
