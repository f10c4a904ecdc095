package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// theory is the idea that a program has one or two known mistakes, with how well
// that has foretold its runs.
type theory struct {
	variants []*mistake.Variant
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
		t.crashes = t.crashes || actual == mistake.Crashes
	case actual == mistake.Crashes:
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

// isClose says that the theory was mostly right where it foretold a failure, as when the program has a second bug.
// A program that garbles its output has most likely misread its input, which can look like any mistake.
func (t *theory) isClose() bool {
	misread := t.garbled && !t.explainsGarble
	return !t.refuted && !t.crashes && !misread && t.hits >= 3 && t.hits > 2*t.misses
}

// suspects are the theories that are worth naming.
type suspects struct {
	theories []theory
	// exact says that they foretold every run.
	exact bool
	// untried are theories that have never been wrong, but have foretold too few failures to be named.
	untried []theory
}

const anotherBug = "another-bug"

// knownMistakes names the mistakes that fit the runs, and that the source can have.
func knownMistakes(ctx context.Context, e Evidence) []finding.Finding {
	simulator, ok := e.Problem.(harness.Simulator)
	// Several mistakes fit a program that always prints the same, whatever makes it do that.
	constant, _ := e.ignoresInput()
	printsTheSame := constant && e.Shown.Verdict == runner.WrongAnswer && len(e.History) >= 2*leastFailures
	if !ok || printsTheSame || e.Shown.Verdict == runner.TimeLimit {
		return nil
	}
	s := suspect(ctx, e.Problem, e.History)
	if len(s.theories) == 0 && len(s.untried) > 0 && e.tryTheory(ctx, simulator, s.untried[0]) == nil {
		s = suspect(ctx, e.Problem, e.History)
	}
	s.theories = slices.DeleteFunc(s.theories, func(t theory) bool {
		return slices.ContainsFunc(t.variants, func(v *mistake.Variant) bool {
			source := e.Program.Source
			return source != nil && v.IsPossible != nil && !v.IsPossible(source.Code(true), e.Shown.Answer)
		})
	})
	// Of those that are only close, just the ones that foretold most are worth naming.
	hits := 0
	for _, t := range s.theories {
		hits = max(hits, t.hits)
	}
	s.theories = slices.DeleteFunc(s.theories, func(t theory) bool { return !s.exact && t.hits < hits })
	found := s.explain(ctx, simulator.Model(e.Shown.Input), e.Shown)
	if failures, _ := e.split(); len(found) > 0 && !s.exact && hits < len(failures) {
		text := i18n.F("That explains %d of the %d failures, so there is another bug too.", hits, len(failures))
		found = append(found, finding.Finding{ID: anotherBug, Kind: finding.Pattern, Text: text})
	}
	return found
}

// suspect returns the single mistakes that foretold every run. If there are none
// it returns such pairs, and failing those the single ones that were mostly right.
func suspect(ctx context.Context, p harness.Problem, runs []harness.Run) suspects {
	simulator, ok := p.(harness.Simulator)
	if !ok {
		return suspects{}
	}
	variants := simulator.Mistakes()
	// Small runs come first, so that few theories are left for the large ones.
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b harness.Run) int { return cmp.Compare(a.Size, b.Size) })
	var singles []theory
	for _, variant := range variants {
		singles = append(singles, theory{variants: []*mistake.Variant{variant}})
	}
	singles = weighAll(ctx, simulator, runs, singles, func(t *theory) bool { return !t.refuted })
	if exact := keep(singles, (*theory).isExact); len(exact) > 0 {
		return suspects{theories: exact, exact: true}
	}

	// One mistake may hide another, so even a refuted one is tried in pairs.
	var pairs []theory
	for i, a := range variants {
		for _, b := range variants[i+1:] {
			if a.ID != b.ID {
				pairs = append(pairs, theory{variants: []*mistake.Variant{a, b}})
			}
		}
	}
	// Among so many theories, some would fit a few failures by chance.
	isWellFounded := func(t *theory) bool { return t.hits >= 3 && !t.otherCrashes }
	pairs = keep(weighAll(ctx, simulator, runs, pairs, (*theory).isExact), isWellFounded)
	if len(pairs) > 0 {
		return suspects{theories: pairs, exact: true}
	}
	isUntried := func(t *theory) bool { return t.misses == 0 && !t.crashes }
	return suspects{theories: keep(singles, (*theory).isClose), untried: keep(singles, isUntried)}
}

// tryTheory runs a few new inputs on which a theory foretells a failure.
func (e Evidence) tryTheory(ctx context.Context, simulator harness.Simulator, t theory) error {
	ctx, cancel := context.WithDeadline(ctx, e.Budget.Deadline)
	defer cancel()
	foretellsFailure := func(input string) bool {
		simulate := simulator.Model(input).Simulator(ctx)
		guess := simulate(t.variants...)
		return guess != "" && guess != simulate()
	}
	runs := 0
	return e.runNew(ctx, e.Seed+1, foretellsFailure, func(harness.Run) bool {
		runs++
		return runs >= leastFailures
	})
}

// keep returns the theories that have foretold some failure, and are good.
func keep(theories []theory, good func(*theory) bool) []theory {
	return slices.DeleteFunc(slices.Clone(theories), func(t theory) bool { return t.hits == 0 || !good(&t) })
}

// weighAll weighs theories against runs, and drops each once it is not viable.
func weighAll(
	ctx context.Context, simulator harness.Simulator, runs []harness.Run, theories []theory, viable func(*theory) bool,
) []theory {
	for _, r := range runs {
		actual, ok := outcomeOf(r)
		if !ok || len(theories) == 0 {
			continue
		}
		simulate := simulator.Model(r.Input).Simulator(ctx)
		garbled := slices.ContainsFunc(r.Seen, func(seen finding.Finding) bool { return seen.ID == finding.WrongCharacters })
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
func outcomeOf(run harness.Run) (string, bool) {
	switch {
	case run.Forgotten:
		return "", false
	case run.Verdict == runner.Crash:
		return mistake.Crashes, true
	}
	return compare.Normalize(run.Answer), run.Verdict == runner.Accepted || run.Verdict == runner.WrongAnswer
}

// explain returns the suspected mistakes that a failure shows.
func (s suspects) explain(ctx context.Context, c testcase.Instance, run harness.Run) []finding.Finding {
	actual, ok := outcomeOf(run)
	if !ok || len(s.theories) == 0 {
		return nil
	}
	simulate := c.Simulator(ctx)
	var singles []*mistake.Variant
	var pairs [][]*mistake.Variant
	for _, t := range s.theories {
		if len(t.variants) == 1 {
			singles = append(singles, t.variants[0])
		} else if guess := simulate(t.variants...); guess == actual || guess == "" {
			pairs = append(pairs, t.variants)
		}
	}
	if len(pairs) > 0 {
		return explainPairs(c, run, simulate, pairs, actual)
	}

	mistakes := mistake.Explain(c, simulate, singles, actual)
	// On the smallest input there may be no telling what the mistake does, or only a second bug may show.
	// A crash says too little to be put down to a mistake that is only close.
	isCredible := s.exact || run.Verdict == runner.WrongAnswer
	for _, t := range s.theories {
		isListed := slices.ContainsFunc(mistakes, func(f finding.Finding) bool { return f.ID == t.variants[0].ID })
		if len(t.variants) == 1 && !isListed && isCredible && t.hits >= leastFailures {
			mistakes = append(mistakes, seenElsewhere(t.variants[0]))
		}
	}
	for i := range mistakes {
		mistakes[i].Tied = len(mistakes) > 1
	}
	return mistakes
}

// explainPairs names the mistakes that all the pairs agree on.
func explainPairs(
	c testcase.Instance, run harness.Run, simulate mistake.Simulator, pairs [][]*mistake.Variant, actual string,
) []finding.Finding {
	var mistakes []finding.Finding
	for _, variant := range pairs[0] {
		lacksIt := func(pair []*mistake.Variant) bool { return pair[0].ID != variant.ID && pair[1].ID != variant.ID }
		if slices.ContainsFunc(pairs, lacksIt) {
			continue
		}
		alone := mistake.Explain(c, simulate, []*mistake.Variant{variant}, actual)
		switch {
		case len(alone) > 0:
			mistakes = append(alone, mistakes...) // What this input shows comes first.
		case simulate(variant) == run.Expected || simulate(pairs[0]...) == "":
			mistakes = append(mistakes, seenElsewhere(variant))
		default:
			mistakes = append(mistakes, variant.Finding(i18n.F("This input shows both this mistake and another one.")))
		}
	}
	return mistakes
}

func seenElsewhere(variant *mistake.Variant) finding.Finding {
	return variant.Finding(i18n.F("This mistake shows on other inputs, but not on this one."))
}
