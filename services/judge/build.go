package judge

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// The limits for a command, whose language may be unknown. Plain Python takes
// several seconds on the largest inputs.
const (
	commandTime      = 15 * time.Second
	commandMemoryMiB = 2048
)

// build makes the program, and the harness that runs it. After a compile error, the harness has only the limits.
func (j *judging) build(ctx context.Context) (err error) {
	// A program that was not built here has no sanitizers and no folder of its own.
	j.program = new(language.Program)
	switch {
	case j.Source != nil:
		j.Language = j.Source.Language
	case j.Command != nil:
		if j.program, err = language.Given(j.Command); err != nil {
			return err
		}
		j.Source, j.Language = j.program.Source, cmp.Or(j.Language, j.program.Language)
	}
	limits, contest := j.limits()
	if j.Command == nil && j.Runner == nil {
		j.program, err = j.Machine.Build(ctx, j.Source, limits.StackBytes)
	}

	h := harness.New(j.Problem, cmp.Or[runner.Runner](j.Runner, j.program), limits)
	h.Jobs, h.SharedFolder = max(j.Jobs, 1), j.Command != nil
	h.OnRun = func() { j.update(nil) }
	j.evidence = diagnosis.Evidence{
		Harness:   h,
		Others:    j.Others,
		Build:     j.buildChanged,
		Seed:      j.Seed,
		Source:    j.Source,
		Sandboxed: j.Command == nil && j.Runner == nil && j.Machine.Sandboxed,
		MostRuns:  language.QuickStart,
		Contest:   contest,
	}
	if err == nil {
		j.evidence.CompilerWarnings = j.program.CompilerWarnings
	}
	if j.Language != nil {
		j.evidence.MostRuns = j.Language.CauseRuns
	}
	return err
}

// buildChanged builds a source that a check has changed, if the original was built here.
func (j *judging) buildChanged(ctx context.Context, source *language.Source) (runner.Runner, func()) {
	if !j.program.IsBuilt() {
		return nil, nil
	}
	program, err := j.Machine.Build(ctx, source, j.evidence.Limits.StackBytes)
	if err != nil {
		return nil, nil
	}
	return program, program.Close
}

// limits returns those of each run. For a command they are generous, and so it also returns the contest's.
func (j *judging) limits() (limits, contest runner.Limits) {
	contest = j.Language.Limits(j.Problem.Info().Limits)
	memory := cmp.Or(int64(j.MemoryMiB)<<20, contest.MemoryBytes)
	limits = runner.Limits{CPU: cmp.Or(j.TimeLimit, contest.CPU), MemoryBytes: memory, StackBytes: language.StackFor(memory)}
	if j.Command == nil {
		limits.BeyondEmpty = contest.BeyondEmpty && j.MemoryMiB == 0
		return limits, runner.Limits{}
	}
	limits.CPU, limits.Real = 0, cmp.Or(j.TimeLimit, commandTime)
	limits.MemoryBytes = int64(cmp.Or(j.MemoryMiB, commandMemoryMiB)) << 20
	return limits, contest
}

// patienceWithSanitizers is how long a check waits for their build. On some machines it hangs.
const patienceWithSanitizers = 20 * time.Second

// startChecked lets the checks have the program with its sanitizers. Those take
// seconds to build, so that starts now if they are sure to be needed.
func (j *judging) startChecked(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	shown := j.evidence.Shown
	build := sync.OnceValue(func() (checked runner.Runner) {
		// The checks do without it if it cannot be built.
		_ = harness.Recovering(func() error {
			checked = j.program.Checked(ctx, shown.Verdict)
			return nil
		})
		return checked
	})
	j.evidence.Checked = func() runner.Runner {
		defer time.AfterFunc(patienceWithSanitizers, cancel).Stop()
		return build()
	}
	var building sync.WaitGroup
	if shown.Failed() && shown.Verdict != runner.TimeLimit {
		building.Go(func() { build() })
	}
	return func() {
		cancel()
		building.Wait()
	}
}
