package gateway

import (
	"context"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"github.com/trisolver/trisolver/internal/api/fault"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// halfCloseGrace is how long a call goes on after its caller has closed the
// connection. Tools such as nc close their sending half and still wait for the
// answer, and a server cannot tell that from a caller who has left.
const halfCloseGrace = 250 * time.Millisecond

// admit runs before every API route. It refuses strangers before their bodies
// are read, and gives the request its share of the budget.
func (g *gateway) admit(next runtime.HandlerFunc) runtime.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request, params map[string]string) {
		if err := g.check(r); err != nil {
			g.fail(w, r, err)
			return
		}
		cleanHeaders(r.Header)

		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		forget := context.AfterFunc(r.Context(), func() { time.AfterFunc(halfCloseGrace, cancel) })
		defer forget()

		b := &body{
			ReadCloser:  r.Body,
			ctx:         ctx,
			length:      r.ContentLength,
			encoding:    r.Header.Get("Content-Encoding"),
			lists:       g.lists,
			reservation: g.budget.Reserve(),
			acceptsGzip: acceptsGzip(r),
			replyHeader: w.Header(),
		}
		defer b.reservation.Release()
		r = r.WithContext(context.WithValue(ctx, bodyKey{}, b))
		r.Body = b
		next(w, r, params)
	}
}

func (g *gateway) check(r *http.Request) error {
	if gate := g.process.Gate; gate != nil {
		if err := gate.Check(r.Header.Values("Authorization")); err != nil {
			return err
		}
	}
	if r.Method == http.MethodPost && r.URL.RawQuery != "" {
		return fault.Invalid("unknown query %s: a POST takes its fields in the body", fault.Quote(r.URL.RawQuery)).In("query")
	}
	if r.Method == http.MethodGet && r.ContentLength != 0 {
		return fault.Invalid("a GET takes its fields in the query; POST takes a body").In("body")
	}
	// The generated handler decodes the query again, but would pass over unknown keys.
	switch path.Base(r.URL.Path) {
	case "describe":
		return decodeQuery(r.URL.RawQuery, new(judgev1.DescribeRequest))
	case "languages":
		return decodeQuery(r.URL.RawQuery, new(judgev1.LanguagesRequest))
	case "problems":
		return decodeQuery(r.URL.RawQuery, new(judgev1.ListProblemsRequest))
	case "problem":
		return decodeQuery(r.URL.RawQuery, new(judgev1.GetProblemRequest))
	}
	return nil
}

// cleanHeaders removes what must not reach a service.
func cleanHeaders(header http.Header) {
	// With this, grpc-gateway would let a caller override --timeout.
	header.Del("Grpc-Timeout")
	// These are passed on as gRPC metadata, which must be short and printable ASCII.
	const mostBytes = 12 << 10
	unprintable := func(char rune) bool { return char < ' ' || char > '~' }
	for _, name := range [...]string{"Accept-Language", "Authorization", "X-Forwarded-For", "X-Forwarded-Host"} {
		values := strings.Join(header[name], ", ")
		if len(values) > mostBytes || strings.ContainsFunc(values, unprintable) {
			delete(header, name)
		}
	}
}
