package gateway

import (
	"context"
	"errors"
	"iter"
	"net"
	"net/http"
	"os"
	"strings"

	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/admission"
)

// stream is what relay must know of a stream whose messages are of type M.
type stream[M proto.Message] struct {
	cost admission.Cost
	open func(context.Context) iter.Seq2[M, error]
	// These are for Server-Sent Events: the id of a message, if any, and the data of the event that ends the stream.
	id, end func(M) string
}

// relay passes the messages of a stream on from the service.
func relay[M proto.Message](g *gateway, w http.ResponseWriter, r *http.Request, s stream[M]) {
	reservation := r.Body.(*body).reservation
	if err := reservation.OpenStream(r.Context(), s.cost); err != nil {
		g.fail(w, r, err)
		return
	}
	reservation.EndTurn() // The first message is the service's work.
	ctx, cancel := context.WithCancel(withCaller(r))
	defer cancel()
	forget := context.AfterFunc(g.draining, cancel)
	defer forget()

	format := formatFor(r)
	out := newStreamWriter(w, format, g.process.StallTimeout)
	defer out.close()
	started := false
	var last M
	for frame, err := range s.open(ctx) {
		if err == nil {
			err = reservation.Frame(ctx)
		}
		if err != nil && g.draining.Err() != nil {
			err = fault.New(fault.Unavailable, "the gateway is stopping; call again to resume").Of("gateway")
		}
		switch {
		case err != nil && !started:
			g.fail(w, r, err)
			return
		case err != nil:
			_ = out.write(format.failure(g.logFailure(r, err).Proto()))
			return
		}
		piece, err := format.frame(s.id(frame), frame)
		reservation.MayBlock()
		err = out.write(piece, err)
		reservation.EndTurn()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			g.logFailure(r, fault.New(fault.SlowReader, "the stream was not read for %v", out.timeout))
		}
		if err != nil {
			return
		}
		started, last = true, frame
	}
	_ = out.write(format.end(s.end(last)), nil)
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
