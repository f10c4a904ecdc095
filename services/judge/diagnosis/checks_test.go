package diagnosis

import (
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
)

func TestNoCheckChangesTheEvidence(t *testing.T) {
	description, number, _ := services.Find("16434")
	problem := builtin.Problem{Description: description, Number: number}
	h := harness.New(problem, student.Program{Number: number, Bugs: "attack-replaced"}, runner.Limits{CPU: time.Second})
	failure, err := h.Run(t.Context(), harness.Given("", "2 3\n2 1 1\n1 1 4\n"), h.Limits)
	if err != nil {
		t.Fatal(err)
	}
	h.Record(failure)
	budget := harness.Budget{Runs: 60, Deadline: time.Now().Add(time.Hour)}
	Diagnose(t.Context(), Evidence{Harness: h, Program: new(language.Program), Shown: failure, Budget: budget})
	if h.Runs() == 1 {
		t.Fatal("no check made a run of its own, so this test shows nothing")
	}
	if len(h.History) != 1 {
		t.Errorf("the history has grown to %d runs", len(h.History))
	}
}

func TestRankingLeavesItsArgumentAlone(t *testing.T) {
	found := []finding.Finding{{Kind: finding.Warning}, {Kind: finding.Cause}}
	if ranked := Rank(found); ranked[0].Kind != finding.Cause {
		t.Error("the cause is not first")
	}
	if found[0].Kind != finding.Warning {
		t.Error("the argument was sorted")
	}
}
