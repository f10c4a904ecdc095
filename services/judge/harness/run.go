package harness

import (
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Run is a program's result on one input, with its output judged.
type Run struct {
	runner.Result
	// Name, Group, Derived and Hidden are those of the case.
	Name, Group     string
	Derived, Hidden bool
	// Answer is the part of the output that was judged, which is all of it unless the harness picks.
	Input, Expected, Answer string
	// Forgotten says that the texts above, and those of the Result, were dropped to save memory.
	Forgotten bool
	// Key and Size are those of the input.
	Key  Key
	Size int
	// Allowed is the time limit that the run had, which may be less than the program's.
	Allowed time.Duration
	// Difference and Seen are set for a wrong answer. Seen is what that one output shows.
	Difference *compare.Difference
	Seen       []finding.Finding
	// Unchecked is set if the checker crashed on the output. The verdict is then Skipped.
	Unchecked *CheckerError
	// Unrepeatable marks a failure of a program that has both failed and passed on one input, each time alone.
	Unrepeatable bool
	// Whose says where Expected comes from, if that is in doubt. It is set for a failure.
	Whose i18n.Text
	// Traits describes the input. It outlasts the texts.
	Traits func() testcase.Traits
}

// labelled returns the run with what its case says of it.
func (r Run) labelled(c Case) Run {
	r.Name, r.Group = c.Name, c.Group
	r.Derived, r.Hidden = c.Derived, c.Hidden
	return r
}

// Skipped is the verdict of a case that had no valid input, or whose output could not be checked.
const Skipped runner.Verdict = 0

// Failed reports whether the program was run, and did not pass.
func (r Run) Failed() bool { return r.Verdict != runner.Accepted && r.Verdict != Skipped }

// IsSmall reports whether the input is one that a person could read.
func (r Run) IsSmall() bool { return r.Size <= smallBytes }

const smallBytes = 4 << 10

// LargeBytes is the size from which an input may show that a program is slow.
const LargeBytes = 16 << 10

var largeNumber = lazy.Regexp(`\d{4}`)

// IsTiny reports whether even a slow method would finish an input at once.
func IsTiny(input string) bool { return len(input) <= 1<<10 && !largeNumber().MatchString(input) }

// cost counts a run as one, and as more if it is large or had to be stopped.
// It reads no clock, so a search takes the same steps on a slow machine.
func (r Run) cost(problem Info) float64 {
	cost := float64(1 + r.Size/(256<<10))
	switch r.Verdict {
	case Skipped:
		if problem.ValidatesAtOnce {
			return (cost - 1) / 2 // No program was started, so only a large input took any time.
		}
		return cost / 2
	case runner.TimeLimit:
		return cost + float64(r.Allowed/(250*time.Millisecond))
	case runner.MemoryLimit, runner.OutputLimit:
		return cost + 20
	}
	return cost
}

// bytes returns the memory that a run's texts take.
func (r Run) bytes() int {
	return len(r.Input) + len(r.Expected) + len(r.Output) + len(r.Stderr.Start) + len(r.Stderr.End)
}

// forgotten returns the run without its texts.
func (r Run) forgotten() Run {
	traits := r.Traits()
	r.Traits = func() testcase.Traits { return traits }
	r.Input, r.Expected, r.Answer, r.Output = "", "", "", ""
	r.Stderr = runner.Excerpt{}
	r.Difference = nil
	r.Forgotten = true
	return r
}

// MostUsed returns the largest of each figure over some runs.
func MostUsed(runs []Run) runner.Usage {
	var usage runner.Usage
	for _, run := range runs {
		usage = usage.Max(run.Usage)
	}
	return usage
}
