//go:build unix

package judge_test

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestJudgeAsAProcess(t *testing.T) {
	t.Parallel()
	built, folder := testbed.Built(t), t.TempDir()
	student := filepath.Join(folder, "a student; $(with) spaces")
	output, err := exec.Command("go", "build", "-o", student, "../testdata/student").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	children, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer children.Close()
	start := func(flags, bugs string) *testbed.Process {
		args := append(strings.Fields("judge dungeon --seed 5 "+flags), "--", student, "16434")
		cmd := exec.Command(built.Path("trisolver"), append(args, strings.Fields(bugs)...)...)
		cmd.Env = append(os.Environ(), "STUDENT_WATCHER="+children.Addr().String(), "TMPDIR="+folder)
		return testbed.Launch(t, cmd)
	}
	run := func(flags, bugs string, want int) string {
		judge := start(flags, bugs)
		if status := judge.Exit(t); status != want || judge.Log.String() != "" {
			t.Errorf("%s: exit status %d, %s", bugs, status, judge.Log)
		}
		return judge.Out.String()
	}

	testbed.Contains(t, run("", "extra-hit", 1), "Input\n  1 1\n  1 1 1\n",
		"Expected   Actual\n  1          2\n", "Why\n", "Likely mistake: extra-hit.",
		"Problem 16434\nSlowest", "Repeat: trisolver judge dungeon --seed 5 -- '"+student+"' 16434 extra-hit\n")
	for bugs, hidden := range map[string]string{"overheal": "column", "crash": "Why", "prompt": "Why", "extra-hit overheal": "from 0"} {
		report := run("", bugs, 1)
		body, _, _ := strings.Cut(report, "Repeat:")
		tooWide := slices.ContainsFunc(strings.Split(body, "\n"), func(line string) bool { return utf8.RuneCountInString(line) > 80 })
		if strings.Count(report, "\n") > 24 || tooWide || strings.Contains(report, hidden) {
			t.Errorf("the report does not fit a screen, or has %q:\n%s", hidden, report)
		}
	}
	testbed.Contains(t, run("--shrink-time 0", "signal", 1), "Crash: signal: killed.")
	testbed.Contains(t, run("--shrink-time 0", "crash", 1), "Crash: exit status 7.", `\x1b[2Jlast words`)

	var report struct {
		Verdict, Input, Expected, Actual, Seed string
		Mistakes                               []struct{ ID string }
	}
	if err := json.Unmarshal([]byte(run("--json --shrink-time 0s", "double-rounding", 1)), &report); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(regexp.MustCompile(`/.*\.in`).FindString(run("--shrink-time 0s", "double-rounding", 1)))
	if err != nil || report.Input != string(saved) || report.Verdict != "VERDICT_WRONG_ANSWER" || report.Seed != "5" || report.Expected == report.Actual || len(report.Mistakes) == 0 {
		t.Errorf("the report %.60v does not match the saved input: %v", report, err)
	}

	// Children end with their program: when it exits, when it is timed out, and on Ctrl-C.
	var started, ended atomic.Int64
	go func() {
		for {
			conn, err := children.Accept()
			if err != nil {
				return
			}
			started.Add(1)
			go func() {
				defer conn.Close()
				_, _ = io.Copy(io.Discard, conn)
				ended.Add(1)
			}()
		}
	}()
	allEnd := func() {
		testbed.Eventually(t, "every child has ended", func() bool { return ended.Load() > 0 && ended.Load() == started.Load() })
	}
	hanging := func() *testbed.Process {
		before, judge := started.Load(), start("", "child hang")
		judge.Eventually(t, "a child starts", func() bool { return started.Load() > before })
		return judge
	}
	testbed.Contains(t, run("", "child chatty", 0), "Accepted.")
	testbed.Contains(t, run("--time-limit 0.3 --shrink-time 0", "child hang", 1), "Time limit: still running after 300 ms.")
	allEnd()
	judge := hanging()
	if judge.Signal(t, syscall.SIGINT); judge.Exit(t) != 130 {
		t.Errorf("after Ctrl-C: %s", judge.Log)
	}
	allEnd()
	if left, _ := filepath.Glob(filepath.Join(folder, "*.in")); len(left) != 1 {
		t.Errorf("want only the saved input left, got %v", left)
	}
	// On Linux they end even if judge has no chance to end them.
	if runtime.GOOS == "linux" {
		hanging().Kill()
		allEnd()
	}
}
