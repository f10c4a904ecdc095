package judge

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// investigation takes turns between a search and a diagnosis, to reach an outcome.
type investigation struct {
	Options
	outcome
	search  *search.Search
	subject diagnosis.Subject
}

// Each of these is a stream of the seed's random numbers, apart from those of the plan.
const (
	sampleStream = (iota + 1) << 32
	slowStream
	gatherStream
)

func (j *investigation) reportProgress() {
	if j.Progress != nil {
		j.Progress(Progress{Runs: len(j.search.History), Verdict: j.shown.Verdict})
	}
}

// findFailure runs the cases, and sets the verdict and the score.
func (j *investigation) findFailure(ctx context.Context) error {
	generated := j.Problem.Plan(j.Seed, j.Number)
	if j.Tests == nil {
		j.search.Plan = generated
	}
	first, err := j.search.FirstFailure(ctx)
	if err != nil || first == nil {
		j.shown.Verdict, j.score.Passed = runner.Accepted, len(j.Tests)
		return err
	}
	if j.Grade {
		j.score, err = j.search.Score(ctx, *first)
	}
	// A few given cases could not tell one mistake from another, so the generated
	// ones serve as evidence too. They change neither the score nor the verdict.
	if j.Tests != nil {
		j.search.Plan = slices.Concat(j.Tests, generated)
	}
	j.shown = *first
	j.reportProgress()
	return err
}

// explainFailure finds a smaller input than the first that failed, and says what it can of the cause.
func (j *investigation) explainFailure(ctx context.Context, sanitize func(context.Context) runner.Runner) error {
	var failure diagnosis.Failure
	// The sanitizers take seconds to build, so that goes on meanwhile.
	var building sync.WaitGroup
	defer building.Wait()
	buildCtx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if j.shown.Verdict == runner.WrongAnswer || j.shown.Verdict == runner.Crash {
		building.Go(func() { failure.Sanitized = sanitize(buildCtx) })
	}

	var err error
	switch {
	case j.search.Unrepeatable:
	case j.shown.Verdict == runner.TimeLimit:
		failure.Slow, err = j.shrinkTimeLimit(ctx)
	default:
		err = j.shrinkFailure(ctx)
	}
	if err != nil {
		return err
	}
	building.Wait()
	failure.Shown, failure.Runs, failure.Unrepeatable, failure.Mistakes = j.shown, j.search.History, j.search.Unrepeatable, j.Mistakes
	j.Findings = j.subject.Diagnose(ctx, failure)
	return nil
}

// within runs a step that may stop early. It reports whether the time allowed ran out, which is no error.
func within(ctx context.Context, allowed time.Duration, step func(context.Context) error) (ranOut bool, err error) {
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	if err := step(limited); !errors.Is(err, context.DeadlineExceeded) {
		return false, err
	}
	return true, ctx.Err()
}

// shrinkTimeLimit takes at most the time limit plus ShrinkTime. It returns what
// makes the program slow, if it finds that.
func (j *investigation) shrinkTimeLimit(ctx context.Context) (slow []testcase.Observation, err error) {
	limits := j.search.Limits
	end := time.Now().Add(limits.Time() + j.ShrinkTime)
	_, err = within(ctx, max(j.ShrinkTime/3, min(limits.Time(), 3*time.Second)), func(ctx context.Context) (err error) {
		slow, err = j.subject.SlowWith(ctx, testcase.NewRand(j.Seed, slowStream), j.search.History)
		return err
	})
	if err != nil || j.ShrinkTime == 0 {
		j.outOfTime = true
		return slow, err
	}

	hangs := false
	j.outOfTime, err = within(ctx, time.Until(end), func(ctx context.Context) (err error) {
		j.shown, hangs, err = j.search.ShrinkSlow(ctx, j.shown, j.ShrinkTime/3)
		return err
	})
	if err == nil && hangs && slow == nil {
		// It hangs on some inputs however small they are, so find out which.
		err = j.sample(ctx, end, limits.Within(runner.Cutoff(limits, j.search.History)))
	}
	return slow, err
}

// sample runs more of the plan, for a third of ShrinkTime at most.
func (j *investigation) sample(ctx context.Context, end time.Time, limits runner.Limits) error {
	_, err := within(ctx, min(j.ShrinkTime/3, time.Until(end)), func(ctx context.Context) error {
		return j.search.Sample(ctx, testcase.NewRand(j.Seed, sampleStream), limits)
	})
	return err
}

// shrinkFailure is for every verdict but a time limit.
func (j *investigation) shrinkFailure(ctx context.Context) error {
	end := time.Now().Add(j.ShrinkTime)
	first := j.shown
	// A program may hang on some other input, which must not use up the time.
	limits := j.search.Limits.Within(max(20*j.search.Limits.TimeOf(first.Usage), 2*time.Second))
	for {
		repeats, err := j.findSmallest(ctx, end, limits)
		if err != nil {
			return err
		}
		if repeats {
			return j.gatherFailures(ctx, end, limits)
		}
		j.shown, j.Mistakes = first, nil
		// What is near the memory limit may pass it only sometimes, which is no fault of its own.
		if first.Verdict == runner.MemoryLimit {
			return nil
		}
		if j.search.Jobs == 1 {
			j.search.Unrepeatable = true
			return nil
		}
		// Some failures came from runs disturbing one another, so none of them can be trusted.
		j.search.Restart(first)
	}
}

// findSmallest shows the best failure that it can find in time, and says whether
// the failures that it met repeat when run alone.
func (j *investigation) findSmallest(ctx context.Context, end time.Time, limits runner.Limits) (repeats bool, err error) {
	first := j.shown
	if err := j.sample(ctx, end, limits); err != nil {
		return false, err
	}

	// If a known mistake fits, keep to failures that show it, so that the input
	// reported is one that its explanation is true of.
	suspects := diagnosis.Suspect(ctx, j.Problem.Mistakes, j.search.History)
	guided := first.Verdict == runner.WrongAnswer && suspects.Any()
	counts := func(run runner.Run) bool {
		return run.Verdict == first.Verdict && (!guided || len(suspects.Explain(ctx, run)) > 0)
	}
	smallest, found := first, counts(first)
	for _, run := range j.search.History {
		if run.Case != nil && (!found || run.Size < smallest.Size) && counts(run) {
			smallest, found = run, true
		}
	}
	j.outOfTime, err = within(ctx, time.Until(end), func(ctx context.Context) error {
		chain, err := j.search.Shrink(ctx, smallest, limits, counts)
		smallest = chain[len(chain)-1]
		return err
	})

	// Shrinking takes any failure at its word, so its result is run once more.
	if err == nil && smallest.Key != first.Key {
		j.shown, err = j.search.RunAgain(ctx, smallest)
	}
	if err != nil || j.shown.Verdict != first.Verdict {
		return false, err
	}
	if !guided {
		suspects = diagnosis.Suspect(ctx, j.Problem.Mistakes, j.search.History)
	}
	j.Mistakes = suspects.Explain(ctx, j.shown)
	// A mistake that foretold every run shows that the program is steady.
	if suspects.Exact || time.Now().After(end) {
		return true, nil
	}
	return j.search.OthersRepeat(ctx, first, j.shown)
}

// gatherFailures gives the time that is left to new small cases, since a bug that
// few inputs show leaves too few failures to say what they share.
func (j *investigation) gatherFailures(ctx context.Context, end time.Time, limits runner.Limits) error {
	const casesPerRound, mostCases = 60, 600
	// If only large inputs fail, no small case can add to the evidence.
	if j.shown.Verdict != runner.WrongAnswer || len(j.Mistakes) > 0 || !j.shown.IsSmall() {
		return nil
	}
	shapes := slices.Concat(j.Problem.Shapes[testcase.Tiny], j.Problem.Probes)
	cases := testcase.PlanShapes(shapes, mostCases, j.Seed, gatherStream, j.Number)
	_, err := within(ctx, min(j.ShrinkTime/2, time.Until(end)), func(ctx context.Context) (err error) {
		for round := range slices.Chunk(cases, casesPerRound) {
			if err == nil && j.subject.NeedsMoreFailures(j.search.History) {
				err = j.search.RunAll(ctx, round, limits)
			}
		}
		return err
	})
	return err
}
