package export

import (
	"fmt"
	"html"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// section is a part of a statement, in HTML. The first has no heading.
type section struct{ heading, body string }

var inCode = lazy.Regexp("`([^`]*)`")

// sections turns a statement's Markdown, which has only paragraphs, headings, lists and code, into HTML.
func sections(markdown string) []section {
	all := []section{{}}
	for block := range strings.SplitSeq(html.EscapeString(strings.TrimSpace(markdown)), "\n\n") {
		block = inCode().ReplaceAllString(block, "<code>$1</code>")
		last := &all[len(all)-1]
		if heading, ok := strings.CutPrefix(block, "## "); ok {
			all = append(all, section{heading: heading})
		} else if items, ok := strings.CutPrefix(block, "- "); ok {
			last.body += "<ul><li>" + strings.ReplaceAll(items, "\n- ", "</li><li>") + "</li></ul>\n"
		} else {
			last.body += "<p>" + block + "</p>\n"
		}
	}
	return all
}

// page returns the statement and the samples as one page, in English and then Korean.
func (s source) page() (File, error) {
	page := "<!doctype html>\n<meta charset=\"utf-8\">\n"
	for _, locale := range []i18n.Locale{i18n.English, i18n.Korean} {
		variant, err := s.Variant(s.number, locale)
		if err != nil {
			return File{}, err
		}
		page += fmt.Sprintf("<article lang=%q>\n<h1>%s</h1>\n", locale, html.EscapeString(variant.GetTitle()))
		for _, part := range sections(variant.GetStatement()) {
			if part.heading != "" {
				page += "<h2>" + part.heading + "</h2>\n"
			}
			page += part.body
		}
		for i, sample := range variant.GetSamples() {
			const pair = "<h2>%s</h2>\n<pre>%s</pre>\n<h2>%s</h2>\n<pre>%s</pre>\n"
			page += fmt.Sprintf(pair, i18n.F("Sample input %d", i+1).In(locale), html.EscapeString(sample.GetInput()),
				i18n.F("Sample output %d", i+1).In(locale), html.EscapeString(sample.GetOutput()))
		}
		page += "</article>\n"
	}
	return File{"problem.html", page}, nil
}
