package rpcserver

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/trisolver/trisolver/internal/serving/daemon"
)

// Command returns the whole command of a service's own binary.
func Command(service Service) *cobra.Command {
	cmd := &cobra.Command{Use: service.Name + "-service", Short: "Serve " + service.Service + " over gRPC"}
	run := func(p *daemon.Process) error { return Serve(p, service) }
	return daemon.Command(cmd, daemon.Spec{Listen: service.Address, Probe: Probe, Run: run})
}

// Serve makes a process serve one service until it is told to stop.
func Serve(p *daemon.Process, service Service) error {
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
	if err := Add(p, service, listener, healthListener); err != nil {
		return err
	}
	return p.Serve(p.LogListeners)
}

// Probe asks a running service whether it is healthy.
func Probe(ctx context.Context, address string) error {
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
