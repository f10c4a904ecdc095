package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/language"
)

// genFlags are the flags of gen.
type genFlags struct {
	judgeFlags
	profile, out string
	count        int
}

var profiles = problem.Enum(judgev1.Profile_name)

func genCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Make a valid input, or a folder of them with their answers",
		Long: `Print a valid input. With --out, write inputs and their answers into a folder, as
NAME.in and NAME.out. Each further input uses the next seed.

` + problemHelp() + "\n" + defaultNumberHelp() + `

PROBLEM may also be a folder, such as ./my-problem, or an id in --problems. Then
give --profile largest, to get the inputs that the judge makes at the problem's
bounds. --out writes them all, unless you give --count. Another release of
trisolver may make different ones.`,
		Example: `  trisolver gen dungeon --profile tiny
  trisolver gen bomberman --profile largest --seed 7 > input.txt
  trisolver gen chessboard --profile edge --count 40 --out test
  trisolver gen ./my-problem --profile largest --out my-problem/large`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	addSeedFlag(cmd, "a new one, which is shown; 0 if PROBLEM is a folder")
	cmd.Flags().StringVar(&f.profile, "profile", "random", "the `kind` of input: random, tiny, edge or largest")
	cmd.Flags().IntVar(&f.count, "count", 1, "how many inputs to write")
	cmd.Flags().StringVar(&f.out, "out", "", "write inputs and answers into this `folder`")
	addProblemsFlag(cmd, &f.problems)
	cmd.Flags().BoolVar(&f.noSandbox, "no-sandbox", false, noSandboxHelp)
	_ = cmd.RegisterFlagCompletionFunc("profile", cobra.FixedCompletions(profiles.Spellings(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *genFlags) run(cmd *cobra.Command, word string) error {
	// The test for a sandbox starts a process, which a built-in problem should not wait for.
	machine := new(language.Machine)
	if _, _, err := findProblem(word); err != nil {
		machine.Sandboxed = usesSandbox(f.noSandbox)
	}
	p, err := f.localProblem(word, folder.NewShared(machine))
	if err != nil {
		return err
	}
	kind, err := parseEnum(profiles, "profile", f.profile)
	switch {
	case err != nil:
		return err
	case f.count < 1 || f.count > 10_000:
		return i18n.F("--count must be from 1 to 10000")
	case f.count > 1 && f.out == "":
		return i18n.F("--count needs --out, a folder for the files")
	}
	switch p := p.(type) {
	case *folder.Problem:
		err = f.writeGrown(cmd, p, testcase.Profile(kind))
	case builtin.Problem:
		err = f.writeGenerated(cmd, p, testcase.Profile(kind))
	}
	if err == nil && f.out != "" {
		say(cmd, i18n.F("wrote %v to %s", i18n.Count(f.count, "case"), f.out))
	}
	return err
}

func (f *genFlags) writeGenerated(cmd *cobra.Command, p builtin.Problem, profile testcase.Profile) error {
	first := seedOf(cmd, testcase.NewSeed())
	if !cmd.Flags().Changed("seed") {
		cmd.PrintErrln("seed", first)
	}
	for i := range int64(f.count) {
		c, err := p.Description.Contest.Generate(first+i, profile, p.Number)
		if err == nil {
			err = f.write(cmd, fmt.Sprintf("%d-%s-%d", p.Number, f.profile, first+i), c.Input(), c.Output)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeGrown takes the seed for the index of the first input.
func (f *genFlags) writeGrown(cmd *cobra.Command, p *folder.Problem, profile testcase.Profile) error {
	if profile != testcase.Largest {
		return i18n.F("a folder has only one profile, so give --profile largest")
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	progress := terminal.NewProgress(cmd.ErrOrStderr(), localeOf(cmd))
	largest, err := p.Largest(ctx, progress.ShowBoundSearch)
	progress.Clear()
	if ctx.Err() != nil {
		return terminal.ErrInterrupted
	}
	if err != nil {
		return err
	}
	if f.count > len(largest) || f.out != "" && !cmd.Flags().Changed("count") {
		f.count = len(largest)
	}
	for i := range uint64(f.count) {
		index := (uint64(seedOf(cmd, 0)) + i) % uint64(len(largest))
		answer := func() string { return largest[index].Answer }
		if err := f.write(cmd, fmt.Sprint("largest-", index), largest[index].Input, answer); err != nil {
			return err
		}
	}
	return nil
}

// write prints an input, or else puts it in the folder with its answer.
func (f *genFlags) write(cmd *cobra.Command, name, input string, answer func() string) error {
	if f.out == "" {
		out := newOutput(cmd)
		out.Printf("%s", input)
		return out.Flush()
	}
	if err := os.MkdirAll(f.out, 0o777); err != nil {
		return err
	}
	path := filepath.Join(f.out, name)
	return cmp.Or(writeFile(cmd, path+".in", []byte(input)), writeFile(cmd, path+".out", []byte(answer())))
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
