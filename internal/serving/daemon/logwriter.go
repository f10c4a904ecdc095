package daemon

import (
	"bytes"
	"io"
	"time"
)

// logWriter writes from a goroutine of its own. If the log's reader stalls, lines
// are lost, but calls are still answered and the process can still stop.
type logWriter struct {
	lines   chan []byte // A nil line ends the goroutine.
	flushed chan struct{}
}

func newLogWriter(destination io.Writer) *logWriter {
	w := &logWriter{lines: make(chan []byte, 4096), flushed: make(chan struct{})}
	go func() {
		defer close(w.flushed)
		for line := range w.lines {
			if line == nil {
				return
			}
			_, _ = destination.Write(line) // There is nowhere to report a failure.
		}
	}()
	return w
}

func (w *logWriter) Write(line []byte) (int, error) {
	if len(line) == 0 {
		return 0, nil
	}
	select {
	case w.lines <- bytes.Clone(line):
	default:
	}
	return len(line), nil
}

// close waits for the queued lines to be written, but no longer than timeout.
func (w *logWriter) close(timeout time.Duration) {
	expired := time.After(timeout)
	select {
	case w.lines <- nil:
	case <-expired:
		return
	}
	select {
	case <-w.flushed:
	case <-expired:
	}
}
