// Package cli is the trisolver command. Results go to standard output and all
// else to standard error.
package cli

import (
	_ "embed"
	"os"
	"path/filepath"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services"
)

//go:embed ko.json
var korean []byte

func init() { i18n.AddKorean(korean) }

// Command returns the root command.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:     "trisolver",
		Version: command.Version(),
		Long: `trisolver finds an input on which your program fails, and says why. It also
solves and explains three practice problems, and serves them over gRPC and REST.

` + problemHelp() + `

judge, grade, verify and gen also take any other problem as a folder, such as
./my-problem. The site testcase.ac has thousands of such problems. To use them,
give its zip with --problems.

Exit status:
  0  all is well
  1  the program or the output is wrong, or verify found something to fix
  2  the input, the usage, the problem or this machine is at fault
  3  a service failed, refused access or could not be reached`,
		Example: `  trisolver open
  trisolver solve dungeon input.txt --explain
  trisolver judge dungeon main.py
  trisolver judge ./my-problem main.py
  trisolver serve`,
	}
	for _, cmd := range []*cobra.Command{
		openCommand(), gateway.ServeCommand(services.Servers(), localeOf),
		judgeCommand(), solveCommand(), traceCommand(), watchCommand(), genCommand(), checkCommand(),
		gradeCommand(), verifyCommand(), exportCommand(),
	} {
		root.AddCommand(withLocale(cmd))
	}
	return root
}

// Main runs the command on the arguments of this process, and returns the exit status.
func Main() int {
	root, args := Command(), os.Args[1:]
	// Windows starts a program with no arguments if it is double-clicked, and with the path of what is dropped on it.
	isDropped := len(args) > 0 && (isFolder(args[0]) || strings.EqualFold(filepath.Ext(args[0]), ".zip"))
	isFromExplorer := (len(args) == 0 || isDropped) && mousetrap.StartedByExplorer()
	if isDropped {
		root.SetArgs(append([]string{"open", "--problems"}, args...))
	} else if isFromExplorer {
		root.SetArgs([]string{"open"})
	}
	if isFromExplorer {
		cobra.MousetrapHelpText = ""
	}
	status := command.Run(root)
	// The window would close before its error could be read.
	if status != 0 && isFromExplorer && hasConsole() {
		ask(root, i18n.F("Press Enter to close this window."))
	}
	return status
}

// arguments accepts from least to most arguments, and otherwise shows the usage line.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return i18n.F("wrong number of arguments\nUsage: %s", cmd.UseLine())
		}
		return nil
	}
}

func newOutput(cmd *cobra.Command) terminal.Output {
	return terminal.NewOutput(cmd.OutOrStdout(), localeOf(cmd))
}

// say writes a line on standard error.
func say(cmd *cobra.Command, words i18n.Text) { cmd.PrintErrln(words.In(localeOf(cmd))) }
