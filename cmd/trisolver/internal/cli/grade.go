package cli

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// gradeFlags are the flags of grade.
type gradeFlags struct {
	judgeFlags
	tests, out, feedback                string
	asCSV, asJSON, byStudent, noSandbox bool
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade PROBLEM[,PROBLEM...] FILE... [flags]",
		Short: "Judge a class's programs on the same cases, and make a table",
		Long: `Judge each source file as judge does, but on every case, and make a table of the
results. A FILE may be a folder, or a pattern with *. With --by-student it may be
the zip that Moodle or Canvas gives, and the table has a row for each student.

On Linux the programs run in a sandbox. Elsewhere they run with your rights,
unless --addr sends them to a judge-service.

` + problemHelp() + "\n" + defaultNumberHelp(),
		Example: `  trisolver grade 16434,25682 class.zip --by-student --csv --out marks.csv --feedback pages
  trisolver grade 16434 submissions/*.cpp --tests data`,
		Args:              arguments(2, math.MaxInt),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.prepare(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			// If grading is cut short, the rows that are done are still written.
			errGrading := flags.with(cmd, catalog.Judge.Name, func(b backend) error { return g.gradeAll(cmd, b) })
			if g.rows == nil {
				return errGrading
			}
			return cmp.Or(flags.write(cmd, g), errGrading)
		},
	}
	flags.add(cmd, fmt.Sprint(catalog.SeedForJudging(true)))
	cmd.Flags().StringVar(&flags.tests, "tests", "", "use the .in files under this `folder`, each with its .out or .ans")
	cmd.Flags().BoolVar(&flags.asCSV, "csv", false, "make the table as CSV, for Excel")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "give every file's whole report as JSON")
	cmd.Flags().StringVar(&flags.out, "out", "", "write to this `file`, and not to standard output")
	cmd.Flags().BoolVar(&flags.byStudent, "by-student", false, "make one row for each student")
	cmd.Flags().StringVar(&flags.feedback, "feedback", "", "write a page for each student into this `folder`")
	cmd.Flags().BoolVar(&flags.noSandbox, "no-sandbox", false, "run the programs with your rights, even where there is a sandbox")
	return cmd
}

// prepare finds every fault that it can before any program runs.
func (f *gradeFlags) prepare(cmd *cobra.Command, problemWords string, names []string) (*grading, error) {
	if f.asCSV && f.asJSON {
		return nil, i18n.F("--csv and --json cannot be used together")
	}
	g := &grading{flags: f, locale: localeOf(cmd), options: map[int]judge.Options{}, tests: map[int]grade.Tests{}}
	for word := range strings.SplitSeq(problemWords, ",") {
		options, err := f.options(cmd, strings.TrimSpace(word), catalog.SeedForJudging(true))
		if err != nil {
			return nil, err
		}
		if _, listed := g.options[options.Number]; !listed {
			g.options[options.Number], g.numbers = options, append(g.numbers, options.Number)
		}
	}
	inputs, err := g.findStudents(names)
	if err != nil {
		return nil, err
	}
	for _, number := range g.numbers {
		if g.tests[number], err = g.findTests(cmd, number); err != nil {
			return nil, err
		}
		inputs = append(inputs, g.tests[number].Files...)
	}
	if f.out != "" {
		err = grade.CheckOut(f.out, inputs)
	}
	if err == nil && f.feedback != "" {
		err = os.MkdirAll(f.feedback, 0o777)
	}
	if err != nil {
		return nil, err
	}
	return g, g.chooseSandbox(cmd, inputs)
}

// findStudents also returns the paths of the files that they come from.
func (g *grading) findStudents(names []string) (files []string, err error) {
	problems := grade.Problems{Graded: g.numbers}
	for _, p := range services.All() {
		problems.Known = append(problems.Known, p.Contest.Numbers...)
	}
	// The tutor's own files may lie among the class's.
	isOwn := func(path string) bool {
		isOwnFolder := grade.SameFile(path, g.flags.feedback) || grade.SameFile(path, g.flags.tests)
		isPage := filepath.Ext(path) == ".html" && grade.SameFile(filepath.Dir(path), g.flags.feedback)
		return grade.IsOldTable(path, g.flags.out) || isPage || isOwnFolder && !slices.Contains(names, path)
	}
	files = slices.DeleteFunc(grade.Submissions(names), isOwn)
	if g.flags.byStudent {
		g.students, err = grade.Class(names, problems, isOwn)
	} else if slices.ContainsFunc(files, exists) {
		g.students = grade.Files(files, problems)
	}
	if err == nil && len(g.students) == 0 {
		err = i18n.F("there is no file to grade in %q", names[0])
	}
	return files, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (g *grading) findTests(cmd *cobra.Command, number int) (tests grade.Tests, err error) {
	o, folder := g.options[number], g.flags.tests
	if len(g.numbers) > 1 {
		folder = filepath.Join(folder, fmt.Sprint(number))
	}
	if cmd.Flags().Changed("tests") {
		return grade.ReadTests(folder, o.Problem, number)
	}
	for _, c := range testcase.Distinct(o.Problem.Plan(o.Seed, number)) {
		tests.Cases = append(tests.Cases, testcase.Given("", c))
	}
	return tests, nil
}

// chooseSandbox uses the sandbox where there is one. inputs are what it must hide.
func (g *grading) chooseSandbox(cmd *cobra.Command, inputs []string) error {
	g.machine = new(language.Machine)
	if g.flags.noSandbox || g.flags.address != "" {
		return nil
	}
	if err := sandbox.Check(); err != nil {
		cmd.PrintErrln(i18n.F("There is no sandbox here (%v), so a program can read the tests and the other programs. "+
			"To prevent that, send them to a judge-service with --addr.", err).In(g.locale))
		return nil
	}
	if at := slices.IndexFunc(inputs, sandbox.IsShared); at >= 0 {
		return i18n.F("%q is among the system's files, which the sandbox does not hide: move it, or use --no-sandbox", inputs[at])
	}
	g.machine.Sandboxed = true
	return nil
}

// write puts the results where the flags say, in the form that they say.
func (f *gradeFlags) write(cmd *cobra.Command, g *grading) error {
	width := math.MaxInt
	if f.out == "" {
		width = terminalWidth(cmd.OutOrStdout())
	}
	content, afterword, err := g.results(width)
	if err != nil {
		return command.Exit(command.Failure, err)
	}
	defer cmd.PrintErr(afterword)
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
	cmd.PrintErrln(i18n.F("The results are in %s.", printable(f.out)).In(g.locale))
	return nil
}
