package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file lays out the results of grade for each file: as a table, as CSV and as JSON.

// gradeRow is the result for one file. It has either a report or an error.
type gradeRow struct {
	file string
	// problem is 0 if the file belongs to none.
	problem int
	source  []byte
	reportView
	err error
}

// shed drops what a table does not need, so that a large class takes little more memory than a small one.
func (r *gradeRow) shed(keepReport bool) {
	r.source = nil
	if r.Report != nil && !keepReport {
		r.Input, r.Expected, r.Actual, r.Difference = "", "", "", nil
	}
}

func (r gradeRow) verdict() i18n.Text {
	if r.err != nil {
		return i18n.F("Not judged")
	}
	return verdictNames[r.Verdict]
}

// cause says in a sentence or two what went wrong.
func (r gradeRow) cause(locale i18n.Locale) string {
	var cause string
	switch {
	case r.err != nil:
		return i18n.Of(r.err).In(locale)
	case len(r.Causes) > 0:
		cause = r.Causes[0]
	case r.Ending != "":
		cause = r.Ending + "."
	case r.Verdict == runner.CompileError:
		return firstError(r.Stderr)
	}
	if r.Location != "" {
		cause = r.Location + ": " + cause
	}
	for _, seen := range r.Observations {
		if testcase.Kind(seen.GetKind()) == testcase.Grading {
			cause += " " + seen.GetText()
		}
	}
	return cause
}

// firstError picks the line of a compiler's output that says most.
func firstError(output string) string {
	// Go begins with the name of the package, after a #.
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	if len(lines) == 0 {
		return ""
	}
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
	return crop(strings.TrimSpace(lines[max(at, 0)]), 200)
}

// cells returns a row's name, verdict and cause around its figures, all safe to print.
func (r gradeRow) cells(locale i18n.Locale, figures []string) []string {
	return slices.Concat([]string{printable(grade.Readable(r.file)), r.verdict().In(locale)}, figures, []string{oneLine(r.cause(locale))})
}

func oneLine(words string) string { return printable(strings.Join(strings.Fields(words), " ")) }

// gradesAsTable lines the results up, and cuts the causes so that the lines fit a width.
func gradesAsTable(rows []gradeRow, locale i18n.Locale, width int) []byte {
	page := text.Page{Locale: locale}
	table := [][]string{page.Words(i18n.F("File"), i18n.F("Verdict"), i18n.F("Passed"), i18n.F("Slowest"), i18n.F("Memory"), i18n.F("Cause"))}
	for _, r := range rows {
		figures := []string{"-", "-", "-"}
		if r.err == nil {
			figures[0] = fmt.Sprintf("%d/%d", r.GetPassed(), r.GetTotal())
			if r.Verdict != runner.CompileError {
				figures[1], figures[2] = r.slowest().In(locale), r.peak().In(locale)
			}
		}
		table = append(table, r.cells(locale, figures))
	}
	return fitTable(table, func(column int) bool { return column >= 2 && column <= 4 }, width)
}

// fitTable cuts the last column so that the lines fit a width.
func fitTable(table [][]string, isNumber func(column int) bool, width int) []byte {
	lines := text.Table(table, isNumber)
	// In a narrow terminal, a line that wraps is better than one with no cause.
	width = max(width, text.Width(lines[0])+20)
	var content []byte
	for _, line := range lines {
		content = fmt.Appendln(content, crop(line, width))
	}
	return content
}

// terminalWidth returns how long a line may be, which has no bound except on a terminal.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width - 1
		}
	}
	return math.MaxInt
}

// gradesAsCSV gives each figure a column and no unit, since Excel would take 3/12 for a date.
func gradesAsCSV(rows []gradeRow, locale i18n.Locale) []byte {
	page := text.Page{Locale: locale}
	table := [][]string{page.Words(
		i18n.F("File"), i18n.F("Verdict"), i18n.F("Passed"), i18n.F("Total"), i18n.F("Slowest (ms)"), i18n.F("Memory (MiB)"), i18n.F("Cause"),
	)}
	for _, r := range rows {
		figures := make([]string, 4)
		if r.err == nil {
			for i, figure := range []*int32{r.Passed, r.Total, r.SlowestMs, r.PeakMib} {
				if figure != nil {
					figures[i] = fmt.Sprint(*figure)
				}
			}
		}
		table = append(table, r.cells(locale, figures))
	}
	return grade.CSV(table)
}

// gradeResult is a row as --json gives it.
type gradeResult struct {
	File   string          `json:"file"`
	Passed *int32          `json:"passed,omitempty"`
	Total  int32           `json:"total,omitempty"`
	Report json.RawMessage `json:"report,omitempty"`
	Error  string          `json:"error,omitempty"`
}

func resultsOf(rows []gradeRow, locale i18n.Locale) []gradeResult {
	results := []gradeResult{}
	for _, r := range rows {
		// Programs get the path as it was given, unless JSON cannot hold it.
		if !utf8.ValidString(r.file) {
			r.file = grade.Readable(r.file)
		}
		if r.err != nil {
			results = append(results, gradeResult{File: r.file, Error: i18n.Of(r.err).In(locale)})
			continue
		}
		report, err := apijson.Append(nil, r.Report)
		if err != nil {
			results = append(results, gradeResult{File: r.file, Error: err.Error()})
			continue
		}
		results = append(results, gradeResult{File: r.file, Passed: r.Passed, Total: r.GetTotal(), Report: report})
	}
	return results
}

// safeJSON returns a value as one line that is safe to print.
func safeJSON(value any) ([]byte, error) {
	line, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}

	// JSON escapes only the first 32 control characters, and a terminal obeys others too.
	var safe bytes.Buffer
	for _, char := range string(line) {
		if unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return append(safe.Bytes(), '\n'), nil
}
