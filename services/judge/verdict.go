package judge

import (
	"context"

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

// findVerdict runs the cases until one fails.
func findVerdict(
	ctx context.Context, request Request, program program, runs *harness.Harness, cases []harness.Case,
) (verdict, error) {
	result, err := search.FirstFailure(ctx, runs, cases)
	if err != nil {
		return verdict{}, err
	}
	v := verdict{Result: result, cases: cases, usage: mostUsed(request, result, runs)}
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
