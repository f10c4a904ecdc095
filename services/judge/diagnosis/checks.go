// Package diagnosis says why a program fails, and what to know of one that passes. It is a
// list of checks, which work from the runs so far and ask for more only through the harness.
package diagnosis

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Evidence is what the checks work from. Each check gets a copy, so none can change it for another.
type Evidence struct {
	// Harness has the runs so far, and makes more.
	*harness.Harness
	// Program has the source, if that is known.
	Program *language.Program
	// Checked waits for the program in the form that says most about a failure, and returns nil if it has none.
	// It is itself nil if there is no time for slow checks.
	Checked func() runner.Runner
	// Shown is the run that the report is about. If the program passed, only its Verdict is set.
	Shown harness.Run
	// First is that run before it was shrunk.
	First harness.Run
	// MayMissBounds says that the problem may allow far larger inputs than those that were run.
	MayMissBounds bool
	// Noise is nil unless the answer was picked out of other output.
	Noise *Noise
	// Contest, if set, is what the contest would allow, where the limits are more generous.
	Contest runner.Limits
	// Others are problems that the program may have been written for.
	Others []harness.Problem
	Budget harness.Budget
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
	// unless has the ids of findings that make it needless. It is skipped once one of them has been made.
	unless []string
	// run finds nothing if it cannot run the program, since the verdict stands without it.
	run func(context.Context, Evidence) []finding.Finding
}

var (
	passed       = []runner.Verdict{runner.Accepted}
	wrong        = []runner.Verdict{runner.WrongAnswer}
	slow         = []runner.Verdict{runner.TimeLimit}
	overLimit    = []runner.Verdict{runner.TimeLimit, runner.MemoryLimit}
	wrongOrCrash = []runner.Verdict{runner.WrongAnswer, runner.Crash}
	notSlow      = []runner.Verdict{runner.WrongAnswer, runner.Crash, runner.MemoryLimit, runner.OutputLimit}
)

// checks are run in this order, until one is conclusive. Their findings are ranked afterwards, by Rank.
var checks = []check{
	{name: "it is near a limit", verdicts: passed, run: nearLimits},
	{name: "all its inputs were small", verdicts: passed, run: smallInputs},
	{name: "it passes by luck", verdicts: passed, needsSource: true, run: passesByLuck},
	{name: "the failure does not repeat", run: unrepeatable},
	{name: "the sandbox refused something", needsSource: true, run: refusedByName},
	{name: "it solves another problem", verdicts: notSlow, conclusive: true, run: otherProblem},
	{name: "it opens a local file", needsSource: true, conclusive: true, run: localFile},
	{name: "it reads nothing", verdicts: wrong, conclusive: true, run: neverReads},
	{name: "it scans into a string", verdicts: notSlow, needsSource: true, conclusive: true, run: scansIntoString},
	{name: "it reads line ends", verdicts: wrongOrCrash, needsSource: true, needsSteady: true, conclusive: true, run: readsLineEnds},
	{name: "a line goes wrong", needsSource: true, run: lineAtFault},
	{name: "the compiler warns of a line", needsSource: true, run: compilerWarnings},
	{name: "it prints more than its answer", run: noise},
	{name: "its time grows with something", verdicts: slow, needsSteady: true, run: slowWith},
	{name: "its time or memory grows with the input", verdicts: overLimit, needsSteady: true,
		unless: []string{stackOverflow}, run: growsWith},
	{name: "it never ends", verdicts: slow, needsSteady: true,
		unless: []string{slowWithID, stackOverflow}, run: neverEnds},
	{name: "a line takes the time", verdicts: slow, needsSource: true, unless: []string{stackOverflow}, run: slowLine},
	{name: "it is slow as it solves another problem", verdicts: slow, run: otherProblem},
	{name: "its runs show a pattern", unless: []string{slowWithID}, run: patterns},
}

func (c check) appliesTo(e Evidence) bool {
	switch {
	case c.needsSource && e.Program.Source == nil:
		return false
	case c.needsSteady && e.Shown.Unrepeatable:
		return false
	case c.verdicts == nil:
		return e.Shown.Failed()
	}
	return slices.Contains(c.verdicts, e.Shown.Verdict)
}

// Diagnose runs the checks. If ctx ends, it returns what has been found so far.
func Diagnose(ctx context.Context, e Evidence) []finding.Finding {
	var all []finding.Finding
	for _, c := range checks {
		saysMore := func(f finding.Finding) bool { return slices.Contains(c.unless, f.ID) }
		if ctx.Err() != nil || !c.appliesTo(e) || slices.ContainsFunc(all, saysMore) {
			continue
		}
		own := e
		own.Harness = e.Fork()
		var found []finding.Finding
		// A bug in one check must cost only what that check would have found.
		_ = harness.Recovering(func() error {
			found = c.run(ctx, own)
			return nil
		})
		all = append(all, found...)
		if c.conclusive && found != nil {
			break
		}
	}
	return all
}

// OfOneRun returns what the shown run says by itself, with no other run.
func OfOneRun(ctx context.Context, e Evidence) []finding.Finding {
	if !e.Shown.Failed() || e.Program.Source == nil {
		return nil
	}
	found := refusedByName(ctx, e)
	isAboutForm := func(f finding.Finding) bool { return f.Kind.IsAboutForm() && f.ID != finding.ExtraOutput }
	if len(e.Shown.Seen) > 0 && isAboutForm(e.Shown.Seen[0]) {
		found = append(found, e.Shown.Seen[0])
	}
	return append(found, lineAtFault(ctx, e)...)
}

// atLine returns a cause that is tied to a line of the source.
func atLine(id string, line int, text i18n.Text) []finding.Finding {
	return []finding.Finding{{ID: id, Kind: finding.Cause, Text: text, Line: line}}
}
