package judge

import (
	"slices"
	"strings"
)

// Difference is where an output first goes wrong.
type Difference struct {
	Line, Column     int    // from one
	Expected, Actual string // that line of each
}

// Mistake is a known mistake, explained on one input.
type Mistake struct{ ID, Explanation string }

// Result is the verdict on an output.
type Result struct {
	Expected   string
	Difference *Difference // nil if the output is right
	Mistakes   []Mistake
}

// Check judges a claimed output, and lists every mistake that gives exactly it.
func Check(c Case, output string) Result {
	result := Result{Expected: c.Output()}
	if result.Difference = Compare(result.Expected, output); result.Difference != nil {
		result.Mistakes = Explain(c, output, func(int) bool { return true })
	}
	return result
}

// Explain lists the mistakes that give a wrong output, among the guesses whose
// index is allowed.
func Explain(c Case, output string, allowed func(guess int) bool) []Mistake {
	var mistakes []Mistake
	output = Normalize(output)
	for i, guess := range c.Guesses() {
		listed := func(m Mistake) bool { return m.ID == guess.ID }
		if guess.Output != "" && guess.Output == output && allowed(i) && !slices.ContainsFunc(mistakes, listed) {
			mistakes = append(mistakes, Mistake{guess.ID, guess.Explain()})
		}
	}
	return mistakes
}

// Normalize removes what is no fault in an output: a byte order mark, the kind
// of line end, trailing blanks, and empty lines or a missing newline at the end.
func Normalize(output string) string {
	const blanks = " \t\u00a0"
	output = strings.TrimRight(strings.TrimPrefix(output, "\ufeff"), blanks+"\r\n")
	if output == "" {
		return ""
	}
	output = strings.ReplaceAll(strings.ReplaceAll(output, "\r\n", "\n"), "\r", "\n")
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
	if actual = Normalize(actual); actual == expected {
		return nil
	}
	at := 0
	for at < min(len(expected), len(actual)) && expected[at] == actual[at] {
		at++
	}
	if at == len(expected) { // the fault in extra lines is the first that has text
		at = len(actual) - len(strings.TrimLeft(actual[at:], "\n"))
	}
	// What the two share is ASCII, so bytes count columns.
	start := strings.LastIndexByte(actual[:at], '\n') + 1
	line := func(output string) string {
		line, _, _ := strings.Cut(output[min(start, len(output)):], "\n")
		return strings.ToValidUTF8(line[:min(len(line), 8<<10)], "")
	}
	return &Difference{Line: strings.Count(actual[:at], "\n") + 1, Column: at - start + 1, Expected: line(expected), Actual: line(actual)}
}
