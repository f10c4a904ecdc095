package grade

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file says what the results come to: for a file, for a student, and for the class.

func (r result) verdict() i18n.Text {
	if r.err != nil {
		return i18n.F("Not judged")
	}
	if r.isUndecided {
		return i18n.F("Undecided")
	}
	return terminal.VerdictName(r.Verdict)
}

// passed returns the count of cases that makes the mark, or nil if there is no mark.
func (r result) passed() *int32 {
	if r.Report == nil || r.isUndecided {
		return nil
	}
	return r.Passed
}

func (r result) name() string { return path.Base(filepath.ToSlash(filename.Readable(r.file))) }

// cause says in a sentence or two what went wrong.
func (r result) cause(locale i18n.Locale) string {
	var cause string
	switch {
	case r.err != nil:
		return i18n.Of(r.err).In(locale)
	case r.isUndecided:
		doubt := i18n.F("It passes the problem's own cases, but fails an input that the judge made.")
		return strings.TrimSpace(doubt.In(locale) + " " + r.madeInput)
	case r.Verdict == runner.CompileError && r.Stderr != "":
		return firstError(r.Stderr)
	case len(r.Causes) > 0:
		cause = r.Causes[0]
	case r.Ending != "":
		cause = r.Ending + "."
	}
	if r.Location != "" {
		cause = r.Location + ": " + cause
	}
	for _, seen := range r.Observations {
		if finding.Kind(seen.GetKind()) == finding.Grading {
			cause += " " + seen.GetText()
		}
	}
	return cause
}

// firstError picks the line of a compiler's output that says most.
func firstError(output string) string {
	lines := strings.Split(output, "\n")
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
	return terminal.Crop(strings.TrimSpace(lines[max(at, 0)]), 200)
}

// mark is how a student did on one problem.
type mark struct {
	verdict i18n.Text
	cause   string
	// passed is nil if work was handed in and not judged, so that nobody knows how many cases it passes.
	passed *int32
	// counted is the result that gave the mark, if any did.
	counted *result
}

func (m mark) isAccepted() bool { return m.counted != nil && m.counted.Verdict == runner.Accepted }

// marksOf returns a student's mark for each problem, and a note on the files that gave none.
func (g *Grading) marksOf(student Student, results []result) (marks []mark, note string) {
	resultsFor := func(p *Problem) []result {
		return slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.problem != p })
	}
	strays, isFailingOne := resultsFor(nil), false
	// Work that could not be run may be better than what was, so only a pass stands beside it.
	mayBeBetter := student.hasPackedWork || slices.ContainsFunc(strays, func(r result) bool { return !r.failsAllSamples })
	note = g.whyNotJudged(strays)
	for _, p := range g.Problems {
		m, own := mark{verdict: i18n.F("No program")}, resultsFor(p)
		switch judged := slices.IndexFunc(own, func(r result) bool { return r.err == nil }); {
		case judged >= 0:
			r := own[judged]
			m = mark{verdict: r.verdict(), cause: r.cause(g.Locale), passed: r.passed(), counted: &r}
			if r.rivals > 0 {
				note += " " + i18n.F("There were %d programs for %s. "+
					"The best of them, %s, gives the mark.", r.rivals+1, p.Name, r.name()).In(g.Locale)
			}
			if (mayBeBetter || len(own) > 1) && !m.isAccepted() {
				m.passed = nil
			}
			note += " " + g.whyNotJudged(slices.Delete(own, judged, judged+1))
		case len(own) > 0:
			m.verdict, m.cause = i18n.F("Not judged"), g.whyNotJudged(own)
		case len(strays) > 0 || len(student.Others) > 0: // One of those may have been meant for it.
			m.verdict = i18n.F("Not judged")
		default:
			m.passed = new(int32(0))
		}
		marks = append(marks, m)
		isFailingOne = isFailingOne || !m.isAccepted()
	}
	switch others := strings.Join(student.Others, ", "); {
	case len(results) == 0 && others == "":
		note = i18n.F("No code was handed in.").In(g.Locale)
	case len(results) == 0:
		note = i18n.F("None of these files is a program that can be judged: %s", others).In(g.Locale)
	case others != "" && isFailingOne:
		note += " " + i18n.F("These files were not judged because they are not programs: %s", others).In(g.Locale)
	}
	if student.Late {
		note = i18n.F("Handed in late.").In(g.Locale) + " " + note
	}
	return marks, strings.Join(strings.Fields(note), " ")
}

func (g *Grading) whyNotJudged(results []result) string {
	var sentences []string
	for _, r := range results[:min(len(results), 5)] {
		sentences = append(sentences, r.name()+": "+r.cause(g.Locale)+".")
	}
	return strings.Join(sentences, " ")
}

// sumOf returns the cases passed in all, or nil if any mark is blank.
func sumOf(marks []mark) *int32 {
	var sum int32
	for _, m := range marks {
		if m.passed == nil {
			return nil
		}
		sum += *m.passed
	}
	return &sum
}

// allCases returns how many cases the problems have together.
func (g *Grading) allCases() (total int) {
	for _, p := range g.Problems {
		own, _ := harness.SplitMade(p.Tests)
		total += max(p.total, len(own))
	}
	return total
}

// commonMistake is a known mistake, or an observation that is a cause, with how many students have it.
type commonMistake struct {
	Problem     int32  `json:"problem"`
	ProblemID   string `json:"problemId"`
	ID          string `json:"id"`
	Students    int    `json:"students"`
	Explanation string `json:"explanation"`

	problem *Problem
}

// commonestMistakes counts each program once, under its likeliest mistake.
func (g *Grading) commonestMistakes() []commonMistake {
	all := []commonMistake{}
	for _, r := range slices.Concat(g.results...) {
		found := commonMistake{Problem: r.GetProblem(), ProblemID: r.GetProblemId(), Students: 1, problem: r.problem}
		for _, seen := range slices.Backward(r.GetObservations()) {
			if finding.Kind(seen.GetKind()).IsCause() && !r.isUndecided {
				found.ID, found.Explanation = seen.GetId(), seen.GetText()
			}
		}
		if len(r.GetMistakes()) > 0 {
			found.ID = r.Mistakes[0].GetId()
			found.Explanation = ruleOf(r.problem.Local, found.ID).In(g.Locale)
		}
		isSame := func(m commonMistake) bool { return m.problem == found.problem && m.ID == found.ID }
		if at := slices.IndexFunc(all, isSame); at >= 0 {
			all[at].Students++
		} else if found.ID != "" {
			all = append(all, found)
		}
	}
	slices.SortStableFunc(all, func(a, b commonMistake) int { return cmp.Compare(b.Students, a.Students) })
	return all[:min(len(all), 5)]
}

// ruleOf returns what a known mistake gets wrong, without the example that a report adds.
func ruleOf(p harness.Problem, id string) i18n.Text {
	if simulator, ok := p.(harness.Simulator); ok {
		for _, variant := range simulator.Mistakes() {
			if variant.ID == id {
				return variant.Rule
			}
		}
	}
	return i18n.Text{}
}

// Mistakes returns lines on the class's commonest mistakes, if the rows are students.
func (g *Grading) Mistakes() (lines string) {
	if !g.ByStudent {
		return ""
	}
	for i, m := range g.commonestMistakes() {
		if i == 0 {
			lines = "\n" + i18n.F("The commonest mistakes:").In(g.Locale) + "\n"
		}
		what := g.Locale.IfEnglish(m.ID+". ") + m.Explanation
		line := i18n.F("%v in problem %s: %s", i18n.Count(m.Students, "student"), m.problem.Name, what)
		lines += "  " + oneLine(line.In(g.Locale)) + "\n"
	}
	return lines
}

// WhoNeedsALook returns a line that names those whose mark is blank, if there are any.
func (g *Grading) WhoNeedsALook() string {
	var names []string
	for i, student := range g.Students {
		if marks, _ := g.marksOf(student, g.results[i]); sumOf(marks) == nil {
			names = append(names, student.Name+" "+student.ID)
		}
	}
	return g.listLine(i18n.F("Some work could not be judged, so check these yourself:"), names)
}

// listLine returns a line of names, or nothing if there are none.
func (g *Grading) listLine(intro i18n.Text, names []string) string {
	if names == nil {
		return ""
	}
	for i, name := range names {
		names[i] = oneLine(name)
	}
	return intro.In(g.Locale) + " " + strings.Join(names, ", ") + "\n"
}
