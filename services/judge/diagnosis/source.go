package diagnosis

import (
	"context"
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file has the checks of how a program reads its input. They read the source for what the runs alone cannot show.

// opensFile matches a call that opens a file by a name in quotes, and captures the name.
var opensFile = lazy.Regexp(`\b(?:f?open|freopen|Open|File|File(?:Reader|Writer|InputStream|OutputStream)|` +
	`Paths\.get|readFileSync|createReadStream|[io]?fstream\s+\w+)\s*[({]\s*(?:[\w.]+\s*\+\s*)?r?["']([^"']+)["']`)

var standardStream = lazy.Regexp(`^\.?/?dev/std(in|out|err)$`)

// forWriting matches a line that opens a file to write it.
var forWriting = lazy.Regexp(`,\s*["'][wa][bt+]*["']|ofstream|FileWriter|FileOutputStream`)

// openedFile returns the first local file that a source opens to read or to write, and the line that does it or 0.
func openedFile(s *language.Source, writing bool) (name string, line int) {
	code := s.Code(true)
	for _, match := range opensFile().FindAllStringSubmatchIndex(code, language.MostMatches) {
		name, line := code[match[2]:match[3]], language.LineAt(code, match[0])
		isLocal := !standardStream().MatchString(name) && !language.IsConditional(code, match[0])
		if isLocal && forWriting().MatchString(s.Line(line)) == writing {
			return name, line
		}
	}
	return "", 0
}

// scansWord matches a scanf of one word, and captures the variable and its subscripts.
var scansWord = lazy.Regexp(`\bscanf\s*\(\s*"\s*%\d*s[^"%]*"\s*,\s*&?\s*(\w{1,64})((?:\[[^\]]*\])*)(?:\.c_str\(\))?\s*\)`)

// lineScanningIntoString returns the first line at which scanf is given a std::string, or 0.
func lineScanningIntoString(s *language.Source) int {
	code := s.Code(true)
	for _, match := range scansWord().FindAllStringSubmatchIndex(code, language.MostMatches) {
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
var readsCharacter = lazy.Regexp(
	`scanf\s*\(\s*"%1?c|=\s*(?:getchar|f?getc|(?:std::)?cin\.get)\s*\(|\bcin\.get\s*\(\s*\w`)

// lineReadingCharacters returns the last line that reads one character, blank or not, or 0.
// The last is taken because an earlier one often skips the end of the header.
func lineReadingCharacters(s *language.Source) int {
	code := s.Code(true)
	matches := readsCharacter().FindAllStringIndex(code, -1)
	if matches == nil {
		return 0
	}
	return language.LineAt(code, matches[len(matches)-1][0])
}

// wordThenLine matches a read of a number or a word, and captures the next read of a line.
var wordThenLine = lazy.Regexp(`(?s)(?:\.next(?:Int|Long|Double)?\s*\(|\bcin\s*>>).*?(\.nextLine\s*\(|\bgetline\s*\(\s*(?:std::)?cin)`)

// lineReadingRestOfLine returns the line that reads a whole line after a word, as with nextLine after nextInt, or 0.
func lineReadingRestOfLine(s *language.Source) int {
	code := s.Code(true)
	match := wordThenLine().FindStringSubmatchIndex(code)
	if match == nil {
		return 0
	}
	return language.LineAt(code, match[2])
}

// scansIntoString finds a read that cannot work, whatever else the program does.
func scansIntoString(_ context.Context, e Evidence) []finding.Finding {
	line := lineScanningIntoString(e.Program.Source)
	if line == 0 {
		return nil
	}
	return atLine("bad-read", line, i18n.F("scanf cannot read into a std::string. Read it with cin, or into an array of char."))
}

// reopensInput matches the ways to read standard input that leave no trace on it.
var reopensInput = lazy.Regexp(`/dev/(stdin|fd/0)|\b(mmap|pread)\b`)

// ignoresInput reports whether the program prints the same on every run, and whether it also never reads.
func (e Evidence) ignoresInput() (constant, unread bool) {
	source := e.Program.Source
	// In Node, the judge itself turns /dev/stdin into a plain read.
	unread = source == nil || source.Language.Name == "node" || !reopensInput().MatchString(source.Code(true))
	for _, run := range e.History {
		if run.Verdict == runner.TimeLimit || !run.Forgotten && run.Output != e.Shown.Output {
			return false, false
		}
		unread = unread && run.Unread
	}
	return true, unread
}

// localFile finds a program that uses a local file.
// A source may open one only if it exists, so the runs must show that it matters.
func localFile(_ context.Context, e Evidence) []finding.Finding {
	constant, unread := e.ignoresInput()
	isWrong := e.Shown.Verdict == runner.WrongAnswer
	missesInput := isWrong && unread
	// Other languages say so themselves when a missing file makes them crash.
	if e.Program.Source.IsC() {
		missesInput = unread || isWrong && constant
	}
	name, line := openedFile(e.Program.Source, false)
	if !missesInput || line == 0 {
		if !isWrong || e.Shown.Output != "" {
			return nil
		}
		name, line = openedFile(e.Program.Source, true)
	}
	if line == 0 {
		return nil
	}
	text := i18n.F("The source opens the local file %q, but the contest uses only standard input and output.", name)
	return atLine(readsFile, line, text)
}

func neverReads(_ context.Context, e Evidence) []finding.Finding {
	if _, unread := e.ignoresInput(); !unread || e.Shown.Input == "" {
		return nil
	}
	text := i18n.F("The program never reads its input, so it does the same thing for every input. " +
		"Read the values from standard input, instead of typing them into the source.")
	return finding.Observed("never-reads", finding.Cause, text)
}
