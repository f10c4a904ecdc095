package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/rs/cors"

	"github.com/trisolver/trisolver/gateway/openapi"
	bombermanroutes "github.com/trisolver/trisolver/gateway/routes/bomberman/v1"
	chessboardroutes "github.com/trisolver/trisolver/gateway/routes/chessboard/v1"
	dungeonroutes "github.com/trisolver/trisolver/gateway/routes/dungeon/v1"
	"github.com/trisolver/trisolver/gateway/web"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

const watchPath = "/v1/bomberman/watch"

func (g *gateway) routes(origins []string) (http.Handler, error) {
	api, err := g.api()
	if err != nil {
		return nil, err
	}
	spec, err := openapi.Spec()
	if err != nil {
		return nil, err
	}
	files, err := web.Files()
	if err != nil {
		return nil, err
	}
	pages := g.healthRoutes()
	for pattern, file := range files {
		pages.Handle(pattern, g.readOnly(file))
	}
	pages.Handle("/openapi.json", g.readOnly(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(spec)
	}))
	pages.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { g.fail(w, r, notFound(r)) })

	var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer g.recoverPanic(w, r)
		w.Header()["X-Content-Type-Options"] = noSniff
		if strings.HasPrefix(r.URL.Path, "/v1/") {
			api.ServeHTTP(w, r)
		} else {
			pages.ServeHTTP(w, r)
		}
	})
	if len(origins) > 0 {
		handler = cors.New(cors.Options{
			AllowedOrigins: origins,
			AllowedHeaders: []string{"Accept", "Authorization", "Content-Type", "Last-Event-ID", "Traceparent", "Tracestate"},
			ExposedHeaders: []string{"Retry-After"},
			MaxAge:         600,
		}).Handler(handler)
	}
	return g.observe(handler), nil
}

var noSniff = []string{"nosniff"}

// api returns the routes under /v1/, which proto/routes.yaml defines.
func (g *gateway) api() (http.Handler, error) {
	none := func(string) (string, bool) { return "", false }
	mux := runtime.NewServeMux(
		// For every content type: curl -d, for one, calls JSON a form.
		runtime.WithMarshalerOption(runtime.MIMEWildcard, marshaler{}),
		runtime.WithDisablePathLengthFallback(),
		runtime.WithWriteContentLength(),
		// Authorization is passed on regardless; no other header crosses.
		runtime.WithIncomingHeaderMatcher(none), runtime.WithOutgoingHeaderMatcher(none),
		runtime.WithMiddlewares(g.admit),
		runtime.WithErrorHandler(g.callFailed),
		runtime.WithRoutingErrorHandler(g.routingFailed),
	)
	ctx := context.Background()
	return g.process.Traces.Handler(mux), errors.Join(
		bombermanroutes.RegisterBombermanServiceHandlerClient(ctx, mux, bombermanv1.NewBombermanServiceClient(g.client.Bomberman.Conn())),
		chessboardroutes.RegisterChessboardServiceHandlerClient(ctx, mux, chessboardv1.NewChessboardServiceClient(g.client.Chessboard.Conn())),
		dungeonroutes.RegisterDungeonServiceHandlerClient(ctx, mux, dungeonv1.NewDungeonServiceClient(g.client.Dungeon.Conn())),
		// These replace the generated handlers, which have no SSE, no resuming and
		// another shape for a stream that fails to start.
		mux.HandlePath(http.MethodGet, watchPath, g.watch),
		mux.HandlePath(http.MethodPost, watchPath, g.watch),
	)
}

// readOnly lets only GET and HEAD through to next.
func (g *gateway) readOnly(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			g.wrongMethod(w, r, "GET, HEAD")
			return
		}
		next(w, r)
	}
}

func (g *gateway) recoverPanic(w http.ResponseWriter, r *http.Request) {
	if panicked := recover(); panicked != nil {
		g.fail(w, r, fmt.Errorf("panic: %v\n%s", panicked, debug.Stack()))
	}
}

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
		if strings.HasPrefix(r.URL.Path, "/v1/") && openapi.HasPath(r.URL.Path) {
			route = r.URL.Path
		}
		if route == "" || recorder.status == http.StatusNotFound {
			route = "other"
		}
		p.Metrics.Request(route, recorder.status, time.Since(start))
		p.Log.Debug("request", "method", r.Method, "route", route, "status", recorder.status, "took", time.Since(start))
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
