package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file is about a folder that has no reference, and about one that a student gives it.

// ErrNeedsReference marks a problem on which no program can be accepted until it is given a reference.
var ErrNeedsReference = new(i18n.F("Give any accepted solution as the reference"))

// givenName stands for a file's name. No file that has a part in a folder is without an extension.
const givenName = "reference"

// UseReference lets a source give the answers to a problem, which must not have been used yet.
// Call done once it is no longer needed.
func UseReference(problem harness.Problem, source *language.Source) (done func(), err error) {
	p, isFolder := problem.(*Problem)
	if !isFolder || len(p.references) > 0 {
		return nil, i18n.F("problem %q has a right solution of its own, "+
			"so you cannot give it a reference", problem.Info().ID)
	}
	p.given = &givenReference{source: source}
	p.references = []*helper{{problem: p, name: givenName, language: source.Language}}
	if p.shared.HidesTests {
		// A service keeps nothing of a caller's, and no caller may crowd out what the others share.
		p.shared = &Shared{Build: p.shared.Build, BuildSubmission: p.shared.BuildSubmission, HidesTests: true}
	}
	return p.given.close, nil
}

// givenReference is a student's program. Its source is known by now, and its Program once it has been built.
type givenReference struct {
	Program
	source *language.Source
}

// ID does not change from one build to the next, so that the folder's inputs are grown only once for it.
func (g *givenReference) ID() string {
	return fmt.Sprint(g.source.Language.Name, harness.KeyOf(g.source.Text))
}

func (g *givenReference) build(ctx context.Context, shared *Shared, stackBytes int64) (Program, error) {
	program, err := shared.BuildSubmission(ctx, g.source, stackBytes)
	if failure, ok := errors.AsType[*language.CompileError](err); ok {
		reason := i18n.F("the reference that you gave does not build:\n%s", failure.Error())
		return nil, &harness.ReferenceError{Reason: reason}
	}
	if err != nil {
		return nil, err
	}
	g.Program = program
	return g, nil
}

func (g *givenReference) close() {
	if built, ok := g.Program.(interface{ Close() }); ok {
		built.Close()
	}
}

// blameGiven says what a given reference does on an input.
// All of that may spell out the input, so none of it is said of one that the caller may not see.
func (p *Problem) blameGiven(input string, what i18n.Text) error {
	reason := i18n.F("the reference that you gave is not right for this problem.\nOn the input %s, %v",
		quote(input), what)
	if _, isHidden := p.hiddenInputs.Load(harness.KeyOf(input)); isHidden && p.shared.HidesTests {
		reason = i18n.F("the reference that you gave fails a hidden test")
	}
	return &harness.InputError{Reason: i18n.F("%v", &harness.ReferenceError{Reason: reason})}
}

// checkGivenPrints refuses a given reference that never prints, such as a function that nothing calls.
func (p *Problem) checkGivenPrints(ctx context.Context, cases []harness.Case) error {
	if p.given == nil || len(cases) == 0 {
		return nil
	}
	err := eachInput(ctx, cases, func(input string) error {
		answer, err := p.Answer(ctx, input)
		if err == nil && !isBlank(answer) {
			return errEnough
		}
		return err
	})
	if err == nil {
		return &harness.ReferenceError{Reason: i18n.F("the reference that you gave prints nothing")}
	}
	return unlessEnough(err)
}

// noteInput remembers whether an input is one that a given reference must not show.
func (p *Problem) noteInput(input string, isHidden bool) {
	if isHidden && p.given != nil {
		p.hiddenInputs.Store(harness.KeyOf(input), true)
	}
}

// needsReference reports whether the folder lacks a reference, and its tests cannot do without one.
func (p *Problem) needsReference() bool {
	lacksAnswer := func(t test) bool { return t.answer == "" }
	isEnough := len(p.tests) > 0 && !p.hasOnlySamples() && !slices.ContainsFunc(p.tests, lacksAnswer)
	return len(p.references) == 0 && !isEnough
}

// lacksReference is the fault of such a folder.
func (p *Problem) lacksReference() error {
	reason := i18n.F("problem %q comes with no right solution, so answers cannot be checked yet. "+
		"%v, or ask the problem's author to add a correct program.", p.id, ErrNeedsReference)
	return &harness.Fault{Reason: reason, IsPublic: true}
}
