package rpcserver

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"

	"github.com/trisolver/trisolver/internal/access"
	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/daemon"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/rpcstatus"
)

// guard wraps every handler that is registered with it. It is not an
// interceptor because those run only once a request has been read and decoded,
// and by then the memory is spent.
type guard struct {
	*grpc.Server
	process  *daemon.Process
	name     string
	listener *connFinder
	gate     *access.Gate
	budget   *budget.Budget
	draining context.Context // ends when streams should move elsewhere
}

func (g *guard) RegisterService(desc *grpc.ServiceDesc, handler any) {
	wrapped := *desc
	wrapped.Methods, wrapped.Streams = slices.Clone(desc.Methods), slices.Clone(desc.Streams)
	for i, method := range desc.Methods {
		wrapped.Methods[i].Handler = func(server any, ctx context.Context, _ func(any) error, _ grpc.UnaryServerInterceptor) (reply any, err error) {
			err = g.serve(ctx, desc.ServiceName, method.MethodName, func(c *call) error {
				message, err := method.Handler(server, ctx, c.receive, nil)
				if err == nil {
					reply = c.track(message)
				}
				return err
			})
			return reply, err
		}
	}
	for i, method := range desc.Streams {
		wrapped.Streams[i].Handler = func(server any, stream grpc.ServerStream) error {
			return g.serve(stream.Context(), desc.ServiceName, method.StreamName, func(c *call) error {
				defer context.AfterFunc(g.draining, func() {
					c.abort(fault.New(fault.Unavailable, "the %s service is stopping; call again to resume", g.name))
				})()
				return method.Handler(server, &guardedStream{ServerStream: stream, call: c, twoWay: method.ClientStreams})
			})
		}
	}
	g.Server.RegisterService(&wrapped, handler)
}

// call is the state of one RPC.
type call struct {
	*guard
	ctx     context.Context
	method  string
	public  bool // health, which needs no token
	wire    wire
	hold    budget.Hold
	unsent  *largeReply                 // the last large message handed to the transport
	aborted atomic.Pointer[fault.Error] // why the server ended the call, if it did
}

// serve runs one call, and is the one place where its error is translated and logged.
func (g *guard) serve(ctx context.Context, service, method string, handle func(*call) error) (err error) {
	start := time.Now()
	c := &call{guard: g, ctx: ctx, method: method, public: service == grpc_health_v1.Health_ServiceDesc.ServiceName, hold: g.budget.Hold()}
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
		c.release()
		if cause := c.aborted.Load(); cause != nil {
			err = cause
		}
		answer := rpcstatus.From(err)
		g.record(ctx, service, method, answer.Code(), err, time.Since(start))
		err = answer.Err()
	}()
	c.wire = grpc.ServerTransportStreamFromContext(ctx).(wire)
	if g.gate != nil && !c.public {
		if err := g.gate.Check(metadata.ValueFromIncomingContext(ctx, "authorization")); err != nil {
			return err
		}
	}
	return handle(c)
}

// abort ends the call from another goroutine, which wakes a blocked read or send.
func (c *call) abort(cause *fault.Error) {
	if c.aborted.CompareAndSwap(nil, cause) {
		_ = c.wire.WriteStatus(rpcstatus.From(cause)) // if it fails, the call is over anyway
	}
}

func (g *guard) record(ctx context.Context, service, method string, code codes.Code, cause error, took time.Duration) {
	g.process.Metrics.Call(service, method, code, took)
	if level := daemon.LogLevel(code); g.process.Log.Enabled(ctx, level) {
		attrs := []slog.Attr{slog.String("method", "/"+service+"/"+method), slog.String("code", code.String()), slog.Duration("took", took)}
		if cause != nil {
			attrs = append(attrs, slog.String("cause", cause.Error()))
		}
		g.process.Log.LogAttrs(ctx, level, "call", attrs...)
	}
}
