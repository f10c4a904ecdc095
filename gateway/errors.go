package gateway

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/internal/daemon"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	"github.com/trisolver/trisolver/internal/rpcstatus"
)

// fail answers with {code, message, details}. Every REST error goes through it.
func (g *gateway) fail(w http.ResponseWriter, r *http.Request, err error) {
	s := g.logFailure(r, err)
	details, retryAfter := rpcstatus.Details(s)
	code := runtime.HTTPStatusFromCode(s.Code())
	switch details.Reason {
	case fault.RequestTooLarge:
		code = http.StatusRequestEntityTooLarge
	case fault.MethodNotAllowed:
		code = http.StatusMethodNotAllowed
	case fault.SlowSender:
		code = http.StatusRequestTimeout
	case fault.Unauthenticated:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case fault.Overloaded:
		w.Header().Set("Retry-After", strconv.Itoa(int(max(retryAfter, time.Second).Seconds())))
	}
	message, err := marshaler{}.Marshal(s.Proto())
	if err != nil {
		message = []byte(`{"code":13,"message":"internal error","details":[]}`)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(message)))

	// Many clients send their whole body before they read, and would see only a
	// reset connection. So answer first, then take the rest and throw it away.
	unread := r.ContentLength != 0 && r.ProtoMajor == 1 && !strings.EqualFold(r.Header.Get("Expect"), "100-continue")
	if b, ok := r.Body.(*body); ok && b.whole {
		unread = false
	}
	control := http.NewResponseController(w)
	if unread {
		w.Header().Set("Connection", "close")
		_ = control.EnableFullDuplex()
	}
	w.WriteHeader(code)
	_, _ = w.Write(message)
	if unread && control.Flush() == nil {
		if b, ok := r.Body.(*body); ok {
			b.hold.Release()
		}
		_, _ = io.CopyN(io.Discard, r.Body, 4*limits.RequestBytes)
	}
}

// logFailure logs the whole cause, and returns the part that is for the caller.
func (g *gateway) logFailure(r *http.Request, err error) *status.Status {
	s := rpcstatus.From(err)
	g.process.Log.Log(r.Context(), daemon.LogLevel(s.Code()), "request failed",
		"method", shorten(r.Method), "path", shorten(r.URL.Path), "code", s.Code().String(), "cause", err.Error())
	return s
}

func shorten(text string) string { return text[:min(len(text), 100)] }

func (g *gateway) callFailed(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, err error) {
	if b, ok := r.Body.(*body); ok && b.err != nil {
		err = b.err
	}
	g.fail(w, r, err)
}

func (g *gateway) routingFailed(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, code int) {
	switch {
	case code != http.StatusMethodNotAllowed:
		g.fail(w, r, notFound(r))
	case r.URL.Path == watchPath:
		g.wrongMethod(w, r, "GET, POST")
	default:
		g.wrongMethod(w, r, "POST")
	}
}

func (g *gateway) wrongMethod(w http.ResponseWriter, r *http.Request, allowed string) {
	w.Header().Set("Allow", allowed)
	g.fail(w, r, fault.New(fault.MethodNotAllowed, "the method %s is not allowed here: use %s", fault.Quote(r.Method), allowed))
}

func notFound(r *http.Request) error {
	return fault.New(fault.NotFound, "there is no route %s: /openapi.json lists them", fault.Quote(r.URL.Path))
}
