package diagnosis

import (
	"math"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

// This file finds the simplest description of an input that every failure of a
// program fits, and that sets the failures apart from the passes.

// sample is one input, and whether the program failed on it.
type sample struct {
	Traits testcase.Traits
	Failed bool
	// Related marks an input that was derived from a failure. Such inputs share
	// much by descent, so they count for less as evidence.
	Related bool
}

// condition is true of every failure.
type condition struct {
	// Text finishes the sentence "Fails only when…".
	Text i18n.Text
	// Fits reports whether an input is of that kind.
	Fits func(testcase.Traits) bool
	// Inside is how many runs fit it, of which Failed failed. Outside is how many do not.
	Failed, Inside, Outside int
}

// candidate is a condition that every failure fits.
type candidate struct {
	text i18n.Text
	test func(testcase.Traits) bool
	fits []bool // for each run
	// complexity is how much harder it is to take in than one plain fact, which has 1.
	complexity float64
}

// A bound is fitted to the failures, and two conditions are more to read. So each
// must let in that many times fewer passes than a plain fact, to be preferred.
const (
	boundComplexity = 1.6
	pairComplexity  = 2.5
)

// findCondition returns the best condition, unless the evidence for any is thin.
func findCondition(runs []sample) (condition, bool) {
	singles := sharedByFailures(runs)
	var best candidate
	bestCost := math.Inf(1)
	consider := func(c candidate) {
		all := count(runs, c.fits, false)
		// The constant keeps a pass or two from deciding between conditions.
		cost := float64(all.Inside-all.Failed+3) * c.complexity
		if cost < bestCost && isConvincing(runs, c) {
			best, bestCost = c, cost
		}
	}
	for _, c := range singles {
		consider(c)
	}
	for i, a := range singles {
		for _, b := range singles[i+1:] {
			both := candidate{text: i18n.F("%v, and %v", a.text, b.text), complexity: a.complexity * b.complexity * pairComplexity}
			both.test = func(t testcase.Traits) bool { return a.test(t) && b.test(t) }
			for r := range runs {
				both.fits = append(both.fits, a.fits[r] && b.fits[r])
			}
			consider(both)
		}
	}
	if best.fits == nil {
		return condition{}, false
	}
	found := count(runs, best.fits, false)
	found.Text, found.Fits = best.text, best.test
	return found, true
}

// sharedByFailures returns the facts, and the bounds on sizes, that all failures fit.
func sharedByFailures(runs []sample) []candidate {
	var failures []testcase.Traits
	for _, run := range runs {
		if run.Failed {
			failures = append(failures, run.Traits)
		}
	}
	if len(failures) == 0 {
		return nil
	}

	var shared []candidate
	add := func(text i18n.Text, complexity float64, fits func(testcase.Traits) bool) {
		c := candidate{text: text, test: fits, complexity: complexity}
		for _, run := range runs {
			if run.Failed && !fits(run.Traits) {
				return
			}
			c.fits = append(c.fits, fits(run.Traits))
		}
		if !text.IsEmpty() && count(runs, c.fits, false).Outside > 0 {
			shared = append(shared, c)
		}
	}
	for i, fact := range failures[0].Facts {
		add(fact.Yes, 1, func(t testcase.Traits) bool { return t.Facts[i].Holds })
		add(fact.No, 1, func(t testcase.Traits) bool { return !t.Facts[i].Holds })
	}
	for i, size := range failures[0].Sizes {
		least, most := size.Value, size.Value
		for _, failure := range failures {
			least = min(least, failure.Sizes[i].Value)
			most = max(most, failure.Sizes[i].Value)
		}
		add(i18n.F("%v is at least %d", size.Name, least), boundComplexity, func(t testcase.Traits) bool { return t.Sizes[i].Value >= least })
		// Most inputs are small, so an upper bound is the likelier to fit by chance.
		add(i18n.F("%v is at most %d", size.Name, most), 2*boundComplexity, func(t testcase.Traits) bool { return t.Sizes[i].Value <= most })
	}
	return shared
}

// count tallies the runs, or only those that are not related to a failure.
func count(runs []sample, fits []bool, unrelatedOnly bool) condition {
	var c condition
	for i, run := range runs {
		switch {
		case unrelatedOnly && run.Related:
		case !fits[i]:
			c.Outside++
		case run.Failed:
			c.Inside++
			c.Failed++
		default:
			c.Inside++
		}
	}
	return c
}

// isConvincing reports whether the failures fit a condition by more than chance.
func isConvincing(runs []sample, c candidate) bool {
	all, unrelated := count(runs, c.fits, false), count(runs, c.fits, true)
	if all.Failed < 4 || unrelated.Outside < 5 {
		return false
	}
	// A rare failure has few unrelated runs behind it. But if every input that
	// fits has failed, shrinking has found the very edge of the bug.
	if all.Failed == all.Inside && unrelated.Outside > 10*unrelated.Inside {
		return true
	}
	// This is the chance that so many failures, falling at random, would all fit.
	chance := 1.0
	for i := range unrelated.Failed {
		chance *= float64(unrelated.Inside-i) / float64(unrelated.Inside+unrelated.Outside-i)
	}
	// Hundreds of conditions are tried, so it must be very small. And one that
	// mostly passes would not help anyone to find the bug.
	return chance*math.Pow(c.complexity, 4) < 1e-4 && 5*unrelated.Failed >= unrelated.Inside
}
