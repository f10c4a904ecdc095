// Package settings remembers values from one start of the command to the
// next, each in a file that only its user can read.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
)

func pathOf(name string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "trisolver", name), err
}

// Lines returns the lines that are remembered under a name. There are none if they cannot be read.
func Lines(name string) []string {
	path, err := pathOf(name)
	if err != nil {
		return nil
	}
	content, _ := os.ReadFile(path)
	return strings.FieldsFunc(text.Decode(content), func(char rune) bool { return char == '\n' || char == '\r' })
}

// SetLines remembers some lines in place of the earlier ones.
func SetLines(name string, lines ...string) error {
	path, err := pathOf(name)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}

// Number returns the number that is remembered under a name. The first time, it remembers first.
func Number(name string, first int64) (int64, error) {
	path, err := pathOf(name)
	if err != nil {
		return 0, err
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return first, create(path, first)
	}
	if err != nil {
		return 0, err
	}
	number, err := strconv.ParseInt(strings.TrimSpace(text.Decode(content)), 10, 64)
	if err != nil {
		return 0, i18n.F("%q should hold one whole number; correct the file or remove it", path)
	}
	return number, nil
}

// create fails if another start has got there first, so that the two never go on with different numbers.
func create(path string, number int64) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, number)
	return cmp.Or(err, file.Close())
}
