package diagnosis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// imagined is a program that is a function of the case.
type imagined struct {
	problem builtin.Problem
	solve   func(testcase.Instance) (runner.Verdict, string)
}

func (p imagined) Run(_ context.Context, input string, _ runner.Limits) (result runner.Result, _ error) {
	result.Verdict, result.Output = p.solve(p.problem.Model(input))
	return result, nil
}

// onlySmall keeps the test quick.
type onlySmall struct{ harness.Problem }

func (p onlySmall) Cases(ctx context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	cases, err := p.Problem.Cases(ctx, seed, suite)
	return slices.DeleteFunc(cases, func(c harness.Case) bool { return c.Group != "tiny" }), err
}

// imagine returns a program that fails on a random kind of input, in a random way.
func imagine(random *rand.Rand, sample testcase.Traits) func(testcase.Instance) (runner.Verdict, string) {
	first, second, size := random.IntN(len(sample.Facts)), random.IntN(len(sample.Facts)), random.IntN(len(sample.Sizes))
	when, how, bound, often := random.IntN(5), random.IntN(6), random.Int64N(12), random.IntN(100)
	return func(c testcase.Instance) (runner.Verdict, string) {
		traits := c.Traits()
		fails := []bool{
			traits.Facts[first].Holds, !traits.Facts[first].Holds && traits.Facts[second].Holds, traits.Sizes[size].Value > bound,
			traits.Facts[first].Holds && random.IntN(100) < often, random.IntN(100) < often,
		}[when]
		right, isNumber := compare.Number(c.Output())
		switch {
		case !fails:
			return runner.Accepted, c.Output()
		case how == 0 || how == 1 && random.IntN(4) == 0:
			return runner.Crash, ""
		case !isNumber:
			swaps := [][]string{{"O", "."}, {".", "O"}, {"O", ".", ".", "O"}}
			return runner.Accepted, strings.NewReplacer(swaps[random.IntN(1+how%3)]...).Replace(c.Output())
		}
		answers := []int64{
			0,
			right + 2,
			right + 1 + random.Int64N(9),
			right - 1 - random.Int64N(9),
			7,
			right + random.Int64N(9) - 4,
		}
		return runner.Accepted, fmt.Sprintln(answers[how])
	}
}

// fits reads a condition back from its words, apart from the code that found it.
func fits(t *testing.T, condition string, traits testcase.Traits) bool {
	if a, b, isPair := strings.Cut(condition, ", and "); isPair {
		return fits(t, a, traits) && fits(t, b, traits)
	}
	for _, fact := range traits.Facts {
		if condition == fact.Yes.String() || condition == fact.No.String() {
			return fact.Holds == (condition == fact.Yes.String())
		}
	}
	for _, size := range traits.Sizes {
		var bound int64
		if _, err := fmt.Sscanf(condition, size.Name.String()+" is at least %d", &bound); err == nil {
			return size.Value >= bound
		}
		if _, err := fmt.Sscanf(condition, size.Name.String()+" is at most %d", &bound); err == nil {
			return size.Value <= bound
		}
	}
	t.Fatalf("%q is not a known condition", condition)
	return false
}

var onlyWhenWords = regexp.MustCompile(
	`^It (fails|crashes) only when (.*)\. That happened on (\d+) of (\d+) such inputs, and on none of the other (\d+)\.$`)

// contradiction returns how a run contradicts an observation, or "".
func contradiction(t *testing.T, seen finding.Finding, history []harness.Run) string {
	var counts [3]int
	words := onlyWhenWords.FindStringSubmatch(seen.Text.String())
	figures := regexp.MustCompile(`-?\d+`).FindAllString(seen.Text.String(), -1)
	for _, r := range history {
		got, _ := compare.Number(r.Output)
		want, _ := compare.Number(r.Expected)
		wrong, holds := r.Verdict == runner.WrongAnswer, true
		switch seen.ID {
		case "only-when":
			failed := r.Verdict == runner.Crash || wrong && words[1] == "fails"
			inside := fits(t, words[2], r.Traits())
			holds = inside || !failed
			for i, counted := range []bool{failed, inside, !inside} {
				if counted {
					counts[i]++
				}
			}
		case "always-high":
			holds = !wrong || got > want
		case "always-low":
			holds = !wrong || got < want
		case "off-by-constant":
			holds = !wrong || strconv.FormatInt(max(got-want, want-got), 10) == figures[1]
		case "same-output":
			holds = !wrong || strconv.FormatInt(got, 10) == figures[1]
		case "always-fails":
			holds = r.Verdict != runner.Accepted
		case "mostly-fails":
			counts[0]++
			if r.Verdict != runner.Accepted {
				counts[1]++
			}
		case "only-missing", "only-extra":
			for i := range len(r.Output) {
				holds = holds && (r.Output[i] == r.Expected[i] || (r.Expected[i] == 'O') == (seen.ID == "only-missing"))
			}
		}
		if !holds {
			return fmt.Sprintf("%q gave %q", r.Input, r.Output)
		}
	}
	if seen.ID == "mostly-fails" && fmt.Sprint([]int{counts[1], counts[0]}) != fmt.Sprint(figures) {
		return fmt.Sprint("the counts are ", counts)
	}
	if seen.ID == "only-when" && fmt.Sprint(counts) != fmt.Sprint(words[3:]) {
		return fmt.Sprint("the counts are ", counts)
	}
	return ""
}

func TestNoObservationContradictsTheRunsBehindIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	random, made := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	for round := range 450 {
		p := services.All()[round%3]
		number := p.Contest.Numbers[round%len(p.Contest.Numbers)]
		// Known mistakes are left out, since playing them would take most of the time.
		whole := builtin.Problem{Description: p, Number: number}
		h := harness.New(struct {
			harness.Problem
			harness.Describer
		}{onlySmall{whole}, whole}, nil, runner.Limits{})
		plan := slices.DeleteFunc(p.Contest.Plan(int64(round), number), func(p testcase.Planned) bool { return !p.Small || p.Group == "edge" })
		program := imagine(random, plan[0].Make().Traits())
		h.Runner = imagined{whole, program}
		for _, planned := range plan {
			c := planned.Make()
			run, _ := h.Run(t.Context(), harness.Given("", c.Input()), h.Limits)
			h.Record(run)
		}
		history := h.History
		shown := slices.IndexFunc(history, harness.Run.Failed)
		if shown < 0 {
			continue
		}
		// The check is called by itself, so that the runs which it adds stay in this history.
		budget := harness.Budget{Deadline: time.Now().Add(time.Hour)}
		evidence := Evidence{Harness: h, Program: new(language.Program), Shown: history[shown], Budget: budget}
		for _, seen := range patterns(t.Context(), evidence) {
			made[seen.ID]++
			if how := contradiction(t, seen, h.History); how != "" {
				t.Errorf("round %d: %q, but %s", round, seen.Text, how)
			}
		}
	}
	for _, id := range []string{"only-when", "always-high", "always-low", "off-by-constant", "same-output", "always-fails", "only-missing"} {
		if made[id] == 0 {
			t.Errorf("no round observed %s, so it went untested", id)
		}
	}
}
