package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text/filename"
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
)

// Cases are the fixed inputs, and then some rounds. A folder that fails its checks has none.
func (p *Problem) Cases(ctx context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	if err := cmp.Or(p.checkHasInputs(), p.Prepare(ctx)); err != nil {
		return nil, err
	}
	return p.makeCases(ctx, seed, suite)
}

func (p *Problem) makeCases(ctx context.Context, seed int64, suite harness.Suite) ([]harness.Case, error) {
	if p.hasNoInput {
		only := harness.Given("", "")
		only.Hidden = slices.ContainsFunc(p.tests, p.isHidden)
		p.noteInput("", only.Hidden)
		return []harness.Case{only}, nil
	}
	var cases, originals []harness.Case
	for _, t := range p.tests {
		input := func(ctx context.Context) (string, error) { return p.inputOf(ctx, t) }
		name := filename.Readable(t.name)
		fixed := harness.Case{Name: name, Group: name, Small: t.isSample(), Hidden: p.isHidden(t), Input: input}
		cases = append(cases, fixed)
		if t.program == nil {
			originals = append(originals, fixed)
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
		for i := 0; i < changedPerRound && p.canDerive() && len(originals) > 0; i++ {
			cases = append(cases, p.changed(originals, seed, uint64(round+1)<<16+uint64(i)))
		}
	}
	return cases, nil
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
	p.noteInput(input, p.isHidden(t))
	return input, err
}

func (p *Problem) rawInputOf(ctx context.Context, t test) (string, error) {
	if t.program == nil {
		return p.read(t.name)
	}
	return t.program.print(ctx)
}

// print returns what a generator prints. One that hangs is a fault at once, since each try would take long.
func (h *helper) print(ctx context.Context, args ...string) (string, error) {
	result, err := h.run(ctx, language.Call{Args: args})
	switch {
	case err != nil:
		return "", err
	case result.Verdict == runner.Accepted && isBlank(result.Output) && h.problem.validator == nil:
		return "", printsNothing() // Only a validator can say that an empty input is meant.
	case result.Verdict == runner.Accepted:
		return result.Output, nil
	case result.Verdict == runner.TimeLimit:
		command := strings.Join(append([]string{h.name}, args...), " ")
		return "", h.problem.fault(h.name, i18n.F("%s does not end: %v", command, result.Ending))
	}
	return "", &harness.InputError{Reason: h.ending(result)}
}

func isBlank(input string) bool { return strings.TrimSpace(input) == "" }

func printsNothing() error { return &harness.InputError{Reason: i18n.F("it prints nothing")} }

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
		input, err := generate(ctx)
		if err == nil && isBlank(input) {
			err = printsNothing()
		}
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
		if isAboutInput(err) {
			return "", errors.Join(harness.ErrNoInput, err)
		}
		return made, err
	}
}

// changed returns a case that is one of the originals, cut short or changed a little, as far as the validator allows.
func (p *Problem) changed(originals []harness.Case, seed int64, stream uint64) harness.Case {
	// The input may be made more than once, and must be the same each time.
	start := func() (harness.Case, testcase.Rand) {
		random := testcase.NewRand(seed, stream)
		return originals[random.In(0, len(originals)-1)], random
	}
	from, _ := start()
	change := func(ctx context.Context) (string, error) {
		_, random := start()
		original, err := from.Input(ctx)
		// One change in a large input would seldom matter.
		if err != nil || len(original) > harness.LargeBytes {
			return "", cmp.Or(err, harness.ErrNoInput)
		}
		input := edit.Mutate(original, random, func(candidate string) bool {
			_, errCandidate := p.runValidator(ctx, candidate)
			if !isAboutInput(errCandidate) {
				err = cmp.Or(err, errCandidate)
			}
			return errCandidate == nil
		})
		if err != nil || input == original {
			return "", cmp.Or(err, harness.ErrNoInput)
		}
		p.noteInput(input, from.Hidden)
		// Asking now keeps an input that the reference fails on out of a grading's total.
		_, err = p.Answer(ctx, input)
		return input, err
	}
	return harness.Case{Derived: true, Small: true, Hidden: from.Hidden, Input: orNoInput(change)}
}

// Smaller knows nothing of the format, and leaves it to the validator which steps are allowed.
func (p *Problem) Smaller(input string, skip int) iter.Seq[string] {
	if !p.canDerive() {
		return slices.Values([]string(nil))
	}
	return edit.Smaller(input, skip)
}
