package rpcserver

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/daemon"
)

// Command returns the whole command of a service's own binary.
func Command(service Service) *cobra.Command {
	return CommandFor(service.Entry, func(*daemon.Process) (Service, error) { return service, nil })
}

// CommandFor is Command for a service that can be made only once the flags are known.
func CommandFor(entry catalog.Entry, newService func(*daemon.Process) (Service, error)) *cobra.Command {
	cmd := &cobra.Command{Use: entry.Name + "-service", Short: "Serve " + entry.Service + " over gRPC"}
	start := func(p *daemon.Process) error {
		service, err := newService(p)
		if err != nil {
			return err
		}
		listener, err := p.Listen(service.Name, "listen", p.Config.Listen)
		if err != nil {
			return err
		}
		var healthListener net.Listener
		if p.HealthListen != "" {
			healthListener, err = p.Listen("health", "health-listen", p.HealthListen)
			if err != nil {
				return err
			}
		}
		return Add(p, service, listener, healthListener)
	}
	return daemon.Command(cmd, daemon.Spec{Listen: entry.Address, Start: start, Probe: probe})
}

// probe asks a running service whether it is healthy.
func probe(ctx context.Context, address string) error {
	conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	defer conn.Close()
	reply, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return err
	}
	if reply.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		return fmt.Errorf("it reports %v", reply.GetStatus())
	}
	return nil
}
