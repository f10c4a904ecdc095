package folder

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file says which inputs are valid, and what their answers are.

var _ interface {
	harness.Problem
	harness.Shrinker
	harness.Grower
	harness.Confirmer
} = new(Problem)

// Validate also refuses an input that nothing in the folder can answer.
// It then fails with harness.ErrNoAnswer, and still returns the input.
func (p *Problem) Validate(ctx context.Context, input string) (string, error) {
	input, err := p.validate(ctx, text.WithLineFeeds(input))
	if err != nil || len(p.references) > 0 {
		return input, err
	}
	tests, err := p.testsWith(ctx, input)
	if err == nil && !slices.ContainsFunc(tests, p.mayBeShown) {
		err = p.noAnswer()
	}
	return input, err
}

// mayBeShown is false for a test whose answer a caller must not get by guessing its input.
func (p *Problem) mayBeShown(t test) bool { return !p.shared.HidesTests || !p.isHidden(t) }

func (p *Problem) noAnswer() error {
	reason := i18n.F("%v: problem %q comes with no right solution, so only the answers to its own tests are known",
		harness.ErrNoAnswer, p.id)
	if p.shared.HidesTests {
		reason = i18n.F("%v: "+
			"problem %q comes with no right solution, "+
			"so only the answers to its samples are known", harness.ErrNoAnswer, p.id)
	}
	return &harness.InputError{Reason: reason}
}

// validate forgives what editors do to the ends of lines and of a file, though a strict validator would not.
func (p *Problem) validate(ctx context.Context, input string) (string, error) {
	input = withLastLineEnd(input)
	valid, err := p.runValidator(ctx, input)
	if clean := compare.Normalize(input); isAboutInput(err) && clean != input {
		return p.runValidator(ctx, clean)
	}
	return valid, err
}

func withLastLineEnd(content string) string {
	if content != "" && !strings.HasSuffix(content, "\n") {
		return content + "\n"
	}
	return content
}

func isAboutInput(err error) bool {
	_, ok := errors.AsType[*harness.InputError](err)
	return ok
}

func (p *Problem) runValidator(ctx context.Context, input string) (string, error) {
	if _, isGrown := p.grownAnswers.Load(harness.KeyOf(input)); isGrown || p.validator == nil {
		return input, nil
	}
	result, err := p.validator.run(ctx, language.Call{Input: input})
	switch {
	case err != nil || result.Verdict == runner.Accepted:
		return input, err
	case isAccident(result):
		return "", p.validator.failsOn(input, result)
	}
	reason := i18n.F("%s refuses the input %s (%v)", p.validator.name, quote(input), p.validator.ending(result))
	forStudents := i18n.F("the problem does not allow this input")
	if message := messageIn(result.Stderr); message != "" {
		forStudents = i18n.F("%v: %s", forStudents, quote(message))
	}
	return "", &harness.InputError{Reason: reason, ForStudents: &forStudents}
}

// troubleWith blames a file for what happened on one input.
func (p *Problem) troubleWith(file, input string, what i18n.Text) error {
	if file == givenName {
		return p.blameGiven(input, what)
	}
	return &harness.InputError{Reason: p.fault(file, i18n.F("on the input %s, %v", quote(input), what)).Reason}
}

func (h *helper) failsOn(input string, result runner.Result) error {
	return h.problem.troubleWith(h.name, input, i18n.F("it fails: %v", h.ending(result)))
}

// testsWith returns the tests that have an input, and a file with its answer.
func (p *Problem) testsWith(ctx context.Context, input string) ([]test, error) {
	byInput, err := p.testsByInput.Get(func() (map[harness.Key][]test, error) {
		tests := map[harness.Key][]test{}
		for _, t := range p.tests {
			if t.answer == "" {
				continue
			}
			input, err := p.inputOf(ctx, t)
			if err != nil {
				return nil, err
			}
			key := harness.KeyOf(input)
			tests[key] = append(tests[key], t)
		}
		return tests, nil
	})
	return byInput[harness.KeyOf(input)], err
}

// answerFile returns the name of the file that has the answer to an input, or nothing if the reference is to give it.
// The reference answers in place of a file that may not be shown, since anyone may send that input as their own.
func (p *Problem) answerFile(ctx context.Context, input string) (string, error) {
	tests, err := p.testsWith(ctx, input)
	for _, t := range tests {
		if p.mayBeShown(t) || len(p.references) == 0 {
			return t.answer, nil
		}
	}
	return "", err
}

// Answer is that of a test's own file, or else that of the first reference.
func (p *Problem) Answer(ctx context.Context, input string) (string, error) {
	file, err := p.answerFile(ctx, input)
	switch {
	case err != nil:
		return "", err
	case file != "":
		answer, err := p.read(file)
		return compare.Normalize(answer), err
	case len(p.references) == 0:
		return "", p.noAnswer()
	}
	if answer, isGrown := p.grownAnswers.Load(harness.KeyOf(input)); isGrown {
		return answer.(string), nil
	}
	result, err := p.references[0].solve(ctx, input)
	return compare.Normalize(result.Output), err
}

// solve runs a reference, which must not fail.
func (h *helper) solve(ctx context.Context, input string) (runner.Result, error) {
	result, err := h.run(ctx, language.Call{Input: input})
	if err == nil && result.Verdict != runner.Accepted {
		err = h.failsOn(input, result)
	}
	return result, err
}

// claim is what one file of the folder says that the output for an input is.
type claim struct{ file, output string }

// checkAgreement blames the second of two files if its output is wrong by the answer of the first.
func (p *Problem) checkAgreement(ctx context.Context, input string, first, second claim) error {
	d, err := p.Check(ctx, input, compare.Normalize(first.output), second.output)
	if crash, ok := errors.AsType[*harness.CheckerError](err); ok {
		return p.troubleWith(second.file, input, crash.Reason)
	}
	if d == nil {
		return err
	}
	what := i18n.F("line %d of its output is %s, but %s has %s", d.Line, quote(d.Actual), first.file, quote(d.Expected))
	if d.Why != nil {
		what = i18n.F("%v. %v", what, d.Why.Text)
	}
	return p.troubleWith(second.file, input, what)
}

// Confirm makes sure that a failure is the program's own. A second source must agree on the answer, if there is one.
func (p *Problem) Confirm(ctx context.Context, input, answer string, verdict runner.Verdict) (whose i18n.Text, err error) {
	first, err := p.answerFile(ctx, input)
	if err != nil {
		return whose, err
	}
	isFromFile := first != ""
	for i, reference := range p.references {
		result, err := reference.solve(ctx, input)
		if i > 0 && result.Verdict == runner.TimeLimit {
			continue // Authors keep a slow and simple reference for the small inputs.
		}
		if err != nil {
			return whose, err
		}
		if own, how := reference.ownLimits().Check(result.Usage); i == 0 && own == verdict {
			what := i18n.F("it exceeds the limit itself, on this machine: %v", how)
			return whose, p.troubleWith(reference.name, input, what)
		}
		if first == "" {
			first = reference.name
			continue
		}
		if err := p.checkAgreement(ctx, input, claim{first, answer}, claim{reference.name, result.Output}); err != nil {
			return whose, err
		}
		return p.whoseAnswer(isFromFile, true), nil
	}
	return p.whoseAnswer(isFromFile, false), nil
}

// whoseAnswer says where an answer comes from. It names no file, since a student has seen none of them.
func (p *Problem) whoseAnswer(isFromFile, isConfirmed bool) i18n.Text {
	switch {
	case isFromFile && isConfirmed && p.given != nil:
		return i18n.F("The expected output comes from the problem's tests, and the reference that you gave agrees.")
	case isFromFile && isConfirmed:
		return i18n.F("The expected output comes from the problem's tests, and the problem's own solution agrees.")
	case isFromFile:
		return i18n.F("The expected output comes from the problem's tests.")
	case p.given != nil:
		return i18n.F("The expected output comes from the reference that you gave.")
	case isConfirmed:
		return i18n.F("Two of the problem's own solutions agree on the expected output.")
	}
	return i18n.F("The expected output comes from the problem's own solution. No second solution confirms it.")
}

// ConfirmPass refuses a folder whose only cases are in its statement, since printing their answers would pass.
func (p *Problem) ConfirmPass() error {
	if len(p.references) > 0 || !p.hasOnlySamples() {
		return nil
	}
	reason := i18n.F("problem %q has only samples, and passing those does not show that a program is right. "+
		"%v, or ask the problem's author to add a correct program or more tests.", p.id, ErrNeedsReference)
	return &harness.Fault{Reason: reason, IsPublic: true}
}

// hasOnlySamples is about the fixed tests.
// It is false for a problem with no input, whose one case is all that there can be.
func (p *Problem) hasOnlySamples() bool {
	return !p.hasNoInput && !slices.ContainsFunc(p.tests, func(t test) bool { return !t.isSample() })
}
