package command_test

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

// onTerminal returns what the command writes to a terminal.
func onTerminal(t *testing.T, env, input, args string) string {
	screen, terminal := testbed.OpenTerminal(t)
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), strings.Fields(args)...)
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
	const red, up = "\x1b[1;31m", "\x1b[3A"
	for env, colour := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		explained := onTerminal(t, env, testbed.Samples["dungeon"].Input, "solve dungeon --explain")
		watched := onTerminal(t, env, testbed.Samples["bomberman"].Input, "watch --interval 0s")
		if strings.Contains(explained, red) != colour || strings.Contains(watched, red) != colour || strings.Count(watched, up) != 5 {
			t.Errorf("with %s:\n%q\n%q", env, explained, watched)
		}
	}
	large := onTerminal(t, "NO_COLOR=1", "20 70 1\n"+strings.Repeat(strings.Repeat(".", 70)+"\n", 20),
		"watch --interval 0s")
	if testbed.Contains(t, large, "cropped", "\x1b[7A"); strings.Contains(large, strings.Repeat(".", 60)) {
		t.Errorf("a row is wider than the terminal: %q", large)
	}
	testbed.Contains(t, onTerminal(t, "NO_COLOR=1", "", "judge dungeon -- true"),
		"\rWrong answer. Looking for a smaller input", "\x1b[KWrong answer.\r\n")
}

func TestServeReloadsOnItsTerminalAndStopsWithIt(t *testing.T) {
	t.Parallel()
	screen, terminal := testbed.OpenTerminal(t)
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), append([]string{"serve"}, testbed.AnyPorts()...)...)
	cmd.Stdin = terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	// Under nohup a child would inherit an ignored SIGHUP, but not one that is handled.
	// signal.Ignored cannot tell whether that is so, once another test has handled it.
	handled := make(chan os.Signal, 1)
	signal.Notify(handled, syscall.SIGHUP)
	defer signal.Stop(handled)
	serve := testbed.Launch(t, cmd)
	url := "http://" + serve.Address(t, "gateway")
	serve.Signal(t, syscall.SIGHUP)
	serve.Log.Await(t, "reloaded")
	if !testbed.Answers(t, url, "dungeon") {
		t.Error("it does not answer after a reload")
	}
	_ = screen.Close()
	if status := serve.Exit(t); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestKeysDriveTraceAndWatch(t *testing.T) {
	t.Parallel()
	const right, left, end = "\x1b[C", "\x1b[D", "\x1b[F"
	for args, presses := range map[string][][2]string{
		"trace bomberman":     {{"", "Step 1 of"}, {right + right, "Step 3 of"}, {left, "Step 2 of"}, {end, "so it is printed"}},
		"watch --interval 1m": {{"", "Second 0"}, {right, "Second 1"}, {end, "Second 5"}, {left, "Second 4"}},
	} {
		screen, terminal := testbed.OpenTerminal(t)
		cmd := exec.Command(testbed.Built(t).Path("trisolver"), strings.Fields(args)...)
		cmd.Stdin, cmd.Stdout, cmd.Env = strings.NewReader(testbed.Samples["bomberman"].Input), terminal, append(os.Environ(), "TERM=xterm")
		player := testbed.Launch(t, cmd)
		_ = terminal.Close()
		shown := new(testbed.Log)
		go func() { _, _ = io.Copy(shown, screen) }()
		for _, press := range presses {
			before := len(shown.String())
			if press[0] == "" {
				before = 0
			}
			_, _ = screen.WriteString(press[0])
			player.Eventually(t, args+" shows "+press[1],
				func() bool { return strings.Contains(shown.String()[before:], press[1]) })
		}
		_, _ = screen.WriteString("q")
		if status := player.Exit(t); status != 0 {
			t.Errorf("%s: exit status %d, %s", args, status, player.Log)
		}
	}
}
