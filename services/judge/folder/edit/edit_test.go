package edit_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/services/judge/search"
)

// format is a kind of input. read returns the values in a valid input, and nil for any other.
type format struct {
	make func(r *rand.Rand) string
	read func(lines [][]int) []int
	// mostBytes is enough to hold one value of 90 or more.
	mostBytes int
}

func row(r *rand.Rand, count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = strconv.Itoa(r.IntN(100))
	}
	return strings.Join(words, " ") + "\n"
}

func repeat(count int, line func() string) (lines string) {
	for range count {
		lines += line()
	}
	return lines
}

// rows returns all the values if there are so many lines of so many.
func rows(lines [][]int, count, width int) []int {
	if len(lines) != count || slices.ContainsFunc(lines, func(line []int) bool { return len(line) != width }) {
		return nil
	}
	return slices.Concat(lines...)
}

// headed reads a format whose first line has so many numbers.
func headed(width int, rest func(header []int, lines [][]int) []int) func([][]int) []int {
	return func(lines [][]int) []int {
		if len(lines) < 2 || len(lines[0]) != width {
			return nil
		}
		return rest(lines[0], lines[1:])
	}
}

var formats = map[string]format{
	"an array": {
		func(r *rand.Rand) string { return "200\n" + row(r, 200) },
		headed(1, func(h []int, lines [][]int) []int { return rows(lines, 1, h[0]) }), 5,
	},
	"a matrix": {
		func(r *rand.Rand) string { return "12 17\n" + repeat(12, func() string { return row(r, 17) }) },
		headed(2, func(h []int, lines [][]int) []int { return rows(lines, h[0], h[1]) }), 7,
	},
	"a square": {
		func(r *rand.Rand) string { return "15\n" + repeat(15, func() string { return row(r, 15) }) },
		headed(1, func(h []int, lines [][]int) []int { return rows(lines, h[0], h[0]) }), 5 * 15,
	},
	"several cases": {
		func(r *rand.Rand) string { return "9\n" + repeat(9, func() string { return "20\n" + row(r, 20) }) },
		headed(1, func(h []int, lines [][]int) (values []int) {
			for pair := range slices.Chunk(lines, 2) {
				if len(lines) != 2*h[0] || len(pair[0]) != 1 || len(pair[1]) != pair[0][0] {
					return nil
				}
				values = append(values, pair[1]...)
			}
			return values
		}), 7,
	},
	"a graph": {
		func(r *rand.Rand) string {
			edge := func() string { return fmt.Sprintln(1+r.IntN(15), 16+r.IntN(15), r.IntN(100)) }
			return "30 80\n" + repeat(80, edge)
		},
		headed(2, func(h []int, lines [][]int) (weights []int) {
			for _, edge := range lines {
				if rows(lines, h[1], 3) == nil || edge[0] == edge[1] || min(edge[0], edge[1]) < 1 || max(edge[0], edge[1]) > h[0] {
					return nil
				}
				weights = append(weights, edge[2])
			}
			return weights
		}), 11,
	},
	"lines up to the end": {
		func(r *rand.Rand) string { return repeat(90, func() string { return row(r, 2) }) },
		func(lines [][]int) []int { return rows(lines, len(lines), 2) }, 5,
	},
}

func (f format) values(input string) []int {
	var lines [][]int
	for line := range strings.Lines(input) {
		var values []int
		for word := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), " ") {
			value, err := strconv.Atoi(word)
			if err != nil {
				return nil
			}
			values = append(values, value)
		}
		lines = append(lines, values)
	}
	return f.read(lines)
}

func TestEveryFormatShrinksToAboutItsOneFailingValue(t *testing.T) {
	for name, f := range formats {
		fails := func(input string) bool {
			return slices.ContainsFunc(f.values(input), func(value int) bool { return value >= 90 })
		}
		for seed := range uint64(20) {
			tries := 0
			smallest := search.Minimize(f.make(rand.New(rand.NewPCG(seed, 1))), edit.Smaller, func(all iter.Seq[string]) (string, int) {
				index := 0
				for candidate := range all {
					if tries++; fails(candidate) {
						return candidate, index
					}
					index++
				}
				return "", -1
			})
			if !fails(smallest) || len(smallest) > f.mostBytes || tries > 400 {
				t.Errorf("%s, seed %d: got %q after %d tries", name, seed, smallest, tries)
			}
		}
	}
}

func TestMutationsStayValidAndReachTheSmallestInputs(t *testing.T) {
	for name, f := range formats {
		original := f.make(rand.New(rand.NewPCG(1, 1)))
		valid := func(input string) bool { return f.values(input) != nil }
		different, shortest := map[string]bool{}, len(original)
		for seed := range int64(60) {
			changed := edit.Mutate(original, testcase.NewRand(seed, 1), valid)
			if again := edit.Mutate(original, testcase.NewRand(seed, 1), valid); !valid(changed) || again != changed {
				t.Fatalf("%s, seed %d: got %q, and then %q", name, seed, changed, again)
			}
			different[changed], shortest = true, min(shortest, len(changed))
		}
		isCounted := name != "lines up to the end"
		if len(different) < 25 || isCounted && shortest > len(original)/4 {
			t.Errorf("%s: got %d different inputs, the shortest of %d bytes", name, len(different), shortest)
		}
	}
}

func TestNoTextMakesAnEditPanic(t *testing.T) {
	pieces := []string{"0", "1", "2", "2", "3", "3", "4", "-1", "ab", "가", "007", "999999999999999999", "", "\n", "\n", "\n"}
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range int64(3000) {
		var input string
		for range random.IntN(14) {
			input += pieces[random.IntN(len(pieces))] + " "
		}
		input = strings.ReplaceAll(strings.ReplaceAll(input, " \n", "\n"), "\n ", "\n")
		steps := len(slices.Collect(edit.Smaller(input, 0)))
		if changed := edit.Mutate(input, testcase.NewRand(seed, 1), func(string) bool { return false }); changed != input || steps > 3000 {
			t.Fatalf("%q has %d steps, and became %q though nothing is valid", input, steps, changed)
		}
	}
}

func TestLargeNumbersShrinkInFewSteps(t *testing.T) {
	long := "200 999999999\n" + strings.Repeat("x\n", 200)
	if !slices.Contains(slices.Collect(edit.Smaller(long, 0)), strings.Replace(long, "999999999", "99", 1)) {
		t.Error("the header of a long input is not lowered to its last digits")
	}
	if slices.Contains(slices.Collect(edit.Smaller("1 9000\n1 8000\n", 0)), "1 8999\n1 7999\n") {
		t.Error("a large number is taken for a count of vertices, and lowered by one")
	}
}

func TestTwoLettersThatLieApartAreCutTogether(t *testing.T) {
	for input, want := range map[string]string{"))))((((\n": ")(\n", "8\n))))((((\n": "2\n)(\n"} {
		// It has as many of each bracket, and closes one that is not open.
		fails := func(input string) bool {
			words := strings.Fields(input)
			word := words[len(words)-1]
			isCounted := len(words) == len(strings.Fields(want)) && (len(words) == 1 || words[0] == strconv.Itoa(len(word)))
			return isCounted && strings.HasPrefix(word, ")") && 2*strings.Count(word, "(") == len(word)
		}
		smallest := search.Minimize(input, edit.Smaller, func(all iter.Seq[string]) (string, int) {
			candidates := slices.Collect(all)
			if index := slices.IndexFunc(candidates, fails); index >= 0 {
				return candidates[index], index
			}
			return "", -1
		})
		if smallest != want {
			t.Errorf("%q shrinks to %q", input, smallest)
		}
	}
}
