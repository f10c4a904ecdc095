package judge

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// investigation takes turns between a search and a diagnosis, to reach an outcome.
type investigation struct {
	Options
	outcome
	program Program
	built   *language.Program
	search  *search.Search
	subject diagnosis.Subject
	// total is how many cases decide the verdict.
	total int
	// causeRuns is how many runs each step of the search for a cause may take.
	causeRuns int
	// end is when ShrinkTime runs out.
	end time.Time
}

// Each of these is a stream of the seed's random numbers, apart from those of the plan.
const (
	sampleStream = (iota + 1) << 32
	slowStream
	gatherStream
)

func newInvestigation(o Options, p Program) *investigation {
	// A program that was not built here has no source, no sanitizers and no folder of its own.
	j := &investigation{Options: o, program: p, built: cmp.Or(p.built, new(language.Program)), causeRuns: language.QuickStart}
	if o.Language != nil {
		j.causeRuns = o.Language.CauseRuns
	}
	j.search = &search.Search{
		Program:      p,
		Limits:       p.Limits,
		Jobs:         max(o.Jobs, 1),
		SharedFolder: !j.built.IsBuilt(),
		ShrinkRuns:   2 * j.causeRuns,
		OnRun:        j.reportProgress,
	}
	j.subject = diagnosis.Subject{
		Problem:    o.Problem,
		Number:     o.Number,
		Program:    p,
		Limits:     p.Limits,
		Source:     j.built.Source,
		CommandFor: o.CommandFor,
	}
	return j
}

func (j *investigation) reportProgress() {
	if j.Progress != nil {
		j.Progress(Progress{Runs: len(j.search.History), Total: j.total, Verdict: j.shown.Verdict})
	}
}

// plan returns the cases that decide the verdict, and those that only serve as evidence
// of a cause. A few cases could not tell one mistake from another.
func (j *investigation) plan() (deciding, evidence []testcase.Planned) {
	if j.Tests != nil {
		return j.Tests, j.Problem.Plan(j.Seed, j.Number)
	}
	quick, rest := j.Problem.QuickPlan(j.Seed, j.Number)
	if j.Thorough {
		return append(quick, rest...), nil
	}
	return quick, rest
}

// findFailure runs the cases, and sets the verdict and the score.
func (j *investigation) findFailure(ctx context.Context) error {
	deciding, evidence := j.plan()
	if j.First != nil {
		deciding = append([]testcase.Planned{testcase.Given("", j.First)}, deciding...)
	}
	j.search.Plan, j.total = deciding, len(deciding)
	first, err := j.search.FirstFailure(ctx)
	j.firstPassed = len(j.search.History) > 0 && j.search.History[0].Verdict == runner.Accepted
	if err != nil || first == nil {
		j.shown.Verdict, j.score.Passed = runner.Accepted, len(j.Tests)
		return err
	}
	// A program that has never got as far as an output may not have started at all.
	if len(j.search.History) == 1 && first.Verdict != runner.WrongAnswer {
		if err := j.built.VerifyMachine(ctx); err != nil {
			return err
		}
	}
	if j.Grade {
		j.score, err = j.search.Score(ctx, *first)
	}
	j.search.Plan = slices.Concat(deciding, evidence)
	j.shown, j.firstFailure = *first, first.Key
	j.reportProgress()
	return err
}

// explain says what it can of the failure, and of any other that this one hides.
func (j *investigation) explain(ctx context.Context) error {
	j.end = time.Now().Add(j.ShrinkTime)
	behind, err := j.lookBehind(ctx)
	switch {
	case err != nil:
	case behind != nil && behind.shown.Verdict == runner.WrongAnswer:
		err = j.explainBoth(ctx, behind)
	default:
		err = j.explainFailure(ctx, behind != nil)
		if behind != nil && behind.shown.Verdict != runner.Accepted {
			text := i18n.F("With that mended, it still fails on another input: %v.", behind.shown.Ending)
			j.Observations = append(j.Observations, testcase.Observed("also-fails", testcase.Warning, text)...)
		}
	}
	if j.outOfTime && j.ShrinkTime > 0 && !time.Now().Before(j.end) {
		text := i18n.F("Time ran out before the search for a smaller input and the cause was done. A longer --shrink-time may find more.")
		j.Observations = append(j.Observations, testcase.Observed("out-of-time", testcase.Warning, text)...)
	}
	return err
}

// lookBehind judges the answers alone, if they can be picked out of outputs that have more in them. Otherwise it returns nil.
func (j *investigation) lookBehind(ctx context.Context) (*investigation, error) {
	const enoughRuns = 20
	if j.search.Unrepeatable || !diagnosis.HidesAnswer(j.shown) {
		return nil, nil
	}
	if err := j.sample(ctx, j.limitsAfterFailure(), enoughRuns); err != nil {
		return nil, err
	}
	unwrapped := j.subject.Unwrapped(ctx, j.search.History)
	if unwrapped == nil {
		return nil, nil
	}
	o, p := j.Options, j.program
	o.Grade, p.Runner = false, unwrapped
	o.Progress = func(Progress) { j.reportProgress() }
	behind := newInvestigation(o, p)
	behind.end = j.end
	return behind, behind.findFailure(ctx)
}

// explainBoth reports the wrong answer that was hidden, with the output as it really is.
func (j *investigation) explainBoth(ctx context.Context, behind *investigation) error {
	if err := behind.explainFailure(ctx, false); err != nil {
		return err
	}
	real, err := j.search.RunAgain(ctx, behind.shown)
	if err != nil || real.Verdict != runner.WrongAnswer {
		return err
	}
	// The smallest input may be one on which the program prints nothing more.
	wrapped := j.shown
	if diagnosis.HidesAnswer(real) {
		wrapped = real
	}
	j.shown, j.Findings, j.outOfTime = real, behind.Findings, behind.outOfTime
	j.Observations = append(testcase.Surrounded(wrapped.Case, wrapped.Expected, wrapped.Output), j.Observations...)
	return nil
}

// patienceWithSanitizers is how long their build may go on after the search has ended. On some machines it hangs.
const patienceWithSanitizers = 20 * time.Second

// explainFailure finds a smaller input than the first that failed, and says what it can of the cause.
func (j *investigation) explainFailure(ctx context.Context, onlyWrapped bool) error {
	failure, verdict := diagnosis.Failure{OnlyWrapped: onlyWrapped}, j.shown.Verdict
	var building sync.WaitGroup
	defer building.Wait()
	buildCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	buildChecked := func() { failure.Checked = j.built.Checked(buildCtx, verdict) }

	var err error
	if verdict != runner.TimeLimit {
		building.Go(buildChecked) // The sanitizers take seconds to build, so that goes on meanwhile.
	}
	switch {
	case j.search.Unrepeatable:
	case verdict == runner.TimeLimit:
		failure.Slow, err = j.shrinkTimeLimit(ctx)
		// A compiler may have turned an endless recursion into an endless loop.
		if diagnosis.IsTiny(j.shown.Case) {
			building.Go(buildChecked)
		}
	default:
		err = j.shrinkFailure(ctx)
	}
	if err != nil {
		return err
	}
	defer time.AfterFunc(patienceWithSanitizers, cancel).Stop()
	building.Wait()
	failure.Shown, failure.Runs, failure.Unrepeatable, failure.Mistakes = j.shown, j.search.History, j.search.Unrepeatable, j.Mistakes
	j.Findings = j.subject.Diagnose(ctx, failure)
	return nil
}
