// Package runner is the interface through which the judge runs a program, and the
// record of a run. All that is built on it can be tested with no real process.
package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Runner runs one program.
type Runner interface {
	// Run gives the program an input, and stops it if it passes a limit. It fails only
	// if ctx ends or the program cannot be started. Several calls may go on at once.
	Run(ctx context.Context, input string, limits Limits) (Result, error)
}

// Verdict is how a run went.
type Verdict = judgev1.Verdict

// The verdicts.
const (
	Accepted     = judgev1.Verdict_VERDICT_ACCEPTED
	WrongAnswer  = judgev1.Verdict_VERDICT_WRONG_ANSWER
	Crash        = judgev1.Verdict_VERDICT_CRASH
	TimeLimit    = judgev1.Verdict_VERDICT_TIME_LIMIT
	OutputLimit  = judgev1.Verdict_VERDICT_OUTPUT_LIMIT
	MemoryLimit  = judgev1.Verdict_VERDICT_MEMORY_LIMIT
	CompileError = judgev1.Verdict_VERDICT_COMPILE_ERROR
)

// Result is what a program did.
type Result struct {
	// Verdict is Accepted for any program that ends normally, since a Runner knows no answers.
	Verdict Verdict
	// Ending says how the program ended, if not normally.
	Ending i18n.Text
	// Status is the exit status, or -1 if a signal ended the program.
	Status int
	// Killed says that something else on the machine ended the program, so that it may do well if it is run again.
	Killed bool
	// Output is only the start of the output, if the program was stopped.
	Output string
	Stderr Excerpt
	Usage  Usage
	// Unread says that the program did not read from the standard input that it was given.
	Unread bool
}

// Excerpt is the two ends of a stream. Java, Go and compilers say what went wrong
// at the start, and Python says it at the end. For a short stream both are all of it.
type Excerpt struct{ Start, End string }

// Usage is what a run took. A zero means that it could not be measured.
type Usage struct {
	// Real leaves out any time for which the machine was suspended.
	CPU, Real time.Duration
	// Idle is the part of Real in which the program neither ran nor waited for a core.
	Idle      time.Duration
	PeakBytes int64
	Threads   int
	// DiskBytes is the size of the program's files.
	DiskBytes int64
}

// Max returns the larger of each figure.
func (u Usage) Max(other Usage) Usage {
	return Usage{
		CPU:       max(u.CPU, other.CPU),
		Real:      max(u.Real, other.Real),
		Idle:      max(u.Idle, other.Idle),
		PeakBytes: max(u.PeakBytes, other.PeakBytes),
		Threads:   max(u.Threads, other.Threads),
		DiskBytes: max(u.DiskBytes, other.DiskBytes),
	}
}

// Brief writes a time as people read it, such as "12 ms" or "1.25 s".
func Brief(d time.Duration) i18n.Text {
	if d < time.Second {
		return i18n.Raw(fmt.Sprintf("%d ms", max(d.Milliseconds(), 1)))
	}
	// Duration.Seconds adds a fraction to the whole seconds, and so gives 2.2800000000000002 for 2.28.
	seconds := float64(d.Round(10*time.Millisecond).Milliseconds()) / 1000
	return i18n.F("%s s", fmt.Sprint(seconds))
}

// MiB returns a size in MiB, rounded up so that a small one does not show as none.
func MiB(bytes int64) int64 { return (bytes + 1<<20 - 1) >> 20 }
