package edit_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/tests/testbed"
)

type grown struct {
	extremes, largest []string
	isReached         bool
}

func grow(t *testing.T, examples []string, rules edit.Rules, keeps func(string) bool) (g grown) {
	t.Helper()
	bounds := edit.FindBounds(t.Context(), examples, rules)
	if bounds == nil {
		t.Fatalf("no format was found for %q", examples)
	}
	into := func(list *[]string) func(string) bool {
		return func(input string) bool {
			if keeps != nil && !keeps(input) {
				return false
			}
			*list = append(*list, input)
			return true
		}
	}
	bounds.Extremes(t.Context(), into(&g.extremes))
	g.isReached = bounds.Largest(t.Context(), into(&g.largest))
	return g
}

func TestGrownInputsAreValidAndReachAnyBound(t *testing.T) {
	t.Parallel()
	for name, p := range problems {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range int64(4) {
				// Half of the bounds are round.
				bound := testcase.NewRand(seed, 1).In(120, cmp.Or(p.mostBound, 3000))
				if seed%2 == 0 {
					bound -= bound % 100
				}
				g, largest := grow(t, p.examples(seed), p.rules(bound), nil), 0
				for _, input := range slices.Concat(g.extremes, g.largest) {
					size, isValid := p.size(input, bound)
					if !isValid {
						t.Errorf("seed %d: %.60q is not valid", seed, input)
					}
					largest = max(largest, size)
				}
				if largest != bound {
					t.Errorf("seed %d: the size gets to %d of %d", seed, largest, bound)
				}
				if !g.isReached {
					t.Errorf("seed %d: it does not know that it has reached %d", seed, bound)
				}
			}
		})
	}
}

func TestTheSameExamplesGrowIntoTheSameInputs(t *testing.T) {
	t.Parallel()
	for name, p := range problems {
		first, second := grow(t, p.examples(9), p.rules(120), nil), grow(t, p.examples(9), p.rules(120), nil)
		if !slices.Equal(first.largest, second.largest) {
			t.Errorf("%s: two searches differ", name)
		}
	}
}

func TestTheInputsHaveEveryShapeAndEveryExtreme(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		problem, shape string
		isExtreme      bool
		start          string
	}{
		{"a tree", "a path", false, "200\n1 2\n2 3\n3 4\n"},
		{"a tree", "a star", false, "200\n1 2\n1 3\n1 4\n"},
		{"a permutation", "ascending", false, "200\n1\n2\n3\n"},
		{"a permutation", "descending", false, "200\n200\n199\n"},
		{"a list", "all equal", false, "200\n1000000000 1000000000 "},
		{"a window in a list", "the shortest window", false, "200 1\n"},
		{"a window in a list", "half as long", false, "200 100\n"},
		{"a range of numbers", "the widest", false, "0 200\n"},
		{"a range of numbers", "the least", true, "0 0\n"},
		{"a list", "the least value", true, "1\n-1000\n"},
		{"a list", "the greatest value", true, "1\n1000000000\n"},
	} {
		p := problems[test.problem]
		g := grow(t, p.examples(1), p.rules(200), nil)
		if test.isExtreme {
			g.largest = g.extremes
		}
		if !slices.ContainsFunc(g.largest, func(input string) bool { return strings.HasPrefix(input, test.start) }) {
			t.Errorf("%s: no input is %s", test.problem, test.shape)
		}
	}
}

func longestOf(inputs []string) int {
	return len(slices.MaxFunc(inputs, func(a, b string) int { return len(a) - len(b) }))
}

func TestASizeThatIsNeverRefusedIsNotGrown(t *testing.T) {
	t.Parallel()
	testbed.SkipIfShort(t)
	for name, examples := range map[string][]string{
		"a list":   problems["a list"].examples(1),
		"a number": {"5\n", "17\n", "4\n"},
	} {
		// To be quick, it reads only small inputs.
		g := grow(t, examples, edit.Rules{Valid: func(input string) bool {
			return name == "a number" || len(input) > 1000 || problems[name].rules(1e9).Valid(input)
		}}, nil)
		if longest := longestOf(g.largest); longest > 200 {
			t.Errorf("%s has grown to %d bytes", name, longest)
		}
		if g.isReached {
			t.Errorf("%s is said to have reached its bound", name)
		}
	}
}

func TestASearchThatIsCutShortGrowsNothingBeyondWhatWasRefused(t *testing.T) {
	t.Parallel()
	p := problems["a list"]
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	bounds := edit.FindBounds(ctx, p.examples(1), edit.Rules{Valid: func(input string) bool {
		if len(input) > 5000 {
			cancel()
		}
		return p.rules(1e9).Valid(input)
	}})
	isReached := bounds.Largest(t.Context(), func(input string) bool {
		if len(input) > 200 {
			t.Errorf("it has grown to %d bytes", len(input))
		}
		return true
	})
	if isReached {
		t.Error("it is said to have reached its bound")
	}
}

func TestAnInputThatIsNotKeptGivesWayToASmallerOne(t *testing.T) {
	t.Parallel()
	p := problems["a tree"]
	g := grow(t, p.examples(1), p.rules(3000), func(input string) bool { return strings.Count(input, "\n") < 500 })
	if !strings.HasPrefix(g.largest[0], "333\n") {
		t.Errorf("the first begins %.10q", g.largest[0])
	}
	if g.isReached {
		t.Error("it is said to have reached its bound")
	}
}

func TestOnlyIndependentCasesHaveAPlaceholderForABound(t *testing.T) {
	t.Parallel()
	p := problems["lines up to a marker"]
	for name, test := range map[string]struct {
		answer  func(input string) string
		isGrown bool
	}{
		"each line has its own answer": {func(input string) string { return strings.TrimSuffix(input, "0 0\n") }, false},
		"the reference fails":          {func(string) string { return "" }, false},
		"all lines have one answer":    {func(input string) string { return fmt.Sprintln(len(input)) }, true},
	} {
		rules := p.rules(1000)
		rules.Answer, rules.PlaceholderCases = test.answer, 1000
		if longest := longestOf(grow(t, p.examples(1), rules, nil).largest); longest > 1000 != test.isGrown {
			t.Errorf("%s: the longest input has %d bytes", name, longest)
		}
	}
}

func TestALargeInputCanBeHalvedAgainAndAgain(t *testing.T) {
	t.Parallel()
	for name, p := range problems {
		const bound = 128
		rules := p.rules(bound)
		inputs := grow(t, p.examples(1), rules, nil).largest
		input := inputs[slices.IndexFunc(inputs, func(input string) bool {
			size, _ := p.size(input, bound)
			return size == bound
		})]
		scale := edit.Scales(input, p.examples(1), rules.Valid)[0]
		for halvings := range 4 {
			smaller, _ := scale.Input(halvings)
			if size, _ := p.size(smaller, bound); size != bound>>halvings {
				t.Errorf("%s: after %d halvings of %v, the size is %d", name, halvings, scale.Name, size)
			}
		}
	}
}

func TestNoTextMakesGrowingPanic(t *testing.T) {
	t.Parallel()
	pieces := []string{"0", "1", "2", "2", "3", "-1", "ab", "가", "007", "1000000000000000000", "", "\n", "\n", "\n"}
	for seed := range int64(150) {
		r := testcase.NewRand(seed, 0)
		var examples []string
		for range r.In(1, 3) {
			text := joined(r.In(0, 9), func(int) string { return pieces[r.In(0, len(pieces)-1)] + " " })
			examples = append(examples, strings.NewReplacer(" \n ", "\n", " \n", "\n", "\n ", "\n").Replace(text))
		}
		valid := func(input string) bool { return len(input) < 40 }
		keep := func(input string) bool {
			if !valid(input) {
				t.Errorf("%q grew into %.50q", examples, input)
			}
			return true
		}
		if bounds := edit.FindBounds(t.Context(), examples, edit.Rules{Valid: valid}); bounds != nil {
			bounds.Extremes(t.Context(), keep)
			bounds.Largest(t.Context(), keep)
			bounds.List()
		}
		for _, scale := range edit.Scales(examples[0], examples, valid) {
			scale.Input(max(scale.Halvings, 0))
		}
	}
}

func TestNumbersThatOnlyPythonsIntBoundsAreNotLengthened(t *testing.T) {
	t.Parallel()
	testbed.SkipIfShort(t)
	valid := func(input string) bool {
		count, rest, _ := strings.Cut(input, "\n")
		words := strings.Fields(rest)
		isTooLong := func(word string) bool { return len(word) > 4300 }
		return count == strconv.Itoa(len(words)) && len(words) <= 5000 && !slices.ContainsFunc(words, isTooLong)
	}
	g := grow(t, problems["a list"].examples(1), edit.Rules{Valid: valid}, nil)
	if longest := longestOf(g.largest); longest != len("5000\n")+2*5000 {
		t.Errorf("the longest input has %d bytes", longest)
	}
	if !g.isReached {
		t.Error("it does not know that the count has reached its bound")
	}
}

func TestSizesThatStillRaiseEachOtherAtTheEndAreNotSaidToBeAtTheirBounds(t *testing.T) {
	t.Parallel()
	valid := func(input string) bool {
		s := &scanner{lines: []string{input}}
		sizes := s.ints(2, 1, 1e9)
		return !s.isBad && sizes[0] <= sizes[1]+7 && sizes[1] <= sizes[0]+7
	}
	if g := grow(t, []string{"201 203\n", "205 202\n"}, edit.Rules{Valid: valid}, nil); g.isReached {
		t.Errorf("%q is said to be at the bounds", g.largest[0])
	}
}
