// Package tempdir makes temporary folders that do not outlast a process for long, even if
// it is killed. Each is locked while it is in use, so a later process can tell which to remove.
package tempdir

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
)

const (
	prefix = "trisolver-work-"
	// youngest is the least age of a folder that is swept, since a new one is not locked yet.
	youngest = 10 * time.Second
)

// Dir is a temporary folder.
type Dir struct {
	// Path is absolute.
	Path string
	lock *os.File
}

// New makes a folder in parent. An empty parent is the system's temporary folder.
func New(parent string) (*Dir, error) {
	path, err := os.MkdirTemp(parent, prefix)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, WriteError(err)
	}
	return &Dir{Path: path, lock: lock(path)}, nil
}

// Unlock lets go of the folder. Windows cannot rename or remove it before that.
func (d *Dir) Unlock() { _ = d.lock.Close() }

// Remove removes the folder with all that is in it. What cannot be removed is left to Sweep.
func (d *Dir) Remove() {
	d.Unlock()
	_ = os.RemoveAll(d.Path)
}

// Is reports whether a name is that of a temporary folder.
func Is(name string) bool { return strings.HasPrefix(name, prefix) }

// Sweep removes the folders in parent that were left by processes that have ended.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !Is(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > youngest {
			removeIfUnlocked(filepath.Join(parent, entry.Name()))
		}
	}
}

// WriteError explains a failure to write a temporary file.
func WriteError(err error) error {
	return i18n.F("cannot write in the temporary folder (%v): free some space, or set TMPDIR (TMP on Windows) to another folder", err)
}
