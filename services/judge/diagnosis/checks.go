// Package diagnosis says why a program fails, and what to know of one that passes. It is a
// list of checks, which work from the runs so far and ask for more only through the harness.
package diagnosis

import (
	"context"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Evidence is what the checks work from.
type Evidence struct {
	*harness.Harness
	Seed int64
	// Source is nil if it is not known.
	Source    *language.Source
	Sandboxed bool
	// Shown is the run that the report is about. If the program passed, only its Verdict is set.
	Shown harness.Run
	// Checked, if set, returns the program in the form that says most about a failure, or nil.
	Checked func() runner.Runner
	// Build makes a program of a changed source. It returns nil if it cannot.
	Build func(context.Context, *language.Source) (program runner.Runner, remove func())
	// CompilerWarnings, if set, returns the compiler's warnings that are nearly always bugs, as findings of a kind.
	CompilerWarnings func(context.Context, finding.Kind) []finding.Finding
	// LooksAtPasses allows the slow checks of a program that passed.
	LooksAtPasses bool
	// Others are problems that the program may have been written for.
	Others []harness.Problem
	// MostRuns and Deadline bound a check that needs many runs.
	MostRuns int
	Deadline time.Time

	// Usage is the most that a run took.
	// Contest, if set, is what the contest would allow, where the limits are more generous.
	Usage   runner.Usage
	Contest runner.Limits
	// Disturbed, Unrepeatable and OutOfTime are what the search said.
	Disturbed, Unrepeatable, OutOfTime bool
	Wrapping

	// found has the findings of the checks so far.
	found []finding.Finding
}

// check looks for one kind of thing.
type check struct {
	name string
	// verdicts are those that it applies to. Nil is every failure.
	verdicts []runner.Verdict
	// conclusive says that what it finds explains every failure, so that whatever else fits does so by chance.
	conclusive bool
	// needsSource and needsSteady skip it if there is no source, or if the failure does not repeat.
	needsSource, needsSteady bool
	// run finds nothing if it cannot run the program, since the verdict stands without it.
	run func(context.Context, *Evidence) []finding.Finding
}

var (
	passed       = []runner.Verdict{runner.Accepted}
	wrong        = []runner.Verdict{runner.WrongAnswer}
	slow         = []runner.Verdict{runner.TimeLimit}
	wrongOrCrash = []runner.Verdict{runner.WrongAnswer, runner.Crash}
	notSlow      = []runner.Verdict{runner.WrongAnswer, runner.Crash, runner.MemoryLimit, runner.OutputLimit}
)

// checks are run in this order, until one is conclusive. Their findings are ranked afterwards, by Rank.
var checks = []check{
	{name: "it is near a limit", verdicts: passed, run: nearLimits},
	{name: "its runs disturb one another", verdicts: passed, run: disturbed},
	{name: "all its inputs were small", verdicts: passed, run: smallInputs},
	{name: "it passes by luck", verdicts: passed, needsSource: true, run: passesByLuck},
	{name: "the search was cut short", run: outOfTime},
	{name: "the failure does not repeat", run: unrepeatable},
	{name: "the sandbox refused something", needsSource: true, run: refusedByName},
	{name: "it solves another problem", verdicts: notSlow, conclusive: true, run: otherProblem},
	{name: "it opens a local file", needsSource: true, conclusive: true, run: localFile},
	{name: "it reads nothing", verdicts: wrong, conclusive: true, run: neverReads},
	{name: "it scans into a string", verdicts: notSlow, needsSource: true, conclusive: true, run: scansIntoString},
	{name: "it reads line ends", verdicts: wrongOrCrash, needsSource: true, needsSteady: true, conclusive: true, run: readsLineEnds},
	{name: "a line goes wrong", needsSource: true, run: lineAtFault},
	{name: "the compiler warns of a line", needsSource: true, run: compilerWarnings},
	{name: "it prints more than its answer", run: wrapping},
	{name: "it has a known mistake", verdicts: notSlow, needsSteady: true, run: knownMistakes},
	{name: "its time grows with something", verdicts: slow, needsSteady: true, run: slowWith},
	{name: "it never ends", verdicts: slow, needsSteady: true, run: neverEnds},
	{name: "it is slow as it solves another problem", verdicts: slow, run: otherProblem},
	{name: "the failing inputs share something", needsSteady: true, run: onlyWhen},
	{name: "the wrong numbers err alike", verdicts: wrong, needsSteady: true, run: wrongNumbers},
	{name: "the wrong outputs look alike", verdicts: wrong, run: wrongOutputs},
	{name: "it fails often", needsSteady: true, run: frequency},
	{name: "only extreme inputs fail", verdicts: wrongOrCrash, needsSteady: true, run: onlyExtreme},
}

func (c check) appliesTo(e *Evidence) bool {
	if c.needsSource && e.Source == nil || c.needsSteady && e.Unrepeatable {
		return false
	}
	if c.verdicts == nil {
		return e.Shown.Failed()
	}
	return slices.Contains(c.verdicts, e.Shown.Verdict)
}

// Diagnose runs the checks. If ctx ends, it returns what has been found so far.
func Diagnose(ctx context.Context, e Evidence) []finding.Finding {
	for _, c := range checks {
		if ctx.Err() != nil || !c.appliesTo(&e) {
			continue
		}
		found := c.run(ctx, &e)
		e.found = append(e.found, found...)
		if c.conclusive && found != nil {
			break
		}
	}
	return e.found
}

// OfOneRun returns what the shown run says by itself, with no other run.
func OfOneRun(ctx context.Context, e Evidence) []finding.Finding {
	if !e.Shown.Failed() || e.Source == nil {
		return nil
	}
	e.found = refusedByName(ctx, &e)
	isAboutForm := func(f finding.Finding) bool { return f.Kind.IsAboutForm() && f.ID != finding.ExtraOutput }
	if len(e.Shown.Seen) > 0 && isAboutForm(e.Shown.Seen[0]) {
		e.found = append(e.found, e.Shown.Seen[0])
	}
	return append(e.found, lineAtFault(ctx, &e)...)
}

// hasFound reports whether an earlier check made a finding with this id.
func (e *Evidence) hasFound(id string) bool {
	return slices.ContainsFunc(e.found, func(f finding.Finding) bool { return f.ID == id })
}

// atLine returns a cause that is tied to a line of the source.
func atLine(id string, line int, text i18n.Text) []finding.Finding {
	return []finding.Finding{{ID: id, Kind: finding.Cause, Text: text, Line: line}}
}

// ranks has the kinds of findings, the most telling first.
var ranks = []finding.Kind{
	finding.Cause, finding.Presentation, finding.KnownMistake, finding.Malformed,
	finding.Pattern, finding.Impossible, finding.Frequency, finding.Warning, finding.Grading,
}

// Rank sorts findings by their kind alone, and returns the few statements that a person should read.
func Rank(found []finding.Finding, locale i18n.Locale) (causes []string) {
	slices.SortStableFunc(found, func(a, b finding.Finding) int {
		return slices.Index(ranks, a.Kind) - slices.Index(ranks, b.Kind)
	})
	const mostObservations, mostMistakes = 3, 3
	observations, mistakes := 0, 0
	hasAnother := slices.ContainsFunc(found, func(f finding.Finding) bool { return f.ID == anotherBug })
	for _, f := range found {
		switch {
		case f.Kind == finding.Warning, f.ID == finding.CheckerSaid:
			causes = append(causes, f.Text.In(locale))
		case f.Kind == finding.KnownMistake:
			if mistakes < mostMistakes {
				causes = append(causes, nameMistake(f, mistakes == 0, locale))
			}
			mistakes++
		case mistakes > 0 && !hasAnother, f.Kind == finding.Grading:
			// A mistake that explains every failure says all that a pattern in the runs could.
		case f.Kind == finding.Frequency && observations > 0:
			// How often it fails is worth a line only if nothing else is known.
		case observations < mostObservations:
			causes = append(causes, f.Text.In(locale))
			observations++
		}
	}
	return causes
}

// nameMistake calls a mistake likely only if the runs single it out.
func nameMistake(f finding.Finding, isFirst bool, locale i18n.Locale) string {
	id := locale.IfEnglish(f.ID + ". ")
	switch {
	case !f.Tied:
		return i18n.F("Likely mistake: %s%v", id, f.Text).In(locale)
	case isFirst:
		return i18n.F("One of these: %s%v", id, f.Text).In(locale)
	}
	return i18n.F("Or: %s%v", id, f.Text).In(locale)
}
