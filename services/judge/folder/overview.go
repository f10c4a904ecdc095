package folder

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/folder/edit"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file tells an author how a folder has been understood.

// Use is what some files are for.
type Use struct {
	Purpose i18n.Text
	Files   []string
}

// Uses has every file once.
func (p *Problem) Uses() []Use {
	uses, unused := p.usesAndUnused()
	if unused == nil {
		return uses
	}
	return append(uses, Use{i18n.F("Not used"), unused})
}

func (p *Problem) usesAndUnused() (uses []Use, unused []string) {
	listed := map[string]bool{"": true}
	add := func(purpose i18n.Text, names ...string) {
		use := Use{Purpose: purpose}
		for _, name := range names {
			if !listed[name] {
				use.Files, listed[name] = append(use.Files, name), true
			}
		}
		if use.Files != nil {
			uses = append(uses, use)
		}
	}
	settings := append([]string{"metadata.yaml"}, packageFiles...)
	settings = slices.DeleteFunc(settings, func(name string) bool { return !p.has(name) })
	var samples, visible, hidden, answers []string
	for _, t := range p.tests {
		switch {
		case t.isSample():
			samples = append(samples, t.name)
		case p.isHidden(t):
			hidden = append(hidden, t.name)
		default:
			visible = append(visible, t.name)
		}
		answers = append(answers, t.answer)
		if p.isPackage {
			settings = append(settings, p.settingsAbove(t.name)...)
		}
	}
	add(i18n.F("Settings"), settings...)
	add(i18n.F("Statement"), p.firstOf("description.md"))
	add(i18n.F("Reference"), namesOf(p.references[:min(len(p.references), 1)]...)...)
	add(i18n.F("Other references"), namesOf(p.references...)...)
	add(i18n.F("Generators"), namesOf(p.generators...)...)
	add(i18n.F("Validator"), namesOf(p.validator)...)
	add(i18n.F("Checker"), namesOf(p.checker)...)
	add(i18n.F("Wrong programs"), namesOf(p.rejected...)...)
	add(i18n.F("Headers"), p.headers...)
	add(i18n.F("Samples"), samples...)
	add(i18n.F("Tests"), visible...)
	add(i18n.F("Hidden tests"), hidden...)
	add(i18n.F("Answers"), answers...)
	for _, name := range p.files {
		if !listed[name] {
			unused = append(unused, name)
		}
	}
	return uses, unused
}

func namesOf(helpers ...*helper) (names []string) {
	for _, h := range helpers {
		if h != nil {
			names = append(names, h.name)
		}
	}
	return names
}

// Rules says what the limits are, and how outputs are judged.
func (p *Problem) Rules() i18n.Text {
	rules := []i18n.Text{i18n.F("The limits are %v and %d MiB.", runner.Brief(p.limits.Time), p.limits.MemoryMiB)}
	if p.checker != nil {
		return i18n.Join(append(rules, i18n.F("The checker decides which outputs are right."))...)
	}
	c := p.comparison
	rules = append(rules, map[compare.Spacing]i18n.Text{
		compare.SpaceForLineEnd: i18n.F("Spaces in an output matter, except at the end of a line."),
		compare.AnySpacing:      i18n.F("Outputs are compared word by word."),
		compare.SameBlanks:      i18n.F("Every space in an output matters."),
	}[c.Spacing])
	if c.IgnoreCase {
		rules = append(rules, i18n.F("The case of letters does not matter."))
	}
	if c.HasTolerance {
		rules = append(rules, i18n.F("A number may have an absolute error of %g, or a relative one of %g.",
			c.Absolute, c.Relative))
	}
	if slices.ContainsFunc(p.tests, func(t test) bool { return t.comparison != c }) {
		rules = append(rules, i18n.F("Some tests have flags of their own."))
	}
	return i18n.Join(rules...)
}

// describeCases says which cases a grading has, and what they cannot show.
func (r *reviewer) describeCases(ctx context.Context) []i18n.Text {
	different, valid := map[harness.Key]bool{}, 0
	r.note(eachInput(ctx, r.cases, func(input string) error {
		different[harness.KeyOf(input)], valid, r.largestBytes = true, valid+1, max(r.largestBytes, len(input))
		return nil
	}))
	fixed := len(r.tests)
	if r.hasNoInput {
		fixed = 1
	}
	lines := []i18n.Text{
		i18n.F("Without repeats, the folder has %v, from %d saved and %d generated inputs. The largest has %d bytes.",
			i18n.Count(len(different), "case"), fixed, valid-fixed, r.largestBytes),
	}
	add := func(holds bool, line i18n.Text) {
		if holds && !r.hasNoInput {
			lines = append(lines, line)
		}
	}
	dropped, isMost := r.droppedSeeds(ctx)
	add(!dropped.IsEmpty() && !isMost, dropped)
	add(r.canDerive(), i18n.F("The judge also changes those cases to make more, "+
		"and uses any that the validator accepts."))
	add(r.validator == nil, i18n.F("There is no validator, so a failing input cannot be made smaller."))
	add(len(r.references) == 1, i18n.F("There is only one reference. "+
		"A second, with a name such as correct2, would confirm its answers."))
	return lines
}

// describeBounds says how far the judge has grown the inputs.
func (r *reviewer) describeBounds(g growth) (lines []i18n.Text) {
	largest := 0
	for _, s := range g.Largest {
		largest = max(largest, len(s.Input))
	}
	if largest > 0 {
		lines = append(lines, i18n.F("At the validator's bounds, the judge has also made %v, of up to %d bytes.",
			i18n.Count(len(g.Extremes)+len(g.Largest), "case"), largest))
		for _, bound := range g.Bounds {
			lines = append(lines, i18n.F("  %v", describeBound(bound)))
		}
	}
	switch {
	case g.IsReached:
		return append(lines, i18n.F("These inputs reach the problem's bounds."))
	case g.IsReferenceSlow:
		lines = append(lines, i18n.F("The largest inputs are left out. "+
			"On those, the reference fails or takes more than a third of the time limit, "+
			"or the checker refuses its answer."))
	}
	if r.largestBytes < harness.LargeBytes {
		lines = append(lines, i18n.F("No input is known to reach the problem's bounds, so a slow program may pass."))
	}
	return lines
}

func describeBound(b edit.Bound) i18n.Text {
	name := map[edit.Kind]i18n.Text{
		edit.Number:  i18n.F("Number %d of line %d", b.Word, b.Line),
		edit.Length:  i18n.F("The length of word %d of line %d", b.Word, b.Line),
		edit.Repeats: i18n.F("The number of lines or cases up to the end"),
	}[b.Kind]
	switch {
	case b.Kind == edit.Values:
		return i18n.F("Number %d of line %d, and the others of its kind, "+
			"go from %d to %d.", b.Word, b.Line, b.Least, b.Greatest)
	case b.Status == edit.Unbounded:
		return i18n.F("%v was not raised, since the validator seems to set no bound on it.", name)
	case b.Status == edit.Placeholder:
		return i18n.F("%v was not raised. "+
			"The validator allows 100,000 cases, which often means that the statement has no bound.", name)
	case b.Status == edit.Missed:
		return i18n.F("%v reaches %d, but the validator may allow more.", name, b.Greatest)
	}
	return i18n.F("%v reaches its bound, %d.", name, b.Greatest)
}
