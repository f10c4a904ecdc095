package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

func judgeCommand() *cobra.Command {
	var flags judgeFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "judge PROBLEM {FILE | -- COMMAND [ARG...]} [flags]",
		Short: "Say whether a program will be accepted, and if not, why",
		Long: `Build a source file and run it on edge, random and largest cases, within the
contest's limits. On a failure, shrink the input and say what causes it. The
program runs here with your rights: this is no sandbox. With --addr, a
judge-service runs it instead, and you need no compiler.

After --, give a command to run as it is, with no shell. That has 15 s of real
time for each run, and a warning if it exceeds the contest's limits.

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver judge 16434 main.cpp
  trisolver judge 25682 main.py --language pypy
  trisolver judge bomberman --seed 7 --json -- java Main`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := judgeArguments(cmd, &flags, args)
			if err != nil {
				return err
			}
			out := newOutput(cmd)
			if asJSON {
				err = out.json(report)
			} else {
				err = reportView{report}.show(cmd.Context(), out, repeatCommand(cmd, args, report.GetSeed()))
			}
			return cmp.Or(err, out.flush(), exitIfWrong(report.GetVerdict() != runner.Accepted))
		},
	}
	flags.add(cmd, "a new one, which is shown")
	cmd.Flags().BoolVar(&flags.thorough, "thorough", false, "run about 200 cases, and not about 70")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON, with the whole input")
	return cmd
}

// judgeArguments judges the file or the command that args name.
func judgeArguments(cmd *cobra.Command, flags *judgeFlags, args []string) (*judgev1.Report, error) {
	isFile := cmd.ArgsLenAtDash() < 0 && len(args) == 2
	isCommand := cmd.ArgsLenAtDash() == 1 && len(args) >= 2
	if !isFile && !isCommand {
		return nil, i18n.F("name the problem and a source file; or the problem, then -- and the command\nUsage: %s", cmd.UseLine())
	}
	if isCommand && flags.address != "" {
		return nil, i18n.F("with --addr, name a source file: a service runs no command")
	}
	options, err := flags.options(cmd, args[0], catalog.SeedForJudging(false))
	if err != nil {
		return nil, err
	}
	options.Thorough = flags.thorough
	options.CommandFor = func(number int) string {
		return repeatCommand(cmd, append([]string{fmt.Sprint(number)}, args[1:]...), options.Seed)
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()

	progress := newProgressLine(cmd)
	defer progress.clear()
	options.Progress = func(p judge.Progress) { progress.show(describeProgress(p)) }

	options.Progress(judge.Progress{})

	var report *judgev1.Report
	err = flags.with(cmd, catalog.Judge.Name, func(b backend) (err error) {
		if isFile {
			report, err = judgeFile(ctx, b, options, args[1])
		} else {
			report, err = judge.Command(ctx, options, args[1:])
		}
		return err
	})
	if ctx.Err() != nil {
		return nil, errInterrupted()
	}
	// A command that is only a source file is the other form, mistyped.
	if isCommand && errors.Is(err, process.ErrCannotRun) && language.OfFile(args[1]) != nil {
		return nil, i18n.F("%q is a source file, which cannot be run as it is. Leave out the -- to have it built:\n  trisolver judge %s %s",
			args[1], args[0], shellWord(args[1]))
	}
	return report, err
}

func judgeFile(ctx context.Context, b backend, options judge.Options, path string) (*judgev1.Report, error) {
	content, err := language.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return b.judge(ctx, options, grade.Readable(path), content)
}

// interruptible ends a context when the command is told to end, so that it can
// end the program's runs and remove its files first.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

func errInterrupted() error { return command.Exit(command.Interrupted, i18n.F("interrupted")) }

func describeProgress(p judge.Progress) i18n.Text {
	switch {
	case p.Place > 0:
		return i18n.F("Waiting: number %d in the queue…", p.Place)
	case p.Total == 0:
		return i18n.F("Building…")
	case p.Verdict == 0:
		return i18n.F("Running case %d of %d…", min(p.Runs+1, p.Total), p.Total)
	}
	return i18n.F("%v. Looking for a smaller input and the cause: %v…", verdictNames[p.Verdict], i18n.Count(p.Runs, "run"))
}

// progressLine is a line on a terminal that is written over. Elsewhere it is nothing.
type progressLine struct {
	cmd    *cobra.Command
	active bool
}

func newProgressLine(cmd *cobra.Command) progressLine {
	return progressLine{cmd: cmd, active: understandsEscapes(cmd.ErrOrStderr())}
}

func (p progressLine) show(words i18n.Text) {
	if p.active {
		p.cmd.PrintErrf("\r%s\x1b[K", crop(printable(words.In(localeOf(p.cmd))), pageWidth))
	}
}

func (p progressLine) clear() { p.show(i18n.Text{}) }
