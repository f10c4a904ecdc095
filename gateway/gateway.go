// Package gateway serves the services over REST. It reaches them over
// gRPC only, and serves the rest while one is down.
package gateway

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/daemon"
)

const (
	// retryWindow is enough to move a call to another replica. It is less than
	// the pause an overloaded service asks for, so that 429 reaches the caller.
	retryWindow = 500 * time.Millisecond
	// resumeWindow moves a stream to another replica, yet reports an outage promptly.
	resumeWindow = 2 * time.Second
)

type gateway struct {
	process  *daemon.Process
	client   *client.Client
	budget   *admission.Budget
	lists    listlimit.Counters
	hasJudge bool
	stopping atomic.Bool
	draining context.Context // ends when streams should move elsewhere
	drain    context.CancelFunc
}

// listenFunc is Listen or ListenOrMove of a process.
type listenFunc func(name, flag, address string) (net.Listener, error)

// add adds the gateway to a process. loadTLS says how to reach the services.
func add(p *daemon.Process, config *config, listen listenFunc, loadTLS func() (*tls.Config, error)) error {
	if err := config.checkOrigins(); err != nil {
		return err
	}
	lists, err := listlimit.ForProblems(append(catalog.All(), catalog.Judge)...)
	if err != nil {
		return err
	}
	c, err := connect(p, config, loadTLS)
	if err != nil {
		return err
	}
	g := &gateway{process: p, client: c, budget: p.NewBudget("gateway"), lists: lists, hasJudge: config.judge != ""}
	g.draining, g.drain = context.WithCancel(context.Background())
	handler, err := g.routes(config)
	if err == nil {
		err = g.addServers(listen, handler, config.timeout)
	}
	if err != nil {
		_ = c.Close()
	}
	return err
}

func (g *gateway) addServers(listen listenFunc, handler http.Handler, timeout time.Duration) error {
	p := g.process
	listener, err := listen("gateway", "listen", p.Config.Listen)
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

// connect makes the client. It sends no token of its own: each caller's is passed
// on, so the services decide who gets in even if the gateway checks nothing.
func connect(p *daemon.Process, config *config, loadTLS func() (*tls.Config, error)) (*client.Client, error) {
	secure, err := p.LoadTLS(loadTLS)
	if err != nil {
		return nil, err
	}
	options := []client.Option{
		client.WithTimeout(config.timeout),
		client.WithRetryWindow(retryWindow),
		client.WithResumeWindow(resumeWindow),
		client.WithDialOptions(p.Traces.DialOptions()...),
		// HTTPS_PROXY, which Docker may set in every container, is for the way out.
		client.WithDialOptions(grpc.WithNoProxy()),
		client.WithDialOptions(config.dial...),
	}
	if secure != nil {
		options = append(options, client.WithDialOptions(grpc.WithTransportCredentials(secure.ForClient())))
	}
	for name, address := range config.addresses {
		options = append(options, client.WithAddress(name, *address))
	}
	if config.judge != "" {
		options = append(options, client.WithJudge(config.judge))
	}
	return client.New(options...)
}
