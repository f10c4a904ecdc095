//go:build unix

package cli

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"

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

// displayLanguage is empty, since here the environment says which language is wanted.
func displayLanguage() string { return "" }

// showFile opens a file as a double click would. If that fails, the user has the printed address.
func showFile(path string) {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	cmd := exec.Command(opener, path)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C here must not close the browser.
	_ = cmd.Run()
}
