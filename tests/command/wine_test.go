//go:build wine

package command_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/tests/testbed"
)

// Go needs this function, which Debian's Wine lacks.
const processPrng = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
`

// The command knows a double click and a drop by the name of the program that starts it.
const explorer = `#include <process.h>
int main(int argc, const char **argv) { argv[0] = "trisolver.exe"; return _spawnv(_P_WAIT, argv[0], argv); }
`

func TestUnderWine(t *testing.T) {
	folder, prefix := t.TempDir(), t.TempDir()
	t.Setenv("WINEPREFIX", prefix)
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winebrowser.exe=") // It then downloads nothing, and opens no browser.
	t.Setenv("LC_ALL", "C.UTF-8")
	command := func(stdin string, words ...string) *exec.Cmd {
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir, cmd.Stdin = folder, strings.NewReader(stdin)
		// Wine's own services inherit the pipes, and keep them open.
		cmd.WaitDelay = time.Second
		return cmd
	}
	run := func(want int, cmd *exec.Cmd) string {
		t.Helper()
		process := testbed.Launch(t, cmd)
		if status := process.Exit(t); status != want {
			t.Fatalf("%q: exit status %d\n%s%s", cmd.Args, status, process.Out, process.Log)
		}
		return process.Out.String()
	}
	compile := func(source string, flags ...string) {
		run(0, command(source, append([]string{"x86_64-w64-mingw32-gcc", "-O2", "-w", "-x", "c", "-"}, flags...)...))
	}

	// With -trimpath it reuses what was compiled for the release archives.
	build := exec.Command("go", "build", "-trimpath", "-o", filepath.Join(folder, "trisolver.exe"),
		"../../cmd/trisolver")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	run(0, build)
	// This ends the processes of our own prefix, and no others.
	t.Cleanup(func() { _, _ = command("", "wineserver", "-k").Run(), command("", "wineserver", "-w").Run() })
	run(0, command("", "wine", "wineboot", "--init"))
	compile(processPrng, "-shared", "-ladvapi32", "-o", filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"))

	for name, sample := range testbed.Samples {
		if got := run(0, command(sample.Input, "wine", "trisolver.exe", "solve", name)); got != sample.Output {
			t.Errorf("solve %s printed %q", name, got)
		}
	}

	serve := testbed.Launch(t, command("", append([]string{"wine", "trisolver.exe", "serve"}, testbed.AnyPorts()...)...))
	for name := range testbed.Samples {
		if !testbed.Answers(t, "http://"+serve.Address(t, "gateway"), name) {
			t.Errorf("%s does not answer", name)
		}
	}
	serve.Kill()

	opened := testbed.Launch(t, command("", "wine", "trisolver.exe", "open", "--no-browser"))
	address, token := opened.OpenedAt(t)
	url, _, _ := strings.Cut(address, "/#")
	testbed.Contains(t, testbed.Do(t, "GET", url, "").Body, `id="judge"`)
	testbed.Contains(t, testbed.Do(t, "GET", url+"/v1/judge/languages", "", "Authorization", "Bearer "+token).Body, "winget install")
	opened.Kill()

	compile(explorer, "-o", "explorer.exe")
	checkDroppedZip(t, func(dropped string) *exec.Cmd {
		return command("", strings.Fields("wine ./explorer.exe "+dropped)...)
	})

	for _, test := range []struct {
		code, flags string
		status      int
		want        string
	}{
		{"", "", 0, "Accepted."},
		{"attack++;", "--shrink-time 3", 1, "Wrong answer."},
		{"for (volatile int i = 0; attack; i = 0);", "--time-limit 2 --shrink-time 0", 1, "Time limit: still running after 2 s."},
	} {
		source, _ := testbed.StudentSource(t, "dungeon.c", test.code)
		compile(source, "-o", "main.exe")
		// The program is named as cmd.exe would take it, with no .\ before it.
		report := run(test.status, command("", strings.Fields("wine trisolver.exe judge 16434 --seed 1 "+test.flags+" -- main.exe")...))
		testbed.Contains(t, report, test.want, "-- main.exe")
		if strings.Contains(report, " 0 M") || strings.Contains(report, " 0 ms") || strings.Contains(report, "of CPU time, and") {
			t.Errorf("a figure is zero, or is Wine's own:\n%s", report)
		}
	}
}

// checkDroppedZip takes a function that drops a file on the command, or double-clicks it if the path is empty.
func checkDroppedZip(t *testing.T, drop func(path string) *exec.Cmd) {
	dropped := func(name string) string {
		path := testbed.Zip(t, map[string]string{"main/testcase/boj/" + name + "/1.in": "1"})
		return "Z:" + strings.ReplaceAll(path, "/", `\`)
	}
	maze, other := dropped("maze"), dropped("other")
	// start types an answer in a console, unless that is empty.
	start := func(path, answer string) *testbed.Process {
		cmd := drop(path)
		if answer == "" {
			return testbed.Launch(t, cmd)
		}
		screen, terminal := testbed.OpenTerminal(t)
		cmd.Stdin, cmd.Stderr = terminal, terminal
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
		shown := new(testbed.Log)
		go func() { _, _ = io.Copy(shown, screen) }() // It ends when the terminal is closed.
		opened := testbed.Launch(t, cmd)
		opened.Eventually(t, "the question is asked", func() bool { return strings.Contains(shown.String(), "(y/n)") })
		// Wine takes the terminal over only once a program reads, and would not know an earlier Enter.
		opened.Eventually(t, "the answer is awaited", func() bool {
			mode, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS)
			return err == nil && mode.Iflag&unix.ICRNL == 0
		})
		if _, err := screen.WriteString(answer + "\r"); err != nil {
			t.Fatal(err)
		}
		return opened
	}

	refused := start(maze, "")
	if status := refused.Exit(t); status != 2 || !strings.Contains(refused.Log.String(), "--no-sandbox") {
		t.Errorf("with no console, the exit status is %d: %s", status, refused.Log)
	}
	for _, step := range []struct{ path, answer, want string }{
		{maze, "y", "boj/maze"},
		{"", "", "boj/maze"},
		{other, "n", ""},
		{"", "", "boj/maze"},
	} {
		opened := start(step.path, step.answer)
		if got := regexp.MustCompile(`boj/\w+`).FindString(problemsOf(t, opened)); got != step.want {
			t.Errorf("%+v has %q", step, got)
		}
		opened.Kill()
	}
}
