//go:build manual

package manual_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/trisolver/trisolver/tests/testbed"
)

// docs/development.md describes the blocks that this test reads.
var blockPattern = regexp.MustCompile("(?ms)^```(\\w*) ?([^\n]*)\n(.*?)^```$")

func TestTheManualsCommandsGiveTheOutputThatItShows(t *testing.T) {
	clone := newClone(t)
	for _, path := range testbed.Pages(t, clone) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		page, isGuide := string(content), filepath.Base(filepath.Dir(path)) == "guides"
		if isGuide && (!strings.Contains(page, "```console") || strings.Contains(page, "```sh")) {
			t.Errorf("%s must show its commands in console blocks, so that they are tested", path)
		}
		if strings.Contains(page, "```console") {
			t.Run(filepath.Base(path), func(t *testing.T) { follow(t, page, clone) })
		}
	}
}

// newClone copies the repository, and puts the commands that a reader installs on the PATH.
func newClone(t *testing.T) string {
	clone, bin := t.TempDir(), t.TempDir()
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("LC_ALL", "C.UTF-8")
	// This keeps trisolver open from starting a real browser.
	if err := os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	const script = `tar -C ../.. -c --exclude=./.git --exclude=./bin --exclude=./dist . | tar -C "$0" -x &&
		cd "$0" && go install ./cmd/trisolver ./cmd/judge-service && go -C tools/grpcurl install tool`
	if output, err := exec.Command("bash", "-c", script, clone).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return clone
}

// follow does what a page says, from top to bottom.
func follow(t *testing.T, page, folder string) {
	page = withFreePorts(t, page)
	// Pages for looking things up take it for granted that the services run.
	if !strings.Contains(page, "```console background") {
		start(t, folder, "trisolver serve", "…Ctrl-C stops it.…")
	}
	for _, block := range blockPattern.FindAllStringSubmatch(page, -1) {
		language, mark, content := block[1], block[2], block[3]
		if name, isFile := strings.CutPrefix(mark, "file="); isFile {
			save(t, filepath.Join(folder, name), content)
		}
		if language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
			command, want := splitStep(step)
			if mark == "background" {
				start(t, folder, command, want)
			} else {
				folder = run(t, folder, command, want)
			}
		}
	}
}

// withFreePorts moves the page and the servers off the default ports, which something else may be using.
func withFreePorts(t *testing.T, page string) string {
	for variable, port := range map[string]string{
		"LISTEN": ":8080", "BOMBERMAN": ":50051", "CHESSBOARD": ":50052", "DUNGEON": ":50053",
	} {
		address := testbed.Unused(t)
		t.Setenv("TRISOLVER_"+variable, address)
		page = strings.NewReplacer("localhost"+port, address, "127.0.0.1"+port, address).Replace(page)
	}
	return strings.ReplaceAll(page, "127.0.0.1:50054", testbed.Unused(t))
}

// splitStep parts a command from its output. A backslash continues a command on the next line.
func splitStep(step string) (command, output string) {
	command, output, _ = strings.Cut(strings.ReplaceAll(step, "\\\n", " "), "\n")
	return command, output
}

func save(t *testing.T, path, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// run checks the output of a command, and returns the folder in which it ends.
func run(t *testing.T, folder, command, want string) string {
	if next, isChange := strings.CutPrefix(command, "cd "); isChange {
		return filepath.Join(folder, next)
	}
	// On a terminal, curl shows no progress meter.
	cmd := exec.CommandContext(t.Context(), "bash", "-c", `curl() { command curl -sS "$@"; }; `+command)
	cmd.Dir = folder
	got, err := cmd.CombinedOutput()
	// The status 1 is a verdict, which the output shows. Anything else is a failure.
	isVerdict := strings.HasPrefix(command, "trisolver") && cmd.ProcessState.ExitCode() == 1
	if err != nil && !isVerdict {
		t.Errorf("$ %s\nfailed: %v", command, err)
	}
	if !matches(string(got), want) {
		t.Errorf("$ %s\nprinted:\n%s\nbut the page shows:\n%s", command, got, want)
	}
	return folder
}

// start runs a server until the end of the page, and waits for its output.
func start(t *testing.T, folder, command, want string) {
	output := new(testbed.Log)
	cmd := exec.Command("bash", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, output, output
	// The server is a child of the shell, or of go run, so the whole group must be ended.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	testbed.Launch(t, cmd)
	t.Cleanup(func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
	// A judge-service tries every compiler before it listens, which can take minutes.
	for deadline := time.Now().Add(5 * time.Minute); !matches(output.String(), want); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("$ %s\nprinted:\n%s\nbut the page shows:\n%s", command, output, want)
		}
	}
}

// measured matches the figures of a report that differ from run to run, in either language, once blanks are gone.
var measured = regexp.MustCompile(`(Slowestrun|memory|최대시간|메모리)[\d.]+(ms|s|초|MiB)`)

// matches reports whether an output is what a page shows. Blanks do not count, and … stands for any text.
func matches(got, want string) bool {
	steady := func(text string) string {
		return measured.ReplaceAllString(strings.Join(strings.Fields(text), ""), "$1")
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(steady(want)), "…", ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(steady(got))
}
