package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/access"
)

// Listener is a listener and what it is for.
type Listener struct {
	net.Listener
	Name string
	// Wanted is the default address, if that could not be had.
	Wanted string
}

// Windows has error numbers of its own.
const (
	windowsPortReserved = syscall.Errno(10013) // usually by Hyper-V, for WSL or Docker
	windowsPortInUse    = syscall.Errno(10048)
)

// Listen opens a listener. flag is the one that gave the address.
func (p *Process) Listen(name, flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("--%s is %q, but must be HOST:PORT", flag, address)
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsPortInUse):
		err = fmt.Errorf("the port is already in use; stop what is using it, or choose another with --%s", flag)
	case errors.Is(err, windowsPortReserved):
		err = fmt.Errorf("the system has reserved the port; choose another with --%s", flag)
	}
	if err != nil {
		return nil, command.Exit(command.Failure, fmt.Errorf("cannot listen on %s for %s: %w", address, name, err))
	}
	p.Listeners = append(p.Listeners, Listener{Listener: listener, Name: name})
	return listener, nil
}

// ListenOrMove is Listen, but takes a free port if the default one cannot be had.
// That suits a person at a keyboard, who can read where it went.
func (p *Process) ListenOrMove(name, flag, address string) (net.Listener, error) {
	listener, err := p.Listen(name, flag, address)
	if err == nil || p.flags.Changed(flag) {
		return listener, err
	}
	host, _, _ := net.SplitHostPort(address)
	listener, err = p.Listen(name, flag, net.JoinHostPort(host, "0"))
	if err == nil {
		p.Listeners[len(p.Listeners)-1].Wanted = address
	}
	return listener, err
}

// LogListeners logs where the process listens.
func (p *Process) LogListeners() {
	for _, listener := range p.Listeners {
		p.Log.Info("listening", "for", listener.Name, "address", listener.Addr().String())
	}
}

// HTTP returns a server for handler that drops slow callers. The handler has
// workTime on top of the time for reading and writing; a stream sets its own
// write deadlines. A nil secure is plaintext.
func (p *Process) HTTP(listener net.Listener, handler http.Handler, secure *access.LiveTLS, workTime time.Duration) Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: p.HeaderTimeout(),
		ReadTimeout:       p.StallTimeout,
		WriteTimeout:      2*p.StallTimeout + workTime,
		IdleTimeout:       2 * time.Minute,
		// A contest grid must fit in a query, but headers are outside the budget.
		MaxHeaderBytes: 256 << 10,
		ErrorLog:       slog.NewLogLogger(p.CallLog.Handler(), slog.LevelWarn),
	}
	if secure != nil {
		server.TLSConfig = secure.ForServer()
	}
	return Server{
		Serve: func() error {
			if secure != nil {
				return server.ServeTLS(listener, "", "")
			}
			return server.Serve(listener)
		},
		Stop: func(ctx context.Context) {
			if err := server.Shutdown(ctx); err != nil {
				_ = server.Close()
			}
		},
	}
}
