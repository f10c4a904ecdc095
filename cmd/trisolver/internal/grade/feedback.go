package cli

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
)

//go:embed feedback.html
var feedbackHTML string

// feedbackPage is all that the page for one student shows.
type feedbackPage struct {
	Locale, Name, Note string
	// Words has the page's headings.
	Words    map[string]string
	Programs []feedbackProgram
}

type feedbackProgram struct {
	Title, Verdict, Detail string
	Accepted               bool
	Causes                 []string
	// Report is nil if the program was not judged.
	Report *judgev1.Report
	Actual string
	Source []sourceLine
}

type sourceLine struct {
	Text    string
	AtFault bool
}

// writeFeedback writes one student's page, which needs no other file.
func (g *grading) writeFeedback(file string, student grade.Student, rows []gradeRow) error {
	marks, note := g.marksOf(student, rows)
	page := feedbackPage{Locale: g.locale.String(), Name: strings.TrimSpace(student.Name + " " + student.ID), Note: note}
	page.Words = map[string]string{
		"input":    i18n.F("The smallest failing input found").In(g.locale),
		"expected": i18n.F("Expected").In(g.locale),
		"actual":   i18n.F("Actual").In(g.locale),
		"errors":   i18n.F("Error messages").In(g.locale),
		"source":   i18n.F("Your source").In(g.locale),
	}
	for i, number := range g.numbers {
		program := feedbackProgram{Title: i18n.F("Problem %d", number).In(g.locale), Verdict: marks[i].verdict, Detail: marks[i].cause}
		if at := slices.IndexFunc(rows, func(r gradeRow) bool { return r.problem == number && r.err == nil }); at >= 0 {
			program.fill(rows[at], g.locale)
		}
		page.Programs = append(page.Programs, program)
	}

	parsed, err := template.New("").Parse(feedbackHTML)
	var content bytes.Buffer
	if err == nil {
		err = parsed.Execute(&content, page)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(file, content.Bytes(), 0o666)
}

func (p *feedbackProgram) fill(r gradeRow, locale i18n.Locale) {
	const mostOutputBytes = 64 << 10
	p.Title += " · " + path.Base(filepath.ToSlash(grade.Readable(r.file)))
	p.Report, p.Accepted, p.Causes = r.Report, r.Verdict == runner.Accepted, r.Causes
	p.Detail = i18n.F("It passed %d of %d cases.", r.GetPassed(), r.GetTotal()).In(locale)
	if r.Ending != "" {
		p.Verdict += ": " + r.Ending
	}
	p.Actual = cmp.Or(strings.ToValidUTF8(r.Actual[:min(len(r.Actual), mostOutputBytes)], ""), i18n.F("(nothing)").In(locale))
	for i, line := range strings.Split(strings.TrimRight(text.WithLineFeeds(cp949.Decode(r.source)), "\n"), "\n") {
		p.Source = append(p.Source, sourceLine{line, strings.HasSuffix(r.Location, fmt.Sprint(":", i+1))})
	}
}
