package client

import (
	"context"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/trisolver/trisolver/internal/catalog"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// Frame is the grid at one second of a stream.
type Frame = bombermanv1.WatchResponse

// WatchOption changes what Watch asks for.
type WatchOption func(*bombermanv1.WatchRequest)

// From starts at a second other than 0.
func From(second int64) WatchOption {
	return func(r *bombermanv1.WatchRequest) { r.FromSecond = second }
}

// To ends after a second. Without it a stream runs to 1,000,000 frames.
func To(second int64) WatchOption {
	return func(r *bombermanv1.WatchRequest) { r.ToSecond = &second }
}

// Every sets the real time between frames, which is otherwise a second. Zero is
// as fast as they are read.
func Every(interval time.Duration) WatchOption {
	return func(r *bombermanv1.WatchRequest) { r.Interval = durationpb.New(interval) }
}

// Explained adds the fuses to each frame.
func Explained() WatchOption {
	return func(r *bombermanv1.WatchRequest) { r.Explain = true }
}

// Like copies every field of request except its grid. It suits programs that relay a stream.
func Like(request *bombermanv1.WatchRequest) WatchOption {
	return func(r *bombermanv1.WatchRequest) {
		r.FromSecond, r.ToSecond, r.Interval, r.Explain = request.FromSecond, request.ToSecond, request.Interval, request.Explain
	}
}

// Watch yields the grid at each second: in order, with no gap and no repeat. If
// the stream breaks it resumes after the last frame, on any replica. An error
// is yielded once, with a nil frame, and ends the loop. Leaving the loop ends
// the stream.
func (b *Bomberman) Watch(ctx context.Context, grid []string, opts ...WatchOption) iter.Seq2[*Frame, error] {
	return func(yield func(*Frame, error) bool) {
		request := &bombermanv1.WatchRequest{Grid: grid}
		for _, opt := range opts {
			opt(request)
		}
		if err := b.watch(ctx, request, func(frame *Frame) bool { return yield(frame, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (b *Bomberman) watch(ctx context.Context, request *bombermanv1.WatchRequest, yield func(*Frame) bool) error {
	if err := b.checkRows("grid", request.GetGrid()); err != nil {
		return err
	}
	// With its end fixed now, a resumed stream stops where the first would have.
	last, err := catalog.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil {
		return b.conn.describe(err)
	}
	request.ToSecond = &last
	interval := catalog.DefaultInterval
	if request.GetInterval() != nil {
		interval = request.GetInterval().AsDuration()
	}
	open := func(ctx context.Context) (grpc.ServerStreamingClient[Frame], error) {
		return b.stub.Watch(ctx, request)
	}
	advance := func(frame *Frame) (bool, error) {
		if frame.GetSecond() != request.GetFromSecond() {
			return false, status.Errorf(codes.Internal, "the stream sent second %d in place of %d", frame.GetSecond(), request.GetFromSecond())
		}
		request.FromSecond++
		return frame.GetSecond() == last, nil
	}

	tries := retryFor(b.conn.options.retryWindow)
	for {
		from := request.GetFromSecond()
		err := follow(ctx, b.conn, interval, open, advance, yield)
		if err == nil {
			return nil
		}
		if request.GetFromSecond() > from {
			tries = b.conn.resuming(err)
		}
		if err := tries.wait(ctx, b.conn.describe(err)); err != nil {
			return err
		}
	}
}
