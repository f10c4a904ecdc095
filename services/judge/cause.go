package judge

import (
	"context"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/diagnosis"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/search"
)

// This file has the steps that come after the verdict. None of them can fail; trouble only makes them find less.

// cause is the run that a report shows, and what is known of why it went as it did.
type cause struct {
	shown    search.Smallest
	findings []finding.Finding
	// isEarly says that the search is still going on.
	isEarly bool
}

// causeless returns a run that has been neither shrunk nor diagnosed.
func causeless(run harness.Run) cause { return cause{shown: search.Smallest{Run: run}} }

// findCause shrinks a failure, and runs the checks. It passes to show each run that the report could be about.
func (e Engine) findCause(
	ctx context.Context, request Request, program program, runs *harness.Harness, v verdict, show func(harness.Run),
) cause {
	cases := v.cases
	if keepsHiddenOut(request, v) {
		runs = runs.WithoutHidden()
		cases = withoutHidden(cases)
	}
	budget := e.budgetFor(program)
	var checked func() runner.Runner
	// A grading has no reader for more on a program that passed, and a queue has no time for it.
	if v.Failure != nil || !request.Grade && !e.isCrowded() {
		wait, stop := startChecked(ctx, program, v.run().Verdict)
		defer stop()
		checked = wait
	}

	samples := casesToSample(ctx, request, v)
	picked := pickAnswer(ctx, runs, v.run(), cases, samples, budget)
	show(picked.run)
	smallest := search.Shrink(ctx, picked.runs, picked.run, samples, budget, show)
	note := e.noteOnDeadline(smallest, budget)
	findings := diagnosis.Diagnose(ctx, diagnosis.Evidence{
		Harness:       picked.runs,
		Program:       program.Program,
		Checked:       checked,
		Shown:         smallest.Run,
		First:         picked.run,
		MayMissBounds: v.mayMissBounds,
		Noise:         picked.noise,
		Contest:       program.contest,
		Others:        e.Others,
		Budget:        budget,
	})
	return cause{shown: smallest, findings: slices.Concat(note, findings)}
}

func (e Engine) isCrowded() bool { return e.OthersWait != nil && e.OthersWait() }

// crowdedShrinkTime takes the place of Engine.ShrinkTime while other programs wait.
const crowdedShrinkTime = 3 * time.Second

// budgetFor gives fewer runs to a language that is slow to start. The time begins now.
func (e Engine) budgetFor(program program) harness.Budget {
	allowed := e.ShrinkTime
	if e.isCrowded() {
		allowed = min(allowed, crowdedShrinkTime)
	}
	budget := harness.Budget{Runs: language.QuickStart, Deadline: time.Now().Add(allowed)}
	if program.Language != nil {
		budget.Runs = program.Language.CauseRuns
	}
	return budget
}

// noteOnDeadline says that shrinking used up the whole budget's time, unless the owner chose to give it none.
func (e Engine) noteOnDeadline(smallest search.Smallest, budget harness.Budget) []finding.Finding {
	if !smallest.OutOfTime || e.ShrinkTime == 0 || time.Now().Before(budget.Deadline) {
		return nil
	}
	text := i18n.F("The judge ran out of time while it looked for a smaller input and the cause.")
	return finding.Observed("out-of-time", finding.Warning, text)
}

// casesToSample returns more cases, which may tell something of a failure.
func casesToSample(ctx context.Context, request Request, v verdict) []harness.Case {
	if v.Failure == nil || v.Failure.Unrepeatable {
		return nil
	}
	cases, _ := request.Problem.Cases(ctx, request.Seed, harness.Thorough) // A failure can be shrunk without them.
	if isForStudents(request) {
		return withoutHidden(cases)
	}
	return cases
}

// picked is the run to explain, and the harness that judges outputs as that run's was judged.
type picked struct {
	run  harness.Run
	runs *harness.Harness
	// noise is nil unless answers were picked out of other output.
	noise *diagnosis.Noise
}

// pickAnswer judges the cases again by their answers alone, if those can be picked out of outputs that have more
// in them. If an answer is wrong too, that is the failure to explain. Otherwise the run stays the one to explain.
func pickAnswer(
	ctx context.Context, runs *harness.Harness, run harness.Run, cases, samples []harness.Case, budget harness.Budget,
) picked {
	if run.Unrepeatable || !diagnosis.HidesAnswer(runs, run) {
		return picked{run: run, runs: runs}
	}
	// A few more outputs show where the answer is. With fewer, the picker is only less likely to find that.
	const enoughRuns = 20
	limited, cancel := context.WithDeadline(ctx, budget.Deadline)
	defer cancel()
	_ = search.Sample(limited, runs, samples, run, runs.LimitsAfter(run), enoughRuns)
	pick := diagnosis.Picker(ctx, runs)
	if pick == nil {
		return picked{run: run, runs: runs}
	}

	picking := runs.Picking(pick)
	result, _ := search.FirstFailure(ctx, picking, cases) // After trouble, there is just no second failure to tell of.
	noise := &diagnosis.Noise{Example: run, Failure: result.Failure}
	if noise.HidesWrongAnswer() {
		return picked{run: *noise.Failure, runs: picking, noise: noise}
	}
	return picked{run: run, runs: runs, noise: noise}
}
