package grade

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/language"
)

// WithoutTable drops the table of an earlier grading from the submissions, so
// that a command whose --out lies among them can be given twice.
func WithoutTable(submissions []string, out string) []string {
	return slices.DeleteFunc(submissions, func(path string) bool { return sameFile(path, out) && isTable(out) })
}

func isTable(path string) bool {
	starts := map[string]string{".csv": byteOrderMark, ".json": `{"results":`}
	start, ok := starts[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && bytes.HasPrefix(content, []byte(start))
}

// CheckOut makes sure that a table can be written to path, and that this would
// destroy none of the inputs. It leaves the path as it found it.
func CheckOut(path string, inputs []string) error {
	// After "--out *.cpp" the first source is no submission, but is no less precious.
	if language.OfFile(path) != nil || slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
		return i18n.F("--out names %q, which is a submission, a source file or a test; choose another name", path)
	}
	_, err := os.Lstat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return i18n.F("the table cannot be written to %v", withName(path, err))
	}
	err = file.Close()
	if isNew {
		return os.Remove(path)
	}
	return err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
