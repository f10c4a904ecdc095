package daemon

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/telemetry"
)

// The steps of a stop, which together stay under five seconds.
const (
	noticeTime     = 300 * time.Millisecond  // not serving, but still answering
	finishTime     = 3500 * time.Millisecond // for calls under way
	traceFlushTime = 700 * time.Millisecond
	logFlushTime   = 200 * time.Millisecond
)

// Process is what the servers of one binary share.
type Process struct {
	Config
	// Running ends when the process is told to stop.
	Running context.Context
	// Stderr never blocks, whatever becomes of its reader.
	Stderr io.Writer
	// Log is for the life of the process. CallLog is for whatever callers can
	// cause, and so drops lines when there are too many.
	Log, CallLog *slog.Logger
	TLS          *access.LiveTLS // nil for plaintext
	Gate         *access.Gate    // nil if no token is needed
	Metrics      *telemetry.Metrics
	Traces       *telemetry.Traces
	// Listeners are the open listeners, in the order they were opened.
	Listeners []Listener

	flags     *pflag.FlagSet
	freePorts bool
	queue     *admission.Queue
	servers   []Server
	liveTLS   []*access.LiveTLS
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

// NewBudget returns a budget of the configured size for one server.
func (p *Process) NewBudget(server string) *admission.Budget {
	b := admission.New(p.Limits, p.queue)
	p.Metrics.Watch(server, b)
	return b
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

// run serves until ctx ends, the terminal closes or a server fails.
func (p *Process) run(ctx context.Context, spec Spec, hangups *hangups) error {
	defer p.closeListeners()
	if err := p.start(spec); err != nil {
		return err
	}
	ended := make(chan error, len(p.servers))
	for _, server := range p.servers {
		go func() { ended <- server.Serve() }()
	}
	defer p.stop(context.WithoutCancel(ctx))

	p.warnOfWeakTLS()
	if spec.Announce != nil {
		spec.Announce(p)
	} else {
		p.logListeners()
	}
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-ended:
			return command.Exit(command.Failure, fmt.Errorf("a server stopped: %w", err))
		case <-hourly.C:
			p.warnOfDates()
		case <-hangups.signals:
			if hangups.terminalClosed() {
				return nil
			}
			p.reloadSecrets()
		}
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
	flush, cancel := context.WithTimeout(ctx, traceFlushTime)
	defer cancel()
	if err := p.Traces.Flush(flush); err != nil {
		p.Log.Warn("some traces were not sent", "cause", err)
	}
}
