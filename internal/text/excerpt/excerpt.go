// Package excerpt shortens someone's text, so that a message or a report can hold it.
package excerpt

import (
	"strconv"
	"strings"
)

// Start returns at most so many characters of a text, and marks the cut if there is one.
func Start(text string, most int) string {
	count := 0
	for offset := range text {
		if count == most {
			return text[:offset] + "…"
		}
		count++
	}
	return text
}

// Quote is Start in quotes, with control characters escaped.
func Quote(text string, most int) string { return strconv.Quote(Start(text, most)) }

// Bytes returns at most so many bytes of a text, as valid UTF-8. It does not mark the cut.
func Bytes(text string, most int) string { return strings.ToValidUTF8(text[:min(len(text), most)], "") }

// OneLine joins the lines of an input with slashes.
func OneLine(input string) string { return strings.ReplaceAll(strings.TrimSpace(input), "\n", " / ") }
