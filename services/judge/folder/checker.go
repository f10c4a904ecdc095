package folder

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file says which outputs are right.

// Check asks the checker if there is one, and otherwise compares as the problem's own judge does.
func (p *Problem) Check(ctx context.Context, input, answer, output string) (*compare.Difference, error) {
	if p.checker == nil {
		return p.compare(ctx, input, answer, output)
	}
	difference := compare.Lines(answer, output)
	if difference == nil {
		return nil, nil
	}
	result, err := p.runChecker(ctx, input, answer, output)
	if err != nil || result.Verdict == runner.Accepted {
		return nil, err
	}
	// A checker that fails whatever it is given says nothing of this output.
	if err := p.checkerTakes(ctx, input, answer); err != nil {
		return nil, err
	}
	if !isRefusal(result) {
		reason := i18n.F("there is no verdict, since the problem's checker crashed on the output for the input %s: %v",
			quote(input), p.checker.ending(result))
		return nil, &harness.CheckerError{Reason: reason}
	}
	said := i18n.F("The problem's checker refuses the output, and gives no reason.")
	if reason := cmp.Or(messageIn(result.Stderr), lastLine(result.Output)); reason != "" {
		said = i18n.F("The problem's checker refuses the output: %s.", quote(reason))
	}
	said = i18n.Join(said, i18n.F("The expected output is only one of the right answers."))
	difference.Why = &finding.Finding{ID: finding.CheckerSaid, Kind: finding.Pattern, Text: said}
	return difference, nil
}

// runChecker trims the two outputs as testcase.ac does.
// Many checkers refuse a trailing blank, and some a last line end.
func (p *Problem) runChecker(ctx context.Context, input, answer, output string) (runner.Result, error) {
	trimmed := func(text string) string { return strings.TrimSuffix(compare.Normalize(text), "\n") }
	files := []language.File{
		{Name: "input", Content: input},
		{Name: "output", Content: trimmed(output)},
		{Name: "answer", Content: trimmed(answer)},
	}
	return p.checker.run(ctx, language.Call{Args: []string{"input", "output", "answer"}, Files: files})
}

// meansWrong matches the exceptions of a Python checker that asserts,
// or that reads a malformed output in the plain way.
var meansWrong = lazy.Regexp(`^(AssertionError|ValueError|IndexError)(:|$)`)

// isRefusal tells a checker that finds an output wrong from one that crashes. Most runtimes give both the same status.
func isRefusal(result runner.Result) bool {
	if result.Verdict != runner.Crash || !slices.Contains([]int{1, 2}, result.Status) {
		return false
	}
	exception := exceptionIn(result.Stderr)
	return exception == "" || meansWrong().MatchString(exception)
}

// checkerTakes returns an InputError unless the checker takes an answer as an output.
func (p *Problem) checkerTakes(ctx context.Context, input, answer string) error {
	result, err := p.runChecker(ctx, input, answer, answer)
	if err != nil || result.Verdict == runner.Accepted {
		return err
	}
	if p.given != nil {
		return p.blameGiven(input, i18n.F("the checker refuses its output %s", quote(answer)))
	}
	refusal := i18n.F("it refuses even the answer %s (%v)", quote(answer), p.checker.ending(result))
	return p.troubleWith(p.checker.name, input, refusal)
}

// compare holds an output to the rule of each test that has the input, since a package's tests may differ in that.
func (p *Problem) compare(ctx context.Context, input, answer, output string) (*compare.Difference, error) {
	tests, err := p.testsWith(ctx, input)
	if err != nil {
		return nil, err
	}
	if tests == nil {
		// With no file to say which blanks the answer has at the ends of its lines, those cannot count.
		comparison := p.comparison
		if comparison.Spacing == compare.SameBlanks {
			comparison.Spacing = compare.SameLines
		}
		return compareWith(comparison, answer, output), nil
	}
	for _, t := range tests {
		expected := answer
		if t.comparison.Spacing == compare.SameBlanks {
			if expected, err = p.read(t.answer); err != nil {
				return nil, err
			}
		}
		if difference := compareWith(t.comparison, withLastLineEnd(expected), output); difference != nil {
			return difference, nil
		}
	}
	return nil, nil
}

// compareWith also says if only a tolerance is lacking, since the statement may promise one that the folder forgot.
func compareWith(comparison compare.Comparison, answer, output string) *compare.Difference {
	const nearly = 1e-3
	difference := comparison.Compare(answer, output)
	if difference == nil || comparison.HasTolerance || !strings.Contains(difference.Expected+difference.Actual, ".") {
		return difference
	}
	comparison.HasTolerance, comparison.Absolute, comparison.Relative = true, nearly, nearly
	if comparison.Compare(answer, output) == nil {
		text := i18n.F("The numbers are nearly right, but this problem compares them digit by digit. " +
			"If the statement allows a small error, the problem's author must set a tolerance.")
		difference.Why = &finding.Finding{ID: "nearly-equal", Kind: finding.Presentation, Text: text}
	}
	return difference
}
