package judge

import (
	"context"
	"errors"

	"google.golang.org/protobuf/encoding/protojson"

	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Run runs a program on one valid input, within the same limits as Judge.
// With steps, a Python program is then run again line by line.
func (e Engine) Run(ctx context.Context, request Request, input string, steps bool) (*judgev1.Report, error) {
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

	cause := causeless(run)
	cause.findings = diagnosis.OfOneRun(ctx, diagnosis.Evidence{Harness: runs, Program: program.Program, Shown: run})
	report := report(ctx, request, program, verdict{usage: run.Usage}, cause, runs.Runs())
	// Students run a program to read what it prints, so they get more of its errors than from a judging.
	report.Stderr = endOfErrors(program, run, 16<<10)
	if stepping := program.Stepping(); steps && stepping != nil {
		result, err := runs.Experiment(ctx, stepping, input, program.limits)
		if err != nil {
			return nil, err
		}
		report.Steps, report.StepsCut = stepsIn(result.Output)
	}
	return report, nil
}

// stepsIn reads what the recorder printed.
// The program shares a process with that, so it may be anything, or be cut short by a limit.
func stepsIn(output string) (steps []*tracev1.Step, cut bool) {
	const mostBytes, mostSteps = 3 << 20, 1000
	recorded := new(judgev1.Report)
	if len(output) > mostBytes || protojson.Unmarshal([]byte(output), recorded) != nil || len(recorded.Steps) > mostSteps {
		return nil, true
	}
	for _, step := range recorded.Steps {
		step.Picture = nil
	}
	return recorded.Steps, recorded.StepsCut
}
