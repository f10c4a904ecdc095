// Package compare says where an output differs from the right one, and whether only its form is at fault.
package compare

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/excerpt"
)

// Difference is where an output first goes wrong.
type Difference struct {
	Line, Column     int    // from one
	Expected, Actual string // that line of each
	// Why, if set, is what the problem itself has to say of the output.
	Why *finding.Finding
}

// Comparison says which outputs are as good as the right one. The zero Comparison is that of the built-in problems.
type Comparison struct {
	Spacing    Spacing
	IgnoreCase bool
	// HasTolerance compares numbers by their value. One is right if its error is within Absolute or within Relative.
	HasTolerance       bool
	Absolute, Relative float64
}

// Spacing says which differences in blanks are forgiven.
type Spacing int

// The kinds of spacing.
const (
	// SameLines forgives only what Normalize removes.
	SameLines Spacing = iota
	// SpaceForLineEnd also lets one space stand for one line end, and the other way round.
	SpaceForLineEnd
	// AnySpacing lets any run of blanks stand for any other.
	AnySpacing
	// SameBlanks forgives only the kind of line end, which depends on the system.
	SameBlanks
)

// Normalize removes what is no fault in an output: a byte order mark, the kind
// of line end, trailing blanks, and empty lines or a missing newline at the end.
func Normalize(output string) string {
	const blanks = " \t\u00a0"
	output = strings.TrimRight(strings.TrimPrefix(output, "\ufeff"), blanks+"\r\n")
	if output == "" {
		return ""
	}
	output = text.WithLineFeeds(output)
	var clean strings.Builder
	clean.Grow(len(output) + 1)
	for line := range strings.SplitSeq(output, "\n") {
		clean.WriteString(strings.TrimRight(line, blanks))
		clean.WriteByte('\n')
	}
	return clean.String()
}

// Lines returns the first difference from a right output, line by line, or nil.
func Lines(expected, actual string) *Difference { return Comparison{}.Compare(expected, actual) }

// Compare returns the first difference from a right output, or nil.
// That output must be normalized already, unless the spacing is SameBlanks.
func (c Comparison) Compare(expected, actual string) *Difference {
	if c.Spacing == SameBlanks {
		actual = text.WithLineFeeds(actual)
	} else {
		actual = Normalize(actual)
	}
	if actual == expected {
		return nil
	}
	// These are the parts that have not been compared yet.
	wanted, got := expected, actual
	for wanted != "" || got != "" {
		wantedBlanks, gotBlanks := firstBlanks(wanted), firstBlanks(got)
		if !c.isSameSpacing(wantedBlanks, gotBlanks) {
			return differenceAt(expected, actual, wanted, got)
		}
		wanted, got = wanted[len(wantedBlanks):], got[len(gotBlanks):]

		wantedWord, gotWord := firstWord(wanted), firstWord(got)
		if !c.isSameWord(wantedWord, gotWord) {
			return differenceAt(expected, actual, wanted, got)
		}
		wanted, got = wanted[len(wantedWord):], got[len(gotWord):]
	}
	return nil
}

const whitespace = " \t\n\r\v\f"

func firstBlanks(rest string) string { return rest[:len(rest)-len(strings.TrimLeft(rest, whitespace))] }

func firstWord(rest string) string {
	if end := strings.IndexAny(rest, whitespace); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (c Comparison) isSameSpacing(wanted, got string) bool {
	if wanted == got || c.Spacing == AnySpacing {
		return true
	}
	return c.Spacing == SpaceForLineEnd && strings.ReplaceAll(wanted, "\n", " ") == strings.ReplaceAll(got, "\n", " ")
}

func (c Comparison) isSameWord(wanted, got string) bool {
	if wanted == got || c.IgnoreCase && strings.Map(lowerASCII, wanted) == strings.Map(lowerASCII, got) {
		return true
	}
	if !c.HasTolerance {
		return false
	}
	right, wantsNumber := decimal(wanted)
	given, isNumber := decimal(got)
	return wantsNumber && isNumber && math.Abs(given-right) <= max(c.Absolute, c.Relative*math.Abs(right))
}

// lowerASCII leaves other letters as they are, as contests' judges do.
func lowerASCII(char rune) rune {
	if 'A' <= char && char <= 'Z' {
		return char + 'a' - 'A'
	}
	return char
}

// decimal reads a number. It refuses nan, inf and hexadecimal, which ParseFloat would take.
func decimal(word string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(word, 64)
	return value, err == nil && !strings.ContainsAny(word, "nNxX")
}

// differenceAt points at the first character in which wanted and got differ. They are the ends of the two outputs.
func differenceAt(expected, actual, wanted, got string) *Difference {
	for got != "" {
		_, size := utf8.DecodeRuneInString(got)
		if !strings.HasPrefix(wanted, got[:size]) {
			break
		}
		wanted, got = wanted[size:], got[size:]
	}
	// If the output only goes on for too long, point at the first extra line that has text.
	if wanted == "" {
		got = strings.TrimLeft(got, "\n")
	}
	before := actual[:len(actual)-len(got)]
	start := strings.LastIndexByte(before, '\n') + 1
	return &Difference{
		Line:     strings.Count(before, "\n") + 1,
		Column:   utf8.RuneCountInString(before[start:]) + 1,
		Expected: lineFrom(expected, strings.LastIndexByte(expected[:len(expected)-len(wanted)], '\n')+1),
		Actual:   lineFrom(actual, start),
	}
}

// lineFrom returns the line that starts at an offset, cut at 8 KiB.
func lineFrom(output string, start int) string {
	line, _, _ := strings.Cut(output[start:], "\n")
	return excerpt.Bytes(line, 8<<10)
}

// InExpected refuses an output that someone gives as the right one, if it has this difference from that. d may be nil.
func (d *Difference) InExpected() error {
	if d == nil {
		return nil
	}
	wrong := fault.Invalid("the expected output is itself wrong: it has %s for %s", fault.Quote(d.Actual), fault.Quote(d.Expected))
	return wrong.At(d.Line, d.Column)
}
