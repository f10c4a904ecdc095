package cli

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade/worksheet"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/settings"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// gradeFlags are the flags of grade.
type gradeFlags struct {
	judgeFlags
	tests, out, feedback, worksheet, column string
	asCSV, asJSON, byStudent                bool
	marking                                 grade.Marking
	madeInputs                              grade.MadeInputs
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade PROBLEM[,PROBLEM...] FILE... [flags]",
		Short: "Judge a class's programs on the same cases, and make a table",
		Long: `Run every program on the same cases, and make a table of the results. A FILE may
be a folder, or a pattern with *. With --by-student it may also be the zip from
Moodle or Canvas, and the table has a row for each student.

On Linux the programs run in a sandbox. On Windows and macOS they could read and
change your files, so you must add --no-sandbox to say that you trust them. You
can also send them to a judge-service with --addr.

` + problemHelp() + "\n" + defaultNumberHelp() + "\n" + folderHelp,
		Example: `  trisolver grade 16434,25682 class.zip --by-student --csv --out marks.csv --feedback pages
  trisolver grade 16434 class.zip --by-student --worksheet sheet.csv --out filled.csv --feedback pages.zip
  trisolver grade 16434 submissions/*.cpp --tests data`,
		Args:              arguments(2, math.MaxInt),
		ValidArgsFunction: completeProblem,
		RunE:              flags.grade,
	}
	flags.add(cmd, "a private one, which is remembered")
	cmd.Flags().StringVar(&flags.tests, "tests", "", "use the .in files under this `folder`, each with its .out or .ans")
	cmd.Flags().BoolVar(&flags.asCSV, "csv", false, "make the table as CSV, for Excel")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "give every file's whole report as JSON")
	cmd.Flags().StringVar(&flags.out, "out", "", "write to this `file`, and not to standard output")
	cmd.Flags().BoolVar(&flags.byStudent, "by-student", false, "make one row for each student")
	cmd.Flags().StringVar(&flags.feedback, "feedback", "",
		"write a page for each student into this `folder` or .zip file")
	cmd.Flags().StringVar(&flags.worksheet, "worksheet", "",
		"write the marks into a copy of this Moodle or Canvas `sheet`, named by --out")
	cmd.Flags().StringVar(&flags.column, "column", "", "which `assignment` of Canvas's gradebook to fill in")
	cmd.Flags().BoolVar(&flags.marking.Partial, "partial", false,
		"mark the worksheet by cases passed, and not by problems accepted")
	cmd.Flags().BoolVar(&flags.marking.Replace, "replace-marks", false,
		"replace the marks that the worksheet has already")
	cmd.Flags().StringVar((*string)(&flags.madeInputs), "made-inputs", "",
		"`count` or ignore a failure on an input that the judge added to a folder's own cases\n"+
			"(default leave that mark blank)")
	return cmd
}

// grade finds every fault that it can before any program runs.
func (f *gradeFlags) grade(cmd *cobra.Command, args []string) error {
	if err := f.checkFlags(); err != nil {
		return err
	}
	// Taken for a second student's work, such a file would turn the class's folder into one student's.
	if last := args[len(args)-1]; f.asCSV && last != f.out && strings.EqualFold(filepath.Ext(last), ".csv") {
		return i18n.F("%q is not a program, and --csv takes no file. To name the table's file, use --out", last)
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	g := &grade.Grading{ByStudent: f.byStudent, KeepReports: f.asJSON, MadeInputs: f.madeInputs, Locale: localeOf(cmd)}
	g.Progress = terminal.NewProgress(cmd.ErrOrStderr(), g.Locale)
	engine, l, err := f.engine(cmd)
	if err != nil {
		return err
	}
	if g.Seed, err = gradingSeed(cmd); err != nil {
		return err
	}
	g.Language = l
	testFiles, err := f.findProblems(ctx, cmd, g, args[0], folder.NewShared(engine.Machine))
	if err != nil {
		return err
	}
	own := grade.Own{Out: f.out, Feedback: f.feedback, Worksheet: f.worksheet, Folders: []string{f.tests, f.problems}}
	for word := range strings.SplitSeq(args[0], ",") {
		if isFolder(word) {
			own.Folders = append(own.Folders, word)
		}
	}
	g.Names = grade.NamesOf(g.Problems)
	class, err := grade.Find(args[1:], f.byStudent, g.Names, own)
	if err != nil {
		return err
	}
	defer class.Close()
	g.Students = class.Students
	inputs := slices.Concat(class.Paths, testFiles)
	if err := cmp.Or(f.checkSandbox(inputs), own.CheckOut(inputs)); err != nil {
		return err
	}
	var sheet *worksheet.Sheet
	if f.worksheet != "" {
		if sheet, err = class.ReadSheet(f.worksheet, f.column); err != nil {
			return err
		}
	}
	if f.feedback != "" {
		write := func(path string, content []byte) error { return writeResult(cmd, path, content) }
		if g.Pages, err = grade.NewPages(f.feedback, class, write); err != nil {
			return err
		}
	}

	var errWriting error
	errGrading := f.with(cmd, catalog.Judge.Name, func(b backend) error {
		if f.tests == "" {
			say(cmd, i18n.F("The cases come from seed %d. Keep it from your students.", g.Seed))
		}
		g.Judge = func(ctx context.Context, problemID string, request judge.Request) (*judgev1.Report, error) {
			return b.judge(ctx, engine, submission{Request: request, problemID: problemID})
		}
		err := g.Run(ctx)
		// If grading is cut short, the rows that are done are still written.
		errWriting = cmp.Or(f.write(cmd, g, sheet), g.Pages.Close())
		if f.byStudent {
			say(cmd, class.Summary())
		}
		cmd.PrintErr(g.WhoNeedsALook(), g.Undecided())
		return err
	})
	return cmp.Or(errWriting, errGrading)
}

func (f *gradeFlags) checkFlags() error {
	switch {
	case f.asCSV && f.asJSON:
		return i18n.F("--csv and --json cannot be used together")
	case f.worksheet != "" && (!f.byStudent || f.out == ""):
		return i18n.F("--worksheet needs --by-student and --out")
	case f.worksheet == "" && (f.marking != grade.Marking{} || f.column != ""):
		return i18n.F("--partial, --replace-marks and --column need --worksheet")
	case !slices.Contains([]grade.MadeInputs{"", grade.CountMadeInputs, grade.IgnoreMadeInputs}, f.madeInputs):
		return i18n.F("--%s is %q, but must be one of: %s", "made-inputs", f.madeInputs, "count, ignore")
	}
	return nil
}

// gradingSeed returns the flag's seed, or else one that is private and always the same.
func gradingSeed(cmd *cobra.Command) (int64, error) {
	if cmd.Flags().Changed("seed") {
		return seedOf(cmd, 0), nil
	}
	seed, err := settings.Number("grading-seed", catalog.SeedForJudging(true))
	if err != nil {
		return 0, i18n.F("the seed cannot be remembered (%v), so give one of your own with --seed", err)
	}
	return seed, nil
}

// findProblems adds the problems with their cases, and returns the paths of the tutor's tests.
func (f *gradeFlags) findProblems(
	ctx context.Context, cmd *cobra.Command, g *grade.Grading, words string, shared *folder.Shared,
) (testFiles []string, err error) {
	for word := range strings.SplitSeq(words, ",") {
		id, local, err := f.problem(strings.TrimSpace(word), shared)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(g.Problems, func(other *grade.Problem) bool { return other.ID == id }) {
			g.Problems = append(g.Problems, &grade.Problem{ID: id, Local: local})
		}
	}
	grade.Name(g.Problems)
	for _, p := range g.Problems {
		if p.Local == nil {
			p.Title = f.titleOf(ctx, cmd, p.ID)
		}
		if err := checkFolder(ctx, g, p); err != nil {
			return nil, err
		}
		var files []string
		switch {
		case f.tests != "" && p.Local == nil:
			err = i18n.F("only the service has problem %q, so your tests cannot be checked here", p.ID)
		case f.tests != "" && len(g.Problems) > 1:
			p.Tests, files, err = folder.ReadTests(ctx, filepath.Join(f.tests, p.Name), p.Local)
		case f.tests != "":
			p.Tests, files, err = folder.ReadTests(ctx, f.tests, p.Local)
		case f.address == "": // A service makes the same cases itself.
			p.Tests, err = judge.GradingCases(ctx, p.Local, g.Seed, g.Progress.ShowBoundSearch)
			g.Progress.Clear()
		}
		if err != nil {
			return nil, err
		}
		if f.madeInputs == grade.IgnoreMadeInputs {
			p.Tests, _ = harness.SplitMade(p.Tests)
		}
		testFiles = append(testFiles, files...)
	}
	return testFiles, nil
}

// titleOf asks the service for the title of one of its problems. If that fails, so will the grading, which says why.
func (f *gradeFlags) titleOf(ctx context.Context, cmd *cobra.Command, id string) (title string) {
	_ = f.with(cmd, catalog.Judge.Name, func(b backend) error {
		described, err := b.(remoteBackend).client.Judge.GetProblem(ctx, id)
		title = filename.Readable(described.GetTitle())
		return err
	})
	return title
}

// checkFolder names every fault of a problem that is a folder, so that none stops the grading halfway.
func checkFolder(ctx context.Context, g *grade.Grading, p *grade.Problem) error {
	f, isFolder := p.Local.(*folder.Problem)
	if !isFolder {
		return nil
	}
	g.Progress.Show(i18n.F("Checking problem %s…", p.Name))
	defer g.Progress.Clear()
	faults, err := f.Faults(ctx, g.Seed)
	if ctx.Err() != nil {
		return terminal.ErrInterrupted
	}
	if err != nil || faults == nil {
		return err
	}
	all := i18n.F("nothing was graded:")
	for _, fault := range faults {
		all = i18n.F("%v\n  %v", all, fault)
	}
	return all
}

// checkSandbox refuses to run other people's programs with no sandbox, unless it is told to.
// inputs are what that must hide.
func (f *gradeFlags) checkSandbox(inputs []string) error {
	if f.noSandbox || f.address != "" {
		return nil
	}
	if err := needSandbox(false); err != nil {
		return err
	}
	if at := slices.IndexFunc(inputs, sandbox.IsShared); at >= 0 {
		return i18n.F("%q is among the system's files, which the sandbox does not hide: move it, or use --no-sandbox", inputs[at])
	}
	return nil
}

// write puts the results where the flags say, in the form that they say.
// A worksheet takes the table's place in the file.
func (f *gradeFlags) write(cmd *cobra.Command, g *grade.Grading, sheet *worksheet.Sheet) (err error) {
	out, width := newOutput(cmd), math.MaxInt
	if f.out == "" || sheet != nil {
		width = out.Width()
	}
	var content []byte
	switch {
	case f.asJSON:
		content, err = g.JSON()
	case f.asCSV:
		content = g.Table().CSV()
		defer cmd.PrintErr(g.Mistakes()) // Anything after the students would spoil the sheet.
	default:
		content = append(g.Table().Text(width, g.Locale), g.Mistakes()...)
	}
	if sheet != nil && err == nil {
		out.Printf("%s", content)
		_ = out.Flush() // A closed pipe must not cost the worksheet.
		defer cmd.PrintErr(g.Fill(sheet, f.marking))
		content = sheet.CSV()
	}
	if f.out != "" && err == nil {
		if err = writeResult(cmd, f.out, content); err == nil {
			say(cmd, i18n.F("The results are in %s.", terminal.Printable(f.out)))
			return nil
		}
		// The file may have been opened in Excel meanwhile, which must not cost the whole grading.
	}
	out.Printf("%s", content)
	return cmp.Or(out.Flush(), err)
}

// writeResult is for a file that was found to be writable before, so a failure is no fault of the usage.
func writeResult(cmd *cobra.Command, path string, content []byte) error {
	if err := writeFile(cmd, path, content); err != nil {
		return command.Exit(command.Failure, err)
	}
	return nil
}
