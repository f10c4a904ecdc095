// Package diagnosis says why a program fails. It works from the runs that it is
// given, and asks for more only through a runner.Runner.
package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Subject is the program that is diagnosed.
type Subject struct {
	Problem testcase.Problem
	Number  int
	Program runner.Runner
	Limits  runner.Limits
	// Source is nil if it is not known.
	Source *language.Source
	// CommandFor, if set, returns the command that judges the program on another number.
	CommandFor func(number int) string
}

// Failure is what a search has found.
type Failure struct {
	// Shown is the run that the report is about, and Runs are all that there are.
	Shown runner.Run
	Runs  []runner.Run
	// Unrepeatable says that an input has both failed and passed.
	Unrepeatable bool
	// Slow is what SlowWith has found, for a time limit.
	Slow []testcase.Observation
	// Mistakes are the suspected ones that Shown bears out.
	Mistakes []testcase.Explanation
	// Checked, if set, is the program in the form that says most about a failure.
	Checked runner.Runner
	// OnlyWrapped says that the program is right, once its answers are picked out of its outputs.
	OnlyWrapped bool
}

// Findings are all that can be said of a failure.
type Findings struct {
	Mistakes []testcase.Explanation
	// Observations has the most telling first.
	Observations []testcase.Observation
	// Line is the line of the source at fault, or 0.
	Line int
}

func (f *Findings) add(id string, kind testcase.Kind, text i18n.Text) {
	f.Observations = append(f.Observations, testcase.Observation{ID: id, Kind: kind, Text: text})
}

// Diagnose returns the findings on a failure.
func (s Subject) Diagnose(ctx context.Context, failure Failure) Findings {
	found := Findings{Mistakes: failure.Mistakes}
	if failure.Unrepeatable {
		found.add("unrepeatable", testcase.Cause, i18n.F("The failure does not repeat: the same input has both failed and passed. "+
			"Look for a variable that is never set, for randomness, or for a time very near the limit."))
	}
	// Either of these explains every failure, so that whatever else fits does so by chance.
	other := s.otherProblem(ctx, failure.Shown)
	if other != nil && failure.Shown.Verdict != runner.TimeLimit {
		return Findings{Observations: other}
	}
	if unread, ok := s.findUnreadInput(failure); ok {
		return unread
	}

	if s.Source != nil {
		s.examineSource(ctx, failure, &found)
	}
	observed := s.observe(failure)
	if slices.ContainsFunc(found.Observations, func(seen testcase.Observation) bool { return seen.ID == stackOverflow }) {
		observed = slices.DeleteFunc(observed, func(seen testcase.Observation) bool { return seen.ID == neverEnds })
	}
	found.Observations = slices.Concat(found.Observations, observed, other)
	return found
}

// examineSource adds what can be tied to a line of the source.
func (s Subject) examineSource(ctx context.Context, failure Failure, found *Findings) {
	shown, code := failure.Shown, s.Source.Code(true)
	found.Mistakes = slices.DeleteFunc(slices.Clone(found.Mistakes), func(mistake testcase.Explanation) bool {
		variant := s.Problem.Mistakes[slices.IndexFunc(s.Problem.Mistakes, func(v *testcase.Variant) bool { return v.ID == mistake.ID })]
		return variant.IsPossible != nil && !variant.IsPossible(code, shown.Output)
	})
	if line := lineScanningIntoString(s.Source); line > 0 && shown.Verdict != runner.TimeLimit {
		found.add("bad-read", testcase.Cause, i18n.F("scanf cannot read into a std::string. Read it with cin, or into an array of char."))
		found.Line, found.Mistakes = line, nil
		return
	}
	if shown.Verdict == runner.WrongAnswer && !failure.Unrepeatable {
		s.findLineEnds(ctx, failure.Runs, found)
	}
	if seen, line := s.locate(ctx, failure); seen.ID != "" {
		found.Observations = append(found.Observations, seen)
		found.Line = cmp.Or(found.Line, line)
	}
}
