package diagnosis

import (
	"slices"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
)

// ranks has the kinds of findings, the most telling first.
var ranks = []finding.Kind{
	finding.Cause, finding.Presentation, finding.KnownMistake, finding.Malformed,
	finding.Pattern, finding.Impossible, finding.Frequency, finding.Warning, finding.Grading,
}

// Rank returns findings in the order of their kinds.
func Rank(found []finding.Finding) []finding.Finding {
	return slices.SortedStableFunc(slices.Values(found), func(a, b finding.Finding) int {
		return slices.Index(ranks, a.Kind) - slices.Index(ranks, b.Kind)
	})
}

// Causes returns the few statements that a person should read, of findings that have been ranked.
func Causes(ranked []finding.Finding, locale i18n.Locale) (causes []string) {
	const mostObservations, mostMistakes = 3, 3
	observations, mistakes := 0, 0
	hasAnother := slices.ContainsFunc(ranked, func(f finding.Finding) bool { return f.ID == anotherBug })
	for _, f := range ranked {
		switch {
		case f.Kind == finding.Warning, f.ID == finding.CheckerSaid:
			causes = append(causes, f.Text.In(locale))
		case f.Kind == finding.KnownMistake:
			if mistakes < mostMistakes {
				causes = append(causes, nameMistake(f, mistakes == 0, locale))
			}
			mistakes++
		case mistakes > 0 && !hasAnother, f.Kind == finding.Grading:
			// A mistake that explains every failure says all that a pattern in the runs could.
		case f.Kind == finding.Frequency && observations > 0:
			// How often it fails is worth a line only if nothing else is known.
		case observations < mostObservations:
			causes = append(causes, f.Text.In(locale))
			observations++
		}
	}
	return causes
}

// nameMistake calls a mistake likely only if the runs single it out.
func nameMistake(f finding.Finding, isFirst bool, locale i18n.Locale) string {
	id := locale.IfEnglish(f.ID + ". ")
	switch {
	case !f.Tied:
		return i18n.F("Likely mistake: %s%v", id, f.Text).In(locale)
	case isFirst:
		return i18n.F("One of these: %s%v", id, f.Text).In(locale)
	}
	return i18n.F("Or: %s%v", id, f.Text).In(locale)
}
