package runner

import (
	"cmp"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Limits say when a program is stopped. A zero is no limit.
type Limits struct {
	// A limit is on CPU time or on real time, and never on both.
	CPU, Real   time.Duration
	MemoryBytes int64
	// BeyondEmpty counts only the memory that a program takes beyond an empty one in its language.
	BeyondEmpty bool
	// StackBytes is how far the stack may grow, where the system lets us choose.
	StackBytes int64
	// OutputBytes is unlike the others, in that zero means DefaultOutputBytes.
	OutputBytes int
	// KeepsOutput keeps all that a program has printed when it is stopped, and not only the start.
	KeepsOutput bool
	// Threads and DiskBytes are enforced only in the sandbox.
	Threads   int
	DiskBytes int64
}

// DefaultOutputBytes is two hundred times the longest right output of a built-in problem.
const DefaultOutputBytes = 8 << 20

// idle is how long a program with a limit on CPU time may sleep. Waiting for a core
// does not count, so a busy machine never reaches it.
func (l Limits) idle() time.Duration { return 3*l.CPU + 2*time.Second }

// Time returns the time limit.
func (l Limits) Time() time.Duration { return cmp.Or(l.CPU, l.Real) }

// TimeOf returns the time that the limit applies to.
func (l Limits) TimeOf(usage Usage) time.Duration {
	if l.CPU > 0 {
		return usage.CPU
	}
	return usage.Real
}

// Within returns the limits with a time limit of at most cutoff.
func (l Limits) Within(cutoff time.Duration) Limits {
	if l.CPU > 0 {
		l.CPU = min(l.CPU, cutoff)
	} else {
		l.Real = min(l.Real, cutoff)
	}
	return l
}

// Check returns Accepted for a usage within the limits, and otherwise the verdict and its reason.
func (l Limits) Check(u Usage) (Verdict, i18n.Text) {
	switch {
	case l.MemoryBytes > 0 && u.PeakBytes > l.MemoryBytes:
		return MemoryLimit, i18n.F("more than %d MiB of memory", l.MemoryBytes>>20)
	case l.Threads > 0 && u.Threads > l.Threads:
		return Crash, i18n.F("more than %d threads, which the sandbox refuses", l.Threads)
	case l.DiskBytes > 0 && u.DiskBytes > l.DiskBytes:
		return OutputLimit, i18n.F("more than %d MiB of files, which the sandbox refuses", l.DiskBytes>>20)
	case l.CPU > 0 && u.CPU > l.CPU:
		return TimeLimit, i18n.F("more than %v of CPU time", Brief(l.CPU))
	case l.CPU > 0 && u.Idle > l.idle():
		return TimeLimit, i18n.F("still running after %v", Brief(l.idle()))
	case l.Real > 0 && u.Real > l.Real:
		return TimeLimit, i18n.F("still running after %v", Brief(l.Real))
	}
	return Accepted, i18n.Text{}
}
