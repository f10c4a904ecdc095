package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trisolver/trisolver/internal/api/fault"
)

// newDecoder drops a byte order mark, and reads UTF-16 if the mark says so. All else passes as it is.
func newDecoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// mayStartMark lets nearly all text go past the decoder, which would only copy it.
func mayStartMark(first byte) bool { return first >= utf8.RuneSelf }

// Decode turns bytes into text with no byte order mark. Bytes that are not UTF-8 stay as they are.
func Decode(content []byte) string { return string(DecodeBytes(content)) }

// DecodeBytes is Decode for a caller that needs bytes. It may return content itself.
func DecodeBytes(content []byte) []byte {
	if len(content) == 0 || !mayStartMark(content[0]) {
		return content
	}
	decoded, _, _ := transform.Bytes(newDecoder(), content) // It replaces bad UTF-16, and so never fails.
	return decoded
}

// CheckUTF8 refuses text that is not UTF-8, and gives the line and column of the first bad byte.
func CheckUTF8(s string) error {
	if utf8.ValidString(s) {
		return nil
	}
	return notUTF8(s, 1)
}

// notUTF8 returns the error for s, which starts on firstLine and must have a bad byte.
func notUTF8(s string, firstLine int) error {
	for at := 0; ; {
		char, size := utf8.DecodeRuneInString(s[at:])
		if char == utf8.RuneError && size == 1 {
			before := WithLineFeeds(s[:at])
			line := firstLine + strings.Count(before, "\n")
			column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
			return fault.Invalid("byte 0x%02X is not UTF-8: save the file as UTF-8", s[at]).At(line, column)
		}
		at += size
	}
}

// WithLineFeeds turns every kind of line end into a line feed.
func WithLineFeeds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// IsASCIIWord reports whether s is one word of visible ASCII characters, which
// is what can travel in a header as it is.
func IsASCIIWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(char rune) bool { return char <= ' ' || char > '~' })
}
