package grade

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// mostKeptBytes bounds the tests that are kept in memory; the others are read again for each program.
const mostKeptBytes = 64 << 20

// ReadTests reads every NAME.in under a folder, and checks it and its NAME.out or NAME.ans. It also
// returns the paths of all those. The error names every file at fault, so that all can be mended at once.
func ReadTests(ctx context.Context, folder string, p harness.Problem) (tests []harness.Case, paths []string, err error) {
	if !isFolder(folder) {
		return nil, nil, i18n.F("there is no folder %q", folder)
	}
	var inputs []entry
	answers := map[string][]string{}
	for _, e := range listFolder(folder, func(string) bool { return false }) {
		switch strings.ToLower(filepath.Ext(e.name())) {
		case ".in":
			inputs = append(inputs, e)
		case ".out", ".ans":
			answers[stem(e.path)] = append(answers[stem(e.path)], e.path)
		}
	}
	if len(inputs) == 0 {
		return nil, nil, i18n.F("there is no .in file in %q or its subfolders", folder)
	}

	keptBytes := 0
	var faults i18n.Text
	for _, e := range inputs {
		input, err := readInput(ctx, e.path, p)
		if err == nil {
			err = checkAnswers(ctx, e.path, input, answers[stem(e.path)], p)
		}
		if err != nil {
			faults = i18n.F("%v\n  %v", faults, err)
		}
		name := strings.Join(e.parts, "/")
		if strings.EqualFold(e.parent, "secret") {
			name = e.parent + "/" + name // It is the name that says that a test is hidden, to a service too.
		}
		test := harness.Given(name, input)
		test.Hidden = p.Info().Hides(name)
		if keptBytes += len(input); keptBytes > mostKeptBytes {
			test.Input = func(ctx context.Context) (string, error) { return readInput(ctx, e.path, p) }
		}
		tests, paths = append(tests, test), append(append(paths, e.path), answers[stem(e.path)]...)
	}
	if !faults.IsEmpty() {
		return nil, nil, i18n.F("nothing was graded, because these tests are at fault:%v", faults)
	}
	return tests, paths, nil
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func readBytes(path string) ([]byte, error) {
	e := fileEntry(path, os.Stat) // It refuses a pipe, which would keep us waiting for ever.
	if e.size > catalog.MaxFileBytes {
		return nil, fault.TooLarge(i18n.F("the input"), catalog.MaxFileBytes)
	}
	return e.read()
}

func readText(path string) (string, error) {
	content, err := readBytes(path)
	return text.Decode(content), err
}

func readInput(ctx context.Context, path string, p harness.Problem) (string, error) {
	input, err := readText(path)
	if err == nil {
		input, err = p.Validate(ctx, input)
	}
	if err != nil {
		return "", &harness.InputError{Reason: i18n.Of(withName(path, err))}
	}
	return input, nil
}

func checkAnswers(ctx context.Context, inputPath, input string, paths []string, p harness.Problem) error {
	if len(paths) == 0 {
		return withName(inputPath, i18n.F("it has no .out or .ans file beside it"))
	}
	right, err := p.Answer(ctx, input)
	for _, path := range paths {
		given, errRead := readText(path)
		if err := cmp.Or(err, errRead); err != nil {
			return withName(path, err)
		}
		if d, err := p.Check(ctx, input, right, given); err != nil || d != nil {
			return withName(path, cmp.Or(err, d.InExpected()))
		}
	}
	return nil
}

// withName puts a file's name before an error in it. The name is quoted, since it may hold what a terminal would obey.
func withName(path string, err error) error {
	return i18n.F("%q: %v", filename.Readable(path), withoutName(err))
}

// withoutName takes a file's name out of the system's own message.
func withoutName(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
