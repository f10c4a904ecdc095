package daemon

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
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

	flags       *pflag.FlagSet
	stopSignals context.CancelFunc
	hangups     *hangups
	logWriter   *logWriter
	queue       *admission.Queue
	servers     []Server
	liveTLS     []*access.LiveTLS
}

// Start returns a process that has its logs, secrets and metrics, but serves nothing yet. The caller must close it.
func Start(cmd *cobra.Command, config Config) (*Process, error) {
	p := &Process{
		Config:    config,
		flags:     cmd.Flags(),
		hangups:   watchHangups(),
		logWriter: newLogWriter(cmd.ErrOrStderr()),
		queue:     admission.NewQueue(runtime.GOMAXPROCS(0)),
	}
	p.Stderr = p.logWriter
	p.Running, p.stopSignals = signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	// Otherwise Go ends the process when the reader of its log goes away.
	signal.Ignore(syscall.SIGPIPE)
	tuneCollector(config)
	for _, step := range []func() error{p.startLogs, p.loadSecrets, p.addMetrics} {
		if err := step(); err != nil {
			p.Close()
			return nil, err
		}
	}
	p.Traces = telemetry.NewTraces(p.Running, cmd.Root().Name(), p.CallLog)
	return p, nil
}

// Close frees the listeners and the signals, and writes what is left of the log.
func (p *Process) Close() {
	for _, listener := range p.Listeners {
		_ = listener.Close() // After an orderly stop it is closed already.
	}
	p.logWriter.close(logFlushTime)
	p.hangups.stop()
	p.stopSignals()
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

func (p *Process) addMetrics() error {
	if p.MetricsListen == "" {
		return nil
	}
	listener, err := p.Listen("metrics", "metrics-listen", p.MetricsListen)
	if err != nil {
		return err
	}
	p.Metrics = telemetry.NewMetrics()
	p.Add(p.HTTP(listener, p.Metrics.Handler(), nil, 0))
	return nil
}

// Serve runs the servers, and calls announce to say where they are. It stops
// them at SIGTERM or Ctrl-C, or when the terminal closes or one of them fails.
func (p *Process) Serve(announce func()) error {
	ended := make(chan error, len(p.servers))
	for _, server := range p.servers {
		go func() { ended <- server.Serve() }()
	}
	defer p.stop(context.WithoutCancel(p.Running))

	p.warnOfDates()
	announce()
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for {
		select {
		case <-p.Running.Done():
			return nil
		case err := <-ended:
			return command.Exit(command.Failure, fmt.Errorf("a server stopped: %w", err))
		case <-hourly.C:
			p.warnOfDates()
		case <-p.hangups.signals:
			if p.hangups.terminalClosed() {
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
