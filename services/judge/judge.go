// Package judge finds why a program fails. Engine.Judge shows a whole judging from top to bottom.
// The judge is given its problem, and prints nothing. Its sentences name no flag, since sites show them too.
package judge

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

//go:embed ko.json
var korean []byte

func init() { i18n.AddKorean(korean) }

// DefaultShrinkTime is about three times what the longest search for a cause takes on a small machine.
const DefaultShrinkTime = time.Minute

// crowdedShrinkTime takes its place while other programs wait.
const crowdedShrinkTime = 3 * time.Second

// MostJobs is how many runs go at once by default, on a machine with that many cores or more.
const MostJobs = 8

// Engine judges programs on this machine. Its fields are for the machine's owner to set.
type Engine struct {
	// Machine builds sources.
	Machine *language.Machine
	// TimeLimit and MemoryMiB are for each run. Zero is the usual limit.
	TimeLimit time.Duration
	MemoryMiB int
	// Jobs is how many runs there may be at once.
	Jobs int
	// ShrinkTime ends the search for a smaller failure and its cause. That search is
	// bounded by a count of runs, so this matters only on a very slow machine.
	ShrinkTime time.Duration
	// Others are problems that a program may have been written for by mistake.
	Others []harness.Problem
	// OthersWait, if set, says whether other programs wait for this machine.
	OthersWait func() bool
}

// Request is a program, and what it is judged on.
type Request struct {
	Problem harness.Problem
	// The program is a Source to build, a Command to run as it is, or a Runner that is ready.
	Source  *language.Source
	Command []string
	Runner  runner.Runner
	// Language is that of a command or a runner, if it is known.
	Language *language.Language

	Seed int64
	// Thorough runs all the generated cases, and not only the quick third.
	Thorough bool
	// Grade goes on past a failure, to count the cases that pass. It counts only the problem's own.
	// If a hidden test has a part in its report, that has the observation hidden-test, for the sake of ForStudents.
	Grade bool
	// HidesTests says that whoever asks may learn nothing of the problem's hidden tests.
	HidesTests bool
	// VerdictOnly leaves a failure as it was found, and seeks no cause.
	VerdictOnly bool
	// Tests, if set, are run in place of the problem's cases.
	Tests []harness.Case
	// FirstInput, if set, is run before all the others. It cannot be used with Grade.
	FirstInput string
	Locale     i18n.Locale
	// OnUpdate, if set, hears how far the judging has got.
	OnUpdate func(*judgev1.JudgeResponse)
}

// judging is the state of one call of Judge.
type judging struct {
	Engine
	Request
	program *language.Program
	// cases decide the verdict. In a grading, counted are those of them that make up the score.
	cases, counted []harness.Case
	// evidence has the harness, the failure to show, and all else that the checks need.
	evidence  diagnosis.Evidence
	shrinking search.Shrinking
	// first is the failure that gave the verdict, before any shrinking.
	first search.Result
	// firstPassed says that the very first case passed.
	firstPassed bool
	// passed is nil unless all the cases were counted. notRun were left when the program was given up.
	passed *int32
	notRun int
	// errorBytes is how much of its standard error the report has.
	errorBytes int
}

// Judge judges a program. A fault of the machine or of the problem is an error, and never a verdict.
// Once the verdict is known, trouble or the deadline of ctx only makes the report say less.
func (e Engine) Judge(ctx context.Context, request Request) (*judgev1.Report, error) {
	j := &judging{Engine: e, Request: request, errorBytes: 2 << 10}
	if err := j.plan(ctx); err != nil {
		return nil, err
	}

	err := j.build(ctx)
	if failure, ok := errors.AsType[*language.CompileError](err); ok {
		return j.reportCompileError(failure), nil
	}
	if err != nil {
		return nil, err
	}
	defer j.program.Close()

	if err := j.search(ctx); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	if j.Grade {
		j.score(ctx)
	}
	var found []finding.Finding
	if !j.VerdictOnly && !j.isConcealed() {
		found = j.findCause(ctx)
	}

	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	if ctx.Err() != nil {
		j.shrinking.OutOfTime = j.evidence.Shown.Failed()
	}
	return j.report(ctx, found), nil
}

// prepare lets a problem check itself before any program is judged on it.
func (j *judging) prepare(ctx context.Context) error {
	if confirmer, ok := j.Problem.(harness.Confirmer); ok {
		return confirmer.Prepare(ctx)
	}
	return nil
}

// plan chooses the cases, and their order.
func (j *judging) plan(ctx context.Context) (err error) {
	if err := j.prepare(ctx); err != nil {
		return err
	}
	switch {
	case j.Tests != nil:
		j.cases = j.Tests
	case j.Grade:
		j.cases, err = GradingCases(ctx, j.Problem, j.Seed)
	case j.Thorough:
		j.cases, err = j.Problem.Cases(ctx, j.Seed, harness.Thorough)
	default:
		j.cases, err = j.Problem.Cases(ctx, j.Seed, harness.Quick)
	}
	if j.FirstInput != "" {
		j.cases = slices.Concat([]harness.Case{harness.Given("", j.FirstInput)}, j.cases)
	}
	j.cases = visibleFirst(j.cases)
	if j.Grade {
		own, made := harness.SplitMade(j.cases)
		j.cases, j.counted = slices.Concat(own, made), own
	}
	return err
}

// GradingCases returns the different cases on which a class is graded. A class can share them as Request.Tests.
func GradingCases(ctx context.Context, p harness.Problem, seed int64) ([]harness.Case, error) {
	cases, err := p.Cases(ctx, seed, harness.Grading)
	if err != nil {
		return nil, err
	}
	// Of two cases with one input the first is kept, which should be the problem's own.
	own, made := harness.SplitMade(visibleFirst(cases))
	return harness.Distinct(ctx, slices.Concat(own, made))
}

// search runs the cases until one fails, and sets the verdict.
func (j *judging) search(ctx context.Context) (err error) {
	h := j.evidence.Harness
	if j.first, err = search.FirstFailure(ctx, h, j.cases); err != nil {
		return err
	}
	j.firstPassed = len(h.History) > 0 && !h.History[0].Failed() && h.History[0].Key == harness.KeyOf(j.FirstInput)
	j.evidence.Disturbed, j.evidence.Unrepeatable = j.first.Disturbed, j.first.Unrepeatable
	j.evidence.Usage = j.mostUsed()
	failure := j.first.Failure
	// In a grading, an input that the judge made settles nothing.
	isSettled := failure != nil && (!j.Grade || !failure.Derived)
	if j.first.Unchecked != nil && !isSettled {
		return j.first.Unchecked
	}
	if failure == nil {
		return j.accept(ctx)
	}
	// A program that has never got as far as an output may not have started at all.
	if len(h.History) == 1 && failure.Verdict != runner.WrongAnswer {
		if err := j.program.VerifyMachine(ctx); err != nil {
			return err
		}
	}
	j.show(ctx, *failure)
	return nil
}

// accept gives the verdict on a program that failed no case, unless the problem's cases are too few to tell.
func (j *judging) accept(ctx context.Context) error {
	if confirmer, ok := j.Problem.(harness.Confirmer); ok && j.Tests == nil {
		if err := confirmer.ConfirmPass(); err != nil {
			return err
		}
	}
	j.show(ctx, harness.Run{Result: runner.Result{Verdict: runner.Accepted}})
	return nil
}

// score counts the cases that pass. If they cannot all be run, there is no count.
func (j *judging) score(ctx context.Context) {
	if j.first.Reached >= len(j.counted) {
		j.passed = new(int32(j.first.Passed))
		return
	}
	passed, notRun, err := search.Score(ctx, j.evidence.Harness, j.counted, j.first)
	if err == nil {
		j.passed, j.notRun, j.evidence.Usage = new(int32(passed)), notRun, j.mostUsed()
	}
}

// findCause shrinks a failure, and runs the checks. The verdict stands whatever goes wrong in that.
func (j *judging) findCause(ctx context.Context) (found []finding.Finding) {
	if j.keepsHiddenOut() {
		j.evidence.ForgetHidden()
	}
	stopChecked := j.startChecked(ctx)
	defer stopChecked()
	if j.evidence.Shown.Failed() {
		_ = harness.Recovering(func() error { return j.shrink(ctx) })
	}
	// A grading has no reader for more on a program that passed, and a queue has no time for it.
	j.evidence.LooksAtPasses = !j.Grade && !j.isCrowded()
	_ = harness.Recovering(func() error {
		found = diagnosis.Diagnose(ctx, j.evidence)
		return nil
	})
	return found
}

func (e Engine) isCrowded() bool { return e.OthersWait != nil && e.OthersWait() }

// shrink finds the smallest failure that is worth explaining.
func (j *judging) shrink(ctx context.Context) error {
	if j.isCrowded() {
		j.ShrinkTime = min(j.ShrinkTime, crowdedShrinkTime)
	}
	e, s := &j.evidence, &j.shrinking
	e.Deadline = time.Now().Add(j.ShrinkTime)
	if e.Unrepeatable {
		return nil
	}
	more, err := j.Problem.Cases(ctx, j.Seed, harness.Thorough)
	if err != nil {
		return err
	}
	if j.HidesTests || j.Grade {
		more, _ = harness.Split(more, isHidden)
	}
	*s = search.Shrinking{Harness: e.Harness, Seed: j.Seed, Cases: more, MostRuns: e.MostRuns, Deadline: e.Deadline}
	s.OnSmaller = func(run harness.Run) { j.show(ctx, run) }
	if err := j.pickAnswers(ctx); err != nil {
		return err
	}
	smallest, err := s.Shrink(ctx, e.Shown)
	if err != nil {
		return err
	}
	j.show(ctx, smallest)
	e.Unrepeatable = s.Unrepeatable
	e.OutOfTime = s.OutOfTime && j.ShrinkTime > 0 && !time.Now().Before(e.Deadline)
	return nil
}

// pickAnswers judges the answers alone, if they can be picked out of outputs that have more in them.
// If those are wrong too, that is the failure to explain, and all later runs are judged in the same way.
func (j *judging) pickAnswers(ctx context.Context) error {
	const enoughRuns = 20
	e, s, wrapped := &j.evidence, &j.shrinking, j.evidence.Shown
	if !diagnosis.HidesAnswer(e.Harness, wrapped) {
		return nil
	}
	if err := s.Sample(ctx, wrapped, s.LimitsAfter(wrapped), enoughRuns); err != nil {
		return err
	}
	pick := diagnosis.Picker(ctx, e.Harness)
	if pick == nil {
		return nil
	}
	picking := e.Picking(pick)
	cases := j.cases
	if j.keepsHiddenOut() {
		cases, _ = harness.Split(cases, isHidden)
	}
	picked, err := search.FirstFailure(ctx, picking, cases)
	e.Wrapping = diagnosis.Wrapping{Wrapped: &wrapped, Picked: picked.Failure}
	if picked.Failure != nil && picked.Failure.Verdict == runner.WrongAnswer {
		e.Harness, s.Harness = picking, picking
		j.show(ctx, *picked.Failure)
	}
	return err
}

// show makes a run the one that the report is about, and sends the report so far if that is news.
func (j *judging) show(ctx context.Context, run harness.Run) {
	isNews := run.Key != j.evidence.Shown.Key || run.Verdict != j.evidence.Shown.Verdict
	j.evidence.Shown = run
	// Nobody reads the early reports of a grading.
	if isNews && j.OnUpdate != nil && !j.Grade {
		j.update(j.report(ctx, nil))
	} else {
		j.update(nil)
	}
}

func (j *judging) update(report *judgev1.Report) {
	progress := &judgev1.Progress{Runs: int32(j.evidence.Runs()), Total: int32(len(j.cases)), Report: report}
	if j.evidence.Shown.Failed() {
		progress.Verdict = j.evidence.Shown.Verdict
	}
	if j.OnUpdate != nil {
		j.OnUpdate(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Progress{Progress: progress}})
	}
}
