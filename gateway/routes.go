package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/rs/cors"
	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/gateway/openapi"
	bombermanroutes "github.com/trisolver/trisolver/gateway/routes/bomberman/v1"
	chessboardroutes "github.com/trisolver/trisolver/gateway/routes/chessboard/v1"
	dungeonroutes "github.com/trisolver/trisolver/gateway/routes/dungeon/v1"
	judgeroutes "github.com/trisolver/trisolver/gateway/routes/judge/v1"
	"github.com/trisolver/trisolver/gateway/web"
	"github.com/trisolver/trisolver/internal/catalog"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// The paths of the two streams.
const (
	watchPath = "/v1/bomberman/watch"
	judgePath = "/v1/judge"
)

func (g *gateway) routes(config *config) (http.Handler, error) {
	api, err := g.api()
	if err != nil {
		return nil, err
	}
	files, err := web.Files(openapi.Documents(), acceptsGzip)
	if err != nil {
		return nil, err
	}
	pages := g.healthRoutes()
	for pattern, file := range files {
		pages.Handle(pattern, g.readOnly(file))
	}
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
	if len(config.origins) > 0 {
		handler = cors.New(cors.Options{
			AllowedOrigins: config.origins,
			AllowedHeaders: []string{
				"Accept", "Accept-Language", "Authorization", "Content-Encoding", "Content-Type", "Last-Event-ID",
				"Traceparent", "Tracestate", "Baggage", // These are sent by pages that trace their calls.
			},
			ExposedHeaders: []string{"Retry-After"},
			MaxAge:         600,
		}).Handler(handler)
	}
	if config.private {
		handler = g.ownerOnly(handler)
	}
	return g.process.Traces.Handler(g.observe(handler)), nil
}

var noSniff = []string{"nosniff"}

// api returns the routes under /v1/, which proto/routes.yaml defines.
func (g *gateway) api() (http.Handler, error) {
	none := func(string) (string, bool) { return "", false }
	onlyLanguage := func(header string) (string, bool) { return "accept-language", header == "Accept-Language" }
	mux := runtime.NewServeMux(
		// The content type is ignored, since curl -d calls JSON a form.
		runtime.WithMarshalerOption(runtime.MIMEWildcard, marshaler{}),
		runtime.WithForwardResponseRewriter(encodeReply),
		runtime.WithDisablePathLengthFallback(),
		runtime.WithWriteContentLength(),
		// Authorization and X-Forwarded-For always cross. Of the rest, only Accept-Language does.
		runtime.WithIncomingHeaderMatcher(onlyLanguage), runtime.WithOutgoingHeaderMatcher(none),
		runtime.WithMiddlewares(g.admit),
		runtime.WithErrorHandler(g.callFailed),
		runtime.WithRoutingErrorHandler(g.routingFailed),
	)
	ctx := context.Background()
	conn := func(p catalog.Entry) grpc.ClientConnInterface {
		service, _ := g.client.Service(p.Name)
		return service.Conn()
	}
	err := errors.Join(
		bombermanroutes.RegisterBombermanServiceHandlerClient(ctx, mux,
			bombermanv1.NewBombermanServiceClient(conn(catalog.Bomberman))),
		chessboardroutes.RegisterChessboardServiceHandlerClient(ctx, mux,
			chessboardv1.NewChessboardServiceClient(conn(catalog.Chessboard))),
		dungeonroutes.RegisterDungeonServiceHandlerClient(ctx, mux,
			dungeonv1.NewDungeonServiceClient(conn(catalog.Dungeon))),
		// These replace the generated handlers, which have no SSE, no resuming and
		// another shape for a stream that fails to start.
		mux.HandlePath(http.MethodGet, watchPath, g.watch),
		mux.HandlePath(http.MethodPost, watchPath, g.watch),
	)
	if g.hasJudge {
		err = errors.Join(err,
			judgeroutes.RegisterJudgeServiceHandlerClient(ctx, mux, judgev1.NewJudgeServiceClient(g.client.Judge.Conn())),
			mux.HandlePath(http.MethodPost, judgePath, g.judge),
			mux.HandlePath(http.MethodPost, judgePath+"/run", g.run),
		)
	}
	return mux, err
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
