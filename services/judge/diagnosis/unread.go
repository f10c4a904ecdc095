package diagnosis

import (
	"regexp"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// reopensInput matches the ways to read standard input that leave no trace on it.
var reopensInput = regexp.MustCompile(`/dev/(stdin|fd/0)|\b(mmap|pread)\b`)

// findUnreadInput explains a program that uses a local file, or that reads nothing at all.
func (s Subject) findUnreadInput(failure Failure) (found Findings, ok bool) {
	shown, unread, constant := failure.Shown, true, true
	for _, run := range failure.Runs {
		constant = constant && run.Verdict != runner.TimeLimit && run.Output == shown.Output
		unread = unread && constant && run.Unread
	}
	if s.Source != nil {
		unread = unread && (s.Source.Language.Name == "node" || !reopensInput.MatchString(s.Source.Code(true)))
		// A source may open a file only if it exists, so it takes the runs to show that it matters.
		// Other languages than C say so themselves when a missing file makes them crash.
		missesFile := unread && s.Source.IsC() || shown.Verdict == runner.WrongAnswer && (unread || constant && s.Source.IsC())
		name, line := openedFile(s.Source, false)
		if !missesFile || line == 0 {
			name, line = openedFile(s.Source, true)
			missesFile = shown.Verdict == runner.WrongAnswer && shown.Output == ""
		}
		if missesFile && line > 0 {
			text := i18n.F("The source opens the local file %q, but the contest uses only standard input and output.", name)
			found.add(readsFile, testcase.Cause, text)
			found.Line = line
			return found, true
		}
	}
	if unread && shown.Verdict == runner.WrongAnswer {
		found.add("never-reads", testcase.Cause, i18n.F("The program never reads its input, so it does the same for every one. "+
			"Read standard input, in place of any values that are typed into the source."))
		return found, true
	}
	return found, false
}
