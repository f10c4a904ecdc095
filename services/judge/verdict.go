package judge

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// verdict is how a program did on its cases. No later step changes it.
type verdict struct {
	search.Result
	cases []harness.Case
	// firstInputPassed is about Request.FirstInput.
	firstInputPassed bool
	// mayMissBounds is for a student who judges their own program. In a grading, that is the tutor's concern.
	mayMissBounds bool
	// usage is the most that a run took.
	usage runner.Usage
	// score is nil unless a grading has counted all the cases.
	score *search.Score
}

// run returns the failure. If the program passed, only the Verdict is set.
func (v verdict) run() harness.Run {
	if v.Failure == nil {
		return harness.Run{Result: runner.Result{Verdict: runner.Accepted}}
	}
	return *v.Failure
}

// counted returns the cases that make up a score.
func (v verdict) counted() []harness.Case {
	own, _ := harness.SplitMade(v.cases)
	return own
}

// runCases runs the cases until one fails.
func runCases(
	ctx context.Context, request Request, runs *harness.Harness, cases []harness.Case, progress *progress,
) (v verdict, err error) {
	var first []harness.Case
	if request.FirstInput != "" {
		first = append(first, harness.Given("", request.FirstInput))
	}
	v.cases = slices.Concat(first, cases)
	progress.total = len(v.cases)
	if request.Grade || request.Tests != nil {
		v.Result, err = search.FirstFailure(ctx, runs, v.cases)
		return v, err
	}

	// Most programs that fail do so on a small input, and they should not wait while the bounds are sought.
	v.Result, err = search.FirstFailure(ctx, runs, slices.Concat(first, smallCases(cases)))
	if err != nil || v.Failure != nil {
		return v, err
	}
	cases, reachesBounds, err := withBounds(ctx, request.Problem, cases, progress.seek)
	if err != nil {
		return v, err
	}
	v.cases, v.mayMissBounds = slices.Concat(first, cases), !reachesBounds
	progress.total = len(v.cases)
	wasDisturbed := v.Disturbed
	v.Result, err = search.FirstFailure(ctx, runs, v.cases) // The harness remembers the runs on the small ones.
	v.Disturbed = v.Disturbed || wasDisturbed
	return v, err
}

// findVerdict runs the cases, and makes sure that what comes of them is the program's doing.
func findVerdict(
	ctx context.Context, request Request, program program, runs *harness.Harness,
	cases []harness.Case, progress *progress,
) (verdict, error) {
	v, err := runCases(ctx, request, runs, cases, progress)
	if err != nil {
		return verdict{}, err
	}
	v.usage = mostUsed(request, v.Result, runs)
	if len(runs.History) > 0 {
		first := runs.History[0]
		v.firstInputPassed = first.Key == harness.KeyOf(request.FirstInput) && !first.Failed()
	}

	// In a grading, an input that the judge made settles nothing.
	isSettled := v.Failure != nil && (!request.Grade || !v.Failure.Derived)
	confirmer, mayBeWrong := request.Problem.(harness.Confirmer)
	switch {
	case v.Unchecked != nil && !isSettled:
		return v, v.Unchecked
	case v.Failure == nil && mayBeWrong && request.Tests == nil:
		// The problem's own cases may be too few to tell.
		return v, confirmer.ConfirmPass()
	case v.Failure != nil && v.Failure.Verdict != runner.WrongAnswer && len(runs.History) == 1:
		// A program that has never got as far as an output may not have started at all.
		return v, program.VerifyMachine(ctx)
	}
	return v, nil
}

// withScore counts the cases that pass. If they cannot all be run, there is no count.
func withScore(ctx context.Context, request Request, runs *harness.Harness, v verdict) verdict {
	if score, err := search.Count(ctx, runs, v.counted(), v.Result); err == nil {
		v.score = &score
		v.usage = mostUsed(request, v.Result, runs)
	}
	return v
}
