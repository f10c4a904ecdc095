package rpcserver

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/admission"
)

// admitUnary charges a call to the budget: for its request, its work and its reply.
func (s *server) admitUnary(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	c := callOf(ctx)
	if err := s.receive(ctx, request.(proto.Message)); err != nil {
		return nil, err
	}
	if c.own {
		if err := c.reservation.Work(ctx, s.service.Cost(request.(proto.Message)).Work); err != nil {
			return nil, err
		}
	}
	reply, err := next(ctx, request)
	if err != nil {
		return nil, err
	}
	if err := c.reservation.Reply(ctx, proto.Size(reply.(proto.Message))); err != nil {
		return nil, err
	}
	return reply, nil
}

// admitStream counts every stream against the budget, and ends it when the server stops.
func (s *server) admitStream(handlers any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	ctx := stream.Context()
	forget := context.AfterFunc(s.draining, func() {
		name := s.service.Name
		abort(ctx, fault.New(fault.Unavailable, "the %s service is stopping; call again to resume", name).Of(name))
	})
	defer forget()

	if !info.IsClientStream {
		return next(handlers, &oneRequestStream{ServerStream: stream, server: s})
	}
	// A stream of requests has no one request to estimate. grpc-go reads them, and keeps them small.
	c := callOf(ctx)
	if err := c.reservation.OpenStream(ctx, c.costWithoutEstimate()); err != nil {
		return err
	}
	return next(handlers, stream)
}

// costWithoutEstimate takes a problem's stream to be as fast as it can be. The
// streams of health and reflection are idle nearly all the time.
func (c *call) costWithoutEstimate() admission.Cost {
	if c.own {
		return admission.Cost{Interval: 0} // That makes it costly.
	}
	return admission.Cost{Interval: time.Minute}
}

// oneRequestStream is a stream whose cost is known once its request has been read.
type oneRequestStream struct {
	grpc.ServerStream
	server *server
}

func (o *oneRequestStream) RecvMsg(request any) error {
	ctx := o.Context()
	if err := o.server.receive(ctx, request.(proto.Message)); err != nil {
		return err
	}
	c := callOf(ctx)
	cost := c.costWithoutEstimate()
	if c.own {
		cost = o.server.service.Cost(request.(proto.Message))
	}
	return c.reservation.OpenStream(ctx, cost)
}
