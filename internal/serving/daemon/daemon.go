// Package daemon is the life of a server process: flags and variables, logs,
// listeners, the health probe, and an orderly stop. All the binaries use it.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/telemetry"
)

// Spec says what a binary serves.
type Spec struct {
	// Listen is the default of --listen.
	Listen string
	// Start opens the listeners and adds the servers.
	Start func(*Process) error
	// Probe asks a running process, in plaintext, whether it is healthy.
	Probe func(ctx context.Context, address string) error
	// Announce, if set, replaces the log lines that say where the process listens.
	Announce func(*Process)
	// FreePorts moves a listener to a free port if its default one cannot be had.
	// That suits a person at a keyboard, who can read where it went.
	FreePorts bool
	// OnlyListen gives the command no other flag than --listen, and has it read no variables.
	OnlyListen bool
}

// Command makes cmd run spec until SIGTERM or Ctrl-C.
func Command(cmd *cobra.Command, spec Spec) *cobra.Command {
	var config Config
	if spec.OnlyListen {
		defaults := new(pflag.FlagSet)
		config.flags(defaults, spec.Listen)
		cmd.Flags().AddFlag(defaults.Lookup("listen"))
	} else {
		config.flags(cmd.Flags(), spec.Listen)
		cmd.Long = cmp.Or(cmd.Long, cmd.Short) + "\n\nEvery flag has a variable too: --max-streams is TRISOLVER_MAX_STREAMS."
	}
	cmd.Args = cobra.NoArgs
	cmd.Version = command.Version()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !spec.OnlyListen {
			if err := fromEnvironment(cmd.Flags()); err != nil {
				return err
			}
		}
		if config.probe {
			return probe(cmd.Context(), config, spec)
		}
		if err := config.finish(cmd.Flags()); err != nil {
			return err
		}
		return serve(cmd, config, spec)
	}
	return cmd
}

func serve(cmd *cobra.Command, config Config, spec Spec) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Otherwise Go ends the process when the reader of its log goes away.
	signal.Ignore(syscall.SIGPIPE)
	hangups := watchHangups()
	defer hangups.stop()

	stderr := newLogWriter(cmd.ErrOrStderr())
	defer stderr.close(logFlushTime)
	p := &Process{
		Config:    config,
		Running:   ctx,
		Stderr:    stderr,
		flags:     cmd.Flags(),
		freePorts: spec.FreePorts,
		queue:     admission.NewQueue(runtime.GOMAXPROCS(0)),
	}
	if err := p.startLogs(); err != nil {
		return err
	}
	if err := p.loadSecrets(); err != nil {
		return err
	}
	if config.MetricsListen != "" {
		p.Metrics = telemetry.NewMetrics()
	}
	p.Traces = telemetry.NewTraces(ctx, cmd.Root().Name(), p.CallLog)
	tuneCollector(config)
	return p.run(ctx, spec, hangups)
}

func probe(ctx context.Context, config Config, spec Spec) error {
	if config.HealthListen == "" && config.tls.Cert != "" {
		return errors.New("under TLS, --probe needs --health-listen")
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err := spec.Probe(ctx, Reachable(cmp.Or(config.HealthListen, config.Listen))); err != nil {
		return command.Exit(command.Failure, fmt.Errorf("not healthy: %w", err))
	}
	return nil
}

// Reachable turns an address that listens on every interface into one to dial.
func Reachable(listen string) string {
	host, port, err := net.SplitHostPort(listen)
	if err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return listen
}
