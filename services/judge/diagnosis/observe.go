package diagnosis

import (
	"context"
	"math"
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file has the check that looks at all the runs together.

const (
	// leastFailures is how many it takes before anything is said of them all.
	leastFailures = 3
	// enoughFailures is how many show a condition, if there is one to be found.
	enoughFailures = 30
)

// patterns is one check, since all that it says must be true of the same runs.
func patterns(ctx context.Context, e Evidence) []finding.Finding {
	if e.Shown.Unrepeatable {
		return wrongOutputs(e)
	}
	// These two come first, since they may run more inputs.
	mistakes := knownMistakes(ctx, e)
	condition := onlyWhen(ctx, e, len(mistakes) > 0)
	return slices.Concat(mistakes, condition, wrongNumbers(e), wrongOutputs(e), frequency(e), onlyExtreme(e))
}

func frequency(e Evidence) []finding.Finding {
	switch failures, others := e.split(); {
	case len(others) == 0 && len(failures) >= leastFailures:
		text := i18n.F("It fails on all %d inputs that it was given, even the simplest.", len(failures))
		return finding.Observed("always-fails", finding.Frequency, text)
	case e.Shown.Verdict == runner.WrongAnswer && len(failures) >= max(2*len(others), enoughFailures):
		text := i18n.F("It fails on %d of %d inputs.", len(failures), len(failures)+len(others))
		return finding.Observed("mostly-fails", finding.Frequency, text)
	}
	return nil
}

func onlyExtreme(e Evidence) []finding.Finding {
	failures, _ := e.split()
	isOrdinary := func(r harness.Run) bool { return !r.Traits().Extreme }
	if !slices.Contains(wrongOrCrash, e.Shown.Verdict) || slices.ContainsFunc(failures, isOrdinary) {
		return nil
	}
	return []finding.Finding{finding.ExtremeInput()}
}

// onlyWhen finds what the failing inputs share, and says that only once new inputs have not refuted it.
// A bug that few inputs show leaves too few failures for that, so it may first run new small cases.
// That is needless if the bug has been named already.
func onlyWhen(ctx context.Context, e Evidence, isNamed bool) []finding.Finding {
	const casesPerRound = 60
	describer, ok := e.Problem.(harness.Describer)
	if !ok {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, e.Budget.Deadline)
	defer cancel()
	// If only large inputs fail, no small case can add to the evidence.
	mayGather := e.Shown.Verdict == runner.WrongAnswer && e.Shown.IsSmall() && !isNamed
	for round := range slices.Chunk(describer.Probes(e.Seed, e.Budget.Runs), casesPerRound) {
		failures, _ := e.split()
		unrelated := slices.DeleteFunc(failures, func(r harness.Run) bool { return r.Derived })
		if _, found := e.condition(); !mayGather || len(unrelated) >= enoughFailures || found {
			break
		}
		if e.RecordAll(ctx, round, e.LimitsAfter(e.Shown), casesPerRound) != nil {
			break
		}
	}
	// A condition that is refuted may give way to a wider one, which must be tried in turn.
	const mostConditions = 3
	for try := range int64(mostConditions) {
		c, found := e.condition()
		if !found {
			return nil
		}
		refuted, err := e.refute(ctx, c, e.Seed+try+1)
		if err != nil {
			return nil
		}
		if c, found = e.condition(); found && !refuted {
			return e.when(c)
		}
	}
	return nil
}

// refute runs new inputs that do not fit a condition, and reports whether one fails all the same.
func (e Evidence) refute(ctx context.Context, c condition, seed int64) (refuted bool, err error) {
	describer := e.Problem.(harness.Describer)
	isOutside := func(input string) bool { return !c.Fits(describer.Traits(input)) }
	err = e.runNew(ctx, seed, isOutside, func(run harness.Run) bool {
		refuted = e.failsAlike(run)
		return refuted
	})
	return refuted, err
}

// runNew records runs on the wanted cases of another seed, until one is enough or a tenth of the budget is spent.
func (e Evidence) runNew(ctx context.Context, seed int64, isWanted func(input string) bool, isEnough func(harness.Run) bool) error {
	cases, err := e.Problem.Cases(ctx, seed, harness.Thorough)
	if err != nil {
		return err
	}
	// The runs so far are mostly small, so it is a large input that is likeliest to tell something new.
	slices.SortStableFunc(cases, func(a, b harness.Case) int { return rarity(b) - rarity(a) })
	wanted := func(yield func(harness.Case) bool) {
		for _, planned := range cases {
			input, err := planned.Input(ctx)
			if err == nil && !e.HasRun(input) && isWanted(input) && !yield(harness.Given("", input)) {
				return
			}
		}
	}
	limits, isSpent := e.LimitsAfter(e.Shown), e.Allow(max(e.Budget.Runs/10, 20))
	if e.Shown.Verdict == runner.TimeLimit {
		limits = e.Limits
	}
	return e.Each(ctx, wanted, limits, e.Jobs, func(run harness.Run) bool {
		e.Record(run)
		return !isEnough(run) && !isSpent()
	})
}

// rarity puts the random cases first and then the edge cases, which are new for each seed and not very large.
func rarity(c harness.Case) int { return map[string]int{"random": 2, "edge": 1}[c.Group] }

// failsAlike reports whether a run failed as the shown one did. For a wrong
// answer, any failure counts, since "fails only when" must be true of all.
func (e Evidence) failsAlike(r harness.Run) bool {
	return r.Verdict == e.Shown.Verdict || e.Shown.Verdict == runner.WrongAnswer && r.Failed()
}

// split parts the runs into those that failed like the shown one and the others.
func (e Evidence) split() (failures, others []harness.Run) {
	verdict := e.Shown.Verdict
	for _, r := range e.History {
		cutShort := r.Verdict == runner.TimeLimit && r.Allowed < e.Limits.Time()
		switch {
		case cutShort && verdict != runner.TimeLimit: // It might have gone either way.
		case e.failsAlike(r):
			failures = append(failures, r)
		default:
			others = append(others, r)
		}
	}
	return failures, others
}

// condition returns what the failing inputs so far share.
func (e Evidence) condition() (condition, bool) {
	failures, others := e.split()
	var runs []sample
	for i, r := range slices.Concat(failures, others) {
		runs = append(runs, sample{Traits: r.Traits(), Failed: i < len(failures), Related: r.Derived})
	}
	return findCondition(runs)
}

func (e Evidence) when(c condition) []finding.Finding {
	var text i18n.Text
	switch e.Shown.Verdict {
	case runner.Crash:
		text = i18n.F("It crashes only when %v. "+
			"That happened on %d of %d such inputs, "+
			"and on none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	case runner.TimeLimit:
		text = i18n.F("It exceeds the time limit only when %v. "+
			"That happened on %d of %d such inputs, "+
			"and on none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	case runner.WrongAnswer:
		text = i18n.F("It fails only when %v. "+
			"That happened on %d of %d such inputs, "+
			"and on none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	default:
		text = i18n.F("It exceeds the limit only when %v. "+
			"That happened on %d of %d such inputs, and on none of the other %d.",
			c.Text, c.Failed, c.Inside, c.Outside)
	}
	return finding.Observed("only-when", finding.Pattern, text)
}

// wrongOutputs returns what the shown output shows, if the other wrong ones bear it
// out. One output can look like anything by chance.
func wrongOutputs(e Evidence) []finding.Finding {
	shown := e.Shown
	if shown.Verdict != runner.WrongAnswer {
		return nil
	}
	failures, _ := e.split()
	tally := map[string]int{}
	wrongAnswers := 0
	for _, r := range failures {
		if r.Verdict == runner.WrongAnswer {
			wrongAnswers++
		}
		for _, seen := range r.Seen {
			tally[seen.ID]++
		}
	}
	all := slices.Clone(shown.Seen)
	if len(all) > 0 && all[0].ID == finding.ExtraOutput {
		if e.Noise != nil && !e.Noise.HidesWrongAnswer() {
			return all
		}
		// The answer is among the output only by chance.
		all = nil
		if describer, ok := e.Problem.(harness.Describer); ok {
			all = describer.Observe(shown.Input, shown.Answer)
		}
	}
	if len(all) > 0 && all[0].ID == finding.NoOutput {
		return ofSilence(e)
	}
	return slices.DeleteFunc(all, func(seen finding.Finding) bool {
		// These are faults whatever the other outputs are like.
		if seen.Kind.IsAboutForm() || seen.Kind == finding.Impossible {
			return false
		}
		return tally[seen.ID] < wrongAnswers
	})
}

// ofSilence is for a shown run with no output, which may be less than the whole truth.
func ofSilence(e Evidence) []finding.Finding {
	shown := e.Shown
	switch {
	case compare.Normalize(shown.Stderr.End) == shown.Expected:
		return finding.Observed("wrong-stream", finding.Presentation, i18n.F("The answer goes to standard error. Print it to standard output."))
	case slices.ContainsFunc(e.History, func(run harness.Run) bool { return run.Output != "" }):
		// This is no fault of form, so the condition on which it happens comes first.
		text := i18n.F("The program prints an answer for other inputs, but nothing for this one. " +
			"Look for a way through the code that skips the printing.")
		return finding.Observed("missing-output", finding.Pattern, text)
	}
	return shown.Seen
}

// wrongNumbers compares all the wrong answers with the right ones, where those are numbers.
func wrongNumbers(e Evidence) []finding.Finding {
	if e.Shown.Verdict != runner.WrongAnswer {
		return nil
	}
	// With a checker, the expected number is only one of the right ones.
	if why := e.Shown.Difference.Why; why != nil && why.ID == finding.CheckerSaid {
		return nil
	}
	failures, _ := e.split()
	var outputs, gaps []int64
	for _, r := range failures {
		if r.Verdict != runner.WrongAnswer {
			continue
		}
		got, isNumber := compare.Number(r.Answer)
		want, wantsNumber := compare.Number(r.Expected)
		if !isNumber || !wantsNumber || got == want {
			return nil
		}
		outputs = append(outputs, got)
		// Holding it to this range keeps the difference from overflowing.
		gaps = append(gaps, max(got, -1<<62)-want)
	}
	count := len(gaps)
	if count < leastFailures {
		return nil
	}

	var found []finding.Finding
	add := func(id string, text i18n.Text) {
		found = append(found, finding.Observed(id, finding.Pattern, text)...)
	}
	low, high := slices.Min(gaps), slices.Max(gaps)
	sameOutput := slices.Min(outputs) == slices.Max(outputs) && max(outputs[0], -outputs[0]) < math.MaxInt64
	switch {
	case sameOutput:
		add("same-output", i18n.F("All %d wrong answers are the same number, %d.", count, outputs[0]))
	case low == high && low > 0:
		add("off-by-constant", i18n.F("All %d wrong answers are too high by exactly %d.", count, low))
	case low == high:
		add("off-by-constant", i18n.F("All %d wrong answers are too low by exactly %d.", count, -low))
	}
	switch {
	case low > 0:
		add("always-high", i18n.F("All %d wrong answers are too high.", count))
	case high < 0:
		add("always-low", i18n.F("All %d wrong answers are too low.", count))
	}
	return found
}
