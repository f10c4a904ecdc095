// Package apireport turns what a check or the judge has found into the API's messages.
package apireport

import (
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Findings parts findings into the two lists that the API has.
func Findings(found []finding.Finding, locale i18n.Locale) (mistakes []*judgev1.Mistake, observations []*judgev1.Observation) {
	for _, f := range found {
		if f.Kind == finding.KnownMistake {
			mistakes = append(mistakes, &judgev1.Mistake{Id: f.ID, Explanation: f.Text.In(locale)})
		} else {
			kind := judgev1.ObservationKind(f.Kind)
			observations = append(observations, &judgev1.Observation{Id: f.ID, Text: f.Text.In(locale), Kind: kind})
		}
	}
	return mistakes, observations
}

// Has reports whether a report has the observation with an id.
func Has(report *judgev1.Report, id string) bool {
	hasID := func(seen *judgev1.Observation) bool { return seen.GetId() == id }
	return slices.ContainsFunc(report.GetObservations(), hasID)
}

// Difference returns nil for no difference.
func Difference(d *compare.Difference) *judgev1.Difference {
	if d == nil {
		return nil
	}
	return &judgev1.Difference{Line: int32(d.Line), Column: int32(d.Column), Expected: d.Expected, Actual: d.Actual}
}
