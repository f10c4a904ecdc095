// Package text reads contest inputs as people really save them. The forms it
// takes are listed in docs/input.md; anything else is refused with its place.
//
// Input is read in blocks. Clean rows and clean lines of numbers are parsed
// where they lie; any other line goes to the general code, which gives the
// same result or the error.
package text

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
)

// blockBytes is large enough to make reads cheap, and small enough to stay in cache.
const blockBytes = 64 << 10

// Reader reads one input: a header, then a grid or lines of numbers, then its end.
type Reader struct {
	source  io.Reader
	buffer  []byte
	unread  []byte // the part of buffer not yet consumed
	total   int    // bytes taken from source
	err     error  // why source gives no more
	line    int    // lines consumed
	content int    // the last line consumed that was not blank
	comment commenting
}

// NewReader reads a file's bytes as Decode would.
func NewReader(source io.Reader) *Reader {
	return newReader(source, blockBytes)
}

// FromString reads the text of a request, and stops when ctx ends.
func FromString(ctx context.Context, input string) *Reader {
	return newReader(cancellable{ctx, strings.NewReader(input)}, min(len(input)+1, blockBytes))
}

func newReader(source io.Reader, size int) *Reader {
	first := make([]byte, 1)
	if _, err := io.ReadFull(source, first); err != nil {
		return &Reader{err: err}
	}
	source = io.MultiReader(bytes.NewReader(first), source)
	if mayStartMark(first[0]) {
		source = transform.NewReader(bufio.NewReaderSize(source, size), newDecoder())
	}
	return &Reader{source: source, buffer: make([]byte, size)}
}

type cancellable struct {
	ctx    context.Context
	source io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.source.Read(p)
}

// End checks that only blank lines remain. last names what came last, such as "row".
func (r *Reader) End(last i18n.Text) error {
	line, err := r.nextLine()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	}
	return fault.Invalid("text after the last %s: %s (an input holds one case; check the counts in its header)",
		last, quote(line)).At(r.line, 0)
}

// fill reads another block behind the unread bytes. It reports false once the
// source has ended or failed.
func (r *Reader) fill() bool {
	if r.err != nil {
		return false
	}
	kept := len(r.unread)
	if kept > catalog.MaxRequestBytes {
		r.err = fault.TooLarge(i18n.F("the line"), catalog.MaxRequestBytes).At(r.line+1, 0)
		return false
	}
	if kept == len(r.buffer) {
		r.buffer = make([]byte, min(4*kept, catalog.MaxRequestBytes+blockBytes))
	}
	if cap(r.unread) != len(r.buffer) { // not yet at the front
		copy(r.buffer, r.unread)
	}
	var n int
	n, r.err = r.source.Read(r.buffer[kept:])
	r.unread = r.buffer[:kept+n]
	r.total += n
	if r.total > catalog.MaxFileBytes {
		r.err = fault.TooLarge(i18n.F("the input"), catalog.MaxFileBytes)
	}
	return true
}

// nextLine returns the next line that is not blank, or io.EOF. The bytes are
// valid until the next read.
func (r *Reader) nextLine() ([]byte, error) {
	for {
		line, err := r.rawLine()
		if err != nil {
			return nil, err
		}
		line, err = r.uncomment(line)
		if err != nil {
			return nil, err
		}
		if !utf8.Valid(line) {
			return nil, notUTF8(string(line), r.line)
		}
		if skipBlanks(line, 0) < len(line) {
			r.content = r.line
			return line, nil
		}
	}
}

// rawLine returns the next line without its LF, CRLF or CR.
func (r *Reader) rawLine() ([]byte, error) {
	end := 0
	for {
		for end < len(r.unread) && r.unread[end] != '\n' && r.unread[end] != '\r' {
			end++
		}
		// A CR may be half of a CRLF, so it ends a line only once the next byte is known.
		found := end+1 < len(r.unread) || end < len(r.unread) && r.unread[end] == '\n'
		if found || !r.fill() {
			break
		}
	}
	if end == len(r.unread) && (end == 0 || !errors.Is(r.err, io.EOF)) {
		return nil, r.err
	}
	line := r.unread[:end]
	if bytes.HasPrefix(r.unread[end:], []byte("\r\n")) {
		end++
	}
	r.unread = r.unread[min(end+1, len(r.unread)):]
	r.line++
	return line, nil
}

// cleanEnd returns the length of the LF or CRLF that starts text, or 0.
func cleanEnd(text []byte) int {
	switch {
	case len(text) > 0 && text[0] == '\n':
		return 1
	case len(text) > 1 && text[0] == '\r' && text[1] == '\n':
		return 2
	}
	return 0
}

// missing turns the end of the input into an error that says what was still to come.
func (r *Reader) missing(err error, got, want int, plural i18n.Text) error {
	if errors.Is(err, io.EOF) {
		return fault.Invalid("missing %v: the header promises %d, but the input ends after %d", plural, want, got).At(r.content+1, 0)
	}
	return err
}

// isBlank is true of spaces, tabs and the no-break spaces.
func isBlank(char rune) bool {
	return char == ' ' || char == '\t' || char == '\u00a0' || char == '\u2007' || char == '\u202f'
}

// skipBlanks returns the offset of the first character from at that is not blank.
func skipBlanks(line []byte, at int) int {
	for at < len(line) {
		char, size := utf8.DecodeRune(line[at:])
		if !isBlank(char) {
			break
		}
		at += size
	}
	return at
}

// place puts an error at a byte offset of the line just read.
func (r *Reader) place(err *fault.Error, line []byte, at int) error {
	return err.At(r.line, utf8.RuneCount(line[:at])+1)
}

func quote(text []byte) string {
	text = bytes.TrimFunc(text, isBlank)
	return fault.Quote(string(text[:min(len(text), 200)]))
}

func hasLineEnd(text []byte) bool {
	return bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0
}

// Students keep inputs in the comments of their source, and copy them from there.

// commenting says whether an input's lines are comments. Its first line decides.
type commenting int

const (
	notComments commenting = iota
	undecided
	comments
)

// uncomment blanks out the # or // that starts a line of an input in comments.
// Columns stay as they were, so that an error points at the right place.
func (r *Reader) uncomment(line []byte) ([]byte, error) {
	if r.comment == notComments {
		return line, nil
	}
	start := skipBlanks(line, 0)
	marker := 0
	switch {
	case start == len(line):
		return line, nil
	case line[start] == '#':
		marker = 1
	case bytes.HasPrefix(line[start:], []byte("//")):
		marker = 2
	case r.comment == undecided:
		r.comment = notComments
		return line, nil
	default:
		mixed := fault.Invalid("this line is not a comment, but the first line is: start every line with # or //, or none")
		return nil, r.place(mixed, line, start)
	}
	r.comment = comments
	copy(line[start:start+marker], "  ")
	return line, nil
}
