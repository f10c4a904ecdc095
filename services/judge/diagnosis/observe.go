package diagnosis

import (
	"math"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

const (
	neverEnds = "never-ends"
	// leastFailures is how many it takes before anything is said of them all.
	leastFailures = 3
	// enoughFailures is how many show a condition, if there is one to be found.
	enoughFailures = 30
)

// observe returns what the runs themselves show, the most telling first.
func (s Subject) observe(failure Failure) []testcase.Observation {
	shown := failure.Shown
	failures, others := s.split(failure.Runs, shown.Verdict)
	var ofOutput, ofNumbers []testcase.Observation
	if shown.Verdict == runner.WrongAnswer {
		ofOutput = ofOutputs(failure, failures)
		ofNumbers = s.ofNumbers(failures)
	}
	if failure.Unrepeatable {
		return ofOutput
	}

	found := Findings{Observations: slices.Clone(failure.Slow)}
	var condition []testcase.Observation
	if failure.Slow == nil {
		condition = when(shown.Verdict, failures, others)
		if shown.Verdict == runner.TimeLimit && IsTiny(shown.Case) {
			found.add(neverEnds, testcase.Cause, i18n.F("It does not finish even on this tiny input, so look for a loop that never ends."))
		}
	}
	// A fault in the output's form is the whole cause, while the rest only describe it.
	if len(ofOutput) > 0 && ofOutput[0].Kind.IsAboutForm() {
		found.Observations = slices.Concat(found.Observations, ofOutput, condition)
	} else {
		found.Observations = slices.Concat(found.Observations, condition, ofNumbers, ofOutput)
	}

	switch {
	case len(others) == 0 && len(failures) >= leastFailures:
		found.add("always-fails", testcase.Frequency, i18n.F("It fails on all %d inputs that it was given, even the simplest.", len(failures)))
	case shown.Verdict == runner.WrongAnswer && len(failures) >= max(2*len(others), enoughFailures):
		advice := i18n.F("It fails on %d of %d inputs, so look at the method itself before any special case.",
			len(failures), len(failures)+len(others))
		found.add("mostly-fails", testcase.Frequency, advice)
	}
	wrong := shown.Verdict == runner.WrongAnswer || shown.Verdict == runner.Crash
	if wrong && !slices.ContainsFunc(failures, func(r runner.Run) bool { return !r.Traits().Extreme }) {
		found.Observations = append(found.Observations, testcase.ExtremeInput())
	}
	return found.Observations
}

// NeedsMoreFailures reports whether there are too few wrong answers to say what they share.
func (s Subject) NeedsMoreFailures(runs []runner.Run) bool {
	failures, others := s.split(runs, runner.WrongAnswer)
	unrelated := slices.DeleteFunc(slices.Clone(failures), func(r runner.Run) bool { return r.Shrunk })
	return len(unrelated) < enoughFailures && len(when(runner.WrongAnswer, failures, others)) == 0
}

// IsTiny reports whether nothing about a case is large enough to take time.
func IsTiny(c testcase.Case) bool {
	sizes := c.Traits().Sizes
	return len(sizes) > 0 && !slices.ContainsFunc(sizes, func(size testcase.Size) bool { return size.Value > 1000 })
}

// split parts runs into those that failed like this and the others. For
// a wrong answer, any failure counts, since "fails only when" must be true of all.
func (s Subject) split(runs []runner.Run, verdict runner.Verdict) (failures, others []runner.Run) {
	for _, r := range runs {
		cutShort := r.Verdict == runner.TimeLimit && r.Allowed < s.Limits.Time()
		switch {
		case cutShort && verdict != runner.TimeLimit: // It might have gone either way.
		case r.Verdict == verdict, verdict == runner.WrongAnswer && r.Verdict != runner.Accepted:
			failures = append(failures, r)
		default:
			others = append(others, r)
		}
	}
	return failures, others
}

// when finds what the failing inputs share.
func when(verdict runner.Verdict, failures, others []runner.Run) []testcase.Observation {
	var runs []sample
	for i, r := range slices.Concat(failures, others) {
		runs = append(runs, sample{Traits: r.Traits(), Failed: i < len(failures), Related: r.Shrunk})
	}
	c, ok := findCondition(runs)
	if !ok {
		return nil
	}
	var text i18n.Text
	switch verdict {
	case runner.Crash:
		text = i18n.F("Crashes only when %v: %d of %d such inputs, and none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	case runner.TimeLimit:
		text = i18n.F("Runs long only when %v: %d of %d such inputs, and none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	case runner.WrongAnswer:
		text = i18n.F("Fails only when %v: %d of %d such inputs, and none of the other %d.", c.Text, c.Failed, c.Inside, c.Outside)
	default:
		text = i18n.F("Passes the limit only when %v: %d of %d such inputs, and none of the other %d.",
			c.Text, c.Failed, c.Inside, c.Outside)
	}
	return testcase.Observed("only-when", testcase.Pattern, text)
}

// ofOutputs returns what the shown output shows, if the other wrong ones bear it
// out. One output can look like anything by chance.
func ofOutputs(failure Failure, failures []runner.Run) []testcase.Observation {
	shown := failure.Shown
	tally := map[string]int{}
	wrong := 0
	for _, r := range failures {
		if r.Verdict == runner.WrongAnswer {
			wrong++
		}
		for _, seen := range r.Seen {
			tally[seen.ID]++
		}
	}
	all := slices.Clone(shown.Seen)
	if len(all) > 0 && all[0].ID == testcase.ExtraOutput {
		if failure.OnlyWrapped {
			return all
		}
		all = shown.Case.Observe(testcase.Normalize(shown.Output))
	}
	if len(all) > 0 && all[0].ID == testcase.NoOutput {
		return ofSilence(failure)
	}
	return slices.DeleteFunc(all, func(seen testcase.Observation) bool {
		// These are faults whatever the other outputs are like.
		if seen.Kind.IsAboutForm() || seen.Kind == testcase.Impossible {
			return false
		}
		return tally[seen.ID] < wrong
	})
}

// ofSilence is for a shown run with no output, which may be less than the whole truth.
func ofSilence(failure Failure) []testcase.Observation {
	shown := failure.Shown
	switch {
	case testcase.Compare(shown.Expected, shown.Stderr.End) == nil:
		return testcase.Observed("wrong-stream", testcase.Presentation, i18n.F("The answer goes to standard error. Print it to standard output."))
	case slices.ContainsFunc(failure.Runs, func(run runner.Run) bool { return run.Output != "" }):
		// This is no fault of form, so the condition on which it happens comes first.
		text := i18n.F("The program prints on other inputs, but not on this one: some path through it misses the printing.")
		return testcase.Observed("missing-output", testcase.Pattern, text)
	}
	return shown.Seen
}

// ofNumbers compares all the wrong answers with the right ones, where those are numbers.
func (s Subject) ofNumbers(failures []runner.Run) []testcase.Observation {
	var outputs, gaps []int64
	for _, r := range failures {
		if r.Verdict != runner.WrongAnswer {
			continue
		}
		got, isNumber := testcase.Number(r.Output)
		want, wantsNumber := testcase.Number(r.Expected)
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

	var found Findings
	low, high := slices.Min(gaps), slices.Max(gaps)
	sameOutput := slices.Min(outputs) == slices.Max(outputs) && max(outputs[0], -outputs[0]) < math.MaxInt64
	switch {
	case sameOutput:
		found.add("same-output", testcase.Pattern, i18n.F("All %d wrong answers are the same number, %d.", count, outputs[0]))
	case low == high && low > 0:
		found.add("off-by-constant", testcase.Pattern, i18n.F("All %d wrong answers are too high by exactly %d.", count, low))
	case low == high:
		found.add("off-by-constant", testcase.Pattern, i18n.F("All %d wrong answers are too low by exactly %d.", count, -low))
	}
	switch {
	case low > 0:
		how := i18n.F("When wrong, the answer is always too high (%d times).", count)
		found.add("always-high", testcase.Pattern, i18n.Join(how, s.Problem.TooHigh))
	case high < 0:
		how := i18n.F("When wrong, the answer is always too low (%d times).", count)
		found.add("always-low", testcase.Pattern, i18n.Join(how, s.Problem.TooLow))
	}
	return found.Observations
}
