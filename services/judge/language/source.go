package language

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
)

// Source is a student's file.
type Source struct {
	// Name is the file's name without its folder.
	Name string
	// File is the name by which the program's traces know it, which is that of the copy that is built.
	File     string
	Language *Language
	// Text is the content, in UTF-8 and with LF line ends.
	Text string
	// Headers are more files that it may include, by name.
	Headers map[string]string
	// WasCP949 says that the file was not Unicode, and so was taken to be CP949.
	WasCP949 bool
}

// MaxSourceBytes is far more than the contest accepts.
const MaxSourceBytes = 4 << 20

// ReadFile returns the content of a source file, and stops soon after the most that a source may have.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, i18n.F("there is no file %q", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, i18n.F("%q is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
}

// NewSource decodes a source. path is only a label, whose extension decides the language if l is nil.
func NewSource(path string, content []byte, l *Language) (*Source, error) {
	l = cmp.Or(l, OfFile(path))
	if l == nil {
		return nil, i18n.F("the extension of %q names no language, so choose one of: %s", path, strings.Join(Names(), ", "))
	}
	decoded := cp949.Decode(content)
	if len(content) > MaxSourceBytes || strings.ContainsRune(decoded, 0) {
		return nil, i18n.F("%q is not a source file: it is not text, or is far too large", path)
	}
	s := &Source{Name: cp949.Decode([]byte(filepath.Base(path))), File: l.file, Language: l, Text: text.WithLineFeeds(decoded)}
	s.WasCP949 = cp949.Is(content)
	if l.Name == "node" && strings.EqualFold(filepath.Ext(path), ".mjs") {
		s.File = "main.mjs"
	}
	return s, nil
}

// Line returns a line of the source, from 1, without its indentation.
func (s *Source) Line(number int) string {
	lines := strings.Split(s.Text, "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[number-1])
}

// IsPython is true for PyPy too.
func (s *Source) IsPython() bool { return s.Language.extensions[0] == ".py" }

// IsC is true for C++ too.
func (s *Source) IsC() bool { return s.Language.Name == "c" || s.Language.Name == "c++" }

// LineAt returns the number of the line that has an offset.
func LineAt(code string, offset int) int { return strings.Count(code[:offset], "\n") + 1 }

// IsConditional reports whether an offset is under an #if, with which programs keep code away from the contest.
func IsConditional(code string, offset int) bool {
	return strings.LastIndex(code[:offset], "#if") > strings.LastIndex(code[:offset], "#endif")
}

// MostMatches bounds how many places in a source are looked into for one purpose, since each may take a pass over all of it.
const MostMatches = 20

const quoted = `"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`

// Comments and strings, in the languages like C and in Python. One that is never closed
// matches too, or else a source full of them would take quadratic time.
var (
	cTokens      = lazy.Regexp(`(?s)//[^\n]*|/\*.*?(?:\*/|\z)|""".*?(?:"""|\z)|` + quoted)
	pythonTokens = lazy.Regexp(`(?s)#[^\n]*|""".*?(?:"""|\z)|'''.*?(?:'''|\z)|` + quoted)
)

// Code returns the text with its comments blanked out, and its strings too unless
// keepStrings is set. Every offset and line number stays the same.
func (s *Source) Code(keepStrings bool) string {
	tokens := cTokens
	if s.IsPython() {
		tokens = pythonTokens
	}
	return tokens().ReplaceAllStringFunc(s.Text, func(token string) string {
		isString := token[0] == '"' || token[0] == '\''
		if keepStrings && isString && !strings.Contains(token, "\n") {
			return token
		}
		return blank(token)
	})
}

// blank replaces every byte but the line feeds with a space.
func blank(piece string) string {
	blanks := []byte(piece)
	for i, b := range blanks {
		if b != '\n' {
			blanks[i] = ' '
		}
	}
	return string(blanks)
}

// codingLine is how a Python file names its encoding, in one of its first two lines.
var codingLine = lazy.Regexp(`\A((?:.*\n)??)[ \t\f]*#.*coding[:=].*`)

// NotMain is the id of the warning that a Java class is not called Main.
const NotMain = "not-main"

// prepared returns the text of the copy that is built, and anything about the
// source that the contest would not accept. Line numbers stay the same.
func (s *Source) prepared() (content string, warnings []finding.Finding) {
	switch {
	case s.Language.Name == "java":
		content, warning := asJavaMain(s)
		if !warning.IsEmpty() {
			warnings = finding.Observed(NotMain, finding.Warning, warning)
		}
		return content, warnings
	case s.IsPython():
		// The copy is UTF-8, whatever the file said of itself.
		return codingLine().ReplaceAllString(s.Text, "$1"), nil
	}
	return s.Text, nil
}
