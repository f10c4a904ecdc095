package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// A round of cases has generated inputs, and then smaller and slightly changed forms of
// those. Generators miss some bugs on any number of seeds, which such forms often find.
const (
	generatedPerRound = 30
	changedPerRound   = 45
	// mostChangedBytes is the largest input that is changed, since one change in more would seldom matter.
	mostChangedBytes = 16 << 10
)

// Cases builds the programs that make them, all at once. They are the fixed inputs, and then some rounds.
func (p *Problem) Cases(ctx context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	if err := p.buildAll(ctx); err != nil {
		return nil, err
	}
	if p.hasNoInput {
		return []harness.Case{harness.Given("", "")}, nil
	}
	var cases, originals []harness.Case
	for _, t := range p.tests {
		input := func(ctx context.Context) (string, error) { return p.inputOf(ctx, t) }
		cases = append(cases, harness.Case{Name: t.name, Group: t.name, Small: t.isSample(), Input: input})
		if t.program == nil {
			originals = append(originals, cases[len(cases)-1])
		}
	}
	if len(p.references) == 0 {
		return cases, nil
	}
	rounds := map[harness.Suite]int{harness.Quick: 1, harness.Grading: 3, harness.Thorough: 4}[suite]
	for round := range rounds {
		generated, err := p.generated(ctx, testcase.NewRand(seed, uint64(round)))
		if err != nil {
			return nil, err
		}
		cases, originals = append(cases, generated...), append(originals, generated...)
		for i := 0; i < changedPerRound && p.canDerive(); i++ {
			cases = append(cases, p.changed(originals, seed, uint64(round+1)<<16+uint64(i)))
		}
	}
	return cases, nil
}

// buildAll leaves out a second reference, which is needed only once a program fails.
func (p *Problem) buildAll(ctx context.Context) error {
	helpers := slices.Concat([]*helper{p.validator, p.checker}, p.references[:min(len(p.references), 1)], p.generators)
	errs := make([]error, len(helpers))
	var building sync.WaitGroup
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), 3))
	for i, h := range helpers {
		if h != nil {
			building.Go(func() {
				turns <- struct{}{}
				_, errs[i] = h.build(ctx)
				<-turns
			})
		}
	}
	building.Wait()
	return cmp.Or(errs...)
}

// canDerive reports whether we may make inputs up.
// Without a validator, most would be ones that the problem does not allow.
func (p *Problem) canDerive() bool { return p.validator != nil && len(p.references) > 0 }

// inputOf returns a fixed input, which must be valid.
func (p *Problem) inputOf(ctx context.Context, t test) (string, error) {
	input, err := p.rawInputOf(ctx, t)
	if err == nil {
		input, err = p.validate(ctx, input)
	}
	if invalid, ok := errors.AsType[*harness.InputError](err); ok {
		return "", p.fault(t.name, invalid.Reason)
	}
	return input, err
}

func (p *Problem) rawInputOf(ctx context.Context, t test) (string, error) {
	if t.program == nil {
		return p.read(t.name)
	}
	return t.program.print(ctx)
}

// print returns what a generator prints.
func (h *helper) print(ctx context.Context, args ...string) (string, error) {
	result, err := h.run(ctx, language.Call{Args: args})
	if err == nil && result.Verdict != runner.Accepted {
		err = &harness.InputError{Reason: ending(result)}
	}
	return result.Output, err
}

// generated returns one round of inputs, from the generators in turn. One that makes nothing valid is a fault.
func (p *Problem) generated(ctx context.Context, random testcase.Rand) ([]harness.Case, error) {
	const mostTries = 15
	if len(p.generators) == 0 {
		return nil, nil
	}
	cases := make([]harness.Case, max(generatedPerRound, mostTries*len(p.generators)))
	hasValid := map[*helper]bool{}
	for i := range cases {
		generator, seed := p.generators[i%len(p.generators)], fmt.Sprint(random.In(1, 1e9))
		generate := func(ctx context.Context) (string, error) {
			input, err := generator.print(ctx, seed)
			if err != nil {
				return "", err
			}
			return p.validate(ctx, input)
		}
		cases[i] = harness.Case{Name: generator.name + " " + seed, Small: true, Input: orNoInput(generate)}
		if hasValid[generator] {
			continue
		}
		_, err := generate(ctx)
		invalid, isInvalid := errors.AsType[*harness.InputError](err)
		switch {
		case err == nil:
			hasValid[generator] = true
		case !isInvalid:
			return nil, err
		case i/len(p.generators) == mostTries-1:
			return nil, p.fault(generator.name, i18n.F("it makes no valid input. With the seed %s: %v", seed, invalid.Reason))
		}
	}
	return cases, nil
}

// orNoInput passes over a case that the problem has trouble with.
func orNoInput(input func(context.Context) (string, error)) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		made, err := input(ctx)
		if _, ok := errors.AsType[*harness.InputError](err); ok {
			return "", harness.ErrNoInput
		}
		return made, err
	}
}

// changed returns a case that is one of the originals, cut short or changed a little, as far as the validator allows.
func (p *Problem) changed(originals []harness.Case, seed int64, stream uint64) harness.Case {
	return harness.Case{Derived: true, Small: true, Input: orNoInput(func(ctx context.Context) (string, error) {
		random := testcase.NewRand(seed, stream)
		original, err := originals[random.In(0, len(originals)-1)].Input(ctx)
		if err != nil || len(original) > mostChangedBytes {
			return "", cmp.Or(err, harness.ErrNoInput)
		}
		input := edit.Mutate(original, random, func(candidate string) bool {
			_, errCandidate := p.runValidator(ctx, candidate)
			if _, isInvalid := errors.AsType[*harness.InputError](errCandidate); !isInvalid {
				err = cmp.Or(err, errCandidate)
			}
			return errCandidate == nil
		})
		if err != nil || input == original {
			return "", cmp.Or(err, harness.ErrNoInput)
		}
		// Asking now keeps an input that the reference fails on out of a grading's total.
		_, err = p.Answer(ctx, input)
		return input, err
	})}
}

// Smaller knows nothing of the format, and leaves it to the validator which steps are allowed.
func (p *Problem) Smaller(input string) iter.Seq[string] {
	if !p.canDerive() {
		return slices.Values([]string(nil))
	}
	return edit.Smaller(input)
}
