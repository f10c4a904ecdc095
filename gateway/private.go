package gateway

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/test/bufconn"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
)

// This file serves `trisolver open`. Its judge may run code with the user's own rights,
// so neither another user of the machine nor a page in the user's browser may reach it.

// AddPrivate serves the gateway on loopback for one person, and returns the page's address
// with a new token in it. The services are reached through memory, and so have no port.
func AddPrivate(p *daemon.Process, services []rpcserver.Service) (string, error) {
	host, _, _ := net.SplitHostPort(p.Config.Listen)
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return "", i18n.F("--listen is %q, but must be a loopback address such as 127.0.0.1:8080, since the judge is for you alone",
			p.Config.Listen)
	}
	token := rand.Text()
	p.Gate = access.GateFor(token)

	config := &config{addresses: map[string]*string{}, timeout: time.Minute, private: true}
	listeners := map[string]*bufconn.Listener{}
	for _, service := range services {
		listeners[service.Name] = bufconn.Listen(1 << 20)
		config.addresses[service.Name] = new("passthrough:///" + service.Name)
		if err := rpcserver.Add(p, service, listeners[service.Name], nil); err != nil {
			return "", err
		}
	}
	config.judge = *config.addresses[catalog.Judge.Name]
	config.dial = append(config.dial, grpc.WithContextDialer(func(ctx context.Context, name string) (net.Conn, error) {
		return listeners[name].DialContext(ctx)
	}))
	if err := add(p, config, p.ListenOrMove, new(access.ClientTLS).Load); err != nil {
		return "", err
	}
	// A browser never sends what follows the #, so the token is in no request's line and no log.
	return fmt.Sprintf("http://%s/#token=%s", p.Listeners[0].Addr(), token), nil
}

// ownerOnly refuses a request that a page of another site has made, directly or by pointing
// its own name at loopback. It also asks for the token for all but the pages, which are static.
func (g *gateway) ownerOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Frame-Options", "DENY")
		// A browser leaves out the default port.
		own := strings.TrimSuffix(g.process.Listeners[0].Addr().String(), ":80")
		var err error
		switch origin := r.Header.Get("Origin"); {
		case r.Host != own || origin != "" && origin != "http://"+own:
			err = fault.New(fault.Forbidden, "this server answers only its own page, at http://%s", own)
		case r.URL.Path == "/healthz" || r.URL.Path == "/readyz":
			err = g.process.Gate.Check(r.Header.Values("Authorization")) // The API's routes check it themselves.
		}
		if err != nil {
			g.fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
