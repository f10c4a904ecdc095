package folder

import (
	"cmp"
	"context"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file says which inputs are valid, and which outputs are right.

var _ interface {
	harness.Problem
	harness.Shrinker
	harness.Confirmer
} = new(Problem)

// Info has no number.
func (p *Problem) Info() harness.Info { return harness.Info{ID: p.id, Limits: p.limits} }

// Validate also refuses an input that nothing in the folder can answer.
func (p *Problem) Validate(ctx context.Context, input string) (string, error) {
	input, err := p.validate(ctx, text.WithLineFeeds(input))
	if err == nil && len(p.references) == 0 {
		_, err = p.Answer(ctx, input)
	}
	return input, err
}

// validate forgives what editors do to the ends of lines and of a file, though a strict validator would not.
func (p *Problem) validate(ctx context.Context, input string) (string, error) {
	if input != "" && !strings.HasSuffix(input, "\n") {
		input += "\n"
	}
	valid, err := p.runValidator(ctx, input)
	if clean := testcase.Normalize(input); err != nil && clean != input {
		return p.runValidator(ctx, clean)
	}
	return valid, err
}

func (p *Problem) runValidator(ctx context.Context, input string) (string, error) {
	if p.validator == nil {
		return input, nil
	}
	result, err := p.validator.run(ctx, language.Call{Input: input})
	if err == nil && result.Verdict != runner.Accepted {
		reason := i18n.F("%s refuses the input %s (%v)", p.validator.name, quote(input), ending(result))
		return "", &harness.InputError{Reason: reason}
	}
	return input, err
}

// troubleWith blames a file for what happened on one input.
func (p *Problem) troubleWith(file, input string, what i18n.Text) error {
	return &harness.InputError{Reason: i18n.Of(p.fault(file, i18n.F("on the input %s, %v", quote(input), what)))}
}

// answerFile returns the name of the file that has the answer to an input, if there is one.
func (p *Problem) answerFile(ctx context.Context, input string) (string, error) {
	byInput, err := p.testsByInput.get(ctx, func() (map[testcase.Key]test, error) {
		tests := map[testcase.Key]test{}
		for _, t := range p.tests {
			if t.answer == "" {
				continue
			}
			input, err := p.inputOf(ctx, t)
			if err != nil {
				return nil, err
			}
			tests[testcase.KeyOf(input)] = t
		}
		return tests, nil
	})
	return byInput[testcase.KeyOf(input)].answer, err
}

// Answer is that of a test's own file, or else that of the first reference.
func (p *Problem) Answer(ctx context.Context, input string) (string, error) {
	file, err := p.answerFile(ctx, input)
	switch {
	case err != nil:
		return "", err
	case file != "":
		answer, err := p.read(file)
		return testcase.Normalize(answer), err
	case len(p.references) == 0:
		reason := i18n.F("problem %q has no reference, and so has answers only to its own tests", p.id)
		return "", &harness.InputError{Reason: reason}
	}
	result, err := p.solve(ctx, p.references[0], input)
	return testcase.Normalize(result.Output), err
}

func (p *Problem) solve(ctx context.Context, reference *helper, input string) (runner.Result, error) {
	result, err := reference.run(ctx, language.Call{Input: input})
	if err == nil && result.Verdict != runner.Accepted {
		err = p.troubleWith(reference.name, input, i18n.F("it fails: %v", ending(result)))
	}
	return result, err
}

// Check compares word by word. A checker may then allow other outputs too.
func (p *Problem) Check(ctx context.Context, input, answer, output string) (*testcase.Difference, error) {
	difference := testcase.Comparison{Spacing: testcase.AnySpacing, IgnoreCase: p.ignoresCase}.Compare(answer, output)
	if difference == nil || p.checker == nil {
		return difference, nil
	}
	if right, err := p.runChecker(ctx, input, answer, output); right || err != nil {
		return nil, err
	}
	return difference, nil
}

func (p *Problem) runChecker(ctx context.Context, input, answer, output string) (right bool, err error) {
	files := []language.File{
		{Name: "input", Content: input},
		{Name: "output", Content: output},
		{Name: "answer", Content: answer},
	}
	result, err := p.checker.run(ctx, language.Call{Args: []string{"input", "output", "answer"}, Files: files})
	isWrong := result.Verdict == runner.Crash && (result.Status == 1 || result.Status == 2)
	if err == nil && result.Verdict != runner.Accepted && !isWrong {
		err = p.troubleWith(p.checker.name, input, i18n.F("it fails: %v", ending(result)))
	}
	return result.Verdict == runner.Accepted, err
}

// Confirm makes sure that a failure is the program's own. A second source must agree on the answer, if there is one.
func (p *Problem) Confirm(ctx context.Context, input, answer string, verdict runner.Verdict) (whose i18n.Text, err error) {
	first, err := p.answerFile(ctx, input)
	if err != nil {
		return whose, err
	}
	// A checker that crashes on every output would look like one that refuses them.
	if p.checker != nil {
		if right, err := p.runChecker(ctx, input, answer, answer); !right {
			refusal := i18n.F("it refuses even the answer %s", quote(answer))
			return whose, cmp.Or(err, p.troubleWith(p.checker.name, input, refusal))
		}
	}
	for i, reference := range p.references {
		result, err := p.solve(ctx, reference, input)
		if err != nil {
			return whose, err
		}
		if own, how := reference.language.Limits(p.limits).Check(result.Usage); i == 0 && own == verdict {
			return whose, p.troubleWith(reference.name, input, i18n.F("it passes the limit itself, on this machine: %v", how))
		}
		if first == "" {
			first = reference.name
			continue
		}
		if difference, err := p.Check(ctx, input, answer, result.Output); difference != nil || err != nil {
			contradiction := i18n.F("it prints %s, but %s has %s", quote(result.Output), first, quote(answer))
			return whose, cmp.Or(err, p.troubleWith(reference.name, input, contradiction))
		}
		return i18n.F("The expected output is that of %s, and %s agrees.", first, reference.name), nil
	}
	return i18n.F("The expected output is that of %s alone.", first), nil
}
