package process

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// streams are a program's standard input, output and error.
type streams struct {
	// stdin is a file, as online judges give, so a program may seek it or map it.
	stdin  *os.File
	folder *tempdir.Dir
	// With pipes of our own, waiting for the program does not also wait for a
	// child that inherited them.
	stdout, stderr pipe
}

type pipe struct{ reader, writer *os.File }

func openStreams(input string) (*streams, error) {
	folder, err := tempdir.New("")
	if err != nil {
		return nil, err
	}
	s, path := &streams{folder: folder}, filepath.Join(folder.Path, "input")
	errWrite := os.WriteFile(path, []byte(input), 0o600)
	var errIn, errOut, errErr error
	s.stdin, errIn = os.Open(path) // The program must not be able to write to it.
	s.stdout.reader, s.stdout.writer, errOut = os.Pipe()
	s.stderr.reader, s.stderr.writer, errErr = os.Pipe()
	if err := cmp.Or(errWrite, errIn, errOut, errErr); err != nil {
		s.close()
		return nil, tempdir.WriteError(err)
	}
	return s, nil
}

// isUnread reports whether the input's position, which the program shares, is still at the start.
func (s *streams) isUnread() bool {
	position, err := s.stdin.Seek(0, io.SeekCurrent)
	return err == nil && position == 0
}

// Closing a file twice, or one that is nil, only returns an error. So these ignore errors.

func (s *streams) closeWriters() {
	_ = s.stdout.writer.Close()
	_ = s.stderr.writer.Close()
}

func (s *streams) closeReaders() {
	_ = s.stdout.reader.Close()
	_ = s.stderr.reader.Close()
}

func (s *streams) close() {
	s.closeWriters()
	s.closeReaders()
	_ = s.stdin.Close()
	s.folder.Remove()
}

const excerptBytes = 16 << 10

// readExcerpt reads a stream to its end, and keeps its two ends as text.
func readExcerpt(r io.Reader) runner.Excerpt {
	start, _ := io.ReadAll(io.LimitReader(r, excerptBytes))
	end := start
	block := make([]byte, excerptBytes)
	for more := len(start) == excerptBytes; more; {
		n, err := r.Read(block)
		end = append(end, block[:n]...)[n:]
		more = err == nil
	}
	if len(start) == excerptBytes {
		start, end = withoutCutCharacters(start), withoutCutCharacters(end)
	}
	return runner.Excerpt{Start: decode(start), End: decode(end)}
}

// decode turns what a program wrote into text. Only on Windows do tools write anything but Unicode.
func decode(written []byte) string {
	if runtime.GOOS == "windows" {
		return cp949.Decode(written)
	}
	return strings.ToValidUTF8(text.Decode(written), "\ufffd")
}

// withoutCutCharacters drops what is left of a UTF-8 character at either end of a piece of a stream.
// Otherwise the whole piece would not be taken for UTF-8.
func withoutCutCharacters(piece []byte) []byte {
	for range utf8.UTFMax - 1 {
		if len(piece) > 0 && !utf8.RuneStart(piece[0]) {
			piece = piece[1:]
		}
		if char, size := utf8.DecodeLastRune(piece); char == utf8.RuneError && size == 1 {
			piece = piece[:len(piece)-1]
		}
	}
	return piece
}
