package folder

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file looks through a whole folder, for its author and before a class is graded on it.

// Review is what is wrong with a folder.
type Review struct {
	// Faults can make a verdict false, or keep a program from getting one.
	Faults []i18n.Text
	// Weaknesses may let a wrong program pass, or leave an unusual one without a verdict.
	Weaknesses []i18n.Text
	// Cases says which there are. It is empty if a fault kept them from being made.
	Cases []i18n.Text
}

// IsSound reports whether nothing is wrong.
func (r Review) IsSound() bool { return len(r.Faults)+len(r.Weaknesses) == 0 }

// reviewer gathers a review, and stops at the first trouble that is not the folder's.
type reviewer struct {
	*Problem
	review Review
	// cases are the folder's own, of one grading. They are nil if they cannot be made.
	cases []harness.Case
	// largestBytes is the size of the largest of those.
	largestBytes int
	err          error
}

// Faults returns those that a grading with a seed could meet. The error is for trouble that is not the folder's.
func (p *Problem) Faults(ctx context.Context, seed int64) ([]i18n.Text, error) {
	r := &reviewer{Problem: p}
	r.findFaults(ctx, seed)
	return r.review.Faults, r.err
}

// Verify finds the weaknesses and the bounds too, if there is no fault. onRun is as for Grow.
func (p *Problem) Verify(ctx context.Context, seed int64, onRun func(runs int)) (Review, error) {
	r := &reviewer{Problem: p}
	r.findFaults(ctx, seed)
	r.note(buildAll(ctx, p.rejected)...)
	if r.err == nil && r.review.Faults == nil {
		r.findWeaknesses(ctx)
	}
	if r.err == nil && r.cases != nil {
		r.review.Cases = r.describeCases(ctx)
	}
	if r.err == nil && r.review.Faults == nil && !p.hasNoInput {
		g, err := p.growthOf(ctx, onRun)
		r.note(err)
		r.review.Cases = append(r.review.Cases, r.describeBounds(g)...)
	}
	return r.review, cmp.Or(r.err, ctx.Err())
}

// note takes errors for faults if they are the folder's own, and reports whether there was none.
func (r *reviewer) note(errs ...error) (ok bool) {
	for _, err := range errs {
		isKnown := func(fault i18n.Text) bool { return fault.String() == err.Error() }
		switch {
		case err == nil:
		case !harness.IsProblemsFault(err) || errors.Is(err, ErrMachine):
			r.err = cmp.Or(r.err, err)
		case !slices.ContainsFunc(r.review.Faults, isKnown):
			r.review.Faults = append(r.review.Faults, i18n.Of(err))
		}
	}
	return cmp.Or(errs...) == nil
}

func (r *reviewer) findFaults(ctx context.Context, seed int64) {
	if !r.note(cmp.Or(r.checkParts(), r.checkHasInputs())) {
		return
	}
	r.note(r.ConfirmPass())
	if !r.note(buildAll(ctx, r.helpersWith(r.references))...) {
		return
	}
	cases, err := r.ownCases(ctx, seed, harness.Grading)
	if !r.note(err) || !r.note(eachInput(ctx, cases, func(string) error { return nil })) {
		return
	}
	r.cases = cases
	// What is wrong with the checker or the first reference would be blamed on every other file.
	if r.note(r.checkChecker(ctx, cases), r.checkAnswerFiles(ctx)) && r.note(r.checkAnswers(ctx)) {
		for _, reference := range r.references[min(len(r.references), 1):] {
			r.note(r.checkReference(ctx, reference))
		}
	}
	r.checkRepeats(ctx)
}

// checkAnswers makes sure that every case has an answer, and that the checker takes it.
func (r *reviewer) checkAnswers(ctx context.Context) error {
	return eachInput(ctx, r.cases, func(input string) error {
		answer, err := r.Answer(ctx, input)
		if err == nil && r.checker != nil {
			err = r.checkerTakes(ctx, input, answer)
		}
		return err
	})
}

// errEnough ends a visit of the inputs early, as fs.SkipAll ends a walk.
var errEnough = errors.New("no more inputs are needed")

func unlessEnough(err error) error {
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// checkReference holds a second reference to the answer of every case, or of as many as it solves in a while.
// To be slow is no fault, since nothing needs its answers.
func (r *reviewer) checkReference(ctx context.Context, reference *helper) error {
	left := 30 * time.Second
	return unlessEnough(eachInput(ctx, r.cases, func(input string) error {
		if left <= 0 {
			return errEnough
		}
		result, errSolve := reference.solve(ctx, input)
		if result.Verdict == runner.TimeLimit {
			return errEnough
		}
		left -= result.Usage.CPU
		file, errFile := r.answerFile(ctx, input)
		answer, errAnswer := r.Answer(ctx, input)
		if err := cmp.Or(errSolve, errFile, errAnswer); err != nil {
			return err
		}
		first := claim{cmp.Or(file, r.references[0].name), answer}
		return r.checkAgreement(ctx, input, first, claim{reference.name, result.Output})
	}))
}

// checkRepeats runs each generator twice. Students would otherwise be graded on different cases.
func (r *reviewer) checkRepeats(ctx context.Context) {
	generators := r.allGenerators()
	if len(generators) == 0 {
		return
	}
	callsOf := func(generator *helper) []language.Call {
		if !slices.Contains(r.generators, generator) {
			return []language.Call{{}} // That of a fixed input takes no seed.
		}
		return []language.Call{{Args: []string{"1"}}, {Args: []string{"2"}}, {Args: []string{"3"}}}
	}
	for _, generator := range generators {
		for _, call := range callsOf(generator) {
			_, err := generator.run(ctx, call) // This keeps the result for the comparison below.
			r.note(err)
		}
	}
	// A generator that takes its seed from the clock repeats itself within one second.
	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
	for _, generator := range generators {
		for _, call := range callsOf(generator) {
			first, errFirst := generator.run(ctx, call)
			second, errSecond := generator.runAfresh(ctx, call)
			bothEnded := first.Verdict == runner.Accepted && second.Verdict == runner.Accepted
			if r.note(errFirst, errSecond) && bothEnded && first.Output != second.Output {
				r.note(r.fault(generator.name,
					i18n.F("it prints different inputs when it is run twice in the same way. "+
						"Seed its random numbers with its first argument, or with a constant if it has none")))
			}
		}
	}
}
