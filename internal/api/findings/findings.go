// Package findings turns what a check or the judge has found into the API's messages.
package findings

import (
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Messages parts findings into the two lists that the API has.
func Messages(found []testcase.Finding, locale i18n.Locale) (mistakes []*judgev1.Mistake, observations []*judgev1.Observation) {
	for _, f := range found {
		if f.Kind == testcase.KnownMistake {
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
func Difference(d *testcase.Difference) *judgev1.Difference {
	if d == nil {
		return nil
	}
	return &judgev1.Difference{Line: int32(d.Line), Column: int32(d.Column), Expected: d.Expected, Actual: d.Actual}
}
