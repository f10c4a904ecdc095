package folder

import (
	"cmp"
	"context"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// This file finds the tests among some files, for a problem and for a tutor's own folder of them alike.

var inputExtension = lazy.Regexp(`(?i)\.in(\.txt)?$`)

// isInput takes NAME.in, NAME.in.txt, and a text whose name begins with testcase.
func isInput(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".txt")
	return path.Ext(name) == ".in" || strings.HasPrefix(name, "testcase") && path.Ext(name) == ""
}

// answerBeside returns the file with the answer to an input, if there is one.
func (d *directory) answerBeside(input string) string {
	if !inputExtension().MatchString(input) {
		return ""
	}
	with := func(extension string) string { return inputExtension().ReplaceAllString(input, extension+"$1") }
	out, ans := d.firstOf(with(".out"), with(".OUT")), d.firstOf(with(".ans"), with(".ANS"))
	if d.isPackage {
		return cmp.Or(ans, out) // There, an .out beside an .ans is only what the statement shows.
	}
	return cmp.Or(out, ans)
}

// ReadTests reads a folder of tests for any problem, and checks each input and its answer. It also returns
// the paths of those files. The error names every file at fault, so that all can be mended at once.
func ReadTests(ctx context.Context, dir string, p harness.Problem) (tests []harness.Case, paths []string, err error) {
	onDisk := location{path: dir}
	if !onDisk.isDir() {
		return nil, nil, i18n.F("there is no folder %q", dir)
	}
	d := newDirectory(onDisk, func(file string, why i18n.Text) *harness.Fault {
		return &harness.Fault{Reason: i18n.F("%q: %v", filename.Readable(filepath.Join(dir, file)), why)}
	})
	// All that a tutor puts there is meant as a test, and to pass over a deep one would change marks.
	if err := d.list(math.MaxInt); err != nil {
		return nil, nil, err
	}
	// A file like testcase_1.txt is left out, since it can have no answer beside it.
	isOther := func(file string) bool { return !inputExtension().MatchString(file) }
	inputs := slices.DeleteFunc(slices.Clone(d.files), isOther)
	if len(inputs) == 0 {
		return nil, nil, i18n.F("there is no .in file in %q or its subfolders", dir)
	}
	// They go folder by folder, so that a/1.in comes before a-b/1.in.
	slices.SortFunc(inputs, func(a, b string) int {
		return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
	})

	keptBytes := 0
	var faults i18n.Text
	for _, file := range inputs {
		input, err := d.readInput(ctx, file, p)
		if err == nil {
			err = d.checkAnswer(ctx, file, input, p)
		}
		if err != nil {
			faults = i18n.F("%v\n  %v", faults, err)
		}
		name := d.testName(file)
		test := harness.Given(name, input)
		test.Hidden = p.Info().Hides(name)
		keptBytes += len(input)
		if keptBytes > harness.MostKeptBytes {
			test.Input = func(ctx context.Context) (string, error) { return d.readInput(ctx, file, p) }
		}
		tests = append(tests, test)
		paths = append(paths, filepath.Join(dir, file), filepath.Join(dir, d.answerBeside(file)))
	}
	if !faults.IsEmpty() {
		return nil, nil, i18n.F("nothing was graded, because these tests are at fault:%v", faults)
	}
	return tests, paths, nil
}

// testName begins with the folder's own name if that is secret, since the name says that a test is hidden.
func (d *directory) testName(file string) string {
	absolute, _ := filepath.Abs(d.dir.path) // Without a working folder, no relative path can be read either.
	if own := filepath.Base(absolute); strings.EqualFold(own, "secret") {
		file = own + "/" + file
	}
	return filename.Readable(file)
}

// readInput returns an input as a program should get it.
func (d *directory) readInput(ctx context.Context, file string, p harness.Problem) (string, error) {
	content, err := d.read(file)
	if err != nil {
		return "", err
	}
	input, err := p.Validate(ctx, content)
	if err != nil {
		return "", d.fault(file, i18n.Of(err))
	}
	return input, nil
}

// checkAnswer holds the answer beside a file to the problem's own.
func (d *directory) checkAnswer(ctx context.Context, file, input string, p harness.Problem) error {
	answerFile := d.answerBeside(file)
	if answerFile == "" {
		return d.fault(file, i18n.F("it has no .out or .ans file beside it"))
	}
	given, err := d.read(answerFile)
	if err != nil {
		return err
	}
	right, err := p.Answer(ctx, input)
	if err != nil {
		return d.fault(answerFile, i18n.Of(err))
	}
	difference, err := p.Check(ctx, input, right, given)
	if err := cmp.Or(err, difference.InExpected()); err != nil {
		return d.fault(answerFile, i18n.Of(err))
	}
	return nil
}
