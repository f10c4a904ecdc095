package cli

import (
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge"
)

// gradeFlags are the flags of grade.
type gradeFlags struct {
	judgeFlags
	tests, out    string
	asCSV, asJSON bool
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade PROBLEM FILE... [flags]",
		Short: "Judge many source files on the same cases, and make a table",
		Long: `Judge each source file as judge does, but on every case, and make a table of the
results. A FILE may be a folder, or a pattern with *. The programs run here with
your rights: this is no sandbox. docs/grade.md shows how to use a container.

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver grade 16434 submissions
  trisolver grade 16434 submissions/*.cpp --tests data --csv --out grades.csv`,
		Args:              arguments(2, math.MaxInt),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.prepare(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			var rows []gradeRow
			err = flags.with(cmd, catalog.Judge.Name, func(b backend) (err error) {
				rows, err = g.gradeAll(cmd, b)
				return err
			})
			if err != nil {
				return err
			}
			return flags.write(cmd, rows)
		},
	}
	flags.add(cmd, fmt.Sprint(catalog.SeedForJudging(true)))
	cmd.Flags().StringVar(&flags.tests, "tests", "", "use the .in files under this `folder`, each with its .out or .ans")
	cmd.Flags().BoolVar(&flags.asCSV, "csv", false, "make the table as CSV, for Excel")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "give every file's whole report as JSON")
	cmd.Flags().StringVar(&flags.out, "out", "", "write to this `file`, and not to standard output")
	return cmd
}

// grading is a class's files, with all that is needed to judge them.
type grading struct {
	options judge.Options
	files   []string
}

// prepare finds every fault that it can before any program runs.
func (f *gradeFlags) prepare(cmd *cobra.Command, word string, names []string) (*grading, error) {
	if f.asCSV && f.asJSON {
		return nil, i18n.F("--csv and --json cannot be used together")
	}
	options, err := f.options(cmd, word, catalog.SeedForJudging(true))
	if err != nil {
		return nil, err
	}
	files := grade.WithoutTable(grade.Submissions(names), f.out)
	if !slices.ContainsFunc(files, exists) {
		return nil, i18n.F("there is no file to grade in %q", names[0])
	}
	var tests grade.Tests
	if cmd.Flags().Changed("tests") {
		tests, err = grade.ReadTests(f.tests, options.Problem, options.Number)
	}
	if err == nil && f.out != "" {
		err = grade.CheckOut(f.out, slices.Concat(files, tests.Files))
	}
	options.Tests, options.Grade = tests.Cases, true
	return &grading{options: options, files: files}, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// gradeAll judges one file after another, so that no program is timed beside another's compiler.
func (g *grading) gradeAll(cmd *cobra.Command, b backend) ([]gradeRow, error) {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	progress := newProgressLine(cmd)
	defer progress.clear()

	var rows []gradeRow
	for i, file := range g.files {
		place := i18n.Raw(fmt.Sprintf("[%d/%d] %s", i+1, len(g.files), printable(grade.Readable(file))))
		progress.show(place)
		g.options.Progress = func(p judge.Progress) { progress.show(i18n.F("%v: %v", place, describeProgress(p))) }
		row := gradeRow{file: file}
		row.Report, row.err = judgeFile(ctx, b, g.options, file)
		if ctx.Err() != nil {
			return nil, errInterrupted()
		}
		if !progress.active {
			cmd.PrintErrln(i18n.F("%v: %v", place, row.verdict()).In(localeOf(cmd)))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// write puts the results where the flags say, in the form that they say.
func (f *gradeFlags) write(cmd *cobra.Command, rows []gradeRow) error {
	var content []byte
	var err error
	switch locale := localeOf(cmd); {
	case f.asJSON:
		content, err = gradesAsJSON(rows, locale)
	case f.asCSV:
		content = gradesAsCSV(rows, locale)
	case f.out != "":
		content = gradesAsTable(rows, locale, math.MaxInt)
	default:
		content = gradesAsTable(rows, locale, terminalWidth(cmd.OutOrStdout()))
	}
	if err != nil {
		return command.Exit(command.Failure, err)
	}
	if f.out == "" {
		out := newOutput(cmd)
		out.Printf("%s", content)
		return out.flush()
	}
	if err := os.WriteFile(f.out, content, 0o666); err != nil {
		// The file may have been opened in Excel meanwhile, which must not cost the whole grading.
		_, _ = cmd.OutOrStdout().Write(content)
		return command.Exit(command.Failure, err)
	}
	cmd.PrintErrln(i18n.F("The results are in %s.", printable(f.out)).In(localeOf(cmd)))
	return nil
}
