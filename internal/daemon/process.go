package daemon

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/exit"
	"github.com/trisolver/trisolver/internal/telemetry"
)

// The steps of a stop, which together stay under five seconds.
const (
	noticeTime = 300 * time.Millisecond  // not serving, but still answering
	finishTime = 3500 * time.Millisecond // for calls under way
	flushTime  = 700 * time.Millisecond  // for traces
)

// Process is what the servers of one binary share.
type Process struct {
	Config
	Log     *slog.Logger
	TLS     *tls.Config // nil for plaintext
	Metrics *telemetry.Metrics
	Traces  *telemetry.Traces
	// Listeners are the open listeners, in the order they were opened.
	Listeners []Listener

	servers []Server
}

// Listener is a listener and what it is for.
type Listener struct {
	net.Listener
	Name string
}

// Server is one thing that a process runs.
type Server struct {
	// Serve blocks until Stop.
	Serve func() error
	// Warn, if set, starts to report not-serving.
	Warn func()
	// Stop ends streams, and finishes other calls until ctx ends.
	Stop func(ctx context.Context)
}

// Add runs a server. Servers stop in the reverse order, so one that calls
// another is added after it.
func (p *Process) Add(server Server) {
	p.servers = append(p.servers, server)
}

// Listen opens a listener. flag is the one that gave the address.
func (p *Process) Listen(name, flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("--%s is %q, but must be HOST:PORT", flag, address)
	}
	listener, err := net.Listen("tcp", address)
	const windowsAddressInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		err = fmt.Errorf("the port is already in use; stop what is using it, or choose another with --%s", flag)
	}
	if err != nil {
		return nil, exit.With(exit.Failure, fmt.Errorf("cannot listen on %s for %s: %w", address, name, err))
	}
	p.Listeners = append(p.Listeners, Listener{listener, name})
	return listener, nil
}

// NewBudget returns a budget of the configured size for one server.
func (p *Process) NewBudget(server string) *budget.Budget {
	b := budget.New(p.maxInflightMiB<<20, p.maxStreams, p.streamCells)
	p.Metrics.Watch(server, b)
	return b
}

// HeaderTimeout is how long a caller has for a handshake or for its headers.
func (p *Process) HeaderTimeout() time.Duration {
	return min(10*time.Second, p.StallTimeout)
}

// HTTP returns a server for handler that drops slow callers. The handler has
// workTime on top of the time for reading and writing; a stream sets its own
// write deadlines. A nil secure is plaintext.
func (p *Process) HTTP(listener net.Listener, handler http.Handler, secure *tls.Config, workTime time.Duration) Server {
	server := &http.Server{
		Handler:           handler,
		TLSConfig:         secure.Clone(),
		ReadHeaderTimeout: p.HeaderTimeout(),
		ReadTimeout:       p.StallTimeout,
		WriteTimeout:      2*p.StallTimeout + workTime,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    256 << 10, // a contest grid fits a query, and headers are outside the budget
		ErrorLog:          slog.NewLogLogger(p.Log.Handler(), slog.LevelWarn),
	}
	return Server{
		Serve: func() error {
			if secure != nil {
				return server.ServeTLS(listener, "", "")
			}
			return server.Serve(listener)
		},
		Stop: func(ctx context.Context) {
			if server.Shutdown(ctx) != nil {
				_ = server.Close()
			}
		},
	}
}

func (p *Process) start(spec Spec) error {
	if p.Metrics != nil {
		listener, err := p.Listen("metrics", "metrics-listen", p.MetricsListen)
		if err != nil {
			return err
		}
		p.Add(p.HTTP(listener, p.Metrics.Handler(), nil, 0))
	}
	return spec.Start(p)
}

func (p *Process) run(ctx context.Context, spec Spec) error {
	defer func() {
		for _, listener := range p.Listeners {
			_ = listener.Close() // most are closed already
		}
	}()
	if err := p.start(spec); err != nil {
		return err
	}
	ended := make(chan error, len(p.servers))
	for _, server := range p.servers {
		go func() { ended <- server.Serve() }()
	}
	if spec.Announce != nil {
		spec.Announce(p)
	} else {
		for _, listener := range p.Listeners {
			p.Log.Info("listening", "for", listener.Name, "address", listener.Addr().String())
		}
	}
	defer p.stop(context.WithoutCancel(ctx))
	select {
	case <-ctx.Done():
		return nil
	case err := <-ended:
		return exit.With(exit.Failure, fmt.Errorf("a server stopped: %w", err))
	}
}

func (p *Process) stop(ctx context.Context) {
	p.Log.Info("stopping")
	for _, server := range p.servers {
		if server.Warn != nil {
			server.Warn()
		}
	}
	time.Sleep(noticeTime)
	finish, cancel := context.WithTimeout(ctx, finishTime)
	defer cancel()
	for _, server := range slices.Backward(p.servers) {
		server.Stop(finish)
	}
	flush, cancel := context.WithTimeout(ctx, flushTime)
	defer cancel()
	if err := p.Traces.Flush(flush); err != nil {
		p.Log.Warn("some traces were not sent", "cause", err)
	}
}
