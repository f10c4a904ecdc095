package language

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/excerpt"
)

// This file finds what the contest would refuse, or would run differently from this machine.

// difference is one such thing. The last group of its pattern, if there is one, is a name that the source may define itself.
type difference struct {
	// files are the extensions of the built copies that it applies to.
	files   string
	pattern *regexp.Regexp
	advice  i18n.Text
}

var differences = sync.OnceValue(func() []difference {
	const c = ".c .cpp"
	return []difference{
		{c, regexp.MustCompile(`(?i)\bsystem\s*\(\s*"\s*(?:pause|cls)`),
			i18n.F("The contest runs on Linux, and does not let a program start other commands. Remove this call.")},
		{c, regexp.MustCompile(`\b(?:fflush|rewind)\s*\(\s*stdin\s*\)`),
			i18n.F(`In the contest this does not throw away the rest of the line. Skip blanks with scanf(" %%c") instead.`)},
		{c, regexp.MustCompile(`\b((?:f|s)?(?:scanf|printf|gets|open)_s|str(?:n?cpy|cat|tok)_s|memcpy_s)\s*\(`),
			i18n.F("Only Windows has the functions that end in _s. Use the plain one, such as scanf, and leave out any buffer size.")},
		{c, regexp.MustCompile(`(?i)#\s*include\s*[<"](?:conio|windows|stdafx|pch|tchar)\.h`),
			i18n.F("Only Windows has this header. Remove it, and remove any call that needs it, such as getch.")},
		{c, regexp.MustCompile(`\bvoid\s+main\s*\(`),
			i18n.F("In the contest, void main is a compile error in C++, and can count as a crash in C. " +
				"Write int main, and return 0.")},
		{c, regexp.MustCompile(`%I64[du]|\b(_?_int64)\b`),
			i18n.F("Only Windows spells a 64-bit number this way. Write long long and %%lld.")},
		{".js .mjs", regexp.MustCompile(`\.(toSorted|toReversed|toSpliced|with|findLast|findLastIndex|groupBy|fromAsync|isWellFormed|` +
			`withResolvers|symmetricDifference|isSubsetOf)\s*\(|\b(structuredClone)\s*\(|readline/promises`),
			i18n.F("The contest has Node 16, which lacks this. Use a loop, or copy with slice or map and then change the copy.")},
		{".js .mjs", regexp.MustCompile(`(?m)^import\s[^(]`),
			i18n.F("The contest runs a program as CommonJS. Write require in place of import.")},
	}
})

// long matches the type long, and also the longer types that begin with it.
var long = lazy.Regexp(`\blong\b(\s+(?:long|double)\b)?`)

// notInContest returns a warning for each difference in a source. shortLong says that a long has 32 bits here.
func (s *Source) notInContest(shortLong bool) []finding.Finding {
	var warnings []finding.Finding
	code := s.Code(true)
	for _, d := range differences() {
		if !slices.Contains(strings.Fields(d.files), filepath.Ext(s.File)) {
			continue
		}
		for _, match := range d.pattern.FindAllStringSubmatchIndex(code, MostMatches) {
			name := string(d.pattern.ExpandString(nil, "$1$2", code, match))
			if !IsConditional(code, match[0]) && !defines(code, name) {
				warnings = append(warnings, s.warnAt(LineAt(code, match[0]), d.advice))
				break
			}
		}
	}
	code = s.Code(false)
	for _, match := range long().FindAllStringSubmatchIndex(code, -1) {
		if shortLong && s.IsC() && match[2] < 0 {
			advice := i18n.F("The type long has 32 bits on Windows, but 64 in the contest, " +
				"so the verdict may differ. Use long long.")
			return append(warnings, s.warnAt(LineAt(code, match[0]), advice))
		}
	}
	return warnings
}

// defines reports whether a source has its own macro, type, function or method of a name.
func defines(code, name string) bool {
	definition := `(?m)(?:define|function|const|typedef[\w ]*|prototype\.)\s*` + name + `\b|^\s*` + name + `\s*\([\w, ]*\)\s*\{`
	return name != "" && regexp.MustCompile(definition).MatchString(code)
}

func (s *Source) warnAt(line int, advice i18n.Text) finding.Finding {
	text := i18n.F("Line %d (%s): %v", line, excerpt.Start(s.Line(line), 60), advice)
	return finding.Finding{ID: "not-in-contest", Kind: finding.Warning, Text: text}
}
