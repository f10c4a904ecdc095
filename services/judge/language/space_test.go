//go:build linux

package language

import (
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// limitFileSize stands for a disk with less room than a run may need, until lift is called or the test ends.
func limitFileSize(t *testing.T) (lift func()) {
	t.Helper()
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	set := func(limit syscall.Rlimit) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			t.Fatal(err)
		}
	}
	set(syscall.Rlimit{Cur: runDiskBytes / 2, Max: usual.Max})
	lift = func() { set(usual) }
	t.Cleanup(lift)
	return lift
}

func shellProgram(t *testing.T, script string) *Program {
	t.Helper()
	p := (&Toolchain{Language: named(t, "c")}).newProgram(nil, 0)
	p.command = []string{"/bin/sh", "-c", script}
	return p
}

func wantFullDisk(t *testing.T, p *Program) {
	t.Helper()
	result, err := p.Run(t.Context(), "", buildLimits)
	if err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v and the error %v, want a full disk", result.Verdict, err)
	}
}

// The judge may drop the result of any run, so every run that crashes must report the full disk.
func TestEveryCrashReportsAFullDiskUntilThereIsSpace(t *testing.T) {
	p := shellProgram(t, "exit 1")
	lift := limitFileSize(t)
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() { wantFullDisk(t, p) })
	}
	running.Wait()
	wantFullDisk(t, p)

	lift()
	if result, err := p.Run(t.Context(), "", buildLimits); err != nil || result.Verdict != runner.Crash {
		t.Errorf("with space, got %v and the error %v", result.Verdict, err)
	}
}

func TestADiskThatFillsAfterACrashIsFoundIfTheProgramNamesIt(t *testing.T) {
	p := shellProgram(t, "echo No space left on device >&2; exit 1")
	if result, err := p.Run(t.Context(), "", buildLimits); err != nil || result.Verdict != runner.Crash {
		t.Errorf("with space, got %v and the error %v", result.Verdict, err)
	}
	limitFileSize(t)
	wantFullDisk(t, p)
}
