//go:build unix

package tempdir

import (
	"os"
	"syscall"
)

// lock returns the open folder, which is locked until it is closed or the process ends. It returns
// nil if another process has the lock. Where there are no locks it always does, so nothing is swept.
func lock(path string) *os.File {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	if syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		_ = folder.Close()
		return nil
	}
	return folder
}

func removeIfUnlocked(path string) {
	if held := lock(path); held != nil {
		defer held.Close()
		_ = os.RemoveAll(path)
	}
}
