package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/internal/i18n"
)

func exportCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "export PROBLEM --out DIR",
		Short: "Write a problem as a package for DOMjudge or Kattis",
		Long: `Write a problem in the legacy version of the ICPC problem package format: limits,
a statement in English and Korean, samples, secret data, an input validator and
accepted solutions. The package is the same on every run, and its data folder
also serves "trisolver grade --tests".

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver export 16434 --out dungeon
  trisolver grade 16434 submissions --tests dungeon/data`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, number, err := findProblem(args[0])
			if err != nil {
				return err
			}
			if folder == "" {
				return i18n.F("export needs --out, a new or empty folder for the package")
			}
			number = cmp.Or(number, p.Contest.Numbers[0])
			files, err := export.Files(p, number)
			if err != nil {
				return err
			}
			if err := export.Write(folder, files); err != nil {
				return err
			}
			cmd.PrintErrln(i18n.F("Wrote the package of problem %d to %s.", number, folder).In(localeOf(cmd)))
			return nil
		},
	}
	cmd.Flags().StringVar(&folder, "out", "", "write the package into this `folder`, which must be new or empty")
	_ = cmd.MarkFlagDirname("out")
	return cmd
}
