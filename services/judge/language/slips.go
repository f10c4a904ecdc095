package language

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// This file finds slips in a source that need no run and no knowledge of the problem.

// pasted matches the invisible characters, curly quotes and dashes that documents and chats put into code.
var pasted = lazy.Regexp(`[\x{a0}\x{ad}\x{2000}-\x{200f}\x{2010}-\x{2015}` +
	`\x{2018}-\x{201f}\x{202f}\x{2060}\x{2212}\x{3000}\x{3164}\x{feff}]`)

// pastedCharacter finds the first of those outside strings and comments.
func (s *Source) pastedCharacter() []finding.Finding {
	code := s.Code(false)
	all := pasted().FindAllStringIndex(code, -1)
	if all == nil {
		return nil
	}
	char, _ := utf8.DecodeRuneInString(code[all[0][0]:])
	line := LineAt(code, all[0][0])
	text := i18n.F("Line %d has an invisible character, %U. Pasting often causes this. "+
		"Delete each such character (%d in all), and type a space if one belongs there.", line, char, len(all))
	if unicode.IsPunct(char) || unicode.IsSymbol(char) {
		text = i18n.F("Line %d has the character %c, which looks like a quote or a minus sign but is not one. "+
			"Pasting often causes this. Type each such character again (%d in all).", line, char, len(all))
	}
	return []finding.Finding{{ID: "pasted-character", Kind: finding.Cause, Text: text, Line: line}}
}

// unclosedBrace finds a source with more opening braces than closing ones. Compilers notice that only
// far below, so it goes by the indentation: the first brace that is closed further left than its line begins.
func (s *Source) unclosedBrace() []finding.Finding {
	// Python has no blocks in braces, Rust's compiler says this itself, and JavaScript's patterns may hold any brace.
	code := s.Code(false)
	if s.IsPython() || s.Language.Name == "rust" || s.Language.Name == "node" || strings.Contains(code, "#if") {
		return nil
	}
	// With a parenthesis open too, that is the first error, and the brace may have been typed for its end.
	if strings.Count(code, "(") != strings.Count(code, ")") {
		return nil
	}
	type brace struct{ line, indent int }
	var open []brace
	suspect := 0
	for i, line := range strings.Split(strings.ReplaceAll(code, "\t", "    "), "\n") {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		for at, char := range line {
			if char == '{' {
				open = append(open, brace{i + 1, indent})
			}
			if char == '}' && len(open) > 0 {
				if last := open[len(open)-1]; suspect == 0 && at == indent && indent < last.indent {
					suspect = last.line
				}
				open = open[:len(open)-1]
			}
		}
	}
	if len(open) == 0 {
		return nil
	}
	line := cmp.Or(suspect, open[len(open)-1].line)
	text := i18n.F("A brace is never closed. By the indentation, it is the { of line %d.", line)
	return []finding.Finding{{ID: "unclosed-brace", Kind: finding.Cause, Text: text, Line: line}}
}
