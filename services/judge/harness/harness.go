// Package harness runs one program on one problem. Every run of a judging goes through
// it, to be judged, counted and cached. Tests give it a fake runner, or a fake problem.
package harness

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// MostKeptBytes bounds the texts that are kept in memory: those of a list of cases, or those of a program's runs.
// Small runs are kept whatever it says, since the bounds on runs let them add only a few MiB.
const MostKeptBytes = 64 << 20

// Harness is for one goroutine, though it runs several cases at once.
type Harness struct {
	Problem Problem
	Runner  runner.Runner
	Limits  runner.Limits
	// Seed is the judging's, from which all further cases come.
	Seed int64
	// Jobs is how many runs there may be at once. It falls to 1 if they disturb one another.
	Jobs int
	// SharedFolder says that all runs have the same working folder.
	SharedFolder bool
	// OnRun, if set, is given the count of runs whenever that has grown.
	OnRun func(runs int)

	// History has one run for each input that has been recorded. Runs that
	// were started ahead and not needed are left out, so it does not depend on Jobs.
	History []Run

	// pick, if set, returns the part of a run's output that is judged.
	pick func(Run) string
	*ledger
}

// ledger is what all the views of one program share.
type ledger struct {
	counted map[Key]bool
	runs    int
	spent   float64

	mu        sync.Mutex
	cache     map[Key]Run
	keptBytes int
}

// New returns a harness that runs one case at a time.
func New(problem Problem, program runner.Runner, limits runner.Limits) *Harness {
	shared := &ledger{counted: map[Key]bool{}, cache: map[Key]Run{}}
	return &Harness{Problem: problem, Runner: program, Limits: limits, Jobs: 1, ledger: shared}
}

// Fork returns a view with its own copy of the history. All views share the count and the cache.
func (h *Harness) Fork() *Harness {
	view := *h
	view.History = slices.Clone(h.History)
	return &view
}

// Picking returns a view that judges only a part of each output. Its history starts empty.
func (h *Harness) Picking(pick func(Run) string) *Harness {
	view := *h
	view.pick = pick
	view.History = nil
	return &view
}

// WithoutHidden returns a view whose history has nothing that a report could quote of hidden tests.
func (h *Harness) WithoutHidden() *Harness {
	view := h.Fork()
	view.History = slices.DeleteFunc(view.History, func(run Run) bool { return run.Hidden && run.Failed() })
	for i, run := range view.History {
		if run.Hidden {
			view.History[i] = run.forgotten()
		}
	}
	return view
}

// Runs returns on how many different inputs the program has been run.
func (h *Harness) Runs() int { return h.runs }

// HasRun reports whether the program has been run on an input.
func (h *Harness) HasRun(input string) bool { return h.counted[KeyOf(input)] }

// Budget bounds the search for a smaller failure and its cause.
type Budget struct {
	// Runs is how many cases may be sampled. The bounds of the other parts are multiples of it.
	Runs int
	// Deadline matters only on a very slow machine, since the runs are usually spent first.
	Deadline time.Time
}

// Allow returns a function that reports whether the cost of so many plain runs has been spent since.
func (h *Harness) Allow(runs int) (isSpent func() bool) {
	until := h.spent + float64(runs)
	return func() bool { return h.spent >= until }
}

func (h *Harness) count(run Run) {
	if h.counted[run.Key] {
		return
	}
	h.counted[run.Key] = true
	h.spent += run.cost(h.Problem.Info())
	if run.Verdict == Skipped {
		return
	}
	h.runs++
	if h.OnRun != nil {
		h.OnRun(h.runs)
	}
}

// Record counts a run, and adds it to the history. It takes the place of an earlier run only if that had less time.
func (h *Harness) Record(run Run) {
	h.count(run)
	if run.Verdict == Skipped {
		return
	}
	if _, isKept := h.cached(run.Key); !isKept {
		run = run.forgotten()
	}
	switch at := slices.IndexFunc(h.History, func(other Run) bool { return other.Key == run.Key }); {
	case at < 0:
		h.History = append(h.History, run)
	case h.History[at].Verdict == runner.TimeLimit && h.History[at].Allowed < run.Allowed:
		h.History[at] = run
	}
}

// Restart forgets every run but those given, and goes on with one run at a time.
func (h *Harness) Restart(keep ...Run) {
	h.Jobs, h.History = 1, nil
	h.cache, h.keptBytes = map[Key]Run{}, 0
	for _, run := range keep {
		h.keep(run)
		h.Record(run)
	}
}

func (h *Harness) cached(key Key) (Run, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	run, ok := h.cache[key]
	return run, ok
}

func (h *Harness) keep(run Run) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if more := run.bytes() - h.cache[run.Key].bytes(); h.keptBytes+more <= MostKeptBytes || more <= smallBytes {
		h.cache[run.Key] = run
		h.keptBytes += more
	}
}

// Run returns how the program does on a case, and runs it only if that is not known. It records nothing.
func (h *Harness) Run(ctx context.Context, c Case, limits runner.Limits) (Run, error) {
	input, err := c.Input(ctx)
	run := Run{Input: input, Key: KeyOf(input), Size: len(input)}
	if err == nil {
		run, err = h.runUnlessKnown(ctx, run, c.Derived, limits)
	}
	_, isAboutInput := errors.AsType[*InputError](err)
	if errors.Is(err, ErrNoInput) || c.Derived && isAboutInput {
		return Run{Result: runner.Result{Verdict: Skipped}, Key: KeyOf(input), Size: len(input)}, nil
	}
	if isAboutInput && c.Name != "" {
		err = &InputError{Reason: i18n.F("%v (that input is %s)", err, c.Name)}
	}
	return run.labelled(c), err
}

func (h *Harness) runUnlessKnown(ctx context.Context, run Run, validate bool, limits runner.Limits) (_ Run, err error) {
	known, isKnown := h.cached(run.Key)
	if isKnown && known.Verdict == runner.TimeLimit {
		// A run that was cut short says nothing of what more time would bring.
		isKnown = known.Allowed >= limits.Time()
		// It counts as a run with the present limit, so that what it costs does not depend on what was run ahead.
		known.Allowed = limits.Time()
	}
	if isKnown {
		return h.judge(ctx, known)
	}
	if validate {
		clean, err := h.Problem.Validate(ctx, run.Input)
		if err != nil {
			return run, err
		}
		// A problem forgives much that a program would stumble on, such as a row that is split in two.
		if clean != run.Input {
			return run, ErrNoInput
		}
	}
	if run.Expected, err = h.Problem.Answer(ctx, run.Input); err != nil {
		return run, err
	}
	return h.execute(ctx, run, limits)
}

// RunCaseAgain is RunAgain for a case whose run was not held on to.
func (h *Harness) RunCaseAgain(ctx context.Context, c Case) (_ Run, err error) {
	run := Run{}.labelled(c)
	if run.Input, err = c.Input(ctx); err != nil {
		return run, err
	}
	run.Key, run.Size = KeyOf(run.Input), len(run.Input)
	if run.Expected, err = h.Problem.Answer(ctx, run.Input); err != nil {
		return run, err
	}
	return h.RunAgain(ctx, run)
}

// RunAgain runs an input alone and with the full limits, whatever is known of it.
func (h *Harness) RunAgain(ctx context.Context, run Run) (Run, error) {
	return h.execute(ctx, run, h.Limits)
}

func (h *Harness) execute(ctx context.Context, run Run, limits runner.Limits) (_ Run, err error) {
	run.Allowed, run.Unchecked = limits.Time(), nil
	// Some problems have long answers, which a program may space out more widely.
	limits.OutputBytes = max(runner.DefaultOutputBytes, 2*len(run.Expected))
	if run.Result, err = h.Runner.Run(ctx, run.Input, limits); err != nil {
		return run, err
	}
	run, err = h.judge(ctx, run)
	if confirmer, ok := h.Problem.(Confirmer); ok && err == nil && run.Failed() {
		run.Whose, err = confirmer.Confirm(ctx, run.Input, run.Expected, run.Verdict)
	}
	if err == nil {
		h.keep(run)
	}
	return run, err
}

// judge decides whether the output of a program that ended normally is right.
func (h *Harness) judge(ctx context.Context, run Run) (_ Run, err error) {
	input := run.Input
	run.Answer = run.Output
	run.Difference, run.Seen = nil, nil
	run.Traits = func() testcase.Traits { return testcase.Traits{} }
	describer, describes := h.Problem.(Describer)
	if describes {
		run.Traits = sync.OnceValue(func() testcase.Traits { return describer.Traits(input) })
	}
	if run.Verdict != runner.Accepted && run.Verdict != runner.WrongAnswer {
		return run, nil
	}
	if h.pick != nil {
		run.Answer = h.pick(run)
	}
	run.Verdict = runner.Accepted
	run.Difference, err = h.Problem.Check(ctx, input, run.Expected, run.Answer)
	if crash, ok := errors.AsType[*CheckerError](err); ok {
		run.Verdict, run.Unchecked = Skipped, crash
		return run, nil
	}
	if run.Difference == nil {
		return run, err
	}
	run.Verdict = runner.WrongAnswer
	run.Seen = compare.ObserveForm(h.Problem.Info().Cells, run.Expected, run.Answer)
	if run.Seen == nil && describes {
		run.Seen = describer.Observe(input, run.Answer)
	}
	return run, nil
}

// Experiment runs some form of the program on any input, valid or not.
// The run is counted, but is neither judged nor evidence.
func (h *Harness) Experiment(ctx context.Context, program runner.Runner, input string, limits runner.Limits) (runner.Result, error) {
	result, err := program.Run(ctx, input, limits)
	if err == nil {
		h.count(Run{Result: result, Key: KeyOf(input), Size: len(input), Allowed: limits.Time()})
	}
	return result, err
}

// Cutoff returns a time that is far below the time limit, yet well above what the
// history shows that the program needs just to start.
func (h *Harness) Cutoff() time.Duration {
	startUp := time.Duration(0)
	for _, run := range h.History {
		if took := h.Limits.TimeOf(run.Usage); run.Verdict == runner.Accepted && (startUp == 0 || took < startUp) {
			startUp = took
		}
	}
	cutoff := min(h.Limits.Time()/10, 400*time.Millisecond)
	return min(max(cutoff, 4*startUp, 100*time.Millisecond), h.Limits.Time())
}

// LimitsAfter keeps a program that hangs on some other input than a failure's from using up the time.
func (h *Harness) LimitsAfter(failure Run) runner.Limits {
	return h.Limits.Within(max(20*h.Limits.TimeOf(failure.Usage), 2*time.Second))
}
