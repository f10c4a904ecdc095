package grade

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/filename"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Table is the results, for a terminal or a spreadsheet.
// Each figure has a column and no unit, since Excel would take 3/12 for a date.
type Table struct {
	columns []column
	// rows has the titles first. Every cell is one line that is safe to print.
	rows [][]string
}

type column struct {
	title    i18n.Text
	isNumber bool
	// isLong marks sentences, which a terminal shows last, after the label, and cuts to its width.
	isLong bool
	label  string
}

func newTable(locale i18n.Locale, columns ...column) *Table {
	t := &Table{columns: columns}
	var titles []string
	for _, c := range columns {
		titles = append(titles, c.title.In(locale))
	}
	t.add(titles...)
	return t
}

func (t *Table) add(cells ...string) {
	for i, cell := range cells {
		cells[i] = oneLine(cell)
	}
	t.rows = append(t.rows, cells)
}

func oneLine(words string) string {
	return terminal.Printable(strings.Join(strings.Fields(words), " "))
}

// figure is blank for what is not known.
func figure(number *int32) string {
	if number == nil {
		return ""
	}
	return fmt.Sprint(*number)
}

// Table returns a row for each student, or else for each file.
func (g *Grading) Table() *Table {
	if g.ByStudent {
		return g.studentTable()
	}
	t := newTable(g.Locale,
		column{title: i18n.F("File")},
		column{title: i18n.F("Verdict")},
		column{title: i18n.F("Passed"), isNumber: true},
		column{title: i18n.F("Total"), isNumber: true},
		column{title: i18n.F("Slowest (ms)"), isNumber: true},
		column{title: i18n.F("Memory (MiB)"), isNumber: true},
		column{title: i18n.F("Cause"), isLong: true})
	for _, r := range slices.Concat(g.results...) {
		report := cmp.Or(r.Report, new(judgev1.Report))
		t.add(filename.Readable(r.file), r.verdict().In(g.Locale),
			figure(r.passed()), figure(report.Total), figure(report.SlowestMs), figure(report.PeakMib),
			r.cause(g.Locale))
	}
	return t
}

func (g *Grading) studentTable() *Table {
	columns := []column{{title: i18n.F("Student")}, {title: i18n.F("ID")}}
	for _, p := range g.Problems {
		columns = append(columns,
			column{title: i18n.F("%s %v", p.Name, i18n.F("Verdict"))},
			column{title: i18n.F("%s %v", p.Name, i18n.F("Passed")), isNumber: true},
			column{title: i18n.F("%s %v", p.Name, i18n.F("Cause")), isLong: true, label: "[" + p.Name + "] "})
	}
	t := newTable(g.Locale, append(columns,
		column{title: i18n.F("Total passed"), isNumber: true},
		column{title: i18n.F("Out of"), isNumber: true},
		column{title: i18n.F("Note"), isLong: true})...)
	for i, student := range g.Students {
		marks, note := g.marksOf(student, g.results[i])
		cells := []string{student.Name, student.ID}
		for _, m := range marks {
			cells = append(cells, m.verdict.In(g.Locale), figure(m.passed), m.cause)
		}
		t.add(append(cells, figure(sumOf(marks)), fmt.Sprint(g.allCases()), note)...)
	}
	return t
}

// Text lines the table up, and cuts the sentences so that the lines fit a width.
func (t *Table) Text(width int, locale i18n.Locale) []byte {
	var shown [][]string
	for _, row := range t.rows {
		var short, long []string
		for i, c := range t.columns {
			if !c.isLong {
				short = append(short, row[i])
			} else if row[i] != "" {
				long = append(long, c.label+row[i])
			}
		}
		shown = append(shown, append(short, strings.Join(long, " ")))
	}
	short := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return c.isLong })
	shown[0][len(short)] = i18n.F("Cause").In(locale)
	lines := text.Table(shown, func(i int) bool { return i < len(short) && short[i].isNumber })

	// In a narrow terminal, a line that wraps is better than one with no cause.
	width = max(width, text.Width(lines[0])+20)
	var content []byte
	for _, line := range lines {
		content = fmt.Appendln(content, terminal.Crop(line, width))
	}
	return content
}

// byteOrderMark tells Excel that a file is UTF-8. Without it, Korean is garbled.
const byteOrderMark = "\ufeff"

// formulaStart finds what a spreadsheet would take for a formula, in the wide forms
// too. Where the list separator is a semicolon, a cell also begins after each of those.
var formulaStart = lazy.Regexp(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

// CSV returns the table as a file for a spreadsheet, in which no cell is a formula.
func (t *Table) CSV() []byte {
	file := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = formulaStart().ReplaceAllString(cell, "$1'$2")
		}
		_ = writer.Write(cells) // Writing to a buffer cannot fail.
	}
	writer.Flush()
	return file.Bytes()
}
