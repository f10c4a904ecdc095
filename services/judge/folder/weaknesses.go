package folder

import (
	"cmp"
	"context"
	"errors"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file finds what an author should mend, though a class can be graded without that.

func (r *reviewer) findWeaknesses(ctx context.Context) {
	for _, wrong := range r.rejected {
		r.note(r.tryRejected(ctx, wrong))
	}
	if dropped, isMost := r.droppedSeeds(ctx); isMost {
		r.weakness(dropped)
	}
	if r.hasOnlySamples() && len(r.generators) == 0 && !r.canDerive() {
		r.weakness(i18n.F("The samples are the only cases, so a program that prints their answers passes. " +
			"Add a generator, or tests."))
	}
	if r.checker != nil {
		r.note(r.tryChecker(ctx))
	}
	if r.validator != nil {
		nonsense := rubbish[len(rubbish)-1]
		result, err := r.validator.run(ctx, language.Call{Input: nonsense})
		if r.note(err) && result.Verdict == runner.Accepted {
			r.weakness(i18n.F("%s accepts even the input %s, "+
				"so the judge may try inputs that the statement does not allow.",
				r.validator.name, quote(nonsense)))
		}
	}
	if len(r.references) > 0 {
		r.note(r.timeReference(ctx, r.references[0]))
	}
}

func (r *reviewer) weakness(text i18n.Text) { r.review.Weaknesses = append(r.review.Weaknesses, text) }

// droppedSeeds says how many seeds give no valid input, if any do, and what happens with the first.
func (r *reviewer) droppedSeeds(ctx context.Context) (text i18n.Text, isMost bool) {
	count, first := 0, i18n.Text{}
	for _, c := range r.cases {
		_, err := c.Input(ctx)
		if invalid, ok := errors.AsType[*harness.InputError](err); ok {
			count++
			if first.IsEmpty() {
				first = i18n.F("%s: %v", c.Name, invalid.Reason)
			}
		}
	}
	if count == 0 {
		return text, false
	}
	seeds := len(r.cases) - len(r.tests)
	text = i18n.F("Of %d seeds, %d give no valid input and are skipped. The first is %v.", seeds, count, first)
	return text, 2*count > seeds
}

// tryRejected makes sure that a wrong program fails one of the cases that count towards a mark.
func (r *reviewer) tryRejected(ctx context.Context, wrong *helper) error {
	err := eachInput(ctx, r.cases, func(input string) error {
		answer, errAnswer := r.Answer(ctx, input)
		result, errRun := wrong.run(ctx, language.Call{Input: input})
		if err := cmp.Or(errAnswer, errRun); err != nil {
			return err
		}
		if own, _ := wrong.ownLimits().Check(result.Usage); result.Verdict != runner.Accepted || own != runner.Accepted {
			return errEnough
		}
		difference, err := r.Check(ctx, input, answer, result.Output)
		if crash, ok := errors.AsType[*harness.CheckerError](err); ok {
			r.weakness(i18n.F("For %s, %v.", wrong.name, crash.Reason))
			return errEnough
		}
		if difference != nil {
			return errEnough
		}
		return err
	})
	if err == nil {
		r.weakness(i18n.F("%s passes all the folder's own cases. Add a test that it fails.", wrong.name))
	}
	return unlessEnough(err)
}

// tryChecker looks for a crash, which would leave a student without a verdict.
func (r *reviewer) tryChecker(ctx context.Context) error {
	for _, output := range rubbish {
		results, err := r.tryRubbish(ctx, r.cases, output)
		if err != nil {
			return err
		}
		for _, result := range results {
			if result.Verdict != runner.Accepted && !isRefusal(result) {
				r.weakness(i18n.F("%s crashes on the output %s (%v). A program that prints that gets no verdict.",
					r.checker.name, quote(output), r.checker.ending(result)))
				return nil
			}
		}
	}
	return nil
}

// timeReference holds a reference to the limits that students have.
func (r *reviewer) timeReference(ctx context.Context, reference *helper) error {
	return unlessEnough(eachInput(ctx, r.cases, func(input string) error {
		result, err := reference.solve(ctx, input)
		if own, how := reference.ownLimits().Check(result.Usage); err == nil && own != runner.Accepted {
			r.weakness(i18n.F("On this machine %s itself exceeds a limit (%v), on the input %s.",
				reference.name, how, quote(input)))
			return errEnough
		}
		return err
	}))
}
