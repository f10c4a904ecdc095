package process

import (
	"errors"
	"io"
	"os"

	"github.com/trisolver/trisolver/internal/text/cp949"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// streams are a program's standard input, output and error.
type streams struct {
	// stdin is a file, as online judges give, so a program may seek it or map it.
	stdin     *os.File
	inputPath string
	// With pipes of our own, waiting for the program does not also wait for a
	// child that inherited them.
	stdout, stderr pipe
}

type pipe struct{ reader, writer *os.File }

func openStreams(input string) (*streams, error) {
	file, err := os.CreateTemp("", "trisolver-*.in")
	if err != nil {
		return nil, err
	}
	s := &streams{inputPath: file.Name()}
	_, errWrite := file.WriteString(input)
	errClose := file.Close()
	var errIn, errOut, errErr error
	s.stdin, errIn = os.Open(s.inputPath) // The program must not be able to write to it.
	s.stdout.reader, s.stdout.writer, errOut = os.Pipe()
	s.stderr.reader, s.stderr.writer, errErr = os.Pipe()
	if err := errors.Join(errWrite, errClose, errIn, errOut, errErr); err != nil {
		s.close()
		return nil, err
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
	_ = os.Remove(s.inputPath)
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
	return runner.Excerpt{Start: cp949.Decode(start), End: cp949.Decode(end)}
}
