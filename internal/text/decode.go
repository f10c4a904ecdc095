package text

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trisolver/trisolver/internal/api/fault"
)

const byteOrderMark = "\ufeff"

func isUTF16(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
}

// fromUTF16 decodes either byte order, as the leading mark says.
func fromUTF16() transform.Transformer {
	return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
}

// Decode turns the bytes of a file into UTF-8 with no byte order mark. If they
// are not text, it says where, and also returns them with U+FFFD for what
// could not be read.
func Decode(file []byte) (string, error) {
	if isUTF16(file) {
		file, _, _ = transform.Bytes(fromUTF16(), file) // it fails only without a mark
	}
	file = bytes.TrimPrefix(file, []byte(byteOrderMark))
	if utf8.Valid(file) {
		return string(file), nil
	}
	// Reading it line by line finds the place.
	r := NewReader(bytes.NewReader(file))
	var err error
	for err == nil {
		_, err = r.nextLine()
	}
	return string(bytes.ToValidUTF8(file, []byte("\ufffd"))), err
}

// WithLineFeeds turns every kind of line end into a line feed.
func WithLineFeeds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// checkEncoding refuses a line that is not UTF-8.
func checkEncoding(line []byte, number int) error {
	if utf8.Valid(line) {
		return nil
	}
	for column := 1; ; column++ {
		char, size := utf8.DecodeRune(line)
		if char == utf8.RuneError && size == 1 {
			return fault.Invalid("byte 0x%02X is not UTF-8: save the file as UTF-8", line[0]).At(number, column)
		}
		line = line[size:]
	}
}

// sniff reads the start of the input and deals with its byte order mark.
func (r *Reader) sniff() {
	for len(r.unread) < len(byteOrderMark) && r.fill() {
	}
	if isUTF16(r.unread) && (r.err == nil || r.err == io.EOF) { //nolint:errorlint // io.EOF is never wrapped
		rest := io.Reader(bytes.NewReader(bytes.Clone(r.unread)))
		if r.err == nil {
			rest = io.MultiReader(rest, r.source)
		}
		r.source, r.unread, r.total, r.err = transform.NewReader(rest, fromUTF16()), nil, 0, nil
	}
	r.unread = bytes.TrimPrefix(r.unread, []byte(byteOrderMark))
}

// IsASCIIWord reports whether s is one word of visible ASCII characters, which
// is what can travel in a header as it is.
func IsASCIIWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(char rune) bool { return char <= ' ' || char > '~' })
}
