package export

import (
	"fmt"
	"html"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

var heading = lazy.Regexp(`<h2>.*</h2>\n`)

// sections returns the parts of a statement's HTML that lie between its headings.
func sections(statement string) []string { return heading().Split(statement, -1) }

// page returns the statement and the samples as one page, in English and then Korean.
func (s source) page() (File, error) {
	page := "<!doctype html>\n<meta charset=\"utf-8\">\n"
	for _, locale := range []i18n.Locale{i18n.English, i18n.Korean} {
		variant, err := s.Variant(s.number, locale)
		if err != nil {
			return File{}, err
		}
		page += fmt.Sprintf("<article lang=%q>\n<h1>%s</h1>\n", locale, html.EscapeString(variant.GetTitle()))
		page += variant.GetStatementHtml()
		for i, sample := range variant.GetSamples() {
			const pair = "<h2>%s</h2>\n<pre>%s</pre>\n<h2>%s</h2>\n<pre>%s</pre>\n"
			page += fmt.Sprintf(pair, i18n.F("Sample input %d", i+1).In(locale), html.EscapeString(sample.GetInput()),
				i18n.F("Sample output %d", i+1).In(locale), html.EscapeString(sample.GetOutput()))
		}
		page += "</article>\n"
	}
	return File{"problem.html", page}, nil
}
