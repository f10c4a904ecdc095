package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

func traceCommand() *cobra.Command {
	var flags methodFlags
	return flags.add(&cobra.Command{
		Use:   "trace PROBLEM [FILE]",
		Short: "Show a method at work on a small input, step by step",
		Long: `Show the steps that a method takes, beside a short Python program that takes them.
No FILE, or -, is standard input. On a terminal the arrows step, Space plays and q
quits; a pipe gets every step in turn.

` + problemHelp(),
		Example: `  trisolver trace dungeon input.txt --method binary-search
  trisolver gen bomberman --profile tiny | trisolver trace bomberman --method queue`,
		RunE: flags.trace,
	})
}

func (f *methodFlags) trace(cmd *cobra.Command, args []string) error {
	p, number, err := findProblem(args[0])
	if err != nil {
		return err
	}
	if _, err := parseEnum(p.Methods, "method", f.method); err != nil {
		return err
	}
	out := newOutput(cmd)
	var trace *tracev1.TraceResponse
	err = f.where.with(cmd, p.Name, func(b backend) error {
		in, err := open(cmd, args[1:])
		if err != nil {
			return err
		}
		defer in.Close()
		// Reading it here holds it to the problem number's header, which a service cannot know.
		puzzle, err := p.Contest.Read(text.NewReader(in), number)
		if err != nil {
			return in.withName(err)
		}
		trace, err = b.trace(cmd.Context(), p, puzzle.Input(), f.method)
		return err
	})
	if err != nil {
		return err
	}
	if f.json {
		return cmp.Or(out.json(trace), out.flush())
	}
	if keys := openKeyboard(cmd); keys != nil {
		defer keys.close()
		steps := tracePlayer{newScreen(cmd), trace}
		return keys.control(cmd.Context(), steps, 0, int64(len(trace.GetSteps())-1), false)
	}
	printTrace(out, trace)
	return out.flush()
}

func printTrace(out output, trace *tracev1.TraceResponse) {
	out.lines(listing(out, trace.GetProgram(), 0, len(trace.GetProgram())))
	for i, step := range trace.GetSteps() {
		out.lines([]string{"", out.Paint(text.Bold, out.Localize(i18n.F("Step %d of %d, line %d", i+1, len(trace.GetSteps()), step.GetLine())))})
		out.lines(describeStep(out, step))
		out.lines(drawPicture(out, step.GetPicture()))
	}
	out.lines(append([]string{""}, out.section(i18n.F("Output"), strings.Fields(trace.GetOutput()))...))
}

func describeStep(out output, step *tracev1.Step) []string {
	var values []string
	for _, value := range step.GetValues() {
		values = append(values, value.GetName()+" = "+value.GetValue())
	}
	return append(out.wrap(i18n.Raw(step.GetNote()), "  "), out.wrap(i18n.Raw(strings.Join(values, ", ")), "  ")...)
}

// listing returns at most so many numbered lines of a program, around the one that is lit.
func listing(out output, program string, lit, most int) []string {
	source := strings.Split(strings.TrimSuffix(program, "\n"), "\n")
	first := max(min(lit-1-most/2, len(source)-most), 0)
	var lines []string
	for i := first; i < min(first+most, len(source)); i++ {
		line := fmt.Sprintf("%3d  %s", i+1, printable(source[i]))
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
	words, picture := describeStep(t.output, step), drawPicture(t.output, step.GetPicture())
	_, height := t.size()
	code := listing(t.output, t.trace.GetProgram(), int(step.GetLine()), max(height-len(words)-len(picture)-5, 3))
	return t.redraw(slices.Concat([]string{title}, words, picture, []string{""}, code), keyHelp(t.output))
}
