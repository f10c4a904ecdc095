package gateway

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/gateway/openapi"
	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/rpcstatus"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/daemon"
)

// fail answers with {code, message, details}. Every REST error goes through it.
func (g *gateway) fail(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, context.Canceled) {
		err = fault.New(fault.Cancelled, "the caller closed its side of the connection before the answer was ready")
	}
	s := g.logFailure(r, err)
	code := httpStatus(w.Header(), s)
	message, err := apijson.Append(nil, s.Proto())
	if err != nil {
		message = []byte(`{"code":13,"message":"internal error","details":[]}`)
	}
	message = append(message, '\n')
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(message)))

	// Many clients send their whole body before they read, and would see only a
	// reset connection. So answer first, then take the rest and throw it away.
	moreComing := r.ContentLength != 0 && r.ProtoMajor == 1 && !strings.EqualFold(r.Header.Get("Expect"), "100-continue")
	if b, ok := r.Body.(*body); ok {
		b.reservation.Release()
		moreComing = moreComing && !b.whole
	}
	control := http.NewResponseController(w)
	if moreComing {
		w.Header().Set("Connection", "close")
		_ = control.EnableFullDuplex()
	}
	w.WriteHeader(code)
	_, _ = w.Write(message)
	if moreComing && control.Flush() == nil {
		_, _ = io.CopyN(io.Discard, r.Body, 4*catalog.MaxRequestBytes)
	}
}

// httpStatus returns the HTTP status for a gRPC one, and sets the headers that go with it.
func httpStatus(header http.Header, s *status.Status) int {
	details, retryAfter := rpcstatus.Details(s)
	switch details.Reason {
	case fault.RequestTooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case fault.SlowSender:
		return http.StatusRequestTimeout
	case fault.Unauthenticated:
		header.Set("WWW-Authenticate", "Bearer")
	case fault.Overloaded, fault.Unavailable:
		header.Set("Retry-After", strconv.Itoa(int(max(retryAfter, time.Second).Seconds())))
	}
	return runtime.HTTPStatusFromCode(s.Code())
}

// logFailure logs the whole cause, and returns the part that is for the caller.
func (g *gateway) logFailure(r *http.Request, err error) *status.Status {
	s := rpcstatus.From(err)
	level := daemon.LogLevel(s.Code())
	// A service logs what it refuses, along with the caller's address.
	if errors.Is(err, client.ErrInvalidInput) || errors.Is(err, client.ErrTooLarge) ||
		errors.Is(err, client.ErrOverloaded) || errors.Is(err, client.ErrUnauthenticated) {
		level = slog.LevelDebug
	}
	attrs := []slog.Attr{
		slog.String("method", shorten(r.Method)),
		slog.String("path", shorten(r.URL.Path)),
		slog.String("code", s.Code().String()),
		slog.String("peer", r.RemoteAddr),
	}
	if forwarded := r.Header.Values("X-Forwarded-For"); len(forwarded) > 0 {
		attrs = append(attrs, daemon.ForwardedFor(strings.Join(forwarded, ", ")))
	}
	g.process.CallLog.LogAttrs(r.Context(), level, "request failed", append(attrs, daemon.Cause(s.Code(), err))...)
	return rpcstatus.Localize(s, err, i18n.Preferred(strings.Join(r.Header.Values("Accept-Language"), ",")))
}

func shorten(text string) string { return text[:min(len(text), 100)] }

func (g *gateway) callFailed(
	_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, err error,
) {
	if b, ok := r.Body.(*body); ok && b.err != nil {
		err = b.err
	}
	g.fail(w, r, err)
}

func (g *gateway) routingFailed(
	_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, code int,
) {
	if code == http.StatusMethodNotAllowed {
		g.wrongMethod(w, r, openapi.Methods(r.URL.Path))
	} else {
		g.fail(w, r, notFound(r))
	}
}

func (g *gateway) wrongMethod(w http.ResponseWriter, r *http.Request, allowed string) {
	w.Header().Set("Allow", allowed)
	g.fail(w, r, fault.New(fault.MethodNotAllowed, "the method %s is not allowed here: use %s", fault.Quote(r.Method), allowed))
}

func notFound(r *http.Request) error {
	return fault.New(fault.NotFound, "there is no route %s: /openapi.json lists them", fault.Quote(r.URL.Path))
}
