package diagnosis

import (
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/services/judge/language"
)

// This file reads the source for what the runs alone cannot show.

// opensFile matches a call that opens a file by a name in quotes, and captures the name.
var opensFile = regexp.MustCompile(`\b(?:f?open|freopen|Open|File|File(?:Reader|InputStream)|Paths\.get|readFileSync|createReadStream|` +
	`[io]?fstream\s+\w+)\s*[({]\s*(?:[\w.]+\s*\+\s*)?r?["']([^"']+)["']`)

var standardStream = regexp.MustCompile(`^\.?/?dev/std(in|out|err)$`)

// openedFile returns the first local file that a source opens, and the line that does it or 0.
func openedFile(s *language.Source) (name string, line int) {
	code := s.Code(true)
	for _, match := range opensFile.FindAllStringSubmatchIndex(code, -1) {
		name := code[match[2]:match[3]]
		before := code[:match[0]]
		// Programs often open a file only away from the contest, and we define the same macro.
		guarded := strings.LastIndex(before, "#if") > strings.LastIndex(before, "#endif")
		if !standardStream.MatchString(name) && !guarded {
			return name, strings.Count(before, "\n") + 1
		}
	}
	return "", 0
}

// readsCharacter matches the ways in C and C++ to read and keep a character that may
// be a line end. A bare getchar() keeps nothing: it skips a character, or pauses.
var readsCharacter = regexp.MustCompile(
	`scanf\s*\(\s*"%1?c|=\s*(?:getchar|f?getc|(?:std::)?cin\.get)\s*\(|\bcin\.get\s*\(\s*\w`)

// lineReadingCharacters returns the last line that reads one character, blank or not, or 0.
// The last is taken because an earlier one often skips the end of the header.
func lineReadingCharacters(s *language.Source) int {
	code := s.Code(true)
	matches := readsCharacter.FindAllStringIndex(code, -1)
	if matches == nil {
		return 0
	}
	last := matches[len(matches)-1]
	return strings.Count(code[:last[0]], "\n") + 1
}
