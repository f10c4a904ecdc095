// Package builtin gives the judge a problem that has a service of its own. It is given that problem, and imports none.
package builtin

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// Problem is one number of a problem. It has every ability that the judge knows.
type Problem struct {
	Description problem.Description
	Number      int
}

var _ interface {
	harness.Problem
	harness.Shrinker
	harness.Describer
	harness.Simulator
	harness.Explainer
} = Problem{}

// Info has the number as the id too.
func (p Problem) Info() harness.Info {
	return harness.Info{
		ID:              strconv.Itoa(p.Number),
		Number:          p.Number,
		Limits:          p.Description.Contest.Limits[p.Number],
		TinyIsEasy:      true,
		HasTraits:       true,
		ValidatesAtOnce: true,
		HasPlainAnswer:  true,
		Cells:           p.Description.Contest.Cells,
	}
}

// Cases are generated in this process.
func (p Problem) Cases(_ context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	quick, rest := p.Description.Contest.QuickPlan(seed, p.Number)
	switch suite {
	case harness.Quick:
		return casesOf(quick), nil
	case harness.Thorough:
		return casesOf(append(quick, rest...)), nil
	}
	return casesOf(p.Description.Contest.Plan(seed, p.Number)), nil
}

func casesOf(plan []testcase.Planned) []harness.Case {
	var cases []harness.Case
	for _, planned := range plan {
		input := func(context.Context) (string, error) { return planned.Make().Input(), nil }
		isLarge := planned.Group == "largest"
		cases = append(cases, harness.Case{Group: planned.Group, Small: planned.Small, Large: isLarge, Input: input})
	}
	return cases
}

// Validate holds an input to the contest's limits, which are far below the solver's.
func (p Problem) Validate(ctx context.Context, input string) (string, error) {
	c, err := p.Description.Contest.Read(text.FromString(ctx, input), p.Number)
	if err == nil {
		err = c.CheckLimits(p.Number)
	}
	if err != nil {
		return "", cmp.Or(ctx.Err(), error(&harness.InputError{Reason: i18n.Of(err)}))
	}
	return c.Input(), nil
}

// Answer asks the solver.
func (p Problem) Answer(ctx context.Context, input string) (string, error) {
	var answer strings.Builder
	err := p.Description.SolveText(ctx, text.FromString(ctx, input), &answer, p.Number)
	return answer.String(), err
}

// Check compares line by line.
func (Problem) Check(_ context.Context, _, answer, output string) (*compare.Difference, error) {
	return compare.Lines(answer, output), nil
}

// Model reads a valid input, which cannot fail.
func (p Problem) Model(input string) testcase.Instance {
	c, _ := p.Description.Contest.Read(text.FromString(context.Background(), input), p.Number)
	return c
}

// Smaller is the same as for a folder.
func (Problem) Smaller(input string, skip int) iter.Seq[string] { return edit.Smaller(input, skip) }

// Traits are the problem's own.
func (p Problem) Traits(input string) testcase.Traits { return p.Model(input).Traits() }

// Observe is the problem's own.
func (p Problem) Observe(input, output string) []finding.Finding {
	return p.Model(input).Observe(compare.Normalize(output))
}

// Axes are the problem's own.
func (p Problem) Axes() []testcase.Axis { return p.Description.Contest.Axes }

// Mistakes are the problem's own.
func (p Problem) Mistakes() []*mistake.Variant { return p.Description.Contest.Mistakes }

// Probes take the tiny shapes and the problem's probes in turn.
func (p Problem) Probes(seed int64, count int) []harness.Case {
	const stream = 3 << 32 // This is apart from the streams of the plan.
	contest := p.Description.Contest
	shapes := slices.Concat(contest.Shapes[testcase.Tiny], contest.Probes)
	return casesOf(testcase.PlanShapes(shapes, count, seed, stream, p.Number))
}

// Explain says what `solve --explain` does.
func (p Problem) Explain(ctx context.Context, input string, locale i18n.Locale) (string, error) {
	puzzle, err := p.Description.Read(text.FromString(ctx, input), p.Number)
	if err != nil {
		return "", err
	}
	response, err := puzzle.Solve(ctx, problem.Options{Explain: true})
	if err != nil {
		return "", err
	}
	var explanation strings.Builder
	puzzle.Explain(text.Page{Writer: &explanation, Locale: locale}, response)
	return explanation.String(), nil
}

// Describe gives what a student needs.
func (p Problem) Describe(locale i18n.Locale) (*judgev1.GetProblemResponse, error) {
	variant, err := p.Description.Variant(p.Number, locale)
	return &judgev1.GetProblemResponse{
		Id:             p.Info().ID,
		Title:          variant.GetTitle(),
		TimeLimitMs:    variant.GetTimeLimitMs(),
		MemoryLimitMib: variant.GetMemoryLimitMib(),
		Samples:        variant.GetSamples(),
		Statement:      variant.GetStatement(),
		StatementHtml:  variant.GetStatementHtml(),
	}, err
}

// All returns each number of some problems.
func All(descriptions []problem.Description) []Problem {
	var all []Problem
	for _, d := range descriptions {
		for _, number := range d.Contest.Numbers {
			all = append(all, Problem{d, number})
		}
	}
	return all
}

// Others is All, as an engine takes it.
func Others(descriptions []problem.Description) []harness.Problem {
	var others []harness.Problem
	for _, p := range All(descriptions) {
		others = append(others, p)
	}
	return others
}

// IsNamed reports whether a word is the problem's number or one of its names.
func (p Problem) IsNamed(word string) bool {
	return word == strconv.Itoa(p.Number) || word == p.Description.Name || word == p.Description.Korean
}
