package judge

import (
	"context"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file reads the steps of a program, and makes them agree with the output that the report shows.

// The limits of a recording. The recorder itself stops at 4 MiB, so only a program that meddles with it exceeds these.
const (
	mostSteps     = 1000
	mostStepBytes = 5 << 20
)

// recording is the steps of one run.
type recording struct {
	steps []*tracev1.Step
	// isCut says that the program went on after them.
	isCut bool
}

// findSteps runs a program again in the form that prints its steps.
// It also returns the run to show, which always has the verdict of the first.
func findSteps(
	ctx context.Context, stepping runner.Runner, runs *harness.Harness, first harness.Run,
) (recording, harness.Run) {
	limits := runs.Limits
	limits.KeepsOutput, limits.OutputBytes = true, mostStepBytes
	// The recorder keeps a copy of each list, to see what changes.
	limits.MemoryBytes = 2*limits.MemoryBytes + 64<<20
	// After trouble the verdict is not Accepted, so the steps are cut.
	result, _ := stepping.Run(ctx, first.Input, limits)
	r := readRecording(result.Output)
	bothCrash := result.Verdict == runner.Crash && first.Verdict == runner.Crash
	r.isCut = r.isCut || result.Verdict != runner.Accepted && !bothCrash

	printed := r.printed()
	// The first run got at least as far before it was stopped, but the output that it had not flushed was lost.
	gotAsFar := first.Verdict == runner.TimeLimit || first.Verdict == runner.OutputLimit
	if gotAsFar && strings.HasPrefix(printed, first.Output) {
		first.Output, first.Answer = printed, printed
	}
	// A program that prints random numbers or addresses never prints the same twice.
	// The second run is as real as the first.
	agrees := strings.HasPrefix(first.Output, printed) || strings.HasPrefix(printed, first.Output)
	if !agrees && !r.isCut && result.Verdict == runner.Accepted {
		replay := runs.Fork()
		replay.Runner = knownOutput(printed)
		if second, err := replay.RunAgain(ctx, first); err == nil && second.Verdict == first.Verdict {
			second.Usage, second.Stderr = first.Usage, result.Stderr
			return r, second
		}
	}
	return r.heldTo(first), first
}

// readRecording takes one step from each line, and ends at the first that is none.
// The program shares a process with the recorder, so that may be anything, or be cut short by a limit.
func readRecording(output string) (r recording) {
	for line := range strings.Lines(output) {
		step := new(tracev1.Step)
		if len(r.steps) == mostSteps || protojson.Unmarshal([]byte(line), step) != nil {
			r.isCut = true
			break
		}
		step.Picture = nil
		r.steps = append(r.steps, step)
	}
	return r
}

func (r recording) printed() string {
	var all strings.Builder
	for _, step := range r.steps {
		all.WriteString(step.Printed)
	}
	return all.String()
}

// heldTo returns the steps as far as they print what another run did.
func (r recording) heldTo(run harness.Run) recording {
	rest := run.Output
	for i, step := range r.steps {
		switch {
		case strings.HasPrefix(rest, step.Printed):
			rest = rest[len(step.Printed):]
		case !strings.HasPrefix(step.Printed, rest):
			return recording{steps: r.steps[:i], isCut: true}
		default:
			// The recorder flushes after each step. The program did not, and lost this when it ended abruptly.
			step.Printed, rest = rest, ""
		}
	}
	// A buffer of the program's own is flushed only after its last line.
	if !r.isCut && len(r.steps) > 0 && len(rest) <= mostStepBytes {
		r.steps[len(r.steps)-1].Printed += rest
	}
	return r
}

// knownOutput is a runner that has been run already.
type knownOutput string

func (output knownOutput) Run(context.Context, string, runner.Limits) (runner.Result, error) {
	return runner.Result{Verdict: runner.Accepted, Output: string(output)}, nil
}
