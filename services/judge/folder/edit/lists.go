package edit

import (
	"cmp"
	"slices"
	"strconv"
)

// list is a guess that one number counts some lines, some columns, or both.
type list struct {
	count  place
	length int
	// firstRow is the first of the lines, or 0 if it counts none.
	// There are fewerRows fewer of them, as a tree has edges.
	firstRow, fewerRows int
	// columns are the lines in which it counts the words, or the characters of the only word.
	columns []int
}

const (
	// mostCounts bounds how many numbers are taken for counts.
	mostCounts = 12
	// mostHeaderWords is the most that a line of sizes and settings is taken to have.
	mostHeaderWords = 5
)

// counts returns the numbers that may count something: those of short lines at the top or
// wherever the width of the lines changes, and those that count the rest of their own line.
func (t table) counts() []place {
	var counts []place
	for line, words := range t {
		differsFrom := func(other int) bool { return other < len(t) && len(t[other]) != len(words) }
		isHeader := len(words) <= mostHeaderWords && (line < 3 || differsFrom(line-1) || differsFrom(line+1))
		for word := range words[:min(len(words), mostHeaderWords)] {
			value, ok := number(words[word])
			if ok && value >= 1 && (isHeader || value == len(words)-word-1) {
				counts = append(counts, place{line, word})
			}
		}
		if len(counts) >= mostCounts {
			break
		}
	}
	return counts
}

// lists returns every guess for every count.
func (t table) lists() []list {
	var lists []list
	counts := t.counts()
	for _, count := range counts {
		length, _ := number(t.at(count))
		columns := t.columnsOf(count, length)
		if columns != nil {
			lists = append(lists, list{count: count, length: length, columns: columns})
		}
		for fewer := range 2 {
			for _, first := range t.rowsOf(count, length-fewer, counts) {
				// A square has as many rows as columns, and a tree may have a value for each vertex.
				if columns != nil {
					lists = append(lists, list{count, length, first, fewer, columns})
				}
				lists = append(lists, list{count, length, first, fewer, nil})
			}
		}
	}
	return lists
}

// columnsOf returns the lines that have so many words or characters: the count's own, or else the next run of them.
func (t table) columnsOf(count place, length int) []int {
	if len(t[count.line])-count.word-1 == length && length > 1 {
		return []int{count.line}
	}
	var columns []int
	for line := count.line + 1; line < len(t); line++ {
		if len(t[line]) == length || len(t[line]) == 1 && len(t[line][0]) == length {
			columns = append(columns, line)
		} else if columns != nil {
			break
		}
	}
	return columns
}

// rowsOf returns where a list of so many lines may begin: soon after its count, or so that it ends the input.
func (t table) rowsOf(count place, length int, counts []place) []int {
	var starts []int
	if length < 1 || length >= len(t) {
		return nil
	}
	// A list begins and ends where the width of the lines changes, or where another count says that its list does.
	isEdge := func(line int) bool {
		return line == len(t) || line == count.line+1 || len(t[line]) != len(t[line-1]) ||
			slices.ContainsFunc(counts, func(other place) bool {
				value, _ := number(t.at(other))
				return other != count && (value == len(t)-line || value == line-other.line-1)
			})
	}
	for _, first := range []int{len(t) - length, count.line + 1, count.line + 2} {
		fits := first > count.line && first+length <= len(t) && isEdge(first) && isEdge(first+length)
		isWholeRest := first == count.line+1 && first+length == len(t)
		if fits && (isWholeRest || t.isEven(first, first+length)) && !slices.Contains(starts, first) {
			starts = append(starts, first)
		}
	}
	return starts
}

// without cuts some items out of a list, and lowers its count.
func (t table) without(l list, from, to int) table {
	cut := t.withNumber(l.count, l.length-(to-from))
	for _, line := range l.columns {
		words, skip := cut[line], 0
		if line == l.count.line {
			skip = l.count.word + 1
		}
		if len(words)-skip == l.length {
			cut[line] = slices.Concat(words[:skip+from], words[skip+to:])
		} else {
			cut[line] = []string{words[0][:from] + words[0][to:]}
		}
	}
	if l.firstRow == 0 {
		return cut
	}
	// With fewer rows than items, the first item has none.
	start := max(from-l.fewerRows, 0)
	return cut.withoutLines(l.firstRow+start, l.firstRow+min(start+to-from, l.length-l.fewerRows))
}

// within lowers the numbers that may be positions in a list, after that has been cut to a length.
func (t table) within(l list, length int) table {
	if len(l.columns) == 1 && l.firstRow == 0 && isDistinct(t[l.columns[0]]) {
		t = t.withLine(l.columns[0], ranks(t[l.columns[0]]))
	}
	return t.withNumbers(l.count.line, func(_ place, value int) int {
		if value > length && value <= l.length {
			return length
		}
		return value
	})
}

func isDistinct(words []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(words)))) == len(words)
}

// ranks replaces numbers by 1, 2, 3 and so on in the same order, which keeps a permutation one.
func ranks(words []string) []string {
	values := make([]int, len(words))
	for i, word := range words {
		values[i], _ = number(word)
	}
	sorted, ranked := slices.Sorted(slices.Values(values)), make([]string, len(words))
	for i, value := range values {
		rank, _ := slices.BinarySearch(sorted, value)
		ranked[i] = strconv.Itoa(rank + 1)
	}
	return ranked
}

// withoutVertex takes the lines from firstEdge on to be edges between the vertices that a number
// counts. It drops one vertex with its edges, renumbers the later ones, and lowers the count of edges.
func (t table) withoutVertex(count place, firstEdge, vertex int) table {
	vertices, _ := number(t.at(count))
	name := strconv.Itoa(vertex)
	hasVertex := func(edge []string) bool { return edge[0] == name || edge[1] == name }
	kept := slices.DeleteFunc(slices.Clone(t[firstEdge:]), hasVertex)
	cut := slices.Concat(t[:firstEdge], kept).withNumbers(count.line, func(p place, value int) int {
		isHeader := p.line < firstEdge && len(t[p.line]) != vertices || p.line == count.line
		switch {
		case p == count:
			return value - 1
		case isHeader && value == len(t)-firstEdge:
			return len(kept)
		case (isHeader || p.line >= firstEdge && p.word < 2) && value > vertex && value <= vertices:
			return value - 1
		}
		return value
	})
	// A line of values may have one for each vertex.
	for line := count.line + 1; line < firstEdge; line++ {
		if len(cut[line]) == vertices {
			cut[line] = slices.Delete(cut[line], vertex-1, vertex)
		}
	}
	return cut
}

// withUsedVertices numbers from 1 the vertices that the edges use, and drops the others.
func (t table) withUsedVertices(count place, firstEdge int) table {
	numbers := map[int]int{}
	renumbered := t.withNumbers(firstEdge, func(p place, value int) int {
		if p.word >= 2 {
			return value
		}
		numbers[value] = cmp.Or(numbers[value], len(numbers)+1)
		return numbers[value]
	})
	return renumbered.withNumber(count, len(numbers))
}

// firstEdge returns where the lines begin that end the input and could all be edges, or 0.
func (t table) firstEdge(count place) int {
	vertices, _ := number(t.at(count))
	isVertex := func(word string) bool {
		value, ok := number(word)
		return ok && value >= 0 && value <= vertices
	}
	first := 0
	for line := len(t) - 1; line > count.line; line-- {
		if edge := t[line]; len(edge) < 2 || len(edge) != len(t[len(t)-1]) || !isVertex(edge[0]) || !isVertex(edge[1]) {
			break
		}
		first = line
	}
	return first
}
