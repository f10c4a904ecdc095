package cli

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
)

// This file lays out the results of grade for each student, and the class's commonest mistakes.

// mark is how a student did on one problem.
type mark struct {
	verdict, cause string
	passed, total  int
}

// marksOf returns a student's mark for each problem, and a note on what belongs to none.
func (g *grading) marksOf(student grade.Student, rows []gradeRow) (marks []mark, note string) {
	unjudged := func(rows []gradeRow) string {
		var sentences []string
		for _, r := range rows[:min(len(rows), 5)] {
			sentences = append(sentences, path.Base(filepath.ToSlash(r.file))+": "+r.cause(g.locale)+".")
		}
		return oneLine(strings.Join(sentences, " "))
	}
	rowsFor := func(number int) []gradeRow {
		return slices.DeleteFunc(slices.Clone(rows), func(r gradeRow) bool { return r.problem != number })
	}
	note = unjudged(rowsFor(0))
	for _, number := range g.numbers {
		m, own := mark{verdict: i18n.F("No program").In(g.locale), total: len(g.tests[number].Cases)}, rowsFor(number)
		switch judged := slices.IndexFunc(own, func(r gradeRow) bool { return r.err == nil }); {
		case judged >= 0:
			m.verdict, m.passed, m.cause = own[judged].verdict().In(g.locale), int(own[judged].GetPassed()), oneLine(own[judged].cause(g.locale))
			note = strings.TrimSpace(note + " " + unjudged(slices.Delete(own, judged, judged+1)))
		case len(own) > 0:
			m.verdict, m.cause = own[0].verdict().In(g.locale), unjudged(own)
		case len(rowsFor(0)) > 0: // One of those may have been meant for it.
			m.verdict = i18n.F("Not judged").In(g.locale)
		}
		marks = append(marks, m)
	}
	others := strings.Join(student.Others[:min(len(student.Others), 5)], ", ")
	switch {
	case len(rows) == 0 && others == "":
		note = i18n.F("No code was handed in.").In(g.locale)
	case len(rows) == 0:
		note = i18n.F("No code was handed in, only: %s", others).In(g.locale)
	case others != "" && slices.ContainsFunc(g.numbers, func(number int) bool { return len(rowsFor(number)) == 0 }):
		// The missing program may be among these, as main.c.txt would be.
		note += " " + i18n.F("These files were not taken for programs: %s", others).In(g.locale)
	}
	return marks, oneLine(note)
}

func sumOf(marks []mark) (passed, total int) {
	for _, m := range marks {
		passed, total = passed+m.passed, total+m.total
	}
	return passed, total
}

// classAsCells gives each figure a column, since Excel would take 3/12 for a date.
func (g *grading) classAsCells() [][]string {
	page := text.Page{Locale: g.locale}
	heads := page.Words(i18n.F("Student"), i18n.F("ID"))
	for _, number := range g.numbers {
		for _, word := range page.Words(i18n.F("Verdict"), i18n.F("Passed"), i18n.F("Cause")) {
			heads = append(heads, fmt.Sprint(number, " ", word))
		}
	}
	table := [][]string{append(heads, page.Words(i18n.F("Total passed"), i18n.F("Out of"), i18n.F("Note"))...)}
	for i, student := range g.students {
		marks, note := g.marksOf(student, g.rows[i])
		cells := []string{printable(student.Name), student.ID}
		for _, m := range marks {
			cells = append(cells, m.verdict, fmt.Sprint(m.passed), m.cause)
		}
		passed, total := sumOf(marks)
		table = append(table, append(cells, fmt.Sprint(passed), fmt.Sprint(total), note))
	}
	return table
}

// classAsTable puts all the causes last, where a terminal can cut them.
func (g *grading) classAsTable(width int) []byte {
	page := text.Page{Locale: g.locale}
	heads := page.Words(i18n.F("Student"), i18n.F("ID"))
	for _, number := range g.numbers {
		heads = append(heads, fmt.Sprint(number), "")
	}
	table := [][]string{append(heads, page.Words(i18n.F("Total passed"), i18n.F("Cause"))...)}
	for i, student := range g.students {
		marks, causes := g.marksOf(student, g.rows[i])
		cells := []string{printable(student.Name), student.ID}
		for j, m := range marks {
			cells = append(cells, m.verdict, fmt.Sprintf("%d/%d", m.passed, m.total))
			if m.cause != "" {
				causes += fmt.Sprintf(" [%d] %s", g.numbers[j], m.cause)
			}
		}
		passed, total := sumOf(marks)
		table = append(table, append(cells, fmt.Sprintf("%d/%d", passed, total), strings.TrimSpace(causes)))
	}
	return fitTable(table, func(column int) bool {
		return column == len(heads) || column > 2 && column < len(heads) && column%2 == 1
	}, width)
}

func (g *grading) classAsJSON() ([]byte, error) {
	type student struct {
		Student string        `json:"student"`
		ID      string        `json:"id"`
		Results []gradeResult `json:"results"`
	}
	var class struct {
		Students []student       `json:"students"`
		Mistakes []commonMistake `json:"mistakes"`
	}
	for i, s := range g.students {
		class.Students = append(class.Students, student{s.Name, s.ID, resultsOf(g.rows[i], g.locale)})
	}
	class.Mistakes = g.commonestMistakes()
	return safeJSON(class)
}

// commonMistake is a known mistake, or an observation that is a cause, with how many students have it.
type commonMistake struct {
	Problem     int    `json:"problem"`
	ID          string `json:"id"`
	Students    int    `json:"students"`
	Explanation string `json:"explanation"`
}

// commonestMistakes counts each program once, under its likeliest mistake.
func (g *grading) commonestMistakes() []commonMistake {
	all := []commonMistake{}
	for _, r := range slices.Concat(g.rows...) {
		found := commonMistake{Problem: r.problem, Students: 1}
		for _, seen := range slices.Backward(r.GetObservations()) {
			if testcase.Kind(seen.GetKind()).IsCause() {
				found.ID, found.Explanation = seen.GetId(), seen.GetText()
			}
		}
		for _, variant := range g.options[r.problem].Problem.Mistakes {
			if len(r.GetMistakes()) > 0 && variant.ID == r.GetMistakes()[0].GetId() {
				found.ID, found.Explanation = variant.ID, variant.Rule.In(g.locale)
			}
		}
		if at := slices.IndexFunc(all, func(m commonMistake) bool { return m.Problem == found.Problem && m.ID == found.ID }); at >= 0 {
			all[at].Students++
		} else if found.ID != "" {
			all = append(all, found)
		}
	}
	slices.SortStableFunc(all, func(a, b commonMistake) int { return cmp.Compare(b.Students, a.Students) })
	return all[:min(len(all), 5)]
}

func (g *grading) describeMistakes() (lines string) {
	for i, m := range g.commonestMistakes() {
		if i == 0 {
			lines = "\n" + i18n.F("The commonest mistakes:").In(g.locale) + "\n"
		}
		what := g.locale.IfEnglish(m.ID+". ") + m.Explanation
		lines += "  " + oneLine(i18n.F("%v in problem %d: %s", i18n.Count(m.Students, "student"), m.Problem, what).In(g.locale)) + "\n"
	}
	return lines
}
