package rpcserver

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/internal/api/rpcstatus"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/daemon"
)

// go-grpc-middleware's logging interceptor is not used here. It sees one error,
// while the log needs the whole cause and the caller must get only its status.

func (s *server) reportUnary(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	start := time.Now()
	reply, err := next(ctx, request)
	return reply, s.report(ctx, info.FullMethod, start, err)
}

func (s *server) reportStream(handlers any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	start := time.Now()
	err := next(handlers, stream)
	return s.report(stream.Context(), info.FullMethod, start, err)
}

// report logs how a call ended, and returns the status for the caller.
func (s *server) report(ctx context.Context, method string, start time.Time, err error) error {
	// A call that the server aborted knows only that its context ended.
	if cause := callOf(ctx).aborted.Load(); cause != nil {
		err = cause
	}
	answer := statusFor(ctx, err)
	level := daemon.LogLevel(answer.Code())
	if !s.process.CallLog.Enabled(ctx, level) {
		return answer.Err()
	}
	attrs := []slog.Attr{
		slog.String("method", method),
		slog.String("code", answer.Code().String()),
		slog.Duration("took", time.Since(start)),
	}
	if caller, ok := peer.FromContext(ctx); ok {
		attrs = append(attrs, slog.String("peer", caller.Addr.String()))
	}
	// The gateway and nginx say here whose call they are passing on.
	if forwarded := metadata.ValueFromIncomingContext(ctx, "x-forwarded-for"); len(forwarded) > 0 {
		attrs = append(attrs, daemon.ForwardedFor(strings.Join(forwarded, ", ")))
	}
	if err != nil {
		attrs = append(attrs, daemon.Cause(answer.Code(), err))
	}
	s.process.CallLog.LogAttrs(ctx, level, "call", attrs...)
	return answer.Err()
}

// statusFor returns the status for err, in the caller's language too if it asked for one.
func statusFor(ctx context.Context, err error) *status.Status {
	if err == nil {
		return nil
	}
	locale := i18n.Preferred(strings.Join(metadata.ValueFromIncomingContext(ctx, "accept-language"), ","))
	return rpcstatus.Localize(rpcstatus.From(err), err, locale)
}

// describePanic returns an error of no known kind, so its stack goes to the log alone.
func describePanic(panicked any) error {
	return fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
}
