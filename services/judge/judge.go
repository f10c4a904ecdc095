// Package judge finds why a program fails. Engine.Judge shows a whole judging from top to bottom.
// The judge is given its problem, and prints nothing. Its sentences name no flag, since sites show them too.
package judge

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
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

// Judge judges a program. A fault of the machine or of the problem is an error, and never a verdict.
// Once the verdict is known, trouble or the deadline of ctx only makes the report say less.
func (e Engine) Judge(ctx context.Context, request Request) (*judgev1.Report, error) {
	progress := &progress{onUpdate: request.OnUpdate}
	cases, err := planCases(ctx, request, progress)
	if err != nil {
		return nil, err
	}

	program, err := e.build(ctx, request)
	if failure, ok := errors.AsType[*language.CompileError](err); ok {
		return e.reportCompileError(request, program, cases, failure), nil
	}
	if err != nil {
		return nil, err
	}
	defer program.Close()

	runs := e.newHarness(request, program)
	runs.OnRun = progress.count
	verdict, err := findVerdict(ctx, request, program, runs, cases, progress)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}

	// show sends the report so far. Nobody would read that of a grading.
	show := func(run harness.Run) {
		var early *judgev1.Report
		if progress.isNews(run) && !request.Grade {
			soFar := cause{shown: search.Smallest{Run: run}, isEarly: true}
			early = report(ctx, request, program, verdict, soFar, runs.Runs())
		}
		progress.show(run, early)
	}
	show(verdict.run())
	if request.Grade {
		verdict = withScore(ctx, request, runs, verdict)
	}

	cause := causeless(verdict.run())
	if !request.VerdictOnly && !isConcealed(request, verdict) {
		_ = harness.Recovering(func() error {
			cause = e.findCause(ctx, request, program, runs, verdict, show)
			return nil
		})
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	return report(ctx, request, program, verdict, cause, runs.Runs()), nil
}
