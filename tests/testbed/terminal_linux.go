package testbed

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// OpenTerminal returns both ends of a new terminal of 8 rows and 60 columns.
func OpenTerminal(t testing.TB) (screen, terminal *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	_ = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0) // opening it below fails if these do
	_ = unix.IoctlSetWinsize(int(screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 8, Col: 60})
	number, _ := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	return screen, terminal
}
