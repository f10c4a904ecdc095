package problem

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/markdown"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Describe gives what a site needs to set the problem.
func (h Handlers) Describe(_ context.Context, request *judgev1.DescribeRequest) (*judgev1.DescribeResponse, error) {
	locale, err := ParseLocale(request.GetLocale())
	if err != nil {
		return nil, err
	}
	p := h.Problem
	response := &judgev1.DescribeResponse{Methods: p.Methods.Spellings()}
	for _, number := range p.Contest.Numbers {
		variant, err := p.Variant(number, locale)
		if err != nil {
			return nil, err
		}
		response.Variants = append(response.Variants, variant)
	}
	response.Title = response.Variants[0].Title
	for i, mistake := range p.Contest.Mistakes {
		// The forms of one mistake follow one another.
		if i == 0 || mistake.ID != p.Contest.Mistakes[i-1].ID {
			response.Mistakes = append(response.Mistakes, &judgev1.Mistake{Id: mistake.ID, Explanation: mistake.Rule.In(locale)})
		}
	}
	return response, nil
}

// Variant describes one problem number.
func (d Description) Variant(number int, locale i18n.Locale) (*judgev1.Variant, error) {
	statement, errStatement := d.Statement(number, locale)
	samples, errSamples := d.Samples(number)
	limits := d.Contest.Limits[number]
	variant := &judgev1.Variant{
		Number:         int32(number),
		Title:          Title(statement),
		Statement:      toMarkdown(statement),
		TimeLimitMs:    int32(limits.Time.Milliseconds()),
		MemoryLimitMib: int32(limits.MemoryMiB),
	}
	variant.StatementHtml = markdown.HTML(variant.Statement)
	for _, c := range samples {
		variant.Samples = append(variant.Samples, &judgev1.Sample{Input: c.Input(), Output: c.Output()})
	}
	return variant, errors.Join(errStatement, errSamples)
}

// texRules rewrite the little TeX that statements use, in this order. A test finds any that is left.
var texRules = []struct {
	pattern     func() *regexp.Regexp
	replacement string
}{
	{lazy.Regexp(`\\problemname\{.*\}|\\(begin|end)\{itemize\}`), ""},
	{lazy.Regexp(`\\section\*\{(.*)\}`), "## $1"},
	{lazy.Regexp(`\\texttt\{(.*?)\}`), "`$1`"},
	{lazy.Regexp(`(\S)\n *([^\s\\]|\\[^i])`), "$1 $2"}, // A line goes on, unless an item begins.
	{lazy.Regexp(`\n{3,}`), "\n\n"},
}

var texSymbols = strings.NewReplacer("$", "", `\item`, "-", `\le`, "≤", `\ldots`, "…", `\min`, "min", `\,`, ",", "^6", "⁶", "^9", "⁹")

func toMarkdown(tex string) string {
	for _, rule := range texRules {
		tex = rule.pattern().ReplaceAllString(tex, rule.replacement)
	}
	return strings.TrimSpace(texSymbols.Replace(tex)) + "\n"
}
