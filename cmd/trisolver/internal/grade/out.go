package grade

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/backup"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/language"
)

// Own are the tutor's own files, which may lie among the class's. An empty path is none.
type Own struct {
	Out, Feedback, Worksheet string
	// Folders hold tests and problems.
	Folders []string
}

// has reports whether a path is the table, a page, their zip, a kept copy
// of those, the worksheet or one of the folders.
func (o Own) has(path string) bool {
	isTable := sameFile(backup.Original(path), o.Out) && !isZip(o.Out)
	isPage := filepath.Ext(path) == ".html" && sameFile(filepath.Dir(path), o.Feedback) && isOwnPage(path)
	isFolder := slices.ContainsFunc(o.Folders, func(folder string) bool { return sameFile(path, folder) })
	return isTable || isPage || isFolder || sameFile(backup.Original(path), o.Feedback) || sameFile(path, o.Worksheet)
}

// isOwnPage tells a feedback page from a page that a student handed in.
func isOwnPage(path string) bool {
	content, _ := readBytes(path) // What cannot be read is not known to be ours.
	return bytes.Contains(content, []byte(`content="default-src 'none'; style-src 'unsafe-inline'"`))
}

// CheckOut makes sure that the table can be written, and that this would replace none of the inputs.
func (o Own) CheckOut(inputs []string) error {
	switch {
	case o.Out == "":
		return nil
	case sameFile(o.Out, o.Worksheet), filepath.Clean(o.Out) == filepath.Clean(o.Feedback):
		return i18n.F("--out names the same file as --worksheet or --feedback; choose another name")
	}
	return checkOut(o.Out, inputs)
}

// checkOut leaves the path as it found it.
func checkOut(path string, inputs []string) error {
	// After "--out *.cpp" the first source is no submission, but is no less precious.
	isInput := slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) })
	if isInput || language.OfFile(path) != nil {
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

// sameFile reports whether two paths lead to one file or folder.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
