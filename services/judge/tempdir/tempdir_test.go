package tempdir_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/trisolver/trisolver/services/judge/tempdir"
)

func TestOnlyAFolderWhoseOwnerHasGoneIsSwept(t *testing.T) {
	parent := t.TempDir()
	inUse, errInUse := tempdir.New(parent)
	abandoned, errAbandoned := tempdir.New(parent)
	foreign := filepath.Join(parent, "trisolver-notes")
	if err := errors.Join(errInUse, errAbandoned, os.Mkdir(foreign, 0o700)); err != nil {
		t.Fatal(err)
	}
	defer inUse.Remove()
	abandoned.Unlock() // The system does the same for a process that is killed.

	stays := map[string]bool{inUse.Path: true, abandoned.Path: false, foreign: true}
	for path := range stays {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	tempdir.Sweep(parent)
	for path, want := range stays {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s should stay: %t, but got %v", path, want, err)
		}
	}
}
