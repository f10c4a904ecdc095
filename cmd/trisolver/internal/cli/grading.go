package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
)

// grading is a class, with all that is needed to judge it, and its results.
type grading struct {
	flags    *gradeFlags
	locale   i18n.Locale
	machine  *language.Machine
	students []grade.Student
	// numbers are the problems, in the order given.
	numbers []int
	options map[int]judge.Options
	tests   map[int]grade.Tests
	// rows has, for each student, a row for each submission.
	rows [][]gradeRow
}

// gradeAll judges one file after another, so that no program is timed beside another's
// compiler. If something stops it, the rest of the rows say so.
func (g *grading) gradeAll(cmd *cobra.Command, b backend) (stopped error) {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	progress := newProgressLine(cmd)
	defer progress.clear()

	pages := grade.PageNames(g.students)
	var errPages error
	for i, student := range g.students {
		var rows []gradeRow
		for _, submission := range student.Submissions {
			row := gradeRow{file: submission.File, problem: submission.Problem, err: cmp.Or(submission.Err, stopped)}
			place := i18n.Raw(fmt.Sprintf("[%d/%d] %s", i+1, len(g.students), printable(grade.Readable(row.file))))
			if row.err == nil {
				progress.show(place)
				stopped = g.judge(ctx, b, submission, &row, func(p judge.Progress) { progress.show(i18n.F("%v: %v", place, describeProgress(p))) })
			}
			if !progress.active && stopped == nil {
				cmd.PrintErrln(i18n.F("%v: %v", place, row.verdict()).In(g.locale))
			}
			rows = append(rows, row)
		}
		if g.flags.feedback != "" && stopped == nil {
			errPages = cmp.Or(errPages, g.writeFeedback(filepath.Join(g.flags.feedback, pages[i]), student, rows))
		}
		for i := range rows {
			rows[i].shed(g.flags.asJSON)
		}
		g.rows = append(g.rows, rows)
	}
	if stopped == nil && errPages != nil {
		return command.Exit(command.Failure, errPages)
	}
	return stopped
}

// judge fills in a row. It fails only if grading cannot go on.
func (g *grading) judge(ctx context.Context, b backend, submission grade.Submission, row *gradeRow, show func(judge.Progress)) error {
	o, tests := g.options[row.problem], g.tests[row.problem]
	o.Grade, o.Machine, o.Progress = true, g.machine, show
	if g.flags.address == "" || tests.Files != nil { // A service generates the same cases itself.
		o.Tests = tests.Cases
	}
	row.source, row.err = submission.Read()
	if row.err == nil {
		row.Report, row.err = b.judge(ctx, o, grade.Readable(row.file), row.source)
	}
	switch {
	case ctx.Err() != nil:
		row.err = errInterrupted()
	case tests.Err() != nil:
		row.err = tests.Err()
	case errors.Is(row.err, client.ErrUnavailable), errors.Is(row.err, client.ErrOverloaded), errors.Is(row.err, client.ErrUnauthenticated):
	default:
		return nil
	}
	row.Report = nil
	return row.err
}

// results returns the table, and what is to be said after it on standard error.
func (g *grading) results(width int) (content []byte, afterword string, err error) {
	all := slices.Concat(g.rows...)
	switch f := g.flags; {
	case f.byStudent && f.asJSON:
		content, err = g.classAsJSON()
	case f.byStudent && f.asCSV:
		// Anything after the students would spoil the sheet.
		content, afterword = grade.CSV(g.classAsCells()), g.describeMistakes()
	case f.byStudent:
		content = append(g.classAsTable(width), g.describeMistakes()...)
	case f.asJSON:
		content, err = safeJSON(map[string]any{"results": resultsOf(all, g.locale)})
	case f.asCSV:
		content = gradesAsCSV(all, g.locale)
	default:
		content = gradesAsTable(all, g.locale, width)
	}
	return content, afterword, err
}
