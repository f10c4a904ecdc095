package grade

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
)

// Tests are the cases on which every submission is run.
type Tests struct {
	// Cases are named by their input files, from the tests' folder.
	Cases []testcase.Planned
	// Files are all the files that were read.
	Files []string
	// lost is set if a test that was not kept in memory could not be read again.
	lost *atomic.Pointer[error]
}

// mostKeptBytes bounds the tests that are kept in memory; the others are read again for each program.
// A case takes up to twice the room of its file, and Go's collector doubles that, which makes 256 MiB.
const mostKeptBytes = 64 << 20

// Err says whether a test has changed or gone since it was checked, so that results cannot be trusted.
func (t Tests) Err() error {
	if t.lost == nil || t.lost.Load() == nil {
		return nil
	}
	return *t.lost.Load()
}

// ReadTests reads every NAME.in under a folder, and checks it and its NAME.out or
// NAME.ans. The error names every file at fault, so that all can be mended at once.
func ReadTests(folder string, p testcase.Problem, number int) (Tests, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return Tests{}, i18n.F("there is no folder %q", folder)
	}
	var inputs []string
	answers := map[string][]string{}
	for _, path := range filesIn(folder) {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".in":
			inputs = append(inputs, path)
		case ".out", ".ans":
			answers[stem(path)] = append(answers[stem(path)], path)
		}
	}
	if len(inputs) == 0 {
		return Tests{}, i18n.F("there is no .in file in %q or its subfolders", folder)
	}

	tests := Tests{lost: new(atomic.Pointer[error])}
	keptBytes := 0
	var faults i18n.Text
	for _, input := range inputs {
		c, err := readTest(input, answers[stem(input)], p, number)
		if err != nil {
			faults = i18n.F("%v\n  %v", faults, err)
			continue
		}
		name, _ := filepath.Rel(folder, input) // It cannot fail for a path that was found under the folder.
		planned := testcase.Given(Readable(filepath.ToSlash(name)), c)
		if keptBytes += len(c.Input()); keptBytes > mostKeptBytes {
			planned.Make = func() testcase.Case {
				again, err := readInput(input, p, number)
				if err != nil {
					tests.lost.Store(new(withName(input, err)))
					return tests.Cases[0].Make() // The first is always kept, since the contest allows none so large.
				}
				return again
			}
		}
		tests.Cases = append(tests.Cases, planned)
		tests.Files = append(append(tests.Files, input), answers[stem(input)]...)
	}
	if !faults.IsEmpty() {
		return Tests{}, i18n.F("nothing was graded, because these tests are at fault:%v", faults)
	}
	return tests, nil
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func readTest(input string, answers []string, p testcase.Problem, number int) (testcase.Case, error) {
	c, err := readInput(input, p, number)
	if err != nil {
		return nil, withName(input, err)
	}
	if len(answers) == 0 {
		return nil, withName(input, i18n.F("it has no .out or .ans file beside it"))
	}
	for _, answer := range answers {
		if err := checkAnswer(answer, c); err != nil {
			return nil, withName(answer, err)
		}
	}
	return c, nil
}

func readInput(path string, p testcase.Problem, number int) (testcase.Case, error) {
	file, err := fileEntry(path, os.Stat).open() // Opening a pipe would wait for ever.
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := p.Read(text.NewReader(file), number)
	if err != nil {
		return nil, err
	}
	return c, c.CheckLimits(number)
}

func checkAnswer(path string, c testcase.Case) error {
	file, err := fileEntry(path, os.Stat).open()
	if err != nil {
		return err
	}
	defer file.Close()
	// No right answer comes near this size, so what is cut off cannot matter.
	content, err := io.ReadAll(io.LimitReader(file, catalog.MaxRequestBytes))
	if err != nil {
		return err
	}
	answer, _ := text.Decode(content) // Bytes that are not text are just a wrong answer.
	return testcase.CheckExpected(c, answer)
}

// withName puts a file's name before an error in it. The name is quoted, since it may hold what a terminal would obey.
func withName(path string, err error) error {
	return i18n.F("%q: %v", Readable(path), withoutName(err))
}

// withoutName takes a file's name out of the system's own message.
func withoutName(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
