package grade

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/excerpt"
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

// writePage writes one student's page, which needs no other file.
func (g *Grading) writePage(at int, results []result) error {
	student := g.Students[at]
	marks, note := g.marksOf(student, results)
	page := feedbackPage{Locale: g.Locale.String(), Name: strings.TrimSpace(student.Name + " " + student.ID), Note: note}
	page.Words = map[string]string{
		"input":    i18n.F("The smallest failing input found").In(g.Locale),
		"expected": i18n.F("Expected").In(g.Locale),
		"actual":   i18n.F("Actual").In(g.Locale),
		"errors":   i18n.F("Error messages").In(g.Locale),
		"source":   i18n.F("Your source").In(g.Locale),
	}
	for i, m := range marks {
		title := i18n.F("Problem %s", g.Problems[i].Name)
		if own := g.Problems[i].Title; own != "" {
			title = i18n.F("%s (%s)", own, g.Problems[i].Name)
		}
		program := feedbackProgram{Title: title.In(g.Locale), Verdict: m.verdict.In(g.Locale), Detail: m.cause}
		if m.counted != nil {
			program.fill(m.counted, g.Locale)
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
	return g.Pages.add(at, content.Bytes())
}

func (p *feedbackProgram) fill(r *result, locale i18n.Locale) {
	const mostOutputBytes = 64 << 10
	p.Title += " · " + r.name()
	p.Report = r.Report
	p.Accepted = r.Verdict == runner.Accepted
	p.Causes = r.Causes
	if r.Passed != nil {
		p.Detail = i18n.F("It passed %d of %d cases.", r.GetPassed(), r.GetTotal()).In(locale)
	}
	if r.Ending != "" {
		p.Verdict += ": " + r.Ending
	}
	p.Actual = cmp.Or(excerpt.Bytes(r.Actual, mostOutputBytes), i18n.F("(nothing)").In(locale))
	for i, line := range strings.Split(strings.TrimRight(r.source.Text, "\n"), "\n") {
		p.Source = append(p.Source, sourceLine{line, strings.HasSuffix(r.Location, fmt.Sprint(":", i+1))})
	}
}
