package e2e

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/internal/testbed"
)

// onTerminal returns what the command writes to a terminal of 8 rows and 60 columns.
func onTerminal(t *testing.T, env, input, args string) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Close()
	_ = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0) // opening it below fails if these do
	_ = unix.IoctlSetWinsize(int(screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 8, Col: 60})
	number, _ := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(binaries(t).Path("trisolver"), strings.Fields(args)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = strings.NewReader(input), terminal, terminal, append(os.Environ(), "TERM=xterm", env)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_ = terminal.Close()
	written, _ := io.ReadAll(screen) // it ends in an error when the command exits
	_ = cmd.Wait()
	return string(written)
}

func TestOnATerminal(t *testing.T) {
	t.Parallel()
	const red, up = "\x1b[1;31m", "\x1b[2A"
	for env, colour := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		explained := onTerminal(t, env, samples["dungeon"].input, "solve dungeon --explain")
		watched := onTerminal(t, env, samples["bomberman"].input, "watch --interval 0s")
		if strings.Contains(explained, red) != colour || strings.Contains(watched, red) != colour || strings.Count(watched, up) != 5 {
			t.Errorf("with %s:\n%q\n%q", env, explained, watched)
		}
	}
	large := onTerminal(t, "NO_COLOR=1", "20 70 1\n"+lines(strings.Repeat(".", 70), 20), "watch --interval 0s")
	if testbed.Contains(t, large, "cropped", "\x1b[7A"); strings.Contains(large, strings.Repeat(".", 60)) {
		t.Errorf("a row is wider than the terminal: %q", large)
	}
	testbed.Contains(t, onTerminal(t, "NO_COLOR=1", "", "judge dungeon -- true"), "\r1 run: edge cases", "Wrong answer.")
}
