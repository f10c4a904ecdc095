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
		Long: `Solve and explain practice problems, find the input that breaks your own
solution, or serve it all over gRPC and REST.

` + problemHelp() + `

Exit status: 0 fine, 1 a verdict against the output or program, 2 bad input or
usage, 3 a service failed, refused access or could not be reached.`,
		Example: `  trisolver open
  trisolver solve dungeon input.txt --explain
  trisolver judge dungeon main.py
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
