package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file finds the problem that a program is for, by running it.

// mostPrograms bounds the work that one student can cause.
func (g *Grading) mostPrograms() int { return 5 + 5*len(g.Problems) }

// programsOf returns a student's programs, with those whose paths name a problem first.
func (g *Grading) programsOf(student *Student) []Submission {
	var named, others []Submission
	for _, s := range student.Open() {
		if g.problem(g.Names.ofPath(s.parts)) != nil {
			named = append(named, s)
		} else {
			others = append(others, s)
		}
	}
	all := slices.Concat(named, others)
	for i := g.mostPrograms(); i < len(all); i++ {
		all[i].Err = i18n.F("only %d of one student's programs are judged", g.mostPrograms())
	}
	return all
}

// likelyProblem returns the problem that a path names, or the only one that there is. It may be nil.
func (g *Grading) likelyProblem(s Submission) *Problem {
	if len(g.Problems) == 1 {
		return g.Problems[0]
	}
	return g.problem(g.Names.ofPath(s.parts))
}

func (g *Grading) problem(name string) *Problem {
	if at := slices.IndexFunc(g.Problems, func(p *Problem) bool { return p.Name == name }); at >= 0 {
		return g.Problems[at]
	}
	return nil
}

// assign judges a program on the one problem whose samples it passes, or else on the one that its path names.
// It is first judged on the likely problem, since that nearly always settles it and samples cost a build each.
func (g *Grading) assign(ctx context.Context, r *result, named string, place i18n.Text) error {
	likely := r.problem
	if likely != nil {
		if err := g.judge(ctx, r, place); err != nil || r.Verdict == runner.Accepted || r.Verdict == runner.CompileError {
			return err
		}
	}
	looksLikeOther := g.problem(named) == nil && (named != "" || apireport.Has(r.Report, "other-problem"))
	if len(g.Problems) == 1 && (!looksLikeOther || !g.ByStudent) {
		return nil
	}

	passed, err := g.samplesPassed(ctx, r)
	if err != nil {
		return err
	}
	r.problem, r.failsAllSamples = g.problem(named), len(passed) == 0
	if len(passed) == 1 {
		r.problem = passed[0]
	}
	switch {
	case r.problem == nil && named != "":
		return i18n.F("it is for problem %s, which is not being graded", named)
	case r.problem == nil && looksLikeOther:
		return i18n.F("it solves a problem that is not being graded")
	case r.problem == nil && len(passed) == 0:
		return i18n.F("it passes the samples of none of the problems, " +
			"and its name and folder do not say which problem it is for")
	case r.problem == nil:
		return i18n.F("it passes the samples of several problems, " +
			"and its name and folder do not say which problem it is for")
	case r.problem != likely:
		return g.judge(ctx, r, place)
	}
	return nil
}

// samplesPassed returns the problems whose samples a program passes.
func (g *Grading) samplesPassed(ctx context.Context, r *result) (passed []*Problem, err error) {
	for _, p := range g.Problems {
		samples, err := p.samples(ctx)
		if err != nil {
			return nil, err
		}
		report, err := g.Judge(ctx, p.ID, judge.Request{
			Problem:     p.Local,
			Source:      r.source,
			Seed:        g.Seed,
			Tests:       samples,
			VerdictOnly: true,
			Locale:      g.Locale,
			OnUpdate:    func(*judgev1.JudgeResponse) {},
		})
		_, checkerCrashed := errors.AsType[*harness.CheckerError](err)
		switch {
		case checkerCrashed: // The output is most likely that for another problem.
		case err != nil:
			return nil, err
		case report.Verdict == runner.CompileError:
			r.failsAllSamples = true
			return nil, i18n.F("it does not compile (%s), and its name and folder do not say which problem it is for",
				firstError(report.Stderr))
		case report.Verdict == runner.Accepted:
			passed = append(passed, p)
		}
	}
	return passed, nil
}

// samples returns the inputs of the problem's statement, or else its first few tests.
// They are nil for a problem that only a service has, which then runs its own quick cases.
func (p *Problem) samples(ctx context.Context) ([]harness.Case, error) {
	type describer interface {
		Describe(i18n.Locale) (*judgev1.GetProblemResponse, error)
	}
	var samples []harness.Case
	if d, ok := p.Local.(describer); ok {
		described, err := d.Describe(i18n.English)
		for _, sample := range described.GetSamples() {
			input, errInput := p.Local.Validate(ctx, sample.GetInput())
			samples, err = append(samples, harness.Given("sample", input)), cmp.Or(err, errInput)
		}
		if samples != nil || err != nil {
			return samples, err
		}
	}
	return p.Tests[:min(len(p.Tests), 3)], nil
}

// withBestOnly keeps, of the programs that were judged on one problem, the first that passes most cases.
func withBestOnly(results []result) (kept []result) {
	for _, r := range results {
		at := slices.IndexFunc(kept, func(other result) bool { return other.err == nil && other.problem == r.problem })
		if at < 0 || r.err != nil {
			kept = append(kept, r)
			continue
		}
		rivals := kept[at].rivals + 1
		// A program that fails only an input of the judge's may have passed as many cases as one that is accepted.
		isFirstAccepted := r.Verdict == runner.Accepted && kept[at].Verdict != runner.Accepted
		if r.GetPassed() > kept[at].GetPassed() || isFirstAccepted || kept[at].Verdict == runner.CompileError {
			kept[at] = r
		}
		kept[at].rivals = rivals
	}
	return kept
}
