//go:build unix

package testbed

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"sync"
	"testing"

	"github.com/spf13/cobra"
)

// failing keeps the failure that would have ended a test.
type failing struct {
	testing.TB
	message string
}

func (f *failing) Fatal(args ...any) { f.Fatalf("%s", fmt.Sprint(args...)) }

func (f *failing) Fatalf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// failureOf returns the message with which wait fails. A wait that misses the end outlasts the test's timeout.
func failureOf(t *testing.T, wait func(testing.TB)) string {
	usual := patience
	patience = 1<<63 - 1
	defer func() { patience = usual }()
	f := &failing{TB: t}
	var waiting sync.WaitGroup
	waiting.Go(func() { wait(f) })
	waiting.Wait()
	return f.message
}

func TestEveryWaitEndsWithACrashAndShowsIt(t *testing.T) {
	p := Launch(t, exec.Command("sh", "-c", "echo last words; echo last words >&2; exit 2"))
	for name, wait := range map[string]func(testing.TB){
		"Address":    func(t testing.TB) { p.Address(t, "gateway") },
		"OpenedAt":   func(t testing.TB) { p.OpenedAt(t) },
		"Eventually": func(t testing.TB) { p.Eventually(t, "it serves", func() bool { return false }) },
		"Log.Await":  func(t testing.TB) { p.Log.Await(t, "listening") },
		"Out.Await":  func(t testing.TB) { p.Out.Await(t, "listening") },
	} {
		t.Run(name, func(t *testing.T) { Contains(t, failureOf(t, wait), "last words") })
	}
}

func TestAWaitEndsWithAServerThatFailsInThisProcess(t *testing.T) {
	log, stop := Run(&cobra.Command{RunE: func(*cobra.Command, []string) error { return errors.New("last words") }})
	defer stop()
	Contains(t, failureOf(t, func(t testing.TB) { log.Await(t, "listening") }), "last words")
}
