package diagnosis

import (
	"context"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file finds what the sandbox has refused.

const refused = "refused"

var (
	denied = lazy.Regexp(`(?i:operation not permitted|permission denied|function not implemented|cross-device link)|` +
		`\bE(PERM|ACCES|NOSYS|XDEV)\b|AccessDenied`)
	// forbidden matches the calls that C lets fail without a word. Its tmpfile goes to /tmp, whatever TMPDIR says.
	forbidden = lazy.Regexp(`\b(?:v?fork|socket|system|popen|posix_spawnp?|kill|ptrace|chmod|tmpfile|tmpnam)\s*\(|` +
		`(?:open|mkstemp)\s*\(\s*"(?:/[^d]|\.\./)|"/tmp/`)
)

func sandboxRule() i18n.Text {
	return i18n.F("A program may not use the network, start or signal a process, or touch any file outside its own folder.")
}

// Refusal returns a finding if a program or a compiler says in its errors that the sandbox refused it something.
func Refusal(sandboxed bool, errors string) []finding.Finding {
	if !sandboxed || !denied().MatchString(errors) {
		return nil
	}
	text := i18n.Join(i18n.F("The sandbox refused something that the program tried."), sandboxRule())
	return finding.Observed(refused, finding.Cause, text)
}

func refusedByName(_ context.Context, e Evidence) []finding.Finding {
	return Refusal(e.Program.IsSandboxed(), e.Shown.Stderr.Start+e.Shown.Stderr.End)
}

// lineWithRefusedCall returns the first line of C or C++ with a call that the sandbox refuses, or 0.
func lineWithRefusedCall(s *language.Source) int {
	code := s.Code(true)
	for _, call := range forbidden().FindAllStringIndex(code, language.MostMatches) {
		if s.IsC() && !language.IsConditional(code, call[0]) {
			return language.LineAt(code, call[0])
		}
	}
	return 0
}
