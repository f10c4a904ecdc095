package terminal

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

// Trace lets the keys step through a trace, or else prints every step in turn.
func Trace(ctx context.Context, out Output, trace *tracev1.TraceResponse) error {
	if keys := openKeyboard(out); keys != nil {
		defer keys.close()
		return keys.control(ctx, tracePlayer{newScreen(out), trace}, 0, int64(len(trace.GetSteps())-1), false)
	}
	out.lines(listing(out, trace.GetProgram(), 0, len(trace.GetProgram())))
	for i, step := range trace.GetSteps() {
		out.lines([]string{"", out.Paint(text.Bold, out.Localize(i18n.F("Step %d of %d, line %d", i+1, len(trace.GetSteps()), step.GetLine())))})
		out.lines(describeStep(out, step))
		out.lines(drawPicture(out, step.GetPicture()))
	}
	out.lines(append([]string{""}, out.section(i18n.F("Output"), strings.Fields(trace.GetOutput()))...))
	return out.Flush()
}

func describeStep(out Output, step *tracev1.Step) []string {
	var values []string
	for _, value := range step.GetValues() {
		values = append(values, value.GetName()+" = "+value.GetValue())
	}
	return append(out.wrap(i18n.Raw(step.GetNote()), "  "), out.wrap(i18n.Raw(strings.Join(values, ", ")), "  ")...)
}

// listing returns at most so many numbered lines of a program, around the one that is lit.
func listing(out Output, program string, lit, most int) []string {
	source := strings.Split(strings.TrimSuffix(program, "\n"), "\n")
	first := max(min(lit-1-most/2, len(source)-most), 0)
	var lines []string
	for i := first; i < min(first+most, len(source)); i++ {
		line := fmt.Sprintf("%3d  %s", i+1, Printable(source[i]))
		if i+1 == lit {
			line = out.Paint(text.Bold, ">"+line[1:])
		}
		lines = append(lines, line)
	}
	return lines
}

// tracePlayer shows one step at a time.
type tracePlayer struct {
	*screen
	trace *tracev1.TraceResponse
}

func (t tracePlayer) play(ctx context.Context, from, to int64) (int64, error) {
	for at := from; ; at++ {
		if err := t.show(int(at)); err != nil || at == to {
			return at, err
		}
		select {
		case <-time.After(catalog.DefaultInterval):
		case <-ctx.Done():
			return at, ctx.Err()
		}
	}
}

func (t tracePlayer) show(at int) error {
	steps := t.trace.GetSteps()
	step := steps[at]
	title := t.Paint(text.Bold, t.Localize(i18n.F("Step %d of %d, line %d", at+1, len(steps), step.GetLine())))
	words, picture := describeStep(t.Output, step), drawPicture(t.Output, step.GetPicture())
	_, height := t.size()
	code := listing(t.Output, t.trace.GetProgram(), int(step.GetLine()), max(height-len(words)-len(picture)-5, 3))
	return t.redraw(slices.Concat([]string{title}, words, picture, []string{""}, code), keyHelp(t.Output))
}
