// Package cp949 reads text that may come from Korean Windows. It is apart from
// package text so that servers which never need its tables do not link them.
package cp949

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"github.com/trisolver/trisolver/internal/text"
)

// Decode is text.Decode, but takes the whole text to be CP949 if any of it is not UTF-8.
func Decode(content []byte) string {
	content = text.DecodeBytes(content)
	if !utf8.Valid(content) {
		content, _ = korean.EUCKR.NewDecoder().Bytes(content) // It replaces what it cannot read, and so never fails.
	}
	return string(content)
}

// Is reports whether Decode takes some bytes to be CP949.
func Is(content []byte) bool { return !utf8.Valid(text.DecodeBytes(content)) }
