package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
)

// methodFlags are the flags of the commands that apply a method to an input.
type methodFlags struct {
	method        string
	explain, json bool
	where         remote
}

func (f *methodFlags) add(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = arguments(1, 2), completeProblem
	cmd.Flags().BoolVar(&f.json, "json", false, "print the response as REST does")
	cmd.Flags().StringVar(&f.method, "method", "", methodHelp())
	f.where.flags(cmd.Flags())
	_ = cmd.RegisterFlagCompletionFunc("method", completeMethod)
	return cmd
}

func solveCommand() *cobra.Command {
	var flags methodFlags
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [FILE]",
		Short: "Print the answer to an input",
		Long: `Print the answer to an input in the contest's format. Without FILE, or with -,
read standard input.

` + problemHelp(),
		Example: `  trisolver solve bomberman input.txt
  trisolver solve 25682 input.txt --explain
  trisolver solve dungeon --method binary-search --json < input.txt
  trisolver solve dungeon input.txt --addr ` + catalog.Dungeon.Address,
		RunE: flags.solve,
	}
	cmd.Flags().BoolVar(&flags.explain, "explain", false, "show why that is the answer")
	return flags.add(cmd)
}

func (f *methodFlags) solve(cmd *cobra.Command, args []string) error {
	p, number, err := findProblem(args[0])
	if err != nil {
		return err
	}
	method, err := parseEnum(p.Methods, "method", f.method)
	if err != nil {
		return err
	}
	options := problem.Options{Method: method, Explain: f.explain}

	return f.where.with(cmd, p.Name, func(b backend) error {
		in, err := open(cmd, args[1:])
		if err != nil {
			return err
		}
		defer in.Close()
		out := newOutput(cmd)

		// The plain case goes from text to text, which is the quickest way.
		if f.where.address == "" && method <= problem.DefaultMethod && !f.explain && !f.json {
			err := p.SolveText(cmd.Context(), text.NewReader(in), out, number)
			return cmp.Or(out.Flush(), in.withName(err))
		}

		puzzle, err := p.Read(text.NewReader(in), number)
		if err != nil {
			return in.withName(err)
		}
		response, err := b.solve(cmd.Context(), p, puzzle, options)
		if err != nil {
			return err
		}
		switch {
		case f.json:
			err = out.JSON(response)
		case f.explain:
			puzzle.Explain(out.Page, response)
		default:
			puzzle.Print(out.Page, response)
		}
		return cmp.Or(err, out.Flush())
	})
}
