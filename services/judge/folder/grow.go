package folder

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file makes inputs at a problem's bounds, from its small ones.

// The bounds of that work. Each part of it has its own, so that a long search still leaves some inputs.
const (
	mostRunsPerPart = 1000
	searchTime      = 20 * time.Second
	extremesTime    = 5 * time.Second
	largestTime     = 20 * time.Second
	// Every judging runs all the inputs, so a part ends once they are this large,
	// or have taken a reference in C this long.
	mostGrownBytes     = 40 << 20
	mostReferenceTime  = 1500 * time.Millisecond
	mostLargestInputs  = 16
	placeholderOfCases = 100_000
)

// growth is what has been worked out for a folder. Its fields are exported for the cache's sake.
type growth struct {
	Extremes, Largest []Solved
	Bounds            []edit.Bound
	IsReached         bool
	// IsReferenceSlow says that the reference or the checker could not deal with one of the largest inputs.
	IsReferenceSlow bool
	// Expires is set if time ran out or a program was stopped, since the machine may only have been busy.
	Expires time.Time
}

// Solved is a valid input with its answer.
type Solved struct{ Input, Answer string }

// Grow seeks the bounds, unless that has been done for the same content.
func (p *Problem) Grow(ctx context.Context, onRun func(runs int)) (harness.Grown, error) {
	g, err := p.growthOf(ctx, onRun)
	if err != nil {
		return harness.Grown{}, err
	}
	casesOf := func(all []Solved) (cases []harness.Case) {
		for _, s := range all {
			// An input that the author has adopted is run as that test, which may be a hidden one.
			if tests, _ := p.testsWith(ctx, s.Input); tests != nil {
				continue
			}
			c := harness.Given("", s.Input)
			c.Derived, c.Group = true, harness.GrownGroup
			cases = append(cases, c)
		}
		return cases
	}
	return harness.Grown{Extremes: casesOf(g.Extremes), Largest: casesOf(g.Largest), ReachesBounds: g.IsReached}, nil
}

// Largest returns the largest of the grown inputs. It fails if there is none.
func (p *Problem) Largest(ctx context.Context, onRun func(runs int)) ([]Solved, error) {
	if !p.canDerive() {
		return nil, i18n.F("large inputs can be made only if the folder has both a validator and a reference, "+
			"and %q lacks one", p.id)
	}
	g, err := p.growthOf(ctx, onRun)
	if err == nil && len(g.Largest) == 0 {
		err = i18n.F("no input could be grown from those of problem %q", p.id)
	}
	return g.Largest, err
}

func (p *Problem) growthOf(ctx context.Context, onRun func(runs int)) (growth, error) {
	if p.hasNoInput || !p.canDerive() {
		return growth{IsReached: p.hasNoInput}, nil
	}
	return p.grown.Get(func() (growth, error) {
		content, err := p.contentKey(ctx)
		if err != nil {
			return growth{}, err
		}
		release, err := p.shared.takeTurnToGrow(ctx, content)
		if err != nil {
			return growth{}, err
		}
		defer release()
		g, isKept := p.shared.loadGrowth(content)
		if !isKept {
			search := &grower{Problem: p, onRun: onRun}
			if g, err = search.grow(ctx); err != nil {
				return g, err
			}
			// One caller's haste must not leave everyone else with small inputs.
			if !search.wasHurried {
				p.shared.saveGrowth(content, g)
			}
		}
		for _, s := range slices.Concat(g.Extremes, g.Largest) {
			p.grownAnswers.Store(harness.KeyOf(s.Input), s.Answer)
		}
		return g, nil
	})
}

// examples returns some small inputs that anyone may see.
func (p *Problem) examples(ctx context.Context) (examples []string, err error) {
	const mostExamples = 24
	cases, err := p.ownCases(ctx, 1, harness.Quick)
	if err != nil {
		return nil, err
	}
	cases = slices.DeleteFunc(cases, func(c harness.Case) bool { return c.Hidden || !c.Small })
	err = eachInput(ctx, cases, func(input string) error {
		if len(input) < harness.LargeBytes && !slices.Contains(examples, input) {
			examples = append(examples, input)
		}
		if len(examples) == mostExamples {
			return errEnough
		}
		return nil
	})
	return examples, unlessEnough(err)
}

// Scales knows nothing of the format either.
func (p *Problem) Scales(ctx context.Context, input string) []testcase.Scale {
	if !p.canDerive() {
		return nil
	}
	examples, _ := p.examples(ctx) // With none, there is no scale.
	return edit.Scales(input, examples, func(smaller string) bool {
		_, err := p.runValidator(ctx, smaller)
		return err == nil
	})
}

// grower is the state of one search.
type grower struct {
	*Problem
	onRun func(runs int)
	runs  int
	// part is the context of the part under way, which ends at the run lastRun, or by a call of endPart.
	part    context.Context
	endPart context.CancelFunc
	lastRun int

	growth growth
	// wasHurried says that the caller's deadline cut a part short.
	wasHurried bool
	// err is trouble that is the machine's.
	err error
}

func (g *grower) grow(ctx context.Context) (growth, error) {
	examples, err := g.examples(ctx)
	if err != nil {
		return growth{}, err
	}
	rules := edit.Rules{Valid: g.isValid, Answer: func(input string) string {
		result, _ := g.solveQuickly(input)
		return result.Output
	}}
	// Where a statement has no bound on its cases, the validators of testcase.ac, which all use testlib.h, put this one.
	if source, err := g.validator.source(); err == nil && includesTestlib().MatchString(source.Text) {
		rules.PlaceholderCases = placeholderOfCases
	}

	var bounds *edit.Bounds
	g.runPart(ctx, searchTime, func() { bounds = edit.FindBounds(g.part, examples, rules) })
	if bounds != nil {
		g.runPart(ctx, extremesTime, func() { bounds.Extremes(g.part, g.keepIn(&g.growth.Extremes)) })
		g.runPart(ctx, largestTime, func() { g.growth.IsReached = bounds.Largest(g.part, g.keepIn(&g.growth.Largest)) })
		g.growth.Bounds = bounds.List()
	}
	return g.growth, cmp.Or(ctx.Err(), g.err)
}

func (g *grower) runPart(ctx context.Context, usual time.Duration, part func()) {
	allowed := usual
	// A caller with little time should still get a verdict.
	if deadline, ok := ctx.Deadline(); ok {
		allowed = min(usual, time.Until(deadline)/4)
	}
	g.part, g.endPart = context.WithTimeout(ctx, allowed)
	defer g.endPart()
	g.lastRun = g.runs + mostRunsPerPart
	part()
	if errors.Is(g.part.Err(), context.DeadlineExceeded) {
		g.wasHurried = g.wasHurried || allowed < usual
		g.doubt()
	}
}

// doubt has the folder grown again, but not so soon that one class gets two sets of inputs.
func (g *grower) doubt() { g.growth.Expires = time.Now().Add(24 * time.Hour) }

// succeeded reports whether there was no error. It remembers one that neither the input nor the part's end explains.
func (g *grower) succeeded(err error) bool {
	if err != nil && !isAboutInput(err) && g.part.Err() == nil {
		g.err = err
		g.endPart()
	}
	return err == nil
}

func (g *grower) isValid(input string) bool {
	g.runs++
	if g.onRun != nil {
		g.onRun(g.runs)
	}
	result, err := g.validator.run(g.part, language.Call{Input: input})
	// A validator that was stopped has refused nothing, so no bound may be inferred from it.
	if isAccident(result) {
		g.doubt()
	}
	if g.runs >= g.lastRun || isAccident(result) {
		g.endPart()
	}
	return g.succeeded(err) && result.Verdict == runner.Accepted
}

// solveQuickly runs the first reference with a third of its time. Students' programs may be that much slower.
func (g *grower) solveQuickly(input string) (result runner.Result, ok bool) {
	reference := g.references[0]
	limits := reference.limits()
	limits.CPU, limits.MemoryBytes = reference.ownLimits().CPU/3, reference.ownLimits().MemoryBytes
	result, err := reference.runWithin(g.part, language.Call{Input: input}, limits)
	if result.Killed {
		g.doubt()
	}
	return result, g.succeeded(err) && result.Verdict == runner.Accepted
}

// keepIn returns a function that adds an input to a list, if a program can fairly be judged on it.
func (g *grower) keepIn(list *[]Solved) func(input string) bool {
	bytes := 0
	// A slower language has as much more time for all the inputs as it has for each.
	slowness := g.references[0].ownLimits().CPU.Seconds() / g.limits.Time.Seconds()
	left := time.Duration(slowness * float64(mostReferenceTime))
	return func(input string) bool {
		isInput := func(s Solved) bool { return s.Input == input }
		if slices.ContainsFunc(*list, isInput) {
			return true
		}
		result, ok := g.solveQuickly(input)
		answer := compare.Normalize(result.Output)
		if !ok || g.checker != nil && !g.succeeded(g.checkerTakes(g.part, input, answer)) {
			g.growth.IsReferenceSlow = g.growth.IsReferenceSlow || list == &g.growth.Largest && g.part.Err() == nil
			return false
		}
		*list = append(*list, Solved{input, answer})
		bytes, left = bytes+len(input)+len(answer), left-result.Usage.CPU
		if bytes >= mostGrownBytes || left <= 0 || len(*list) == mostLargestInputs {
			g.endPart()
		}
		return true
	}
}
