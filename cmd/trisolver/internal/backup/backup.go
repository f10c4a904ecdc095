// Package backup writes files without losing what was there. It never guesses whether a person has changed a file.
package backup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/trisolver/trisolver/internal/lazy"
)

// WriteFile writes a file. If that held something else, it first keeps a copy beside it, and returns the copy's path.
func WriteFile(path string, content []byte) (kept string, err error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		old, err := os.ReadFile(path)
		if err != nil || bytes.Equal(old, content) {
			return "", err
		}
		if kept, err = keep(path, old, info.Mode().Perm()); err != nil {
			return "", err
		}
	}
	return kept, os.WriteFile(path, content, 0o666)
}

// keep writes the first copy whose name is free, so that no earlier copy is lost either.
func keep(path string, content []byte, mode fs.FileMode) (string, error) {
	// A copy keeps its extension so that it still opens, unless that would make it one more test.
	extension := filepath.Ext(path)
	if extension == ".in" || extension == ".out" {
		extension = ""
	}
	for number := 1; ; number++ {
		kept := fmt.Sprintf("%s.old-%d%s", strings.TrimSuffix(path, extension), number, extension)
		file, err := os.OpenFile(kept, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(content)
		return kept, cmp.Or(err, file.Close())
	}
}

var copyMark = lazy.Regexp(`\.old-\d+(\.\w+)?$`)

// Original returns the path of which this would be a copy, or else the path itself.
func Original(path string) string { return copyMark().ReplaceAllString(path, "$1") }
