// Package cli is the trisolver command. Results go to standard output and all
// else to standard error.
package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/apijson"
	"github.com/trisolver/trisolver/internal/exit"
	"github.com/trisolver/trisolver/internal/version"
)

const problemHelp = `PROBLEM is a name or a Baekjoon number:
  bomberman   16918, 16919   the grid of bombs at a given second
  chessboard  1018, 25682    the fewest cells to repaint for a chessboard
  dungeon     16434          the least HP that survives a dungeon`

// Command returns the root command.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:     "trisolver",
		Version: version.String(),
		Long: "Solve and explain three practice problems, find the input that breaks your own\nsolution, or serve it all over gRPC and REST.\n\n" + problemHelp + `

Exit status: 0 fine, 1 a verdict against the output or program, 2 bad input or
usage, 3 a service failed, refused access or could not be reached.`,
		Example: `  trisolver solve dungeon input.txt --explain
  trisolver judge dungeon -- python3 main.py
  trisolver serve`,
	}
	root.AddCommand(serveCommand(), solveCommand(), watchCommand(), genCommand(), checkCommand(), judgeCommand())
	return root
}

// arguments accepts from least to most arguments, and otherwise shows the usage line.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("wrong number of arguments\nUsage: %s", cmd.UseLine())
		}
		return nil
	}
}

// source is an input file and what to call it in an error.
type source struct {
	io.ReadCloser
	name string
}

// open opens the file that args name first. None, or "-", is standard input.
func open(cmd *cobra.Command, args []string) (source, error) {
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		return source{file, args[0]}, err
	}
	if isTerminal(cmd.InOrStdin()) {
		cmd.PrintErrln("Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return source{io.NopCloser(cmd.InOrStdin()), "standard input"}, nil
}

// blame puts the file's name before an error in it.
func (s source) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// output is buffered standard output. A failed write is reported by flush.
type output struct {
	*bufio.Writer
	style
}

func newOutput(cmd *cobra.Command) output {
	return output{bufio.NewWriter(cmd.OutOrStdout()), styleFor(cmd.OutOrStdout())}
}

func (o output) printf(format string, args ...any) {
	fmt.Fprintf(o, format, args...)
}

// json writes a message on one line, as REST does.
func (o output) json(message proto.Message) error {
	line, err := apijson.Append(nil, message)
	if err != nil {
		return err
	}
	_, _ = o.Write(line)
	_ = o.WriteByte('\n')
	return nil
}

func (o output) flush() error {
	if err := o.Flush(); err != nil {
		return exit.With(exit.Failure, err)
	}
	return nil
}

// enum is the names of a protobuf enum by number, as generated code gives them.
type enum map[int32]string

// spellings returns the values as flags spell them: METHOD_BINARY_SEARCH is binary-search.
func (e enum) spellings() []string {
	var names []string
	for number := int32(1); e[number] != ""; number++ {
		_, name, _ := strings.Cut(e[number], "_")
		names = append(names, strings.ToLower(strings.ReplaceAll(name, "_", "-")))
	}
	return names
}

// parse returns the number of a flag's value, or 0 if it is empty.
func (e enum) parse(flag, value string) (int32, error) {
	for i, name := range append([]string{""}, e.spellings()...) {
		if name == value {
			return int32(i), nil
		}
	}
	return 0, fmt.Errorf("--%s is %q, but must be one of: %s", flag, value, strings.Join(e.spellings(), ", "))
}
