package language

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// spaceCheck finds out whether a full disk caused a crash, by writing a file. The program's standard
// error cannot settle that: C may crash with no message, and any program can print a false one.
type spaceCheck struct {
	// mu keeps the checks of several runs from taking one another's space.
	mu     sync.Mutex
	passed bool
}

// afterCrash fails if the disk is full. The file is large, so once it has fitted, it is written again
// only if stderr names a full disk. A failure is checked again at every crash, since the judge starts
// runs ahead of need and may drop the one that got the error.
func (c *spaceCheck) afterCrash(stderr string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.passed && !diskFault().MatchString(stderr) {
		return nil
	}
	err := checkTemporarySpace()
	c.passed = err == nil
	return err
}

// checkTemporarySpace fails unless there is room for all the files that a run may write.
func checkTemporarySpace() error {
	folder, err := tempdir.New("")
	if err != nil {
		return err
	}
	defer folder.Remove()
	if err := os.WriteFile(filepath.Join(folder.Path, "space"), make([]byte, runDiskBytes), 0o600); err != nil {
		return tempdir.WriteError(err)
	}
	return nil
}
