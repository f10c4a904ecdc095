package daemon

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/trisolver/trisolver/internal/serving/telemetry"
)

// At each level, callers can cause at most this many lines in one period.
const (
	linesPerPeriod = 50
	logPeriod      = 10 * time.Second
)

func (p *Process) startLogs() error {
	var level slog.Level
	if err := level.UnmarshalText([]byte(p.logLevel)); err != nil {
		return fmt.Errorf("--log-level is %q, but must be debug, info, warn or error", p.logLevel)
	}
	options := &slog.HandlerOptions{Level: level}
	var handler slog.Handler
	switch p.logFormat {
	case "text":
		handler = slog.NewTextHandler(p.Stderr, options)
	case "json":
		handler = slog.NewJSONHandler(p.Stderr, options)
	default:
		return fmt.Errorf("--log-format is %q, but must be text or json", p.logFormat)
	}
	p.Log = slog.New(telemetry.WithTraceIDs(handler))
	// Whoever asks for debug wants every call.
	p.CallLog = p.Log
	if level > slog.LevelDebug {
		p.CallLog = slog.New(&rateLimitedHandler{Handler: p.Log.Handler(), lines: map[slog.Level]int{}})
	}
	return nil
}

// LogLevel returns the level at which a call that ended with code is logged.
func LogLevel(code codes.Code) slog.Level {
	switch code {
	case codes.OK, codes.Canceled:
		return slog.LevelDebug
	case codes.Internal, codes.Unknown:
		return slog.LevelError
	default:
		return slog.LevelWarn
	}
}

// Cause returns why a call failed.
// Of a refusal it has only the first line, since the others may quote a caller's source.
func Cause(code codes.Code, err error) slog.Attr {
	cause := err.Error()
	if code == codes.InvalidArgument {
		cause, _, _ = strings.Cut(cause, "\n")
	}
	return slog.String("cause", cause)
}

// ForwardedFor returns the log attribute for an X-Forwarded-For header. It keeps
// the end of a long one, since that part was added by proxies and not by the caller.
func ForwardedFor(header string) slog.Attr {
	const most = 100
	return slog.String("forwarded_for", header[max(len(header)-most, 0):])
}

// rateLimitedHandler drops the lines beyond linesPerPeriod, and then says how many.
// Each level has its own limit, so bad input cannot crowd out a real error.
type rateLimitedHandler struct {
	slog.Handler
	mu    sync.Mutex
	lines map[slog.Level]int // in the current period
}

func (h *rateLimitedHandler) Handle(ctx context.Context, record slog.Record) error {
	h.mu.Lock()
	h.lines[record.Level]++
	count := h.lines[record.Level]
	h.mu.Unlock()

	if count == 1 {
		time.AfterFunc(logPeriod, func() { h.endPeriod(record.Level) })
	}
	if count > linesPerPeriod {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h *rateLimitedHandler) endPeriod(level slog.Level) {
	h.mu.Lock()
	dropped := h.lines[level] - linesPerPeriod
	delete(h.lines, level)
	h.mu.Unlock()

	if dropped > 0 {
		slog.New(h.Handler).Log(context.Background(), level, "more calls failed than are logged", "dropped", dropped, "within", logPeriod)
	}
}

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
