package testcase

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/text"
)

// Difference is where an output first goes wrong.
type Difference struct {
	Line, Column     int    // from one
	Expected, Actual string // that line of each
}

// Result is the verdict on an output.
type Result struct {
	Expected   string
	Difference *Difference // nil if the output is right
	// Findings has the known mistakes first.
	Findings []Finding
}

// Check judges a claimed output. It lists every mistake that gives exactly that
// output, and what the output itself shows. It fails only if ctx ends.
func (p Problem) Check(ctx context.Context, c Case, output string) (Result, error) {
	result := Result{Expected: c.Output()}
	result.Difference = Compare(result.Expected, output)
	if result.Difference == nil {
		return result, nil
	}
	mistakes := Explain(c, c.Simulator(ctx), p.Mistakes, Normalize(output))
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	seen := ObserveForm(p.Cells, result.Expected, output)
	if seen == nil {
		seen = c.Observe(Normalize(output))
	}
	result.Findings = slices.Concat(mistakes, seen)
	if len(mistakes) > 0 && c.Traits().Extreme {
		result.Findings = append(result.Findings, ExtremeInput())
	}
	return result, nil
}

// InExpected refuses an output that someone gives as the right one, if it has this difference from that. d may be nil.
func (d *Difference) InExpected() error {
	if d == nil {
		return nil
	}
	wrong := fault.Invalid("the expected output is itself wrong: it has %s for %s", fault.Quote(d.Actual), fault.Quote(d.Expected))
	return wrong.At(d.Line, d.Column)
}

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

// Compare returns the first difference from a right output, or nil.
func Compare(expected, actual string) *Difference {
	actual = Normalize(actual)
	if actual == expected {
		return nil
	}
	at := 0
	for at < min(len(expected), len(actual)) && expected[at] == actual[at] {
		at++
	}
	// If the output only goes on for too long, point at the first extra line that has text.
	if at == len(expected) {
		at = len(actual) - len(strings.TrimLeft(actual[at:], "\n"))
	}
	// Up to this point the output is ASCII, so each byte is one column.
	start := strings.LastIndexByte(actual[:at], '\n') + 1
	line := strings.Count(actual[:at], "\n") + 1
	return &Difference{Line: line, Column: at - start + 1, Expected: lineFrom(expected, start), Actual: lineFrom(actual, start)}
}

// CompareWords returns the first word that differs from a right output, or nil. A space is as good as a line end.
func CompareWords(expected, actual string, ignoreCase bool) *Difference {
	actual = Normalize(actual)
	wanted, got := expected, actual
	for {
		wanted, got = strings.TrimLeftFunc(wanted, unicode.IsSpace), strings.TrimLeftFunc(got, unicode.IsSpace)
		want, word := firstWord(wanted), firstWord(got)
		if isSame := want == word || ignoreCase && strings.EqualFold(want, word); !isSame {
			break
		}
		if want == "" {
			return nil
		}
		wanted, got = wanted[len(want):], got[len(word):]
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

func firstWord(words string) string {
	if end := strings.IndexFunc(words, unicode.IsSpace); end >= 0 {
		return words[:end]
	}
	return words
}

// lineFrom returns the line that starts at an offset, cut at 8 KiB.
func lineFrom(output string, start int) string {
	line, _, _ := strings.Cut(output[min(start, len(output)):], "\n")
	return strings.ToValidUTF8(line[:min(len(line), 8<<10)], "")
}
