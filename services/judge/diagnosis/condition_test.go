package diagnosis

import (
	"math/rand/v2"
	"testing"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

// runsOf returns a run for each number from 1 to count.
func runsOf(count int, fails func(n int) bool) []sample {
	var runs []sample
	for n := 1; n <= count; n++ {
		var traits testcase.Traits
		traits.Fact(n%2 == 0, i18n.Raw("n is even"), i18n.Raw("n is odd"))
		traits.Fact(n%3 == 0, i18n.Raw("3 divides n"), i18n.Text{})
		traits.Fact(n%4 == 0, i18n.Raw("4 divides n"), i18n.Text{})
		traits.Size(i18n.Raw("n"), int64(n))
		runs = append(runs, sample{Traits: traits, Failed: fails(n)})
	}
	return runs
}

func TestTheSimplestTellingConditionIsFound(t *testing.T) {
	for want, fails := range map[string]func(int) bool{
		"n is odd":                   func(n int) bool { return n%2 == 1 && n > 2 },
		"4 divides n":                func(n int) bool { return n%4 == 0 },
		"n is even, and 3 divides n": func(n int) bool { return n%6 == 0 },
		"n is at least 71":           func(n int) bool { return n > 70 },
	} {
		if got, ok := findCondition(runsOf(120, fails)); !ok || got.Text.String() != want {
			t.Errorf("got %q, want %q", got.Text, want)
		}
	}
}

func TestNothingIsSaidOnThinEvidence(t *testing.T) {
	cases := [][]sample{
		runsOf(120, func(int) bool { return true }),
		runsOf(120, func(n int) bool { return n == 12 || n == 24 }),
		runsOf(6, func(n int) bool { return n%2 == 0 }),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for percent := 1; percent < 100; percent++ {
		cases = append(cases, runsOf(120, func(int) bool { return random.IntN(100) < percent }))
	}
	for i, runs := range cases {
		if got, ok := findCondition(runs); ok {
			t.Errorf("case %d: got %+v", i, got)
		}
	}
}
