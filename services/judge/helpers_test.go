package judge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/testcase"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/student"
)

type options struct {
	judge.Engine
	judge.Request
}

func contestOf(number int) testcase.Contest {
	p, _, _ := services.Find(fmt.Sprint(number))
	return p.Contest
}

func optionsFor(number int) options {
	p, _, _ := services.Find(fmt.Sprint(number))
	return options{
		judge.Engine{TimeLimit: 2 * time.Second, ShrinkTime: time.Hour, Jobs: 2},
		judge.Request{Problem: builtin.Problem{Description: p, Number: number}, Seed: 1},
	}
}

func judgedWith(t *testing.T, o options, program runner.Runner) *judgev1.Report {
	t.Helper()
	o.Runner = program
	report, err := o.Judge(t.Context(), o.Request)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func judged(t *testing.T, number int, bugs string) *judgev1.Report {
	t.Helper()
	return judgedWith(t, optionsFor(number), student.Program{Number: number, Bugs: bugs})
}

func ids(report *judgev1.Report) string {
	var names []string
	for _, mistake := range report.Mistakes {
		names = append(names, mistake.Id)
	}
	return strings.Join(names, " ")
}

func wantVerdict(t *testing.T, report *judgev1.Report, want runner.Verdict) {
	t.Helper()
	if report.Verdict != want {
		t.Fatalf("the verdict is %v, want %v", report.Verdict, want)
	}
}

// wantMistakes takes the ids with spaces between them.
func wantMistakes(t *testing.T, report *judgev1.Report, want string) {
	t.Helper()
	if ids(report) != want {
		t.Errorf("the mistakes are %q, want %q", ids(report), want)
	}
}

func wantNoObservation(t *testing.T, report *judgev1.Report, id string) {
	t.Helper()
	if apireport.Has(report, id) {
		t.Errorf("%s is among the observations:\n%s", id, observed(report))
	}
}

// wantFirstObservation takes an id, or the start of a line of observed.
func wantFirstObservation(t *testing.T, report *judgev1.Report, want string) {
	t.Helper()
	if !strings.HasPrefix(observed(report), want) {
		t.Errorf("the observations do not begin with %q:\n%s", want, observed(report))
	}
}

// observed returns each observation as its id, a colon and its text, on a line.
func observed(report *judgev1.Report) string {
	var lines string
	for _, seen := range report.Observations {
		lines += seen.Id + ": " + seen.Text + "\n"
	}
	return lines
}
