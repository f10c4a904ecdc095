// Package gateway serves the three services over REST. It reaches them over
// gRPC only, and serves the rest while one is down.
package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/daemon"
	"github.com/trisolver/trisolver/internal/endpoint"
)

const (
	// retryWindow is enough to move a call to another replica. It is less than
	// the pause an overloaded service asks for, so that 429 reaches the caller.
	retryWindow = 500 * time.Millisecond
	// resumeWindow moves a stream to another replica, yet reports an outage promptly.
	resumeWindow = 2 * time.Second
)

// Config holds the gateway's own flags.
type Config struct {
	Bomberman, Chessboard, Dungeon string
	// FallbackTLS is how to reach the services when no --upstream-tls flag is set.
	FallbackTLS *tls.Config

	upstream access.ClientTLS
	timeout  time.Duration
	origins  []string
}

// Flags adds the flags. verb says what is done with each service's address.
func (c *Config) Flags(flags *pflag.FlagSet, verb string) {
	flags.StringVar(&c.Bomberman, "bomberman", endpoint.Bomberman, "`address` at which to "+verb+" the Bomberman service")
	flags.StringVar(&c.Chessboard, "chessboard", endpoint.Chessboard, "`address` at which to "+verb+" the chessboard service")
	flags.StringVar(&c.Dungeon, "dungeon", endpoint.Dungeon, "`address` at which to "+verb+" the dungeon service")
	flags.DurationVar(&c.timeout, "timeout", client.DefaultTimeout, "how long the gateway waits for a service's answer")
	flags.StringSliceVar(&c.origins, "cors-origins", nil, "let pages from these `origins` call the REST API, or * for any")
	c.upstream.Flags(flags, "upstream-")
}

// Command returns the whole command of the gateway's own binary.
func Command() *cobra.Command {
	var config Config
	cmd := &cobra.Command{Use: "gateway", Short: "Serve the three trisolver services over REST"}
	config.Flags(cmd.Flags(), "reach")
	return daemon.Command(cmd, daemon.Spec{
		Listen: endpoint.Gateway,
		Start:  func(p *daemon.Process) error { return Start(p, config) },
		Probe:  Probe,
	})
}

type gateway struct {
	process  *daemon.Process
	client   *client.Client
	budget   *budget.Budget
	stopping atomic.Bool
	draining context.Context // ends when streams should move elsewhere
	drain    context.CancelFunc
}

// Start adds the gateway to a process.
func Start(p *daemon.Process, config Config) error {
	if err := checkOrigins(config.origins); err != nil {
		return err
	}
	c, err := connect(p, config)
	if err != nil {
		return err
	}
	g := &gateway{process: p, client: c, budget: p.NewBudget("gateway")}
	g.draining, g.drain = context.WithCancel(context.Background())
	handler, err := g.routes(config.origins)
	if err == nil {
		err = g.listen(handler, config.timeout)
	}
	if err != nil {
		_ = c.Close()
	}
	return err
}

func (g *gateway) listen(handler http.Handler, timeout time.Duration) error {
	p := g.process
	listener, err := p.Listen("gateway", "listen", p.Config.Listen)
	if err != nil {
		return err
	}
	if p.HealthListen != "" {
		plain, err := p.Listen("health", "health-listen", p.HealthListen)
		if err != nil {
			return err
		}
		p.Add(p.HTTP(plain, g.healthRoutes(), nil, timeout))
	}
	server := p.HTTP(listener, handler, p.TLS, timeout)
	p.Add(daemon.Server{
		Serve: server.Serve,
		Warn:  func() { g.stopping.Store(true) },
		Stop: func(ctx context.Context) {
			g.drain()
			server.Stop(ctx)
			_ = g.client.Close()
		},
	})
	return nil
}

// connect makes the client. It has no token of its own: each caller's is passed
// on, so the services alone decide who gets in.
func connect(p *daemon.Process, config Config) (*client.Client, error) {
	secure, err := config.upstream.Load()
	if err != nil {
		return nil, err
	}
	if secure == nil {
		secure = config.FallbackTLS
	}
	return client.New(
		client.WithBomberman(config.Bomberman), client.WithChessboard(config.Chessboard), client.WithDungeon(config.Dungeon),
		client.WithTLS(secure), client.WithTimeout(config.timeout),
		client.WithRetryWindow(retryWindow), client.WithResumeWindow(resumeWindow),
		client.WithDialOptions(p.Traces.DialOptions()...))
}

// checkOrigins refuses an entry that no browser would ever send.
func checkOrigins(origins []string) error {
	for _, origin := range origins {
		if u, err := url.Parse(origin); origin != "*" && (err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host) {
			return fmt.Errorf("--cors-origins has %q, but an origin is like https://example.com, with no path", origin)
		}
	}
	return nil
}

// Probe asks a running gateway whether it is up.
func Probe(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
	if err != nil {
		return err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("it answers " + response.Status)
	}
	return nil
}
