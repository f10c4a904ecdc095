package rpcserver

import (
	"context"
	"errors"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/grpctransport"
)

// In grpc-go, sending a message only queues it, and it stays queued until the
// peer reads it, even after the call has ended. So a call keeps its share of the
// budget until its send queue is empty. Otherwise a caller that never reads could
// pile up replies for free.

// streamBacklog is how many bytes a stream may have queued before it waits. That
// is enough for small frames to be written many at a time.
const streamBacklog = 16 << 10

func (s *server) trackUnary(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	ctx, c := s.begin(ctx, info.FullMethod)
	defer s.end(ctx, c)
	reply, err := next(ctx, request)
	// A tiny reply weighs no more than the call itself, and calls are limited in number.
	if err != nil || proto.Size(reply.(proto.Message)) <= admission.CallBytes {
		return reply, err
	}
	sendUncompressed(ctx)
	return c.sendQueue.Encode(ctx, reply.(proto.Message))
}

func (s *server) trackStream(handlers any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	ctx, c := s.begin(stream.Context(), info.FullMethod)
	defer s.end(ctx, c)
	sendUncompressed(ctx)
	return next(handlers, &trackedStream{ServerStream: stream, ctx: ctx, call: c, server: s})
}

// sendUncompressed keeps grpc-go from answering a compressed request in kind. It
// would queue a compressed copy of the reply, which the send queue cannot follow.
func sendUncompressed(ctx context.Context) {
	_ = grpc.SetSendCompressor(ctx, encoding.Identity) // This fails only if the call is over.
}

type trackedStream struct {
	grpc.ServerStream
	ctx    context.Context
	call   *call
	server *server
}

func (t *trackedStream) Context() context.Context { return t.ctx }

// SendMsg waits for the reader and for a turn, and then queues the message.
func (t *trackedStream) SendMsg(message any) error {
	timeout := t.server.process.StallTimeout
	err := t.call.sendQueue.Await(t.ctx, streamBacklog, timeout)
	if errors.Is(err, grpctransport.ErrUnread) {
		return fault.New(fault.SlowReader, "the stream was not read for %v; call again to resume", timeout)
	}
	if err != nil {
		return err
	}
	if err := t.call.reservation.Frame(t.ctx); err != nil {
		return err
	}
	defer t.call.reservation.EndTurn()
	encoded, err := t.call.sendQueue.Encode(t.ctx, message.(proto.Message))
	if err != nil {
		return err
	}
	return t.ServerStream.SendMsg(encoded)
}

// end gives back a call's share once its replies have left memory.
func (s *server) end(ctx context.Context, c *call) {
	c.reservation.EndTurn()
	// A caller that cancels makes grpc-go drop all that was queued for it.
	callerLeft := ctx.Err() != nil && c.aborted.Load() == nil
	if callerLeft || c.sendQueue.IsEmpty() {
		c.reservation.Release()
		return
	}
	conn := grpctransport.ConnOf(ctx)
	go func() {
		defer c.reservation.Release()
		err := c.sendQueue.Await(conn.Open, 0, s.process.StallTimeout)
		// Nothing short of closing the connection makes grpc-go let go of the bytes.
		if errors.Is(err, grpctransport.ErrUnread) {
			s.process.CallLog.WarnContext(ctx, "closing a connection that does not read its reply", "peer", conn.RemoteAddr().String())
			_ = conn.Close()
		}
	}()
}
