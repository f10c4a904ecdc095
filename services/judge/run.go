package judge

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/trisolver/trisolver/internal/compare"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Unchecked stands for a problem that has no answer to the input of a Run.
type Unchecked struct{ harness.Problem }

// Answer is empty.
func (Unchecked) Answer(context.Context, string) (string, error) { return "", nil }

// Check finds fault with no output.
func (Unchecked) Check(context.Context, string, string, string) (*compare.Difference, error) {
	return nil, nil
}

// Run runs a program on one valid input, within the same limits as Judge.
// With steps, a Python program is then run again line by line. Trouble with that costs only steps.
func (e Engine) Run(ctx context.Context, request Request, input string, withSteps bool) (*judgev1.Report, error) {
	if err := prepare(ctx, request.Problem); err != nil {
		return nil, err
	}
	program, err := e.build(ctx, request)
	if failure, ok := errors.AsType[*language.CompileError](err); ok {
		return e.reportCompileError(request, program, nil, failure), nil
	}
	if err != nil {
		return nil, err
	}
	defer program.Close()
	program.HashSeed = 1 + rand.Uint32N(1<<31) // Both runs must take the items of a set in one order.

	runs := e.newHarness(request, program)
	progress := &progress{onUpdate: request.OnUpdate, total: 1}
	runs.OnRun = progress.count
	run, err := runs.Run(ctx, harness.Given("", input), program.limits)
	if err == nil && run.Failed() && run.Verdict != runner.WrongAnswer {
		err = program.VerifyMachine(ctx)
	}
	if err != nil {
		return nil, err
	}
	if run.Unchecked != nil {
		return nil, run.Unchecked
	}
	runs.Record(run)

	var steps recording
	if stepping := program.Stepping(); withSteps && stepping != nil {
		steps, run = findSteps(ctx, stepping, runs, run)
	}

	cause := causeless(run)
	cause.findings = diagnosis.OfOneRun(ctx, diagnosis.Evidence{Harness: runs, Program: program.Program, Shown: run})
	report := report(ctx, request, program, verdict{usage: run.Usage}, cause, runs.Runs())
	// Students run a program to read what it prints, so they get more of its errors than from a judging.
	report.Stderr = endOfErrors(program, run, 16<<10)
	report.Steps, report.StepsCut = steps.steps, steps.isCut
	if _, isUnchecked := request.Problem.(Unchecked); isUnchecked && !run.Failed() {
		report.Verdict = judgev1.Verdict_VERDICT_UNSPECIFIED
	}
	return report, nil
}
