package cli

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

func verifyCommand() *cobra.Command {
	var flags judgeFlags
	cmd := &cobra.Command{
		Use:   "verify PROBLEM... [flags]",
		Short: "Check a problem that you wrote, before anyone is judged on it",
		Long: `Say what each file of a problem's folder is used for, and which cases there are.
Then look for faults and weaknesses. A fault can make a verdict false. A weakness
may let a wrong program pass. The exit status is 1 if either is found.

PROBLEM is a folder, such as ./my-problem, or an id in --problems.`,
		Example: `  trisolver verify ./my-problem
  trisolver verify 1753 2439 --problems testcase-ac/testcase`,
		Args: arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			shared := folder.NewShared(&language.Machine{Sandboxed: usesSandbox(flags.noSandbox)})
			allSound := true
			for _, word := range args {
				isSound, err := flags.verify(ctx, cmd, word, shared)
				if ctx.Err() != nil {
					return terminal.ErrInterrupted
				}
				if err != nil {
					return err
				}
				allSound = allSound && isSound
			}
			return exitIfWrong(!allSound)
		},
	}
	addSeedFlag(cmd, "1")
	addProblemsFlag(cmd, &flags.problems)
	cmd.Flags().BoolVar(&flags.noSandbox, "no-sandbox", false, noSandboxHelp)
	return cmd
}

// verify shows one problem, and what is wrong with it.
func (f *judgeFlags) verify(
	ctx context.Context, cmd *cobra.Command, word string, shared *folder.Shared,
) (isSound bool, err error) {
	out := newOutput(cmd)
	found, err := f.localProblem(word, shared)
	if fault, ok := errors.AsType[*harness.Fault](err); ok {
		terminal.Review(out, word, folder.Review{Faults: []i18n.Text{fault.Reason}})
		return false, out.Flush()
	}
	if err != nil {
		return false, err
	}
	p, isFolder := found.(*folder.Problem)
	if !isFolder {
		return false, i18n.F("%s is built in, and only a folder can be verified", word)
	}
	// The files are shown at once, since building the programs takes a while.
	terminal.Folder(out, p)
	if err := out.Flush(); err != nil {
		return false, err
	}
	progress := terminal.NewProgress(cmd.ErrOrStderr(), localeOf(cmd))
	review, err := p.Verify(ctx, seedOf(cmd, 1), progress.ShowBoundSearch)
	progress.Clear()
	if err == nil {
		terminal.Review(out, p.Info().ID, review)
	}
	return review.IsSound(), cmp.Or(err, out.Flush())
}
