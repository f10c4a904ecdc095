package grade

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/language"
)

// IsOldTable reports whether a path is the table of an earlier grading, so that a
// command whose --out lies among the submissions can be given twice.
func IsOldTable(path, out string) bool { return SameFile(path, out) && isTable(out) }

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
	if language.OfFile(path) != nil || slices.ContainsFunc(inputs, func(input string) bool { return SameFile(input, path) }) {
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

// SameFile reports whether two paths lead to one file or folder.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// unsafeInName matches what some system refuses in a file's name, or gives a meaning to.
var unsafeInName = regexp.MustCompile(`[<>:"/\\|?*\p{C}]|^[-. ]|[. ]$|(?i)^(con|prn|aux|nul|com\d|lpt\d)\b`)

// PageNames returns a file's name for each student, which is safe on every system and differs from all the others.
func PageNames(students []Student) []string {
	var names []string
	taken := map[string]bool{}
	for _, s := range students {
		short := []rune(s.Name)
		stem := strings.TrimSuffix(string(short[:min(len(short), 50)])+"_"+s.ID[:min(len(s.ID), 20)], "_")
		stem = unsafeInName.ReplaceAllString(stem, "_${1}")
		name := stem
		for copies := 2; taken[strings.ToLower(name)]; copies++ {
			name = fmt.Sprintf("%s (%d)", stem, copies)
		}
		taken[strings.ToLower(name)] = true
		names = append(names, name+".html")
	}
	return names
}
