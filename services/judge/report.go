package judge

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// outcome is all that goes into a report.
type outcome struct {
	diagnosis.Findings
	// shown is the smallest failure. If the program is accepted, only its Verdict is set.
	shown runner.Run
	// firstFailure is the input that gave the verdict, before any shrinking.
	firstFailure testcase.Key
	// firstPassed says that the very first case passed.
	firstPassed bool
	// usage is over the runs up to the first failure, or over all the tests in grading.
	usage runner.Usage
	runs  int
	score search.Score
	// outOfTime says that shrinking stopped at ShrinkTime, not because nothing smaller fails.
	outOfTime bool
}

// report words an outcome. source is nil if it is not known.
func (o Options) report(limits runner.Limits, source *language.Source, out outcome) *judgev1.Report {
	shown := out.shown
	report := &judgev1.Report{
		Verdict:        shown.Verdict,
		Problem:        int32(o.Number),
		Seed:           o.Seed,
		Runs:           int32(out.runs),
		Expected:       shown.Expected,
		Actual:         shown.Output,
		Ending:         shown.Ending.In(o.Locale),
		Stderr:         strings.ToValidUTF8(shown.Stderr.End, ""),
		TimeLimitMs:    milliseconds(limits.Time()),
		MemoryLimitMib: int32(runner.MiB(limits.MemoryBytes)),
		OutOfTime:      out.outOfTime,
	}
	if o.First != nil && shown.Verdict != runner.CompileError {
		report.FirstInputPassed = &out.firstPassed
	}
	if o.Language != nil {
		report.Language = o.Language.Name
	}
	if slowest := limits.TimeOf(out.usage); slowest > 0 {
		report.SlowestMs = new(milliseconds(slowest))
	}
	if out.usage.PeakBytes > 0 {
		report.PeakMib = new(int32(runner.MiB(out.usage.PeakBytes)))
	}
	if shown.Case != nil {
		report.Input = shown.Case.Input()
	}
	if out.Line > 0 {
		report.Location, report.Code = fmt.Sprintf("%s:%d", source.Name, out.Line), source.Line(out.Line)
	}
	for _, cause := range rankCauses(out.Findings, o.Locale) {
		report.Causes = append(report.Causes, cause.In(o.Locale))
	}

	result := testcase.Result{Mistakes: out.Mistakes, Observations: out.Observations}
	if shown.Verdict == runner.WrongAnswer {
		result.Difference = testcase.Compare(shown.Expected, shown.Output)
	}
	if o.Grade {
		report.Passed, report.Total = new(int32(out.score.Passed)), new(int32(len(o.Tests)))
		result.Observations = append(result.Observations, o.gradingNotes(out)...)
	}
	checked := problem.CheckResponse(result, o.Locale)
	report.Difference, report.Mistakes, report.Observations = checked.Difference, checked.Mistakes, checked.Observations
	return report
}

// rankCauses returns the few statements that a person should read, best first.
func rankCauses(found diagnosis.Findings, locale i18n.Locale) []i18n.Text {
	var observed, named, warnings []i18n.Text
	for i, mistake := range found.Mistakes {
		id := locale.IfEnglish(mistake.ID + ". ")
		if i == 0 {
			named = append(named, i18n.F("Likely mistake: %s%v", id, mistake.Text))
		} else {
			named = append(named, i18n.F("Also fits: %s%v", id, mistake.Text))
		}
	}
	for _, seen := range found.Observations {
		switch {
		case seen.Kind == testcase.Warning:
			warnings = append(warnings, seen.Text)
		case !seen.Kind.IsCause() && len(named) > 0:
			// A named mistake says all that a pattern in the runs could.
		case seen.Kind == testcase.Frequency && len(observed) > 0:
			// How often it fails is worth a line only if nothing else is known.
		default:
			observed = append(observed, seen.Text)
		}
	}
	return slices.Concat(observed[:min(len(observed), 3)], named[:min(len(named), 2)], warnings)
}

// gradingNotes says what the score alone does not.
func (o Options) gradingNotes(out outcome) []testcase.Observation {
	var notes []testcase.Observation
	if out.shown.Case != nil && o.Tests[out.score.FirstFailure].Name != "" {
		note := i18n.F("The first test that it fails is %s.", o.Tests[out.score.FirstFailure].Name)
		notes = testcase.Observed("failed-test", testcase.Grading, note)
	}
	// The cause may even be another bug than the one that the test shows, so its own input is given.
	if out.shown.Case != nil && out.shown.Key != out.firstFailure && notes != nil {
		input := strings.ReplaceAll(strings.TrimSpace(out.shown.Case.Input()), "\n", " / ")
		note := i18n.F("The cause is about a smaller input, which is not that test: %s", input)
		if len(input) > 120 {
			note = i18n.F("The cause is about another input than that test, which --json gives.")
		}
		notes = append(notes, testcase.Observed("other-input", testcase.Grading, note)...)
	}
	if out.score.NotRun > 0 {
		note := i18n.F("It was given up after %d time limits, with %v not run.", search.MostTimeLimits, i18n.Count(out.score.NotRun, "case"))
		notes = append(notes, testcase.Observed("given-up", testcase.Grading, note)...)
	}
	return notes
}

// milliseconds rounds up, so that a short time does not show as none.
func milliseconds(d time.Duration) int32 {
	return int32(min((d+time.Millisecond-1)/time.Millisecond, math.MaxInt32))
}
