package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

func genCommand() *cobra.Command {
	var (
		profile, folder string
		count           int
		profiles        = problem.Enum(judgev1.Profile_name)
	)
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Make a valid input, or a folder of them with their answers",
		Long: `Print a valid input. With --out, write a suite as NAME.in and NAME.out, which is
what "oj test" reads; its seeds count up from the first, and so take each shape
of the profile in turn.

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver gen dungeon --profile tiny
  trisolver gen bomberman --profile largest --seed 7 > input.txt
  trisolver gen chessboard --profile edge --count 40 --out test`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, number, err := findProblem(args[0])
			if err != nil {
				return err
			}
			kind, err := parseEnum(profiles, "profile", profile)
			switch {
			case err != nil:
				return err
			case count < 1 || count > 10_000:
				return i18n.F("--count must be from 1 to 10000")
			case count > 1 && folder == "":
				return i18n.F("--count needs --out, a folder for the files")
			}
			first := seedOf(cmd, testcase.NewSeed())
			if !cmd.Flags().Changed("seed") {
				cmd.PrintErrln("seed", first)
			}
			for i := range int64(count) {
				c, err := p.Contest.Generate(first+i, testcase.Profile(kind), number)
				if err != nil {
					return err
				}
				if folder == "" {
					out := newOutput(cmd)
					out.Printf("%s", c.Input())
					return out.Flush()
				}
				name := fmt.Sprintf("%d-%s-%d", cmp.Or(number, p.Contest.Numbers[0]), profile, first+i)
				if err := writeCase(cmd, folder, name, c); err != nil {
					return err
				}
			}
			say(cmd, i18n.F("wrote %v to %s", i18n.Count(count, "case"), folder))
			return nil
		},
	}
	addSeedFlag(cmd, "a new one, which is shown")
	cmd.Flags().StringVar(&profile, "profile", "random", "the `kind` of input: random, tiny, edge or largest")
	cmd.Flags().IntVar(&count, "count", 1, "how many inputs to write")
	cmd.Flags().StringVar(&folder, "out", "", "write inputs and answers into this `folder`")
	_ = cmd.RegisterFlagCompletionFunc("profile", cobra.FixedCompletions(profiles.Spellings(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func writeCase(cmd *cobra.Command, folder, name string, c testcase.Instance) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	path := filepath.Join(folder, name)
	return cmp.Or(writeFile(cmd, path+".in", []byte(c.Input())), writeFile(cmd, path+".out", []byte(c.Output())))
}

func addSeedFlag(cmd *cobra.Command, byDefault string) {
	cmd.Flags().Int64("seed", 0, "a `number` that gives the same inputs every time (default "+byDefault+")")
}

func seedOf(cmd *cobra.Command, byDefault int64) int64 {
	if seed, _ := cmd.Flags().GetInt64("seed"); cmd.Flags().Changed("seed") {
		return seed
	}
	return byDefault
}
