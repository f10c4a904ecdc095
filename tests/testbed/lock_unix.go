//go:build unix

package testbed

import (
	"os"
	"syscall"
)

// lock waits until no other process has the file locked. Closing the file unlocks it.
func lock(file *os.File) error { return syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }
