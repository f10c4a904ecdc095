package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

func (j *judging) reportCompileError(failure *language.CompileError) *judgev1.Report {
	j.passed, j.evidence.Shown.Verdict = new(int32(0)), runner.CompileError
	report := j.newReport(slices.Concat(diagnosis.Refusal(j.evidence.Sandboxed, failure.Output), failure.Findings))
	report.Ending, report.Stderr = failure.Stopped.In(j.Locale), failure.Output
	if report.Location == "" {
		j.locate(report, failure.Line)
	}
	return report
}

// report words a judging that got as far as a verdict.
func (j *judging) report(ctx context.Context, found []finding.Finding) *judgev1.Report {
	e, shown := j.evidence, j.evidence.Shown
	report := j.newReport(slices.Concat(j.aboutTheCase(), found, j.program.Warnings, j.gradingNotes()))
	report.Ending, report.OutOfTime = shown.Ending.In(j.Locale), j.shrinking.OutOfTime
	// With the longest input, this keeps a report within what a client takes.
	const mostOutputBytes = 3 << 20
	start := func(output string) string { return strings.ToValidUTF8(output[:min(len(output), mostOutputBytes)], "") }
	report.Input, report.Expected, report.Actual = shown.Input, start(shown.Expected), start(shown.Output)
	report.Difference = apireport.Difference(shown.Difference)
	if shown.Answer != shown.Output {
		// The report shows the whole output, so it must point into that.
		whole, _ := j.Problem.Check(ctx, shown.Input, shown.Expected, shown.Output)
		report.Difference = apireport.Difference(cmp.Or(whole, shown.Difference))
	}
	// Tidying changes the length, so the report gets the end of what is left.
	stderr := j.program.Tidy(shown.Stderr.End)
	report.Stderr = strings.ToValidUTF8(stderr[max(len(stderr)-j.errorBytes, 0):], "")
	report.Explanation, report.ExpectedFrom = j.explanation(ctx), shown.Whose.In(j.Locale)

	if j.FirstInput != "" {
		report.FirstInputPassed = new(j.firstPassed)
	}
	if slowest := e.Limits.TimeOf(e.Usage); slowest > 0 {
		report.SlowestMs = new(milliseconds(slowest))
	}
	if e.Usage.PeakBytes > 0 {
		report.PeakMib = new(int32(runner.MiB(e.Usage.PeakBytes)))
	}
	if j.isConcealed() {
		return concealed(report, j.Locale)
	}
	return report
}

// aboutTheCase returns what the problem says of a wrong output, and whether the input is the judge's own.
func (j *judging) aboutTheCase() (found []finding.Finding) {
	first, shown := j.first.Failure, j.evidence.Shown
	if shown.Difference != nil && shown.Difference.Why != nil {
		found = append(found, *shown.Difference.Why)
	}
	// A smaller form of one of the problem's own failing cases is in no doubt, since that case fails too.
	if first != nil && first.Derived && (shown.Derived || j.Grade) {
		found = append(found, madeInput())
	}
	return found
}

func madeInput() finding.Finding {
	text := i18n.F("The judge made this input itself. " +
		"The problem's validator takes it, but check that the statement allows it.")
	return finding.Finding{ID: finding.MadeInput, Kind: finding.Warning, Text: text}
}

// newReport returns what every report has.
func (j *judging) newReport(found []finding.Finding) *judgev1.Report {
	info, limits := j.Problem.Info(), j.evidence.Limits
	if info.AnyJavaClass {
		found = slices.DeleteFunc(found, func(f finding.Finding) bool { return f.ID == language.NotMain })
	}
	report := &judgev1.Report{
		Verdict:        j.evidence.Shown.Verdict,
		Problem:        int32(info.Number),
		ProblemId:      info.ID,
		Seed:           j.Seed,
		Runs:           int32(j.evidence.Runs()),
		TimeLimitMs:    milliseconds(limits.Time()),
		MemoryLimitMib: int32(runner.MiB(limits.MemoryBytes)),
		Causes:         diagnosis.Rank(found, j.Locale),
	}
	report.Mistakes, report.Observations = apireport.Findings(found, j.Locale)
	if at := slices.IndexFunc(found, func(f finding.Finding) bool { return f.Line > 0 }); at >= 0 {
		j.locate(report, found[at].Line)
	}
	if j.Language != nil {
		report.Language = j.Language.Name
	}
	if j.Grade {
		report.Passed, report.Total = j.passed, new(int32(len(j.counted)))
	}
	NoteEncoding(report, j.Source, j.Locale)
	return report
}

// NoteEncoding adds to the report of a failure that its source was read as CP949, if it was.
// A service is sent text and cannot know that, so whoever sent it a file calls this too.
func NoteEncoding(report *judgev1.Report, source *language.Source, locale i18n.Locale) {
	if source == nil || !source.WasCP949 || report.GetVerdict() == runner.Accepted {
		return
	}
	text := i18n.F("The source is not UTF-8, so it was read as CP949. If that is wrong, save it as UTF-8.")
	_, observations := apireport.Findings(finding.Observed("read-as-cp949", finding.Warning, text), locale)
	report.Observations = append(report.Observations, observations...)
	report.Causes = append(report.Causes, text.In(locale))
}

func (j *judging) locate(report *judgev1.Report, line int) {
	if line > 0 {
		report.Location, report.Code = fmt.Sprintf("%s:%d", j.Source.Name, line), j.Source.Line(line)
	}
}

// explanation says why the right answer is right. For a large input it is only the summary.
func (j *judging) explanation(ctx context.Context) string {
	explainer, ok := j.Problem.(harness.Explainer)
	shown := j.evidence.Shown
	if !ok || shown.Verdict != runner.WrongAnswer {
		return ""
	}
	explanation, _ := explainer.Explain(ctx, shown.Input, j.Locale) // The report stands without it.
	if !shown.IsSmall() {
		explanation, _, _ = strings.Cut(explanation, "\n\n")
	}
	return strings.Clone(explanation)
}

// gradingNotes says what the score alone does not.
func (j *judging) gradingNotes() []finding.Finding {
	var notes []finding.Finding
	note := func(id string, text i18n.Text) {
		notes = append(notes, finding.Observed(id, finding.Grading, text)...)
	}
	first, shown := j.first.Failure, j.evidence.Shown
	if j.Grade && first != nil && first.Name != "" {
		note("failed-test", i18n.F("The first test that it fails is %s.", first.Name))
		// The cause may even be another bug than the one that the test shows, so its own input is given.
		switch input := strings.ReplaceAll(strings.TrimSpace(shown.Input), "\n", " / "); {
		case shown.Key == first.Key:
		case len(input) <= 120:
			note("other-input", i18n.F("The cause is about a smaller input, which is not that test: %s", input))
		default:
			note("other-input", i18n.F("The cause is about another input than that test, which is too long to quote."))
		}
	}
	if j.Grade && j.failsHiddenTest() {
		note(finding.HiddenTest, i18n.F("It is a hidden test, which the student is not shown."))
	}
	if j.Grade && j.passed == nil {
		note("not-counted", i18n.F("The other cases could not all be run, so there is no count of those that pass."))
	}
	if j.notRun > 0 {
		note("given-up", i18n.F("It cannot finish small cases, so it was given up with %v not run.", i18n.Count(j.notRun, "case")))
	}
	return notes
}

// milliseconds rounds up, so that a short time does not show as none.
func milliseconds(d time.Duration) int32 {
	return int32(min((d+time.Millisecond-1)/time.Millisecond, math.MaxInt32))
}
