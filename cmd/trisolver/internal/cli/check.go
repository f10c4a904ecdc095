package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check PROBLEM INPUT OUTPUT [EXPECTED]",
		Short: "Say whether an output is right, and if not, why",
		Long: `Say whether the file OUTPUT has the right answer to the file INPUT. Write - for
one of them to read it from standard input.

You need not give EXPECTED. It is there for "oj test --judge-command", which adds
it. If it is not the right answer, that is an error.

` + problemHelp(),
		Example: `  trisolver check dungeon input.txt output.txt
  python3 main.py < input.txt | trisolver check dungeon input.txt -
  oj test -c 'python3 main.py' --judge-command 'trisolver check dungeon'`,
		Args:              arguments(3, 4),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			result, claimed, err := checkFiles(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			out := newOutput(cmd)
			if response := problem.CheckResponse(result, out.Locale); asJSON {
				err = out.JSON(response)
			} else {
				terminal.Check(out, response, claimed)
			}
			return cmp.Or(err, out.Flush(), exitIfWrong(result.Difference != nil))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the response as REST does")
	return cmd
}

// exitIfWrong returns what ends a command with a verdict against the output or program, if there is one.
func exitIfWrong(wrong bool) error {
	if wrong {
		return command.Exit(command.Verdict, nil)
	}
	return nil
}

func checkFiles(cmd *cobra.Command, word string, files []string) (result testcase.Result, claimed string, err error) {
	p, number, err := findProblem(word)
	if err != nil {
		return result, "", err
	}
	if first := slices.Index(files, "-"); first >= 0 && slices.Contains(files[first+1:], "-") {
		return result, "", i18n.F("only one of the files can be standard input")
	}
	in, err := open(cmd, files)
	if err != nil {
		return result, "", err
	}
	defer in.Close()
	c, err := p.Contest.Read(text.NewReader(in), number)
	if err != nil {
		return result, "", in.withName(err)
	}
	claimed, err = readOutput(cmd, files[1])
	if err != nil {
		return result, "", err
	}
	result, err = p.Contest.Check(cmd.Context(), c, claimed)
	if err != nil {
		return result, "", err
	}
	if len(files) > 2 {
		expected, err := readOutput(cmd, files[2])
		if err != nil {
			return result, "", err
		}
		if err := compare.Lines(c.Output(), expected).InExpected(); err != nil {
			return result, "", source{name: i18n.Raw(files[2])}.withName(err)
		}
	}
	return result, claimed, nil
}

func readOutput(cmd *cobra.Command, path string) (string, error) {
	file, err := open(cmd, []string{path})
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, 2*catalog.MaxRequestBytes+1)) // twice, for UTF-16
	if len(content) > 2*catalog.MaxRequestBytes {
		err = fault.TooLarge(i18n.F("the output"), 2*catalog.MaxRequestBytes)
	}
	decoded := strings.ToValidUTF8(text.Decode(content), "\ufffd") // Bad bytes are just a wrong answer.
	return decoded, file.withName(err)
}
