package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// theory is the idea that a program has one or two known mistakes, with how well
// that has foretold its runs.
type theory struct {
	variants []*testcase.Variant
	hits     int  // It foretold a failure exactly.
	misses   int  // It foretold one failure, and another came.
	beside   int  // It foretold the right output, and a wrong one came.
	crashes  bool // It foretold a crash that came.
	// otherCrashes says that the program crashed where the theory foretold an output.
	otherCrashes bool
	// garbled says that some output had characters that no answer has.
	garbled bool
	// explainsGarble says that the theory foretold such an output exactly.
	explainsGarble bool
	refuted        bool
}

// weigh adds one run to the evidence.
func (t *theory) weigh(guess, expected, actual string) {
	switch {
	case guess == "", guess == expected && actual == expected:
	case actual == expected:
		t.refuted = true // A program with that mistake could not have been right.
	case guess == actual:
		t.hits++
		t.crashes = t.crashes || actual == testcase.Crashes
	case actual == testcase.Crashes:
		t.otherCrashes = true
	case guess == expected:
		t.beside++
	default:
		t.misses++
	}
}

// isExact says that the theory foretold every run. One crash is much like another,
// so a theory that claims any crash must account for them all.
func (t *theory) isExact() bool {
	return !t.refuted && t.misses+t.beside == 0 && (!t.crashes || !t.otherCrashes)
}

// isClose says that the theory was mostly right, as when the program has a second bug that is on no list.
// A program that garbles its output has most likely misread its input, which can look like any mistake.
func (t *theory) isClose() bool {
	misread := t.garbled && !t.explainsGarble
	return !t.refuted && !t.crashes && !misread && t.hits >= 3 && t.hits > 2*t.misses && t.hits >= t.beside
}

// Suspects are the theories that are worth naming.
type Suspects struct {
	theories []theory
	// Exact says that they foretold every run.
	Exact bool
}

// Any reports whether there are suspects.
func (s Suspects) Any() bool { return len(s.theories) > 0 }

// Suspect returns the single mistakes that foretold every run. If there are none
// it returns such pairs, and failing those the single ones that were mostly right.
func Suspect(ctx context.Context, variants []*testcase.Variant, runs []runner.Run) Suspects {
	// Small runs come first, so that few theories are left for the large ones.
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b runner.Run) int { return cmp.Compare(a.Size, b.Size) })
	var singles []theory
	for _, variant := range variants {
		singles = append(singles, theory{variants: []*testcase.Variant{variant}})
	}
	singles = weighAll(ctx, runs, singles, func(t *theory) bool { return !t.refuted })
	if exact := keep(singles, (*theory).isExact); len(exact) > 0 {
		return Suspects{theories: exact, Exact: true}
	}

	// One mistake may hide another, so even a refuted one is tried in pairs.
	var pairs []theory
	for i, a := range variants {
		for _, b := range variants[i+1:] {
			if a.ID != b.ID {
				pairs = append(pairs, theory{variants: []*testcase.Variant{a, b}})
			}
		}
	}
	// Among so many theories, some would fit a few failures by chance.
	pairs = keep(weighAll(ctx, runs, pairs, (*theory).isExact), func(t *theory) bool { return t.hits >= 3 && !t.otherCrashes })
	if len(pairs) > 0 {
		return Suspects{theories: pairs, Exact: true}
	}
	return Suspects{theories: keep(singles, (*theory).isClose)}
}

// keep returns the theories that have foretold some failure, and are good.
func keep(theories []theory, good func(*theory) bool) []theory {
	return slices.DeleteFunc(slices.Clone(theories), func(t theory) bool { return t.hits == 0 || !good(&t) })
}

// weighAll weighs theories against runs, and drops each once it is not viable.
func weighAll(ctx context.Context, runs []runner.Run, theories []theory, viable func(*theory) bool) []theory {
	for _, r := range runs {
		actual, ok := outcomeOf(r)
		if !ok || len(theories) == 0 {
			continue
		}
		simulate := r.Case.Simulator(ctx)
		garbled := slices.ContainsFunc(r.Seen, func(seen testcase.Observation) bool { return seen.ID == testcase.WrongCharacters })
		for i := range theories {
			t := &theories[i]
			guess := simulate(t.variants...)
			t.weigh(guess, r.Expected, actual)
			if garbled {
				t.garbled = true
				t.explainsGarble = t.explainsGarble || guess == actual
			}
		}
		theories = slices.DeleteFunc(theories, func(t theory) bool { return !viable(&t) })
	}
	return theories
}

// outcomeOf returns what a guess must be to foretell a run, if any guess could.
func outcomeOf(run runner.Run) (string, bool) {
	switch {
	case run.Case == nil:
		return "", false
	case run.Verdict == runner.Crash:
		return testcase.Crashes, true
	}
	return testcase.Normalize(run.Output), run.Verdict == runner.Accepted || run.Verdict == runner.WrongAnswer
}

// Explain returns the suspected mistakes that a failure shows.
func (s Suspects) Explain(ctx context.Context, run runner.Run) []testcase.Explanation {
	actual, ok := outcomeOf(run)
	if !ok || !s.Any() {
		return nil
	}
	simulate := run.Case.Simulator(ctx)
	var singles []*testcase.Variant
	var pairs [][]*testcase.Variant
	for _, t := range s.theories {
		if len(t.variants) == 1 {
			singles = append(singles, t.variants[0])
		} else if simulate(t.variants...) == actual {
			pairs = append(pairs, t.variants)
		}
	}
	if len(pairs) > 0 {
		return explainPairs(run, simulate, pairs, actual)
	}

	mistakes := testcase.Explain(run.Case, simulate, singles, actual)
	// A mistake may make one language crash and another print something wrong.
	if len(mistakes) == 0 && run.Verdict == runner.Crash && s.Exact && len(singles) > 0 && s.theories[0].hits >= 3 {
		mistakes = append(mistakes, seenElsewhere(singles[0]))
	}
	return mistakes
}

// explainPairs names the mistakes that all the pairs agree on.
func explainPairs(run runner.Run, simulate testcase.Simulator, pairs [][]*testcase.Variant, actual string) []testcase.Explanation {
	var mistakes []testcase.Explanation
	for _, variant := range pairs[0] {
		lacksIt := func(pair []*testcase.Variant) bool { return pair[0].ID != variant.ID && pair[1].ID != variant.ID }
		if slices.ContainsFunc(pairs, lacksIt) {
			continue
		}
		alone := testcase.Explain(run.Case, simulate, []*testcase.Variant{variant}, actual)
		switch {
		case len(alone) > 0:
			mistakes = append(alone, mistakes...) // What this input shows comes first.
		case simulate(variant) == run.Expected:
			mistakes = append(mistakes, seenElsewhere(variant))
		default:
			text := i18n.Join(variant.Rule, i18n.F("This input shows it together with a second mistake."))
			mistakes = append(mistakes, testcase.Explanation{ID: variant.ID, Text: text})
		}
	}
	return mistakes
}

func seenElsewhere(variant *testcase.Variant) testcase.Explanation {
	return testcase.Explanation{ID: variant.ID, Text: i18n.Join(variant.Rule, i18n.F("The program's other runs show it."))}
}
