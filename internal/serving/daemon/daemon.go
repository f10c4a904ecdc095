// Package daemon is the life of a server process: flags and variables, logs,
// listeners, the health probe, and an orderly stop. All the binaries use it.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/command"
)

// Spec says what a binary serves.
type Spec struct {
	// Listen is the default of --listen.
	Listen string
	// Probe asks a running process, in plaintext, whether it is healthy.
	Probe func(ctx context.Context, address string) error
	// Run opens the listeners, adds the servers, and ends with Process.Serve.
	Run func(*Process) error
}

// Command gives cmd the flags of a server, and makes it run spec.
func Command(cmd *cobra.Command, spec Spec) *cobra.Command {
	config := DefaultConfig()
	config.flags(cmd.Flags(), spec.Listen)
	cmd.Long = cmp.Or(cmd.Long, cmd.Short) + "\n\nEvery flag has a variable too: --max-streams is TRISOLVER_MAX_STREAMS."
	cmd.Args = cobra.NoArgs
	cmd.Version = command.Version()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := fromEnvironment(cmd.Flags()); err != nil {
			return err
		}
		if config.probe {
			return probe(cmd.Context(), config, spec)
		}
		if err := config.finish(cmd.Flags()); err != nil {
			return err
		}
		p, err := Start(cmd, config)
		if err != nil {
			return err
		}
		defer p.Close()
		return spec.Run(p)
	}
	return cmd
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
