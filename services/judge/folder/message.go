package folder

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/excerpt"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file reads what a helper wrote when it failed. Students may be shown that, so it never has the helper's source.

var (
	// pythonException matches the line that follows the calls of a traceback.
	pythonException = lazy.Regexp(`(?m)^  File ".*", line \d+.*\n(?: .*\n)*(\S.*)`)
	// otherException matches the same for Java and Kotlin, Go, and Node, in which a line of calls must follow.
	otherException = lazy.Regexp(`(?m)^Exception in thread "[^"]*" (.*)|^(?:panic|fatal error): (.*)|` +
		`^(\w*Error\b.*)\n(?:.*\n)*?    at `)
	// assertion matches how C and Rust quote the condition of one that fails.
	assertion = lazy.Regexp(`(?i).*\bassertion .*`)
	// notOwnLine matches an empty line, a runtime's warning, and an indented line, in which runtimes quote the source.
	notOwnLine = lazy.Regexp(`^$|^\s|:\d+: \w*Warning: `)
)

// exceptionIn returns the exception that ended a program, with its message, or nothing.
// A long list of calls leaves it in the end of the errors, and a long message in the start.
func exceptionIn(stderr runner.Excerpt) string {
	for _, part := range []string{stderr.End, stderr.Start} {
		if found := pythonException().FindAllStringSubmatch(part, -1); found != nil {
			return strings.TrimSpace(found[len(found)-1][1])
		}
		if found := otherException().FindStringSubmatch(part); found != nil {
			return strings.TrimSpace(cmp.Or(found[1:]...))
		}
	}
	return ""
}

// messageIn returns a program's exception, or else the last line of its errors.
func messageIn(stderr runner.Excerpt) string {
	return assertion().ReplaceAllString(cmp.Or(exceptionIn(stderr), lastLine(stderr.End)), "assertion failed")
}

// lastLine returns the last line that a program itself wrote.
func lastLine(output string) string {
	for _, line := range slices.Backward(strings.Split(output, "\n")) {
		if !notOwnLine().MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// ending says how a helper failed, with its message and the line of its source, as far as they are known.
func (h *helper) ending(result runner.Result) i18n.Text {
	ending := result.Ending
	if line := h.lineIn(result.Stderr); line != "" {
		ending = i18n.F("%v at %s", ending, h.name+":"+line)
	}
	if message := messageIn(result.Stderr); message != "" {
		ending = i18n.F("%v, %s", ending, quote(message))
	}
	return ending
}

// lineIn returns the number of the innermost line of the helper's own source that its errors name, or nothing.
func (h *helper) lineIn(stderr runner.Excerpt) string {
	// The errors know the source by the name of the copy that was built.
	place := regexp.MustCompile(`\b` + regexp.QuoteMeta(h.language.File()) + `(?::|", line )(\d+)`)
	found := place.FindAllStringSubmatch(stderr.End, -1)
	switch {
	case found == nil:
		return ""
	case pythonException().MatchString(stderr.End): // Only Python gives the innermost call last.
		return found[len(found)-1][1]
	}
	return found[0][1]
}

// quote shows more than fault.Quote does, since an input or a checker's message is longer than a word.
func quote(content string) string { return excerpt.Quote(content, 200) }
