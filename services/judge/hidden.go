package judge

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// This file keeps hidden tests out of what students are told. There are two kinds of report. If a hidden test
// gave the verdict, a student gets little more than that verdict. Otherwise hidden tests have no part in the report.

func isHidden(c harness.Case) bool { return c.Hidden }

// visibleFirst orders cases so that a failure can be shown whenever there is one to show.
func visibleFirst(cases []harness.Case) []harness.Case {
	visible, hidden := harness.Split(cases, isHidden)
	return slices.Concat(visible, hidden)
}

func withoutHidden(cases []harness.Case) []harness.Case {
	visible, _ := harness.Split(cases, isHidden)
	return visible
}

func (v verdict) failsHiddenTest() bool { return v.Failure != nil && v.Failure.Hidden }

// isForStudents reports whether the report may reach someone who must not see hidden tests.
func isForStudents(request Request) bool { return request.HidesTests || request.Grade }

// isConcealed reports whether the report is to have only the verdict.
// Callers may see the tests that they sent themselves.
func isConcealed(request Request, v verdict) bool {
	return request.HidesTests && request.Tests == nil && v.failsHiddenTest()
}

// keepsHiddenOut reports whether a student may get the whole report, so that no hidden test may have a part in it.
func keepsHiddenOut(request Request, v verdict) bool {
	return isForStudents(request) && !v.failsHiddenTest()
}

// mostUsed returns the figures for the report.
// A failing program could spell out a hidden test by the time and memory that it takes.
func mostUsed(request Request, result search.Result, runs *harness.Harness) runner.Usage {
	history := runs.History
	if request.HidesTests && result.Failure != nil {
		history = slices.DeleteFunc(slices.Clone(history), func(run harness.Run) bool { return run.Hidden })
	}
	return harness.MostUsed(history)
}

// ForStudents returns the report of a grading as its student may see it.
func ForStudents(report *judgev1.Report, locale i18n.Locale) *judgev1.Report {
	if apireport.Has(report, finding.HiddenTest) {
		return concealed(report, locale)
	}
	// The tutor's figures are those of all the cases, hidden or not.
	if report = proto.CloneOf(report); report != nil {
		report.SlowestMs, report.PeakMib = nil, nil
		// The name of a test's file means nothing to a student.
		namesTest := func(o *judgev1.Observation) bool { return o.GetId() == failedTest }
		report.Observations = slices.DeleteFunc(report.Observations, namesTest)
	}
	return report
}

// concealed copies only what is safe. Even how a program ended is left out, since the program chooses its exit status.
func concealed(report *judgev1.Report, locale i18n.Locale) *judgev1.Report {
	text := i18n.F("The program fails a hidden test, so the input and the outputs cannot be shown.")
	found := finding.Observed(finding.HiddenTest, finding.Warning, text)
	if apireport.Has(report, finding.MadeInput) {
		found = append(found, madeInput())
	}
	safe := &judgev1.Report{
		Verdict:          report.Verdict,
		Problem:          report.Problem,
		ProblemId:        report.ProblemId,
		Language:         report.Language,
		Seed:             report.Seed,
		Runs:             report.Runs,
		TimeLimitMs:      report.TimeLimitMs,
		MemoryLimitMib:   report.MemoryLimitMib,
		Passed:           report.Passed,
		Total:            report.Total,
		FirstInputPassed: report.FirstInputPassed,
		Causes:           []string{text.In(locale)},
	}
	_, safe.Observations = apireport.Findings(found, locale)
	return safe
}
