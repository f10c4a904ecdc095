// Package diagnosis says why a program fails. It works from the runs that it is
// given, and asks for more only through a runner.Runner.
package diagnosis

import (
	"cmp"
	"context"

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
	// Sanitized, if set, is the program built to check itself as it runs.
	Sanitized runner.Runner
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
	if s.Source != nil {
		s.examineSource(ctx, failure, &found)
	}
	found.Observations = append(found.Observations, s.observe(failure)...)
	return found
}

// examineSource adds what can be tied to a line of the source.
func (s Subject) examineSource(ctx context.Context, failure Failure, found *Findings) {
	if failure.Shown.Verdict == runner.WrongAnswer && !failure.Unrepeatable {
		s.findLineEnds(ctx, failure.Runs, found)
	}
	name, line := openedFile(s.Source)
	opensFile := line > 0 && !passesWithTwoAnswers(failure.Runs)
	if opensFile {
		found.add(readsFile, testcase.Cause, i18n.F("The source opens the local file %q, but the contest uses only standard input and output.", name))
		found.Line = cmp.Or(found.Line, line)
	}
	if seen, line := s.locate(ctx, failure); line > 0 && (seen.ID != readsFile || !opensFile) {
		found.Observations = append(found.Observations, seen)
		found.Line = cmp.Or(found.Line, line)
	}
}

// passesWithTwoAnswers reports whether the program has shown that it reads its input.
func passesWithTwoAnswers(runs []runner.Run) bool {
	answers := map[string]bool{}
	for _, run := range runs {
		if run.Verdict == runner.Accepted {
			answers[run.Expected] = true
		}
	}
	return len(answers) > 1
}
