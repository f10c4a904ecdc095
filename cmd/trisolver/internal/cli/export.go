package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
)

func exportCommand() *cobra.Command {
	var out, format string
	cmd := &cobra.Command{
		Use:   "export PROBLEM [--format FORMAT] --out PATH",
		Short: "Write a problem as a package for DOMjudge, Kattis, HUSTOJ or QingdaoU",
		Long: `Write a built-in problem as a package for another judge. It has the limits, the
statement, the tests, an input validator and accepted solutions.

By default it is a folder, in the legacy version of the ICPC package format.
--format domjudge makes one zip, and --format fps makes one XML file.

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver export 16434 --out dungeon
  trisolver export 16434 --format domjudge --out dungeon.zip
  trisolver export 16434 --format fps --out dungeon.xml`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, number, err := findProblem(args[0])
			if err != nil {
				return err
			}
			if out == "" {
				return i18n.F("export needs --out: a new or empty folder for the package, or with --format a new file")
			}
			number = cmp.Or(number, p.Contest.Numbers[0])
			if err := writePackage(p, number, format, out); err != nil {
				return err
			}
			say(cmd, i18n.F("Wrote the package of problem %d to %s.", number, out))
			if format == "" && filepath.Ext(out) != "" {
				say(cmd, i18n.F("It is a folder. For one file, add --format domjudge or --format fps."))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write to this `path`: a new or empty folder, or with --format a new file")
	cmd.Flags().StringVar(&format, "format", "", "`format` of one file, in place of a folder: domjudge or fps")
	return cmd
}

func writePackage(p problem.Description, number int, format, out string) error {
	if format == "" {
		files, err := export.Files(p, number)
		if err != nil {
			return err
		}
		return export.Write(out, files)
	}
	pack, ok := map[string]func(problem.Description, int) ([]byte, error){"domjudge": export.DOMjudge, "fps": export.FPS}[format]
	if !ok {
		return i18n.F("--format is %q, but must be domjudge or fps", format)
	}
	content, err := pack(p, number)
	if err != nil {
		return err
	}
	return export.WriteFile(out, content)
}
