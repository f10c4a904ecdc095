package runner

import (
	"context"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
)

// Run is a program's result on one case, with its output judged.
type Run struct {
	Result
	// Case, Expected and Output are dropped from old runs, once too much has been kept.
	Case     testcase.Case
	Expected string
	// Key and Size are those of the input.
	Key  testcase.Key
	Size int
	// Allowed is the time limit that the run had, which may be less than the program's.
	Allowed time.Duration
	// Shrunk says that the input came from shrinking, and so is much like others.
	Shrunk bool
	// Traits describes the input, and Seen is what a wrong output shows. They outlast the case.
	Traits func() testcase.Traits
	Seen   []testcase.Observation
}

// Try runs a program on a case, and judges its output.
func Try(ctx context.Context, program Runner, c testcase.Case, limits Limits) (Run, error) {
	input := c.Input()
	result, err := program.Run(ctx, input, limits)
	if err != nil {
		return Run{}, err
	}
	run := Run{Result: result, Case: c, Expected: c.Output(), Key: testcase.KeyOf(input), Size: len(input), Allowed: limits.Time()}
	run.Traits = sync.OnceValue(c.Traits)
	if run.Verdict == Accepted && testcase.Compare(run.Expected, run.Output) != nil {
		run.Verdict = WrongAnswer
		run.Seen = testcase.Observe(c, run.Expected, run.Output)
	}
	return run, nil
}

// IsSmall reports whether the input is one that a person could read.
func (r Run) IsSmall() bool { return r.Size <= 4<<10 }

// MostUsed returns the largest of each figure over some runs.
func MostUsed(runs []Run) Usage {
	var usage Usage
	for _, run := range runs {
		usage = usage.Max(run.Usage)
	}
	return usage
}

// Cutoff returns a time that is far below a time limit, yet well above what the
// runs show that the program needs just to start.
func Cutoff(limits Limits, runs []Run) time.Duration {
	startUp := time.Duration(0)
	for _, run := range runs {
		if took := limits.TimeOf(run.Usage); run.Verdict == Accepted && (startUp == 0 || took < startUp) {
			startUp = took
		}
	}
	cutoff := min(limits.Time()/10, 400*time.Millisecond)
	return min(max(cutoff, 4*startUp, 100*time.Millisecond), limits.Time())
}
