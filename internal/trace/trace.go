// Package trace collects the steps that a method takes, for any problem. Each
// service's tracer package watches its real solver and says what it sees.
package trace

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

// A trace is for a person to follow, and each step carries its whole picture.
const (
	MaxSteps = 2000
	MaxCells = 1600
	MaxRooms = 100
	// MaxBytes bounds the reply as JSON, which is its largest form.
	MaxBytes = 16 << 20
)

// Method is one way of solving a problem, made visible.
type Method struct {
	// Program names the file in the problem's programs folder that solves it this way, in Python.
	Program string
	// Numbers are the problem numbers on which the program is fast enough.
	Numbers []int
	// Run reads an input, solves it while recording steps, and returns the output.
	Run func(ctx context.Context, r *text.Reader, steps *Recorder) (string, error)
}

// Trace shows the method at work on an input. program is the content of its file.
func (m Method) Trace(ctx context.Context, program string, r *text.Reader, locale i18n.Locale) (*pb.TraceResponse, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	recorder := &Recorder{Locale: locale, lines: strings.Split(program, "\n"), ctx: ctx, stop: stop}
	output, err := m.Run(ctx, r, recorder)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &pb.TraceResponse{Program: program, Steps: recorder.steps, Output: output}, nil
}

// Recorder collects steps. Past MaxSteps or MaxBytes it ends the solver's context.
type Recorder struct {
	Locale i18n.Locale

	lines []string
	steps []*pb.Step
	bytes int
	ctx   context.Context
	stop  context.CancelCauseFunc
}

// Stopped reports whether no more steps are wanted, so that none need be drawn.
func (r *Recorder) Stopped() bool { return r.ctx.Err() != nil }

// Step records a step. code is a piece of the program's line that takes it, so
// that the program can be edited freely. values are names and values in turn.
func (r *Recorder) Step(code string, note i18n.Text, picture *pb.Picture, values ...any) {
	if r.Stopped() {
		return
	}
	if len(r.steps) == MaxSteps {
		r.stop(fault.OverLimit(MaxSteps, i18n.F("steps"), "this input takes too many steps to follow").In("input"))
		return
	}
	step := &pb.Step{Note: note.In(r.Locale), Picture: picture}
	for i := 0; i < len(r.lines) && step.Line == 0; i++ {
		if strings.Contains(r.lines[i], code) {
			step.Line = int32(i + 1)
		}
	}
	if step.Line == 0 {
		r.stop(fmt.Errorf("the program has no line with %q", code))
	}
	for i := 0; i+1 < len(values); i += 2 {
		step.Values = append(step.Values, &pb.Value{Name: fmt.Sprint(values[i]), Value: fmt.Sprint(values[i+1])})
	}
	r.steps = append(r.steps, step)

	// The gateway's encoder may put a space after each comma, and the reply has the program and the output too.
	const besideSteps = 16 << 10
	encoded, _ := apijson.Append(nil, step) // A step that cannot be encoded fails when the reply is.
	r.bytes += len(encoded) + bytes.Count(encoded, []byte(",")) + len(", ")
	if r.bytes > MaxBytes-besideSteps {
		r.stop(fault.OverLimit(MaxBytes, i18n.F("bytes"), "the trace of this input is too large to send").In("input"))
	}
}

// CheckSize refuses an input that has too many cells or rooms to draw.
func CheckSize(count, most int, unit i18n.Text) error {
	if count <= most {
		return nil
	}
	return fault.OverLimit(int64(most), unit, "this input is too large to follow in a trace of at most %d steps", MaxSteps).In("input")
}

// Layer returns one character for each cell of a grid.
func Layer(rows, cols int, cell func(r, c int) byte) []string {
	layer := make([]string, rows)
	row := make([]byte, cols)
	for r := range layer {
		for c := range row {
			row[c] = cell(r, c)
		}
		layer[r] = string(row)
	}
	return layer
}
