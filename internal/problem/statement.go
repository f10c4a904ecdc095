package problem

import (
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
)

// File returns one of the problem's files.
func (d Description) File(name string) (string, error) {
	content, err := fs.ReadFile(d.Files, name)
	return text.WithLineFeeds(string(content)), err
}

// Statement returns the statement of a problem number, in TeX. Its file is a template whose
// dot is that number. The actions stand between << and >>, because TeX is full of braces.
func (d Description) Statement(number int, locale i18n.Locale) (string, error) {
	content, err := d.File("statement/problem." + locale.String() + ".tex")
	if err != nil {
		return "", err
	}
	parsed, err := template.New(d.Name).Delims("<<", ">>").Parse(content)
	if err != nil {
		return "", err
	}
	var filled strings.Builder
	err = parsed.Execute(&filled, number)
	return filled.String(), err
}

// Title returns the name that a statement gives its problem.
func Title(statement string) string {
	_, title, _ := strings.Cut(statement, `\problemname{`)
	title, _, _ = strings.Cut(title, "}")
	return title
}

// Samples returns the samples of a problem number, in order.
func (d Description) Samples(number int) ([]testcase.Instance, error) {
	paths, _ := fs.Glob(d.Files, fmt.Sprintf("statement/%d-*.in", number)) // It fails only on a malformed pattern.
	var samples []testcase.Instance
	for _, name := range paths {
		input, err := d.File(name)
		if err != nil {
			return nil, err
		}
		c, err := d.Contest.Read(text.NewReader(strings.NewReader(input)), number)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		samples = append(samples, c)
	}
	return samples, nil
}
