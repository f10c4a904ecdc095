package judge

import (
	"cmp"
	"context"
	"sync"
	"time"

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

// program is what is judged, with the limits that it is held to.
type program struct {
	*language.Program
	// limits are those of each run. A command's are generous, and then contest has those that the contest would set.
	limits, contest runner.Limits
}

// build makes the program. After a compile error, that has its source and its limits, but cannot be run.
func (e Engine) build(ctx context.Context, request Request) (program, error) {
	if request.Command != nil {
		given, err := language.Given(request.Command)
		if err != nil {
			return program{}, err
		}
		given.Language = cmp.Or(request.Language, given.Language)
		contest := given.Language.Limits(request.Problem.Info().Limits)
		return program{Program: given, limits: e.commandLimits(contest), contest: contest}, nil
	}

	p := program{Program: &language.Program{Source: request.Source, Language: request.Language}}
	if request.Source != nil {
		p.Language = request.Source.Language
	}
	p.limits = e.limits(p.Language.Limits(request.Problem.Info().Limits))
	if request.Runner != nil {
		return p, nil
	}
	built, err := e.Machine.Build(ctx, request.Source, p.limits.StackBytes)
	if err == nil {
		p.Program = built
	}
	return p, err
}

// limits returns the contest's, with any that the machine's owner has set in their place.
func (e Engine) limits(contest runner.Limits) runner.Limits {
	memory := cmp.Or(int64(e.MemoryMiB)<<20, contest.MemoryBytes)
	return runner.Limits{
		CPU:         cmp.Or(e.TimeLimit, contest.CPU),
		MemoryBytes: memory,
		BeyondEmpty: contest.BeyondEmpty && e.MemoryMiB == 0,
		StackBytes:  language.StackFor(memory),
	}
}

// commandLimits are generous in all but the stack.
func (e Engine) commandLimits(contest runner.Limits) runner.Limits {
	return runner.Limits{
		Real:        cmp.Or(e.TimeLimit, commandTime),
		MemoryBytes: int64(cmp.Or(e.MemoryMiB, commandMemoryMiB)) << 20,
		StackBytes:  e.limits(contest).StackBytes,
	}
}

// newHarness returns what runs a program on its problem.
func (e Engine) newHarness(request Request, program program) *harness.Harness {
	h := harness.New(request.Problem, cmp.Or[runner.Runner](request.Runner, program), program.limits)
	h.Seed = request.Seed
	h.Jobs = max(e.Jobs, 1)
	h.SharedFolder = request.Command != nil
	return h
}

// startChecked builds the program with its sanitizers, which takes a while. That starts at once if the checks are
// sure to need it, and otherwise when they call wait. stop returns once no compiler uses the program's folder.
func startChecked(
	ctx context.Context, program program, verdict runner.Verdict,
) (wait func() runner.Runner, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	wait = sync.OnceValue(func() (checked runner.Runner) {
		// The checks do without it if it cannot be built.
		_ = harness.Recovering(func() error {
			checked = program.Checked(ctx, verdict)
			return nil
		})
		return checked
	})
	isNeeded := verdict != runner.TimeLimit
	if verdict == runner.Accepted {
		isNeeded = program.IsBuilt() && program.Source.IsC()
	}
	var building sync.WaitGroup
	if isNeeded {
		building.Go(func() { wait() })
	}
	stop = func() {
		cancel()
		building.Wait()
	}
	return wait, stop
}
