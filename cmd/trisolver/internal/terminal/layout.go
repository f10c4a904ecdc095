package terminal

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// This file has the pieces from which check and judge lay out what they found.

// pageWidth is one less than a terminal's, since some wrap at the last column.
const pageWidth = 79

// fits reports whether content can be shown whole, indented, in so many lines.
func fits(content string, lines int) bool {
	if strings.Count(content, "\n") > lines {
		return false
	}
	for line := range strings.Lines(content) {
		if text.Width(strings.TrimSuffix(line, "\n")) > pageWidth-2 {
			return false
		}
	}
	return true
}

// Printable escapes what a terminal would obey or hide in a line of someone's text.
func Printable(line string) string {
	var safe strings.Builder
	for _, char := range line {
		switch {
		case char == '\t':
			safe.WriteString("    ")
		case unicode.IsPrint(char):
			safe.WriteRune(char)
		default:
			safe.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		}
	}
	return safe.String()
}

// Crop cuts a line to a width, and marks the cut.
func Crop(line string, width int) string {
	if text.Width(line) <= width {
		return line
	}
	used := 0
	for i, char := range line {
		used += text.Width(string(char))
		if used >= width {
			return line[:i] + "…"
		}
	}
	return line
}

// cropLines returns at most so many lines from the start or the end of someone's text, safe to print.
func cropLines(content string, most int, fromEnd bool) []string {
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(content, "\r\n", "\n"), "\n"), "\n")
	most = max(most, 2)
	switch {
	case len(lines) <= most:
	case fromEnd:
		lines = lines[len(lines)-most:]
	default:
		lines = append(lines[:most-1], "…")
	}
	for i, line := range lines {
		// No character takes more than four bytes, so this first cut loses none that is shown.
		lines[i] = Crop(Printable(line[:min(len(line), 4*pageWidth)]), pageWidth-2)
	}
	return lines
}

func (o Output) lines(lines []string) {
	for _, line := range lines {
		o.Printf("%s\n", strings.TrimRight(line, " "))
	}
}

// section returns a title and its indented lines.
func (o Output) section(title i18n.Text, body []string) []string {
	lines := []string{o.Paint(text.Bold, o.Localize(title))}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return lines
}

// wrap breaks sentences into lines that fit the page, each after an indent.
func (o Output) wrap(sentences i18n.Text, indent string) []string {
	var lines []string
	line := indent
	for word := range strings.FieldsSeq(o.Localize(sentences)) {
		word = Crop(Printable(word), pageWidth-len(indent))
		if line != indent && text.Width(line+word) > pageWidth {
			lines = append(lines, line)
			line = indent
		}
		line += word + " "
	}
	return append(lines, line)
}

// sideBySide shows two outputs that differ, or the part around their first
// difference, in at most so many lines.
func (o Output) sideBySide(expected, actual string, d *judgev1.Difference, room int) []string {
	const width = 30
	line, column := int(d.GetLine()), int(d.GetColumn())
	actual = compare.Normalize(actual)
	rows := room - 1
	top := 0
	if line > rows-1 && max(strings.Count(expected, "\n"), strings.Count(actual, "\n")) > rows {
		top = line - max(rows/2, 1)
	}
	left := 0
	if column > width {
		left = column - width/2
	}

	want, got := window(expected, top, rows, left, width), window(actual, top, rows, left, width)
	if actual == "" {
		got = []string{o.Localize(i18n.F("(nothing)"))}
	}
	expectedTitle, actualTitle := o.Localize(i18n.F("Expected")), o.Localize(i18n.F("Actual"))
	if top > 0 {
		expectedTitle = o.Localize(i18n.F("Expected, from line %d", top+1))
	}
	widest := text.Width(expectedTitle)
	for _, row := range want {
		widest = max(widest, text.Width(row)+2)
	}

	lines := []string{o.Paint(text.Bold, text.Pad(expectedTitle, widest+3)+actualTitle)}
	count := max(len(want), len(got))
	want = append(want, make([]string, count-len(want))...)
	got = append(got, make([]string, count-len(got))...)
	for i := range count {
		row := "  " + text.Pad(want[i], widest+3) + got[i]
		if top+i == line-1 && count > 1 {
			row += o.Paint(text.Red, "  "+o.Localize(i18n.F("<- here")))
		}
		lines = append(lines, row)
	}
	return lines
}

// window returns a rectangle of an output, with its blanks made visible and its cuts marked.
func window(content string, top, rows, left, width int) []string {
	var lines []string
	number := 0
	for line := range strings.Lines(content) {
		number++
		if number <= top {
			continue
		}
		if len(lines) == rows {
			lines[rows-1] = "…"
			break
		}
		chars := []rune(strings.TrimSuffix(line[:min(len(line), 4*(left+width+1))], "\n"))
		shown := Printable(compare.ShowBlanks(string(chars[min(left, len(chars)):])))
		shown = Crop(shown, width+1)
		if left > 0 {
			shown = "…" + shown
		}
		lines = append(lines, shown)
	}
	return lines
}
