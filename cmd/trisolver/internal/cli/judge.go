package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

func judgeCommand() *cobra.Command {
	var flags judgeFlags
	var asJSON, thorough bool
	var reference string
	cmd := &cobra.Command{
		Use:   "judge PROBLEM {FILE | -- COMMAND [ARG...]} [flags]",
		Short: "Say whether a program will be accepted, and if not, why",
		Long: `Build your source file, and run it on small, unusual and large inputs. If it
fails, show a small input on which it fails, and the cause.

On Linux your program runs in a sandbox. On Windows and macOS it can read and
change your files. With --addr a judge-service runs it, so you need no compiler.

To judge a command instead of a file, write it after --. It runs with no shell
and no sandbox, for at most 15 s on each input.

` + problemHelp() + "\n" + defaultNumberHelp() + "\n" + folderHelp,
		Example: `  trisolver judge 16434 main.cpp
  trisolver judge ./my-problem main.py
  trisolver judge 25682 main.py --language pypy
  trisolver judge bomberman --seed 7 --json -- java Main`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := judgeArguments(cmd, &flags, args, thorough, reference)
			if report == nil {
				return err
			}
			// After Ctrl-C there is both an error and what had been found.
			interrupted, out := err, newOutput(cmd)
			err = nil
			if asJSON {
				err = out.JSON(report)
			} else {
				terminal.Report(out, report, repeatCommand(cmd, args, report.GetSeed()))
			}
			return cmp.Or(err, out.Flush(), interrupted, exitIfWrong(report.GetVerdict() != runner.Accepted))
		},
	}
	flags.add(cmd, "a new one, which is shown")
	cmd.Flags().BoolVar(&thorough, "thorough", false, "run about three times as many cases")
	cmd.Flags().StringVar(&reference, "reference", "",
		"a `file` with a right solution, for a problem that comes with none")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON, with the whole input")
	return cmd
}

// judgeArguments judges the file or the command that args name.
func judgeArguments(
	cmd *cobra.Command, flags *judgeFlags, args []string, thorough bool, reference string,
) (*judgev1.Report, error) {
	isFile := cmd.ArgsLenAtDash() < 0 && len(args) == 2
	isCommand := cmd.ArgsLenAtDash() == 1 && len(args) >= 2
	if !isFile && !isCommand {
		return nil, i18n.F("give the problem and a source file. "+
			"To judge a command, give the problem, then --, then the command\nUsage: %s", cmd.UseLine())
	}
	if isCommand && flags.address != "" {
		return nil, i18n.F("with --addr, name a source file: a service runs no command")
	}
	progress := terminal.NewProgress(cmd.ErrOrStderr(), localeOf(cmd))
	defer progress.Clear()
	var best *judgev1.Report
	var request submission
	request.Request = judge.Request{
		Seed:     seedOf(cmd, catalog.SeedForJudging(false)),
		Thorough: thorough,
		Locale:   localeOf(cmd),
		OnUpdate: func(update *judgev1.JudgeResponse) {
			best = cmp.Or(update.GetProgress().GetReport(), best)
			progress.Show(terminal.Describe(update))
		},
	}
	engine, l, err := flags.engine(cmd)
	if err != nil {
		return nil, err
	}
	if request.problemID, request.Problem, err = flags.problem(args[0], folder.NewShared(engine.Machine)); err != nil {
		return nil, err
	}
	if isCommand {
		request.Command, request.Language = args[1:], l
	} else if request.Source, err = readSource(args[1], l); err != nil {
		return nil, err
	}
	if reference != "" {
		if request.reference, err = readReference(reference, l); err != nil {
			return nil, err
		}
	}

	ctx, stop := interruptible(cmd.Context())
	defer stop()
	request.OnUpdate(nil)
	var report *judgev1.Report
	err = flags.with(cmd, catalog.Judge.Name, func(b backend) (err error) {
		report, err = b.judge(ctx, engine, request)
		return err
	})
	if ctx.Err() != nil {
		return best, terminal.ErrInterrupted
	}
	if errors.Is(err, folder.ErrNeedsReference) {
		return nil, i18n.F("%v\nTo give a reference, add --reference FILE.", err)
	}
	// A command that is only a source file is the other form, mistyped.
	if isCommand && errors.Is(err, process.ErrCannotRun) && language.OfFile(args[1]) != nil {
		return nil, i18n.F("%q is a source file, which cannot be run as it is. Leave out the -- to have it built:\n  trisolver judge %s %s",
			args[1], args[0], shellWord(args[1]))
	}
	return report, err
}

func readSource(path string, l *language.Language) (*language.Source, error) {
	content, err := language.ReadFile(path)
	if err != nil {
		return nil, err
	}
	source, err := language.NewSource(filename.Readable(path), content, l)
	if l == nil && language.OfFile(path) == nil {
		return nil, i18n.F("%v. Give it with --language.", err)
	}
	return source, err
}

// readReference goes by the file's extension. Only the choice of PyPy is taken from the program that is judged.
func readReference(path string, judged *language.Language) (*language.Source, error) {
	content, err := language.ReadFile(path)
	if err != nil {
		return nil, err
	}
	l := language.OfFile(path)
	if judged != nil && l != nil && judged.File() == l.File() {
		l = judged
	}
	return language.NewSource(filename.Readable(path), content, l)
}

// interruptible ends a context when the command is told to end, so that it can
// end the program's runs and remove its files first.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

// repeatCommand returns the command line that gives the same report again.
func repeatCommand(cmd *cobra.Command, args []string, seed int64) string {
	words := []string{"trisolver", "judge", args[0]}
	flags := []string{"--seed", fmt.Sprint(seed)}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case flag.Name == "seed" || flag.Name == "json" || flag.Name == "locale":
		case flag.NoOptDefVal != "":
			flags = append(flags, "--"+flag.Name+"="+flag.Value.String())
		default:
			flags = append(flags, "--"+flag.Name, flag.Value.String())
		}
	})
	if cmd.ArgsLenAtDash() < 0 {
		words = append(append(words, args[1]), flags...)
	} else {
		words = append(append(append(words, flags...), "--"), args[1:]...)
	}
	for i, word := range words {
		words[i] = shellWord(filename.Readable(word))
	}
	return strings.Join(words, " ")
}

// shellWord quotes a word so that this system's shells take it as it is.
func shellWord(word string) string {
	plain := "-_./:=+@"
	if runtime.GOOS == "windows" {
		plain += `\`
	}
	special := func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune(plain, char)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, special):
		return word
	case runtime.GOOS != "windows":
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case strings.ContainsAny(word, "$`\""):
		// PowerShell would expand these between double quotes.
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	return `"` + word + `"`
}
