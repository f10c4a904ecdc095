package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/text"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
)

func traceCommand() *cobra.Command {
	var flags methodFlags
	return flags.add(&cobra.Command{
		Use:   "trace PROBLEM [FILE]",
		Short: "Show a method at work on a small input, step by step",
		Long: `Show how an algorithm solves a small input, beside a short Python program that
takes the same steps. Without FILE, or with -, read standard input.

On a terminal, the arrows step, Space plays and q quits. If the output goes to a
pipe or a file, every step is printed in turn.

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
		return cmp.Or(out.JSON(trace), out.Flush())
	}
	return terminal.Trace(cmd.Context(), out, trace)
}
