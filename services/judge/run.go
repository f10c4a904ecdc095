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
	j := &judging{Engine: e, Request: request, cases: []harness.Case{harness.Given("", input)}, errorBytes: 16 << 10}
	if err := j.prepare(ctx); err != nil {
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

	h := j.evidence.Harness
	run, err := h.Run(ctx, j.cases[0], h.Limits)
	if err == nil && run.Failed() && run.Verdict != runner.WrongAnswer {
		err = j.program.VerifyMachine(ctx)
	}
	if err != nil {
		return nil, err
	}
	if run.Unchecked != nil {
		return nil, run.Unchecked
	}
	h.Record(run)
	j.evidence.Shown, j.evidence.Usage = run, run.Usage
	report := j.report(ctx, diagnosis.OfOneRun(ctx, j.evidence))
	if stepping := j.program.Stepping(); steps && stepping != nil {
		result, err := h.Experiment(ctx, stepping, input, h.Limits)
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
