// Package rpcserver runs a gRPC service with everything that the three share:
// health, reflection, the token, limits, error translation, logs and metrics.
package rpcserver

import (
	"context"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/daemon"
)

// Service is one gRPC service. Its handlers return plain errors.
type Service struct {
	Name    string // such as "dungeon"
	Address string // where it listens by default
	Desc    *grpc.ServiceDesc
	Handler any
}

// Command returns the whole command of a service's own binary.
func Command(service Service) *cobra.Command {
	var tokens access.TokenSource
	cmd := &cobra.Command{Use: service.Name + "-service", Short: "Serve " + service.Desc.ServiceName + " over gRPC"}
	tokens.Flags(cmd.Flags(), "require")
	return daemon.Command(cmd, daemon.Spec{
		Listen: service.Address,
		Probe:  probe,
		Start: func(p *daemon.Process) error {
			token, err := tokens.Load()
			if err != nil {
				return err
			}
			listener, err := p.Listen(service.Name, "listen", p.Config.Listen)
			if err != nil {
				return err
			}
			state := health.NewServer()
			if p.HealthListen != "" {
				plain, err := p.Listen("health", "health-listen", p.HealthListen)
				if err != nil {
					return err
				}
				server := grpc.NewServer(transportOptions(p)...)
				grpc_health_v1.RegisterHealthServer(server, state)
				p.Add(daemon.Server{Serve: func() error { return server.Serve(plain) }, Stop: func(context.Context) { server.Stop() }})
			}
			p.Add(newServer(p, service, listener, token, state))
			return nil
		},
	})
}

// New returns a server for service. An empty token lets every caller in.
func New(p *daemon.Process, service Service, listener net.Listener, token string) daemon.Server {
	return newServer(p, service, listener, token, health.NewServer())
}

func newServer(p *daemon.Process, service Service, listener net.Listener, token string, state *health.Server) daemon.Server {
	options := append(transportOptions(p), p.Traces.ServerOptions()...)
	// Long-lived workers keep their grown stacks, which a new goroutine for each call cannot.
	options = append(options, grpc.NumStreamWorkers(64), grpc.ForceServerCodecV2(newCodec()))
	if p.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(p.TLS)))
	}
	draining, drain := context.WithCancel(context.Background())
	g := &guard{
		Server: grpc.NewServer(options...), process: p, name: service.Name, listener: &connFinder{Listener: listener},
		gate: access.NewGate(token), budget: p.NewBudget(service.Name), draining: draining,
	}
	g.RegisterService(service.Desc, service.Handler)
	grpc_health_v1.RegisterHealthServer(g, state)
	reflection.Register(g)
	state.SetServingStatus(service.Desc.ServiceName, grpc_health_v1.HealthCheckResponse_SERVING)

	return daemon.Server{
		Serve: func() error { return g.Serve(g.listener) },
		Warn:  state.Shutdown,
		Stop: func(ctx context.Context) {
			drain() // GracefulStop alone would wait on streams for ever
			defer context.AfterFunc(ctx, g.Stop)()
			g.GracefulStop()
		},
	}
}

func transportOptions(p *daemon.Process) []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.ConnectionTimeout(p.HeaderTimeout()),
		grpc.MaxHeaderListSize(budget.SmallBytes),
		// This binds only what grpc-go reads itself, such as reflection's requests;
		// call.receive reads the others.
		grpc.MaxRecvMsgSize(budget.SmallBytes),
		// A fixed window lets a call send only 64 KiB until it has been admitted.
		grpc.StaticStreamWindowSize(budget.SmallBytes),
		grpc.StaticConnWindowSize(16 << 20),
		// Pings find a dead peer, and one that never finishes its headers.
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: p.HeaderTimeout(), Timeout: p.HeaderTimeout()}),
		// The default would hang up on the client library's pings, which are 10 s apart.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
	}
}

func probe(ctx context.Context, address string) error {
	conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	defer conn.Close()
	reply, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err == nil && reply.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		err = fmt.Errorf("it reports %v", reply.GetStatus())
	}
	return err
}
