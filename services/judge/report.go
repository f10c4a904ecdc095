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
	"github.com/trisolver/trisolver/internal/text/excerpt"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

func (e Engine) reportCompileError(
	request Request, program program, cases []harness.Case, failure *language.CompileError,
) *judgev1.Report {
	found := slices.Concat(diagnosis.Refusal(e.Machine.Sandboxed, failure.Output), failure.Findings)
	report := newReport(request, program, runner.CompileError, found)
	report.Ending = failure.Stopped.In(request.Locale)
	report.Stderr = failure.Output
	if report.Location == "" {
		locate(report, program.Source, failure.Line)
	}
	if request.Grade {
		addScore(report, verdict{cases: cases, score: new(search.Score)})
	}
	return report
}

// report words a judging that got as far as a verdict, after so many runs.
func report(ctx context.Context, request Request, program program, v verdict, cause cause, runs int) *judgev1.Report {
	shown := cause.shown.Run
	found := slices.Concat(notesOnTheSearch(request, v, shown), cause.findings, program.Warnings)
	if request.Grade {
		found = append(found, notesOnTheGrading(v, shown)...)
	}
	report := newReport(request, program, shown.Verdict, found)
	report.Runs = int32(runs)
	report.OutOfTime = cause.shown.OutOfTime || shown.Failed() && ctx.Err() != nil
	addRun(ctx, report, request, shown)
	report.Stderr = endOfErrors(program, shown, 2<<10)
	// To explain a large input takes long, and an early report may soon give way to another.
	if shown.IsSmall() || !cause.isEarly {
		report.Explanation = explanation(ctx, request, shown)
	}

	if request.Grade {
		addScore(report, v)
	}
	if request.FirstInput != "" {
		report.FirstInputPassed = new(v.firstInputPassed)
	}
	if slowest := program.limits.TimeOf(v.usage); slowest > 0 {
		report.SlowestMs = new(milliseconds(slowest))
	}
	if v.usage.PeakBytes > 0 {
		report.PeakMib = new(int32(runner.MiB(v.usage.PeakBytes)))
	}
	if isConcealed(request, v) {
		return concealed(report, request.Locale)
	}
	return report
}

// addRun adds the input of a run, the two outputs, and how it ended.
func addRun(ctx context.Context, report *judgev1.Report, request Request, run harness.Run) {
	// With the longest input, this keeps a report within what a client takes.
	const mostOutputBytes = 3 << 20
	report.Input = run.Input
	report.Expected = excerpt.Bytes(run.Expected, mostOutputBytes)
	report.Actual = excerpt.Bytes(run.Output, mostOutputBytes)
	report.Ending = run.Ending.In(request.Locale)
	report.ExpectedFrom = run.Whose.In(request.Locale)
	report.Difference = apireport.Difference(run.Difference)
	if run.Answer != run.Output {
		// The report shows the whole output, so it must point into that.
		whole, _ := request.Problem.Check(ctx, run.Input, run.Expected, run.Output)
		report.Difference = apireport.Difference(cmp.Or(whole, run.Difference))
	}
}

// endOfErrors returns the end of a run's standard error. It is tidied first, since that changes the length.
func endOfErrors(program program, run harness.Run, mostBytes int) string {
	stderr := program.Tidy(run.Stderr.End)
	return strings.ToValidUTF8(stderr[max(len(stderr)-mostBytes, 0):], "")
}

func addScore(report *judgev1.Report, v verdict) {
	report.Total = new(int32(len(v.counted())))
	if v.score != nil {
		report.Passed = new(int32(v.score.Passed))
	}
}

// notesOnTheSearch returns what the problem says of a wrong output, and any doubt that the search has left.
func notesOnTheSearch(request Request, v verdict, shown harness.Run) (found []finding.Finding) {
	if shown.Difference != nil && shown.Difference.Why != nil {
		found = append(found, *shown.Difference.Why)
	}
	// A smaller form of one of the problem's own failing cases is in no doubt, since that case fails too.
	if v.Failure != nil && v.Failure.Derived && (shown.Derived || request.Grade) {
		found = append(found, madeInput())
	}
	if shown.Verdict == runner.Accepted && request.Problem.Info().HasGivenReference {
		text := i18n.F("The answers came from the reference that you gave. " +
			"If that program is wrong, this verdict may be wrong too.")
		found = append(found, finding.Observed("given-reference", finding.Warning, text)...)
	}
	if v.Failure == nil && v.Disturbed {
		text := i18n.F("It failed once while several copies of it were running together. " +
			"Run alone, it passed every case. Perhaps the copies used the same file.")
		found = append(found, finding.Observed("runs-interfere", finding.Warning, text)...)
	}
	return found
}

func madeInput() finding.Finding {
	text := i18n.F("The judge made this input itself, so the contest's tests may have nothing like it. " +
		"Check that the statement allows it.")
	return finding.Finding{ID: finding.MadeInput, Kind: finding.Warning, Text: text}
}

// newReport returns what every report has.
func newReport(request Request, program program, verdict runner.Verdict, found []finding.Finding) *judgev1.Report {
	info := request.Problem.Info()
	ranked := diagnosis.Rank(found)
	if info.AnyJavaClass {
		ranked = slices.DeleteFunc(ranked, func(f finding.Finding) bool { return f.ID == language.NotMain })
	}
	report := &judgev1.Report{
		Verdict:        verdict,
		Problem:        int32(info.Number),
		ProblemId:      info.ID,
		Seed:           request.Seed,
		TimeLimitMs:    milliseconds(program.limits.Time()),
		MemoryLimitMib: int32(runner.MiB(program.limits.MemoryBytes)),
		Causes:         diagnosis.Causes(ranked, request.Locale),
	}
	report.Mistakes, report.Observations = apireport.Findings(ranked, request.Locale)
	// The report points at the line of the most telling finding that has one.
	if at := slices.IndexFunc(ranked, func(f finding.Finding) bool { return f.Line > 0 }); at >= 0 {
		locate(report, program.Source, ranked[at].Line)
	}
	if program.Language != nil {
		report.Language = program.Language.Name
	}
	NoteEncoding(report, program.Source, request.Locale)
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

func locate(report *judgev1.Report, source *language.Source, line int) {
	if line > 0 {
		report.Location = fmt.Sprintf("%s:%d", source.Name, line)
		report.Code = source.Line(line)
	}
}

// explanation says why the right answer is right. For a large input it is only the summary.
func explanation(ctx context.Context, request Request, shown harness.Run) string {
	explainer, ok := request.Problem.(harness.Explainer)
	if !ok || shown.Verdict != runner.WrongAnswer {
		return ""
	}
	explanation, _ := explainer.Explain(ctx, shown.Input, request.Locale) // The report stands without it.
	if !shown.IsSmall() {
		explanation, _, _ = strings.Cut(explanation, "\n\n")
	}
	return strings.Clone(explanation)
}

// failedTest is the id of the observation that names a test's file.
const failedTest = "failed-test"

// notesOnTheGrading says what the score alone does not.
func notesOnTheGrading(v verdict, shown harness.Run) []finding.Finding {
	var notes []finding.Finding
	note := func(id string, text i18n.Text) {
		notes = append(notes, finding.Observed(id, finding.Grading, text)...)
	}
	if v.Failure != nil && v.Failure.Name != "" {
		note(failedTest, i18n.F("The first test that it fails is %s.", v.Failure.Name))
		// The cause may even be another bug than the one that the test shows, so its own input is given.
		switch input := excerpt.OneLine(shown.Input); {
		case shown.Key == v.Failure.Key:
		case len(input) <= 120:
			note("other-input", i18n.F("The cause was found on this smaller input, which is not one of the tests: "+
				"%s", input))
		default:
			note("other-input", i18n.F("The cause was found on another input, which is too long to show here."))
		}
	}
	if v.failsHiddenTest() {
		note(finding.HiddenTest, i18n.F("It is a hidden test, which the student is not shown."))
	}
	if v.score == nil {
		note("not-counted", i18n.F("The judge could not run all the cases, "+
			"so it cannot say how many the program passes."))
	} else if v.score.NotRun > 0 {
		notRun := i18n.Count(v.score.NotRun, "case")
		note("given-up", i18n.F("It keeps running out of time on small cases, "+
			"so the judge stopped and left out the other %v.", notRun))
	}
	return notes
}

// milliseconds rounds up, so that a short time does not show as none.
func milliseconds(d time.Duration) int32 {
	return int32(min((d+time.Millisecond-1)/time.Millisecond, math.MaxInt32))
}
