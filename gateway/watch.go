package gateway

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"strings"

	"google.golang.org/grpc/metadata"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/admission"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// watch serves a stream as line-delimited JSON, or as Server-Sent Events.
func (g *gateway) watch(w http.ResponseWriter, r *http.Request, _ map[string]string) {
	request, err := watchRequest(r)
	if err != nil {
		g.fail(w, r, err)
		return
	}
	format, lastEventID := formatFor(r), ""
	if format.contentType() == eventStream {
		lastEventID = r.Header.Get("Last-Event-ID")
	}
	more, err := resume(request, lastEventID)
	if err != nil {
		g.fail(w, r, err)
		return
	}
	if !more {
		w.WriteHeader(http.StatusNoContent) // This tells a browser not to reconnect.
		return
	}
	reservation := r.Body.(*body).reservation
	if err := reservation.OpenStream(r.Context(), admission.GridStream(request.GetGrid(), request.GetInterval())); err != nil {
		g.fail(w, r, err)
		return
	}
	reservation.EndTurn() // The first frame is the service's work.
	g.relay(w, r, request, format)
}

// relay passes the frames of a stream on from the service.
func (g *gateway) relay(w http.ResponseWriter, r *http.Request, request *bombermanv1.WatchRequest, format streamFormat) {
	ctx, cancel := context.WithCancel(withCaller(r))
	defer cancel()
	forget := context.AfterFunc(g.draining, cancel)
	defer forget()

	reservation := r.Body.(*body).reservation
	out := newStreamWriter(w, format, g.process.StallTimeout)
	defer out.close()
	started, last := false, int64(0)
	for frame, err := range g.client.Bomberman.Watch(ctx, request.GetGrid(), client.Like(request)) {
		if err == nil {
			err = reservation.Frame(ctx)
		}
		if err != nil && g.draining.Err() != nil {
			err = fault.New(fault.Unavailable, "the gateway is stopping; call again to resume")
		}
		switch {
		case err != nil && !started:
			g.fail(w, r, err)
			return
		case err != nil:
			_ = out.write(format.failure(g.logFailure(r, err).Proto()))
			return
		}
		piece, err := format.frame(frame)
		reservation.MayBlock()
		err = out.write(piece, err)
		reservation.EndTurn()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			g.logFailure(r, fault.New(fault.SlowReader, "the stream was not read for %v", out.timeout))
		}
		if err != nil {
			return
		}
		started, last = true, frame.GetSecond()
	}
	_ = out.write(format.end(last), nil)
}

// withCaller passes on the caller's token, language and address, as generated handlers do.
func withCaller(r *http.Request) context.Context {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	forwarded := strings.Join(append(r.Header.Values("X-Forwarded-For"), host), ", ")
	ctx := metadata.AppendToOutgoingContext(r.Context(), "x-forwarded-for", forwarded)
	for _, name := range []string{"Authorization", "Accept-Language"} {
		for _, value := range r.Header.Values(name) {
			ctx = metadata.AppendToOutgoingContext(ctx, name, value)
		}
	}
	return ctx
}
