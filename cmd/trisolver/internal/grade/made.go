package grade

import (
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/excerpt"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file deals with a program that passes a folder's own cases, and fails an input that the judge made.
// Either the program is wrong or the validator has forgotten a promise of the statement,
// and only the tutor knows which.

// MadeInputs is the tutor's decision on such programs. With none, their marks stay blank.
type MadeInputs string

// The decisions.
const (
	CountMadeInputs  MadeInputs = "count"
	IgnoreMadeInputs MadeInputs = "ignore"
)

// settle applies the tutor's decision to a result.
func (g *Grading) settle(r *result) {
	r.isUndecided, r.madeInput = false, ""
	switch {
	case !apireport.Has(r.Report, finding.MadeInput):
	case g.MadeInputs == CountMadeInputs:
		// It costs one case, or a wrong program would get the whole of a partial mark.
		r.Passed = new(max(r.GetPassed()-1, 0))
	case g.MadeInputs == IgnoreMadeInputs:
		r.Report = &judgev1.Report{
			Verdict:        runner.Accepted,
			Problem:        r.Problem,
			ProblemId:      r.ProblemId,
			Language:       r.Language,
			Seed:           r.Seed,
			Runs:           r.GetTotal(),
			TimeLimitMs:    r.TimeLimitMs,
			MemoryLimitMib: r.MemoryLimitMib,
			Passed:         r.Passed,
			Total:          r.Total,
		}
	default:
		r.isUndecided = true
		r.madeInput = excerpt.Start(excerpt.OneLine(r.Input), 120)
	}
}

// Undecided returns lines on the programs that wait for the tutor's decision, if there are any.
func (g *Grading) Undecided() (lines string) {
	for i, student := range g.Students {
		for _, r := range g.results[i] {
			if r.err == nil && r.isUndecided {
				who := strings.TrimSpace(student.Name + " " + student.ID)
				line := i18n.F("%s, problem %s: %v. %s",
					who, r.problem.Name, terminal.VerdictName(r.Verdict), r.madeInput)
				lines += "  " + oneLine(line.In(g.Locale)) + "\n"
			}
		}
	}
	if lines == "" {
		return ""
	}
	return i18n.F("These programs pass the problem's own cases but fail an input that the judge made, "+
		"so their marks are blank:\n%sIf the statement allows those inputs, grade again with --made-inputs count. "+
		"If not, use --made-inputs ignore.\n", lines).In(g.Locale)
}
