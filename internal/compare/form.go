package compare

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/excerpt"
)

// ObserveForm returns a fault in the form of one wrong output, if it has one. cells are as for Pick.
func ObserveForm(cells, expected, output string) []finding.Finding {
	if output == "" {
		return finding.Observed(finding.NoOutput, finding.Presentation, i18n.F("The program prints nothing."))
	}
	output = Normalize(output)
	switch {
	case output == "":
		return finding.Observed("blank-output", finding.Presentation, i18n.F("The program prints only blanks or empty lines."))
	case DiffersOnlyInBlanks(expected, output):
		d := Lines(expected, output)
		if d == nil { // Only a problem in which every blank counts refuses such an output.
			return finding.Observed("spacing", finding.Presentation,
				i18n.F("Only the blanks or line breaks at the end of a line differ."))
		}
		return finding.Observed("spacing", finding.Presentation, i18n.F("Only blanks or line breaks differ: line %d is %s, but should be %s.",
			d.Line, around(d.Actual, d.Column), around(d.Expected, d.Column)))
	case strings.EqualFold(expected, output):
		return finding.Observed("letter-case", finding.Presentation, i18n.F("Only the case of the letters differs."))
	}
	// With too many rows and nothing else, the first or last few may be right by chance.
	onlyRows := cells != "" && len(output)%len(expected) != 0 && strings.Trim(output, expected) == ""
	if picks := Pick(cells, expected, output); expected != "" && slices.Contains(picks[:], expected) && !onlyRows {
		advice := i18n.F("The right answer is there, but among other output. Remove any prompts, debug lines and brackets of lists.")
		return finding.Observed(finding.ExtraOutput, finding.Presentation, advice)
	}
	return nil
}

// DiffersOnlyInBlanks reports whether two normalized outputs have the same characters, apart from blanks.
func DiffersOnlyInBlanks(expected, output string) bool {
	withoutBlanks := func(char rune) rune {
		if unicode.IsSpace(char) {
			return -1
		}
		return char
	}
	// Two numbers side by side are not one number with a blank in it.
	if isNumber(expected) && len(strings.Fields(output)) > 1 {
		return false
	}
	return strings.Map(withoutBlanks, expected) == strings.Map(withoutBlanks, output)
}

// ShowBlanks makes spaces and tabs visible.
func ShowBlanks(line string) string {
	return strings.NewReplacer(" ", "·", "\u00a0", "·", "\t", "→").Replace(line)
}

// around quotes the part of a line that is near a column, with its blanks made visible.
func around(line string, column int) string {
	const before, after = 10, 10
	chars := []rune(ShowBlanks(line))
	from := min(max(column-1-before, 0), len(chars))
	shown := excerpt.Start(string(chars[from:]), column+after-from)
	if from > 0 {
		shown = "…" + shown
	}
	return `"` + shown + `"`
}

// Number reads an output that is one whole number. One beyond 64 bits is taken as the nearest that fits.
func Number(output string) (value int64, ok bool) {
	value, err := strconv.ParseInt(strings.TrimSpace(output), 10, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}
