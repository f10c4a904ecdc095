// Package judge finds why a program fails. Package language builds it, search finds
// its smallest failure, and diagnosis explains that; the last two reach the program
// only through runner.Runner. The judge is given its problem, and prints nothing.
package judge

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

//go:embed ko.json
var korean []byte

func init() { i18n.AddKorean(korean) }

// The limits for a command, whose language may be unknown. Plain Python takes
// several seconds on the largest inputs.
const (
	commandTime      = 15 * time.Second
	commandMemoryMiB = 2048
)

// DefaultShrinkTime is about three times what the longest search for a cause takes on a small machine.
const DefaultShrinkTime = time.Minute

// MostJobs is how many runs go at once by default, on a machine with that many cores or more.
const MostJobs = 8

// Options say how a program is judged.
type Options struct {
	Problem testcase.Problem
	// Number is the problem number whose limits apply.
	Number int
	Seed   int64
	// Language is nil to go by the file's name or the command.
	Language *language.Language
	// TimeLimit and MemoryMiB are for each run. Zero is the usual limit.
	TimeLimit time.Duration
	MemoryMiB int
	// Jobs is how many runs there may be at once.
	Jobs int
	// ShrinkTime ends the search for a smaller failure and its cause. That search is
	// bounded by a count of runs, so this matters only on a very slow machine.
	ShrinkTime time.Duration
	// Thorough runs all the generated cases, and not only the quick third.
	Thorough bool
	// Tests, if set, are run in place of the generated cases.
	Tests []testcase.Planned
	// First, if set, is run before all the others. It cannot be used with Grade.
	First testcase.Case
	// Grade goes on past a failure, to count the cases that pass. With no Tests, those are all the generated ones.
	Grade  bool
	Locale i18n.Locale
	// Machine builds sources. If it is nil, a new one is used.
	Machine *language.Machine
	// CommandFor, if set, returns the command that judges the program on another number.
	CommandFor func(number int) string
	// Progress, if set, hears of each run.
	Progress func(Progress)
}

// Progress is how far the judge has got.
type Progress struct {
	// Place is the place in a service's queue, or 0 once judging has begun.
	Place int
	Runs  int
	// Total is how many runs a right program needs, at most.
	Total int
	// Verdict is set as soon as a failure is certain.
	Verdict runner.Verdict
}

// Program is a program that is ready to run.
type Program struct {
	runner.Runner
	Limits runner.Limits

	// The rest is known only of a real program.
	built *language.Program
	// contest, if set, is what the contest would allow, where Limits are more generous.
	contest runner.Limits
}

// Source builds a source and judges it. name is only a label, and a hint of the language.
func Source(ctx context.Context, o Options, name string, content []byte) (*judgev1.Report, error) {
	source, err := language.NewSource(name, content, o.Language)
	if err != nil {
		return nil, err
	}
	if o.Grade && o.Tests == nil {
		for planned := range testcase.Distinct(o.Problem.Plan(o.Seed, o.Number)) {
			o.Tests = append(o.Tests, planned)
		}
	}
	o.Language = source.Language
	cpu, memoryMiB := o.Language.Limits(o.Problem.Limits[o.Number])
	cpu = cmp.Or(o.TimeLimit, cpu)
	memory := int64(cmp.Or(o.MemoryMiB, memoryMiB)) << 20
	limits := runner.Limits{CPU: cpu, MemoryBytes: memory, StackBytes: stackFor(memory)}

	o.Machine = cmp.Or(o.Machine, new(language.Machine))
	built, err := o.Machine.Build(ctx, source, limits.StackBytes)
	if failure, ok := errors.AsType[*language.CompileError](err); ok {
		result := runner.Result{Verdict: runner.CompileError, Ending: failure.Stopped, Stderr: runner.Excerpt{End: failure.Output}}
		found := diagnosis.Findings{Line: failure.Line, Observations: append(o.Machine.Refusal(source, failure.Output), failure.Observations...)}
		return o.report(limits, source, outcome{shown: runner.Run{Result: result}, Findings: found}), nil
	}
	if err != nil {
		return nil, err
	}
	defer built.Close()
	return Run(ctx, o, Program{Runner: built, Limits: limits, built: built})
}

// Command judges a command, which is run as it is.
func Command(ctx context.Context, o Options, command []string) (*judgev1.Report, error) {
	given, err := language.Given(command)
	if err != nil {
		return nil, err
	}
	defer given.Close()
	o.Language = cmp.Or(o.Language, given.Language)
	cpu, memoryMiB := o.Language.Limits(o.Problem.Limits[o.Number])
	limits := runner.Limits{
		Real:        cmp.Or(o.TimeLimit, commandTime),
		MemoryBytes: int64(cmp.Or(o.MemoryMiB, commandMemoryMiB)) << 20,
		StackBytes:  stackFor(int64(cmp.Or(o.MemoryMiB, memoryMiB)) << 20),
	}
	contest := runner.Limits{CPU: cpu, MemoryBytes: int64(memoryMiB) << 20}
	return Run(ctx, o, Program{Runner: given, Limits: limits, built: given, contest: contest})
}

// stackFor returns a stack as large as a memory limit, within what runtimes can
// start with: Node needs 64 MiB, and Windows reserves the size for every thread.
func stackFor(memoryBytes int64) int64 { return min(max(memoryBytes, 96<<20), 2000<<20) }

// Run judges a program. It fails only if ctx ends or the program cannot be run.
func Run(ctx context.Context, o Options, p Program) (*judgev1.Report, error) {
	j := newInvestigation(o, p)
	if err := j.findFailure(ctx); err != nil {
		return nil, err
	}
	j.usage = runner.MostUsed(j.search.History)
	if j.shown.Verdict == runner.Accepted {
		j.Observations = j.subject.Warnings(j.usage, p.contest, j.search.Disturbed)
	} else if err := j.explain(ctx); err != nil {
		return nil, err
	}
	if j.built.IsBuilt() && j.shown.Verdict != runner.Accepted {
		j.Observations = append(o.Machine.Refusal(j.built.Source, j.shown.Stderr.Start+j.shown.Stderr.End), j.Observations...)
	}
	j.Observations = append(j.Observations, j.built.Warnings...)
	j.runs = len(j.search.History)
	// Tidying changes the length, so the report gets the end of what is left.
	const most = 2 << 10
	stderr := j.built.Tidy(j.shown.Stderr.End)
	j.shown.Stderr.End = stderr[max(len(stderr)-most, 0):]
	return o.report(p.Limits, j.built.Source, j.outcome), ctx.Err()
}
