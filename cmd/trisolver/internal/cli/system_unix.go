//go:build unix

package cli

import (
	"os/exec"
	"runtime"
	"syscall"
)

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
