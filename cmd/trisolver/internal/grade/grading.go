// Package grade judges a class. It finds the students in a tutor's files, has each program
// judged on the same cases, and makes the tables and the feedback pages.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

// Problem is one that the class was set.
type Problem struct {
	ID string
	// Local is nil for a problem that only a service has.
	Local harness.Problem
	// Name is how students' files and the tables call it, such as 16434.
	Name string
	// Title is another name that students' files may have.
	Title string
	// Tests are the cases of every student. If they are nil, the judge makes the problem's own.
	Tests []harness.Case

	// total is how many cases there are, once a report has said so.
	total int
}

// Name names each problem by the last part of its id, or by the whole id if another ends alike.
func Name(problems []*Problem) {
	last := func(p *Problem) string { return path.Base(filepath.ToSlash(filename.Readable(p.ID))) }
	for _, p := range problems {
		p.Name = last(p)
		if p.Local != nil {
			p.Title = filename.Readable(p.Local.Info().Title)
		}
		if slices.ContainsFunc(problems, func(other *Problem) bool { return other != p && last(other) == p.Name }) {
			p.Name = filename.Readable(p.ID)
		}
	}
}

// Grading is a class, with all that is needed to judge it, and its results.
type Grading struct {
	Problems []*Problem
	Names    Names
	Students []Student
	// ByStudent makes a row for each student, and not for each file.
	ByStudent bool
	Seed      int64
	// Language, if set, is that of every source that could be in it.
	Language *language.Language
	Locale   i18n.Locale
	Judge    func(ctx context.Context, problemID string, request judge.Request) (*judgev1.Report, error)
	Progress terminal.Progress
	// Pages, if set, is given each student's feedback page.
	Pages *Pages
	// KeepReports keeps the inputs and outputs, which only the JSON needs.
	KeepReports bool
	MadeInputs  MadeInputs

	// results has, for each student, the programs that count and those that were not judged.
	results [][]result
}

// result is that of one file. It has either a report or an error.
type result struct {
	file string
	// problem is nil if the file belongs to none.
	problem *Problem
	source  *language.Source
	// rivals is how many other programs were judged on that problem, and did no better.
	rivals int
	// failsAllSamples says that the program cannot be right for any of the problems.
	failsAllSamples bool
	// isUndecided says that only an input that the judge made fails it.
	// madeInput is then the start of that, on one line.
	isUndecided bool
	madeInput   string
	*judgev1.Report
	err error
}

// Run judges one file after another, so that no program is timed beside another's compiler.
// If something stops it, the rest are marked as not judged, so there is still a table.
func (g *Grading) Run(ctx context.Context) (stopped error) {
	defer g.Progress.Clear()
	var errPages error
	for i := range g.Students {
		student := &g.Students[i]
		var results []result
		for _, submission := range g.programsOf(student) {
			r := result{file: submission.File, problem: g.likelyProblem(submission), err: cmp.Or(submission.Err, stopped)}
			place := i18n.Raw(fmt.Sprintf("[%d/%d] %s", i+1, len(g.Students), terminal.Printable(filename.Readable(r.file))))
			if r.err == nil {
				r.err = g.grade(ctx, submission, &r, place)
			}
			if r.err != nil {
				r.Report = nil
			}
			if stopped == nil && endsGrading(ctx, r.err) {
				if ctx.Err() != nil {
					r.err = terminal.ErrInterrupted
				}
				stopped = r.err
			}
			if stopped == nil {
				g.Progress.Log(i18n.F("%v: %v", place, r.verdict()))
			}
			results = append(results, r)
		}
		results = withBestOnly(results)
		if g.Pages != nil && stopped == nil {
			errPages = cmp.Or(errPages, g.writePage(i, g.forStudents(results)))
		}
		g.results = append(g.results, g.withoutTexts(results))
	}
	return cmp.Or(stopped, errPages)
}

// grade reads a submission, and has it judged on its problem.
func (g *Grading) grade(ctx context.Context, submission Submission, r *result, place i18n.Text) error {
	g.Progress.Show(place)
	content, err := submission.Read()
	if err != nil {
		return err
	}
	name := sourceName(filename.Readable(r.file))
	if r.source, err = language.NewSource(name, content, g.languageOf(name)); err != nil {
		return err
	}
	return g.assign(ctx, r, g.Names.ofPath(submission.parts), place)
}

// languageOf applies the chosen language only to the files that could be in it, since a class uses several.
func (g *Grading) languageOf(name string) *language.Language {
	alternative := map[string]string{"python": "pypy", "c": "c++", "c++": "c"}
	own := language.OfFile(name)
	if own == nil || g.Language != nil && g.Language.Name == alternative[own.Name] {
		return g.Language
	}
	return own
}

func (g *Grading) judge(ctx context.Context, r *result, place i18n.Text) (err error) {
	r.Report, err = g.Judge(ctx, r.problem.ID, judge.Request{
		Problem: r.problem.Local,
		Source:  r.source,
		Seed:    g.Seed,
		Grade:   true,
		Tests:   r.problem.Tests,
		Locale:  g.Locale,
		OnUpdate: func(update *judgev1.JudgeResponse) {
			g.Progress.Show(i18n.F("%v: %v", place, terminal.Describe(update)))
		},
	})
	r.problem.total = max(r.problem.total, int(r.GetTotal()))
	g.settle(r)
	return err
}

// endsGrading reports whether an error would come with every program.
func endsGrading(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() != nil || harness.IsProblemsFault(err) || errors.Is(err, language.ErrOnlyInSandbox) ||
		errors.Is(err, client.ErrUnavailable) || errors.Is(err, client.ErrUnauthenticated)
}

// forStudents returns results without what they say of hidden tests. All that goes to a student must come through here.
func (g *Grading) forStudents(results []result) []result {
	safe := slices.Clone(results)
	for i, r := range results {
		safe[i].Report, safe[i].err = judge.ForStudents(r.Report, g.Locale), harness.ForStudents(r.err)
		safe[i].madeInput = ""
	}
	return safe
}

// withoutTexts drops what a table does not need, so that a large class takes little more memory than a small one.
func (g *Grading) withoutTexts(results []result) []result {
	for i, r := range results {
		results[i].source = nil
		if r.Report != nil && !g.KeepReports {
			r.Input, r.Expected, r.Actual, r.Difference, r.Explanation = "", "", "", nil, ""
		}
	}
	return results
}
