// Package rpcserver runs a gRPC service with everything that the services share:
// health, reflection, the token, the budget, error translation, logs and metrics.
// Start with newServer, which shows all of it.
package rpcserver

import (
	"context"
	"net"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/recovery"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/internal/serving/grpctransport"
)

// Service is one gRPC service: a problem's, or the judge's.
type Service struct {
	catalog.Entry
	// Desc is the generated description of the service.
	Desc *grpc.ServiceDesc
	// Handlers implements the generated server interface, and returns plain errors.
	Handlers any
	// Cost estimates what a request will take. The request has not been validated.
	Cost func(request proto.Message) admission.Cost
}

// server is what the interceptors of one service share.
type server struct {
	process *daemon.Process
	service Service
	lists   listlimit.Counters
	health  *health.Server
	// Health and reflection have budgets of their own. So strangers, who may call
	// health, cannot crowd out real calls, and a flood does not lock out grpcurl.
	budget, healthBudget, reflectionBudget *admission.Budget
	// draining ends when streams should move to another replica.
	draining context.Context
	drain    context.CancelFunc
}

// newServer returns the whole gRPC server, with no service registered yet.
func (s *server) newServer(options ...grpc.ServerOption) *grpc.Server {
	p := s.process
	onPanic := recovery.WithRecoveryHandler(describePanic)

	// A call passes down each chain, and its result comes back up. A unary
	// request is still empty above admitUnary, which is what reads it. So add an
	// interceptor that looks at requests below that one.
	unary := grpc.ChainUnaryInterceptor(
		s.trackUnary,                 // holds the budget until the reply has gone
		p.Metrics.UnaryInterceptor(), // counts calls, for stock dashboards
		s.reportUnary,                // logs, and turns plain errors into statuses
		recovery.UnaryServerInterceptor(onPanic),
		auth.UnaryServerInterceptor(s.checkToken),
		s.admitUnary, // reads the request, and makes costly work wait its turn
	)
	stream := grpc.ChainStreamInterceptor(
		s.trackStream,
		p.Metrics.StreamInterceptor(),
		s.reportStream,
		recovery.StreamServerInterceptor(onPanic),
		auth.StreamServerInterceptor(s.checkToken),
		s.admitStream,
	)

	options = append(options, p.Traces.ServerOptions()...)
	return grpc.NewServer(append(options,
		unary,
		stream,
		// The codec lets the track interceptors learn when a reply has been sent.
		grpc.ForceServerCodecV2(grpctransport.Codec()),
		// Long-lived workers keep their grown stacks, which saves time on small calls.
		grpc.NumStreamWorkers(64),

		// The gateway carries all its streams on one connection, and its unary calls too.
		grpc.MaxConcurrentStreams(uint32(min(p.Limits.Streams, 1<<30))+5000),
		// A fixed window keeps a caller from sending far ahead of what is admitted.
		grpc.StaticStreamWindowSize(admission.SmallBytes),
		grpc.StaticConnWindowSize(16<<20),
		grpc.MaxHeaderListSize(admission.SmallBytes),
		// This limits only what grpc-go reads by itself, which is reflection's requests.
		grpc.MaxRecvMsgSize(admission.SmallBytes),

		// Pings find a peer that is dead, or that never finishes its headers.
		grpc.ConnectionTimeout(p.HeaderTimeout()),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: p.HeaderTimeout(), Timeout: p.HeaderTimeout()}),
		// The default would hang up on the client library, which pings every 10 s.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
	)...)
}

// Add makes a process serve a service on listener, and health alone on
// healthListener if that is not nil.
func Add(p *daemon.Process, service Service, listener, healthListener net.Listener) error {
	lists, err := listlimit.ForProblems(service.Entry)
	if err != nil {
		return err
	}
	// Each client connection may watch health once, so this is room for many.
	standard := admission.Limits{Streams: min(p.Limits.Streams, 1000)}
	s := &server{
		process:          p,
		service:          service,
		lists:            lists,
		health:           health.NewServer(),
		budget:           p.NewBudget(service.Name),
		healthBudget:     admission.New(standard, nil),
		reflectionBudget: admission.New(standard, nil),
	}
	s.draining, s.drain = context.WithCancel(context.Background())
	s.health.SetServingStatus(service.Desc.ServiceName, grpc_health_v1.HealthCheckResponse_SERVING)

	if healthListener != nil {
		plain := s.newServer()
		grpc_health_v1.RegisterHealthServer(grpctransport.Undecoded{Server: plain}, s.health)
		p.Add(s.runner(plain, healthListener))
	}

	var options []grpc.ServerOption
	if p.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(p.TLS.ForServer())))
	}
	main := s.newServer(options...)
	grpctransport.Undecoded{Server: main}.RegisterService(service.Desc, service.Handlers)
	grpc_health_v1.RegisterHealthServer(grpctransport.Undecoded{Server: main}, s.health)
	reflection.Register(main)
	p.Metrics.Declare(main)
	p.Add(s.runner(main, listener))
	return nil
}

// runner says how a gRPC server starts and stops.
func (s *server) runner(g *grpc.Server, listener net.Listener) daemon.Server {
	return daemon.Server{
		Serve: func() error { return g.Serve(grpctransport.Listener{Listener: listener}) },
		Warn:  s.health.Shutdown,
		Stop: func(ctx context.Context) {
			s.drain() // GracefulStop alone would wait on streams for ever.
			stopWaiting := context.AfterFunc(ctx, g.Stop)
			defer stopWaiting()
			g.GracefulStop()
		},
	}
}
