package gateway

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc/metadata"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/fault"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// watch serves a stream as line-delimited JSON, or as Server-Sent Events.
func (g *gateway) watch(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	request, err := watchRequest(r)
	var format streamFormat = jsonLines{}
	more := true
	if err == nil && acceptsEvents(r) {
		format = events{}
		more, err = resume(request, r.Header.Get("Last-Event-ID"))
	}
	if err == nil && more {
		err = r.Body.(*body).hold.Stream(r.Context(), request.GetGrid())
	}
	switch {
	case err != nil:
		g.fail(w, r, err)
	case !more:
		w.WriteHeader(http.StatusNoContent) // which tells a browser not to reconnect
	default:
		g.stream(w, r, request, format)
	}
}

func (g *gateway) stream(w http.ResponseWriter, r *http.Request, request *bombermanv1.WatchRequest, format streamFormat) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(g.draining, cancel)()
	if token := r.Header.Get("Authorization"); token != "" && !strings.ContainsFunc(token, func(c rune) bool { return c < ' ' || c > '~' }) {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", token)
	}

	out := streamWriter{w: w, control: http.NewResponseController(w), timeout: g.process.StallTimeout, contentType: format.contentType()}
	defer out.setDeadline() // for what net/http writes last
	var last int64
	for frame, err := range g.client.Bomberman.Watch(ctx, request.GetGrid(), client.Like(request)) {
		if err != nil && g.draining.Err() != nil {
			err = fault.New(fault.Unavailable, "the gateway is stopping; call again to resume")
		}
		switch {
		case err != nil && !out.started:
			g.fail(w, r, err)
			return
		case err != nil:
			_ = out.write(format.failure(g.logFailure(r, err).Proto()))
			return
		}
		if err := out.write(format.frame(frame)); err != nil {
			if errors.Is(err, os.ErrDeadlineExceeded) {
				g.logFailure(r, fault.New(fault.SlowReader, "the stream was not read for %v", out.timeout))
			}
			return
		}
		last = frame.GetSecond()
	}
	_ = out.write(format.end(last), nil)
}

// streamWriter flushes each piece, and gives the reader only so long to take it.
type streamWriter struct {
	w           http.ResponseWriter
	control     *http.ResponseController
	timeout     time.Duration
	contentType string
	started     bool
}

func (s *streamWriter) setDeadline() {
	_ = s.control.SetWriteDeadline(time.Now().Add(s.timeout))
}

// write takes the results of a streamFormat method.
func (s *streamWriter) write(piece []byte, err error) error {
	if err != nil {
		return err
	}
	if !s.started {
		s.started = true
		s.w.Header().Set("Content-Type", s.contentType)
		s.w.Header().Set("Cache-Control", "no-store")
		s.w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold frames back
	}
	s.setDeadline()
	if _, err := s.w.Write(piece); err != nil {
		return err
	}
	if err := s.control.Flush(); err != nil {
		return err
	}
	// Over HTTP/2 a deadline that passes ends the stream, even between writes.
	return s.control.SetWriteDeadline(time.Time{})
}
