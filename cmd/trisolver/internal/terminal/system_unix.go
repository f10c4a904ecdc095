//go:build unix

package terminal

import (
	"os"

	"golang.org/x/sys/unix"
)

func enableEscapes(*os.File) bool { return true }

// keysOf returns where the keys of a terminal can be read, which is the terminal
// itself. It returns nil to a background job, or if that is open only for writing.
func keysOf(terminal *os.File) *os.File {
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	if err == nil && foreground != unix.Getpgrp() {
		return nil
	}
	mode, err := unix.FcntlInt(terminal.Fd(), unix.F_GETFL, 0)
	if err != nil || mode&unix.O_ACCMODE != unix.O_RDWR {
		return nil
	}
	return terminal
}
