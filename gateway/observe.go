package gateway

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/trisolver/trisolver/gateway/openapi"
)

// observe counts and logs every request, if either was asked for.
func (g *gateway) observe(next http.Handler) http.Handler {
	p := g.process
	if p.Metrics == nil && !p.Log.Enabled(context.Background(), slog.LevelDebug) {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, recorder := time.Now(), &statusRecorder{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(recorder, r)
		// Only a path that was routed may be a label, or callers could make series without end.
		route := r.Pattern
		if strings.HasPrefix(r.URL.Path, "/v1/") && openapi.Methods(r.URL.Path) != "" {
			route = r.URL.Path
		}
		if route == "" || recorder.status == http.StatusNotFound {
			route = "other"
		}
		p.Metrics.Request(route, recorder.status, time.Since(start))
		p.Log.DebugContext(r.Context(), "request", "method", r.Method, "route", route, "status", recorder.status, "took", time.Since(start))
	})
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (s *statusRecorder) WriteHeader(status int) {
	s.status = status
	s.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController flush and set deadlines.
func (s *statusRecorder) Unwrap() http.ResponseWriter { return s.ResponseWriter }
