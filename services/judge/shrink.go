package judge

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file takes a failure to the smallest that it can find, and gathers the runs that a diagnosis needs.

// until runs a step that may stop early. It notes that the time ran out, which is no error.
func (j *investigation) until(ctx context.Context, end time.Time, step func(context.Context) error) error {
	limited, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	if err := step(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	j.outOfTime = true
	return ctx.Err()
}

// slowShrinkTime is how long a slow input is shrunk, beyond one run. Each try takes the whole
// time limit, and a slightly smaller input that is just as slow would tell nobody more.
const slowShrinkTime = 8 * time.Second

// shrinkTimeLimit returns what makes the program slow, if it finds that.
func (j *investigation) shrinkTimeLimit(ctx context.Context) (slow []testcase.Observation, err error) {
	limits := j.search.Limits
	err = j.until(ctx, j.end.Add(limits.Time()), func(ctx context.Context) (err error) {
		slow, err = j.subject.SlowWith(ctx, testcase.NewRand(j.Seed, slowStream), j.search.History)
		return err
	})
	allowed := min(time.Until(j.end), slowShrinkTime)
	if err != nil || allowed <= 0 {
		j.outOfTime = true
		return slow, err
	}

	hangs := false
	err = j.until(ctx, time.Now().Add(allowed+limits.Time()), func(ctx context.Context) (err error) {
		j.shown, hangs, err = j.search.ShrinkSlow(ctx, j.shown, allowed/2)
		return err
	})
	if err == nil && hangs && slow == nil {
		// It hangs on some inputs however small they are, so find out which.
		err = j.sample(ctx, limits.Within(runner.Cutoff(limits, j.search.History)), min(j.causeRuns, 100))
	}
	return slow, err
}

// sample runs more of the plan.
func (j *investigation) sample(ctx context.Context, limits runner.Limits, mostRuns int) error {
	return j.until(ctx, j.end, func(ctx context.Context) error {
		return j.search.Sample(ctx, testcase.NewRand(j.Seed, sampleStream), limits, mostRuns)
	})
}

// limitsAfterFailure keeps a program that hangs on some other input from using up the time.
func (j *investigation) limitsAfterFailure() runner.Limits {
	return j.search.Limits.Within(max(20*j.search.Limits.TimeOf(j.shown.Usage), 2*time.Second))
}

// shrinkFailure is for every verdict but a time limit.
func (j *investigation) shrinkFailure(ctx context.Context) error {
	first, limits := j.shown, j.limitsAfterFailure()
	for {
		repeats, err := j.findSmallest(ctx, limits)
		if err != nil {
			return err
		}
		if repeats {
			return j.gatherFailures(ctx, limits)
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
func (j *investigation) findSmallest(ctx context.Context, limits runner.Limits) (repeats bool, err error) {
	first := j.shown
	if err := j.sample(ctx, limits, j.causeRuns); err != nil {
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
	err = j.until(ctx, j.end, func(ctx context.Context) error {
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
	if suspects.Exact || time.Now().After(j.end) {
		return true, nil
	}
	return j.search.OthersRepeat(ctx, first, j.shown)
}

// gatherFailures runs new small cases, since a bug that
// few inputs show leaves too few failures to say what they share.
func (j *investigation) gatherFailures(ctx context.Context, limits runner.Limits) error {
	const casesPerRound = 60
	// If only large inputs fail, no small case can add to the evidence.
	if j.shown.Verdict != runner.WrongAnswer || len(j.Mistakes) > 0 || !j.shown.IsSmall() {
		return nil
	}
	shapes := slices.Concat(j.Problem.Shapes[testcase.Tiny], j.Problem.Probes)
	cases := testcase.PlanShapes(shapes, j.causeRuns, j.Seed, gatherStream, j.Number)
	return j.until(ctx, j.end, func(ctx context.Context) (err error) {
		for round := range slices.Chunk(cases, casesPerRound) {
			if err == nil && j.subject.NeedsMoreFailures(j.search.History) {
				err = j.search.RunAll(ctx, round, limits, casesPerRound)
			}
		}
		return err
	})
}
