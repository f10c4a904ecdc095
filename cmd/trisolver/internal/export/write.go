package export

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Write puts a package into a folder, which it makes if need be. It refuses a
// folder that is not empty, since old cases would mix with the new ones.
func Write(folder string, files []File) error {
	// Joining cleans a path, so without this "missing/../full" would be checked as new and then written to.
	folder = filepath.Clean(folder)
	if err := checkEmpty(folder); err != nil {
		return err
	}
	for _, file := range files {
		if err := file.write(folder); err != nil {
			return i18n.F("the package in %s could not be written: %v", folder, err)
		}
	}
	return nil
}

func checkEmpty(folder string) error {
	info, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !info.IsDir() {
		return i18n.F("%s is a file, but --out must name a new or empty folder", folder)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return i18n.F("the package in %s could not be written: %v", folder, err)
	}
	if len(entries) > 0 {
		return i18n.F("the folder %s is not empty, so nothing was written; name a new or empty one", folder)
	}
	return nil
}

func (f File) write(folder string) error {
	path := filepath.Join(folder, filepath.FromSlash(f.Path))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(f.Content), 0o666)
}

// WriteFile writes a package that is one file. It refuses to replace anything.
func WriteFile(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return i18n.F("%s is there already, so nothing was written; name a new file", path)
	}
	if err == nil {
		_, err = file.Write(content)
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path) // Half a package must not be taken for a whole one.
		}
	}
	if err != nil {
		return i18n.F("the package in %s could not be written: %v", path, err)
	}
	return nil
}
