package grade

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// judgeByWords reads from a source how it does. With "16434" it passes that problem, and with "16434?" only the samples.
func judgeByWords(_ context.Context, id string, r judge.Request) (*judgev1.Report, error) {
	words := strings.Fields(r.Source.Text)
	report := &judgev1.Report{Verdict: runner.WrongAnswer, Passed: new(int32(0)), Total: new(int32(9))}
	switch passesSamples := slices.Contains(words, id+"?"); {
	case slices.Contains(words, "broken"):
		report.Verdict, report.Stderr = runner.CompileError, "error: broken"
	case slices.Contains(words, id), passesSamples && r.VerdictOnly:
		report.Verdict, report.Passed = runner.Accepted, report.Total
	case slices.Contains(words, "made"):
		report.Passed, report.Input = report.Total, "2\n3 1\n"
		report.Observations = []*judgev1.Observation{{Id: "made-input"}}
	case slices.Contains(words, "unchecked"):
		return nil, &harness.CheckerError{Reason: i18n.Raw("the checker crashed")}
	case passesSamples:
		report.Passed = new(int32(3))
	case slices.Contains(words, "1018"):
		report.Observations = []*judgev1.Observation{{Id: "other-problem"}}
	}
	return report, nil
}

func TestAProgramFindsItsProblemAndTheBestCounts(t *testing.T) {
	many := []string{"z16434.c", "16434?"}
	for i := range 10 {
		many = append(many, fmt.Sprint(i, ".c"), "")
	}
	for name, test := range map[string]struct {
		problems string
		files    []string
		want     string
	}{
		"by samples":                {"16434 1018", []string{"hw1.c", "1018?", "hw2.py", "16434"}, "Accepted,9,,Wrong answer,3,,12,"},
		"samples beat the name":     {"16434 1018", []string{"1018.c", "16434"}, "Accepted,9,,No program,0,,9,"},
		"none passed":               {"16434 1018", []string{"던전.c", ""}, "Wrong answer,0,,No program,0,,0,"},
		"several passed":            {"16434 1018", []string{"1018.c", "16434? 1018?"}, "No program,0,,Wrong answer,3,,3,"},
		"for no problem":            {"16434 1018", []string{"a.c", "?"}, "it passes the samples of none of the problems"},
		"unclear":                   {"16434 1018", []string{"a.c", "16434? 1018?"}, "Not judged,,,,18,\"a.c: it passes the samples of several"},
		"unclear and broken":        {"16434 1018", []string{"a.c", "broken"}, "a.c: it does not compile (error: broken)"},
		"the only problem":          {"16434", []string{"a.c", ""}, "Wrong answer,0,,0,"},
		"misnamed":                  {"16434", []string{"1018.c", "16434?"}, "Wrong answer,3,,3,"},
		"named for another":         {"16434", []string{"1018.c", ""}, "it is for problem 1018"},
		"solves another":            {"16434", []string{"a.c", "1018"}, "it solves a problem that is not being graded"},
		"versions":                  {"16434", []string{"a.c", "broken", "b.c.txt", "16434", "c.c", "16434?"}, "3 programs for 16434. The best of them, b.c.txt,"},
		"wrong beside a report":     {"16434", []string{"a.c", "", "a.pdf", ""}, "Wrong answer,0,,0,9,These files"},
		"wrong beside a .7z":        {"16434", []string{"a.c", "", "final.7z", ""}, "Wrong answer,,,,9,These files"},
		"right beside a .7z":        {"16434", []string{"a.c", "16434", "old.7z", ""}, "Accepted,9,,9,9,\r"},
		"wrong beside a scrap":      {"16434 1018", []string{"16434.c", "", "1018.c", "1018", "x.c", ""}, "Wrong answer,0,,Accepted,9,,9,"},
		"wrong beside a bad zip":    {"16434 1018", []string{"16434.c", "", "1018.c", "1018", "x.zip", ""}, "Wrong answer,,,Accepted,9,,,"},
		"cannot be run":             {"16434", []string{"a.cs", ""}, "Not judged,,,,9,None of these files is a program that can be judged: a.cs"},
		"crashes the checker":       {"16434", []string{"a.c", "unchecked"}, "Not judged,,a.c: the checker crashed.,,9,"},
		"crashes another's checker": {"16434 1018", []string{"a.c", "1018 unchecked"}, "No program,0,,Accepted,9,"},
		"right beside undecided":    {"16434", []string{"a.c", "made", "b.c", "16434"}, "Accepted,9,,9,9,"},
		"wrong beside undecided":    {"16434", []string{"a.c", "made", "b.c", "16434?"}, "Undecided,,"},
		"too many":                  {"16434", many, "Wrong answer,,,,9,\"There were 10 programs for 16434. The best of them, z16434.c, gives the mark. 9.c: only 10"},
	} {
		t.Run(name, func(t *testing.T) {
			g := graded(t, test.problems, "", test.files...)
			if !strings.Contains(string(g.Table().CSV()), test.want) {
				t.Errorf("got\n%s", g.Table().CSV())
			}
		})
	}
}

// graded grades one student, who handed in some files, on the problems that are named.
func graded(t *testing.T, problems string, madeInputs MadeInputs, files ...string) *Grading {
	t.Chdir(t.TempDir())
	write(t, "class/ann.zip", zipOf(files...))
	g := &Grading{ByStudent: true, Judge: judgeByWords, MadeInputs: madeInputs}
	g.Progress = terminal.NewProgress(io.Discard, i18n.English)
	for word := range strings.FieldsSeq(problems) {
		p, number, _ := services.Find(word)
		// There are nine cases that count, and one that the judge made.
		tests := append(make([]harness.Case, 9), harness.Case{Derived: true})
		local := builtin.Problem{Description: p, Number: number}
		g.Problems = append(g.Problems, &Problem{ID: word, Local: local, Name: word, Tests: tests})
	}
	g.Names = NamesOf(g.Problems)
	class, err := Find([]string{"class"}, true, g.Names, Own{})
	if err != nil {
		t.Fatal(err)
	}
	g.Students = class.Students
	if err := g.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAFailureOnAMadeInputWaitsForTheTutor(t *testing.T) {
	for decision, want := range map[MadeInputs]string{
		"":               "ann,,Undecided,,\"It passes the problem's own cases, but fails an input that the judge made. 2 / 3 1\",,9,",
		CountMadeInputs:  "ann,,Wrong answer,8,",
		IgnoreMadeInputs: "ann,,Accepted,9,,9,9,",
	} {
		g := graded(t, "16434", decision, "a.c", "made")
		if table := string(g.Table().CSV()); !strings.Contains(table, want) {
			t.Errorf("with %q, got\n%s", decision, table)
		}
		if isListed := strings.Contains(g.Undecided(), "ann, problem 16434: Wrong answer. 2 / 3 1"); isListed != (decision == "") {
			t.Errorf("with %q, the closing lines are %q", decision, g.Undecided())
		}
	}
}

func TestTheChosenLanguageIsOnlyForFilesThatCouldBeInIt(t *testing.T) {
	pypy, _ := language.Named("pypy")
	for file, want := range map[string]string{"a.py": "pypy", "a.c": "c", "Main.java": "java", "answer": "pypy"} {
		if got := (&Grading{Language: pypy}).languageOf(file).Name; got != want {
			t.Errorf("%s is in %s", file, got)
		}
	}
}
