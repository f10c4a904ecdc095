package diagnosis

import (
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/services/judge/language"
)

// This file reads the source for what the runs alone cannot show.

// opensFile matches a call that opens a file by a name in quotes, and captures the name.
var opensFile = regexp.MustCompile(`\b(?:f?open|freopen|Open|File|File(?:Reader|Writer|InputStream|OutputStream)|` +
	`Paths\.get|readFileSync|createReadStream|[io]?fstream\s+\w+)\s*[({]\s*(?:[\w.]+\s*\+\s*)?r?["']([^"']+)["']`)

var standardStream = regexp.MustCompile(`^\.?/?dev/std(in|out|err)$`)

// forWriting matches a line that opens a file to write it.
var forWriting = regexp.MustCompile(`,\s*["'][wa][bt+]*["']|ofstream|FileWriter|FileOutputStream`)

// openedFile returns the first local file that a source opens to read or to write, and the line that does it or 0.
func openedFile(s *language.Source, writing bool) (name string, line int) {
	code := s.Code(true)
	for _, match := range opensFile.FindAllStringSubmatchIndex(code, language.MostMatches) {
		name, line := code[match[2]:match[3]], language.LineAt(code, match[0])
		if !standardStream.MatchString(name) && !language.IsConditional(code, match[0]) && forWriting.MatchString(s.Line(line)) == writing {
			return name, line
		}
	}
	return "", 0
}

// scansWord matches a scanf of one word, and captures the variable and its subscripts.
var scansWord = regexp.MustCompile(`\bscanf\s*\(\s*"\s*%\d*s[^"%]*"\s*,\s*&?\s*(\w{1,64})((?:\[[^\]]*\])*)(?:\.c_str\(\))?\s*\)`)

// lineScanningIntoString returns the first line at which scanf is given a std::string, or 0.
func lineScanningIntoString(s *language.Source) int {
	code := s.Code(true)
	for _, match := range scansWord.FindAllStringSubmatchIndex(code, language.MostMatches) {
		name, subscripts := code[match[2]:match[3]], code[match[4]:match[5]]
		// The nearest declaration above is taken to be the one in force.
		declaration := regexp.MustCompile(`\b(string|char)\b\s*(>?)(?:[^;()]{0,200}[\s,*])?` + name + `\b((?:\[[^\]]*\])*)`)
		all := declaration.FindAllStringSubmatch(code[:match[0]], -1)
		if all == nil || !s.IsC() {
			continue
		}
		declared := all[len(all)-1]
		if declared[1] == "string" && strings.Count(subscripts, "[") == len(declared[2])+strings.Count(declared[3], "[") {
			return language.LineAt(code, match[0])
		}
	}
	return 0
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
	return language.LineAt(code, matches[len(matches)-1][0])
}
