package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/text"
)

// defaultMethod is the first value of every Method enum, for which 0 stands too.
const defaultMethod = 1

// solveJob is one run of the solve command.
type solveJob struct {
	source
	in            *text.Reader
	out           output
	number        int   // the problem's number, if that is how it was named
	method        int32 // a value of the problem's Method enum
	explain, json bool
	client        *client.Client // nil to solve here
}

func solveCommand() *cobra.Command {
	var (
		job    solveJob
		method string
		where  remote
	)
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [FILE]",
		Short: "Print the answer to an input",
		Long:  "Print the answer to an input in the contest's format. No FILE, or -, is standard input.\n\n" + problemHelp,
		Example: `  trisolver solve bomberman input.txt
  trisolver solve 25682 input.txt --explain
  trisolver solve dungeon --method binary-search --json < input.txt
  trisolver solve dungeon input.txt --addr 127.0.0.1:50053`,
		Args:              arguments(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, number, err := findProblem(args[0])
			if err != nil {
				return err
			}
			if job.method, err = p.methods.parse("method", method); err != nil {
				return err
			}
			return where.with(func(c *client.Client) error {
				if job.source, err = open(cmd, args[1:]); err != nil {
					return err
				}
				defer job.Close()
				job.in, job.out, job.number, job.client = text.NewReader(job.source), newOutput(cmd), number, c
				if c == nil && job.method <= defaultMethod && !job.explain && !job.json {
					err = job.blame(p.SolveText(cmd.Context(), job.in, job.out, number))
				} else {
					err = p.solve(cmd.Context(), job)
				}
				return cmp.Or(job.out.flush(), err)
			})
		},
	}
	cmd.Flags().BoolVar(&job.explain, "explain", false, "show why that is the answer")
	cmd.Flags().BoolVar(&job.json, "json", false, "print the response as REST does")
	cmd.Flags().StringVar(&method, "method", "", "the `algorithm`, by default the first: closed-form, queue, timers;\nsliding-sums, brute-force; greedy, binary-search")
	where.flags(cmd.Flags())
	_ = cmd.RegisterFlagCompletionFunc("method", func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		p, _, _ := findProblem(append(args, "")[0])
		return p.methods.spellings(), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}
