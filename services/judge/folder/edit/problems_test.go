package edit_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
)

// This file has the problems on which growing is tested, each with its examples and its validator.

// scanner reads an input as a strict validator does. Its first complaint sticks.
type scanner struct {
	lines []string
	isBad bool
}

func (s *scanner) must(holds bool) { s.isBad = s.isBad || !holds }

func (s *scanner) line() (line string) {
	if s.must(len(s.lines) > 0); !s.isBad {
		line, s.lines = s.lines[0], s.lines[1:]
	}
	return line
}

// ints returns zeros once the input is bad, or nothing if there would be very many.
func (s *scanner) ints(count, least, greatest int) []int {
	words := strings.Fields(s.line())
	s.must(len(words) == count)
	values := make([]int, min(max(count, len(words), 1), len(words)+4))
	for i, word := range words {
		value, err := strconv.Atoi(word)
		if s.must(err == nil && value >= least && value <= greatest); !s.isBad {
			values[i] = value
		}
	}
	return values
}

func (s *scanner) distinct(values []int) {
	s.must(len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values))
}

// edges wants them all different, and the graph connected.
func (s *scanner) edges(vertices, count int) {
	parent, seen, parts := map[int]int{}, map[[2]int]bool{}, vertices
	var root func(v int) int
	root = func(v int) int {
		if parent[v] != 0 {
			parent[v] = root(parent[v])
			return parent[v]
		}
		return v
	}
	for i := 0; i < count && !s.isBad; i++ {
		ends := s.ints(2, 1, vertices)
		edge := [2]int{min(ends[0], ends[1]), max(ends[0], ends[1])}
		s.must(edge[0] != edge[1] && !seen[edge])
		seen[edge] = true
		if a, b := root(edge[0]), root(edge[1]); a != b {
			parent[a], parts = b, parts-1
		}
	}
	s.must(parts == 1)
}

// problem has one size that goes up to a bound. read returns that size.
type problem struct {
	example func(r testcase.Rand, n int) string
	read    func(s *scanner, bound int) (size int)
	// mostBound keeps a test of a problem with large inputs quick.
	mostBound int
}

func lineOf(count int, word func(i int) any) string {
	var words []any
	for i := range count {
		words = append(words, word(i))
	}
	return fmt.Sprintln(words...)
}

func joined(count int, line func(i int) string) (text string) {
	for i := range count {
		text += line(i)
	}
	return text
}

func digits(r testcase.Rand, count int) string {
	return lineOf(count, func(int) any { return r.In(1, 9) })
}

func letters(r testcase.Rand, count int, alphabet string) string {
	return joined(count, func(int) string { return string(alphabet[r.In(0, len(alphabet)-1)]) })
}

func treeEdges(r testcase.Rand, n int) string {
	return joined(n-1, func(i int) string { return fmt.Sprintln(i+2, r.In(1, i+1)) })
}

func countedList(r testcase.Rand, n int) string { return fmt.Sprintln(n) + digits(r, n) }

func readList(s *scanner, bound int) int {
	n := s.ints(1, 1, bound)[0]
	s.ints(n, -1000, 1e9)
	return n
}

var problems = map[string]problem{
	"a list": {example: countedList, read: readList},
	"a window in a list": {
		example: func(r testcase.Rand, n int) string { return fmt.Sprintln(n, r.In(1, n)) + digits(r, n) },
		read: func(s *scanner, bound int) int {
			header := s.ints(2, 1, bound)
			s.must(header[1] <= header[0])
			s.ints(header[0], 0, 99)
			return header[0]
		},
	},
	"a permutation": {
		example: func(r testcase.Rand, n int) string {
			shift := r.In(0, n)
			return fmt.Sprintln(n) + joined(n, func(i int) string { return fmt.Sprintln((i+shift)%n + 1) })
		},
		read: func(s *scanner, bound int) int {
			n := s.ints(1, 1, bound)[0]
			var values []int
			for i := 0; i < n && !s.isBad; i++ {
				values = append(values, s.ints(1, 1, n)[0])
			}
			s.distinct(values)
			return n
		},
	},
	"a list that rises": {
		example: func(r testcase.Rand, n int) string {
			return fmt.Sprintln(n) + lineOf(n, func(i int) any { return 7*i + r.In(1, 7) })
		},
		read: func(s *scanner, bound int) int {
			n := s.ints(1, 1, bound)[0]
			values := s.ints(n, 1, 1<<31-1)
			s.must(slices.IsSorted(values))
			s.distinct(values)
			return n
		},
	},
	"a tree": {
		example: func(r testcase.Rand, n int) string { return fmt.Sprintln(n) + treeEdges(r, n) },
		read: func(s *scanner, bound int) int {
			n := s.ints(1, 2, bound)[0]
			s.edges(n, n-1)
			return n
		},
	},
	"a connected graph": {
		example: func(r testcase.Rand, n int) string {
			extra := r.In(0, n-2)
			return fmt.Sprintln(n, n-1+extra) + joined(n-1, func(i int) string { return fmt.Sprintln(i+1, i+2) }) +
				joined(extra, func(i int) string { return fmt.Sprintln(i+3, 1) })
		},
		read: func(s *scanner, bound int) int {
			header := s.ints(2, 1, 2*bound)
			s.must(header[0] <= bound)
			s.edges(header[0], header[1])
			return header[0]
		},
		mostBound: 400,
	},
	"a maze with one exit": {
		example: func(r testcase.Rand, n int) string {
			width := r.In(2, 9)
			return fmt.Sprintln(n, width) + "E" + joined(n, func(int) string { return letters(r, width, "..#") + "\n" })[1:]
		},
		read: func(s *scanner, bound int) int {
			header, exits := s.ints(2, 1, bound), 0
			for i := 0; i < header[0] && !s.isBad; i++ {
				line := s.line()
				s.must(len(line) == header[1] && strings.Trim(line, ".#E") == "")
				exits += strings.Count(line, "E")
			}
			s.must(exits == 1)
			return min(header[0], header[1])
		},
		mostBound: 150,
	},
	"distinct cells": {
		example: func(r testcase.Rand, n int) string {
			width := r.In(2, 9)
			return fmt.Sprintln(n, width, n) + joined(n, func(i int) string { return fmt.Sprintln(n-i, r.In(1, width)) })
		},
		read: func(s *scanner, bound int) int {
			header := s.ints(3, 1, bound)
			s.must(max(header[0], header[1]) <= 60)
			var cells []int
			for i := 0; i < header[2] && !s.isBad; i++ {
				cell := s.ints(2, 1, 60)
				s.must(cell[0] <= header[0] && cell[1] <= header[1])
				cells = append(cells, 100*cell[0]+cell[1])
			}
			s.distinct(cells)
			return header[2]
		},
	},
	"a triangle": {
		example: func(r testcase.Rand, n int) string {
			return fmt.Sprintln(n) + joined(n, func(i int) string { return digits(r, i+1) })
		},
		read: func(s *scanner, bound int) int {
			n := s.ints(1, 1, bound)[0]
			for i := range n {
				s.ints(i+1, 0, 99)
			}
			return n
		},
		mostBound: 150,
	},
	"cases whose sizes have a bounded sum": {
		example: func(r testcase.Rand, n int) string {
			return fmt.Sprintln(n/2) + joined(n/2, func(int) string { return countedList(r, r.In(2, 8)) })
		},
		read: func(s *scanner, bound int) (largest int) {
			sum := 0
			for range s.ints(1, 1, 50)[0] {
				n := readList(s, bound)
				sum, largest = sum+n, max(largest, n)
			}
			s.must(sum <= bound)
			return largest
		},
	},
	"lines up to a marker": {
		example: func(r testcase.Rand, n int) string {
			return joined(n, func(int) string { return digits(r, 2) }) + "0 0\n"
		},
		read: func(s *scanner, bound int) (count int) {
			for ; len(s.lines) > 1 && !s.isBad; count++ {
				s.ints(2, 1, 9)
			}
			s.must(s.line() == "0 0" && count <= bound)
			return count
		},
	},
	"cases up to the end": {
		example: func(r testcase.Rand, n int) string {
			return joined(n/2, func(int) string { return countedList(r, r.In(2, 8)) })
		},
		read: func(s *scanner, bound int) (count int) {
			for ; len(s.lines) > 0 && !s.isBad; count++ {
				readList(s, 20)
			}
			s.must(count <= bound)
			return count
		},
	},
	"a line that nothing counts": {
		example: func(r testcase.Rand, n int) string { return "a" + letters(r, n, "abc ") + "b\n" },
		read: func(s *scanner, bound int) int {
			line := s.line()
			s.must(len(line) <= bound && strings.Trim(line, "abc ") == "" && strings.TrimSpace(line) == line)
			return len(line)
		},
	},
	// Whole copies of an example may stop a few letters short of a bound, which this allows for.
	"balanced brackets": {
		example: func(_ testcase.Rand, n int) string { return []string{"()()\n", "(())\n", "()\n"}[n%3] },
		read: func(s *scanner, bound int) int {
			line := s.line()
			s.must(len(line) <= bound+3 && strings.NewReplacer("(())", "", "()", "").Replace(line) == "")
			return min(len(line), bound)
		},
	},
	"two lines of one length": {
		example: func(r testcase.Rand, n int) string { return letters(r, n, "ab") + "\n" + letters(r, n, "ab") + "\n" },
		read: func(s *scanner, bound int) int {
			first, second := s.line(), s.line()
			s.must(len(first) == len(second) && len(first) <= bound)
			return len(first)
		},
	},
	"commands": {
		example: func(r testcase.Rand, n int) string {
			return fmt.Sprintln(n) + joined(n, func(int) string { return []string{"pop\n", "push " + digits(r, 1)}[r.In(0, 1)] })
		},
		read: func(s *scanner, bound int) int {
			n := s.ints(1, 1, bound)[0]
			for range n {
				line := s.line()
				s.must(line == "pop" || len(line) == 6 && line >= "push 1" && line <= "push 9")
			}
			return n
		},
	},
	"a range of numbers": {
		example: func(r testcase.Rand, n int) string { return fmt.Sprintln(n, n+r.In(1, 30)) },
		read: func(s *scanner, bound int) int {
			ends := s.ints(2, 0, bound)
			s.must(ends[0] <= ends[1])
			return ends[0]
		},
	},
}

func (p problem) size(input string, bound int) (size int, isValid bool) {
	s := &scanner{lines: strings.Split(strings.TrimSuffix(input, "\n"), "\n")}
	size = p.read(s, bound)
	return size, !s.isBad && len(s.lines) == 0
}

func (p problem) rules(bound int) edit.Rules {
	return edit.Rules{Valid: func(input string) bool {
		_, isValid := p.size(input, bound)
		return isValid
	}}
}

func (p problem) examples(seed int64) (examples []string) {
	r := testcase.NewRand(seed, 0)
	for range 12 {
		examples = append(examples, p.example(r, r.In(3, 9)))
	}
	return examples
}
