package bomberman

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// Watch streams the grid, one message for each second.
func (Server) Watch(request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	return Play(stream.Context(), request, stream.Send)
}

// Play passes each frame that request asks for to send when it is due.
func Play(ctx context.Context, request *pb.WatchRequest, send func(*pb.WatchResponse) error) error {
	puzzle, err := solver.New(request.GetGrid(), 0)
	if err != nil {
		return err
	}
	last, err := limits.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil {
		return err
	}
	interval, err := checkInterval(request)
	if err != nil {
		return err
	}
	timeline, frames, explain := solver.NewTimeline(puzzle.Grid), framer{}, request.GetExplain()
	timer := time.NewTimer(interval)
	defer timer.Stop()
	// Each frame is due by the clock, not by the frame before, so delays never add up.
	for second, due := request.GetFromSecond(), time.Now(); ctx.Err() == nil; second++ {
		if err := send(frames.frame(timeline.At(second), explain)); err != nil || second == last {
			return err
		}
		due = due.Add(interval)
		if wait := time.Until(due); wait > 0 {
			timer.Reset(wait)
			select {
			case <-timer.C:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}

func checkInterval(request *pb.WatchRequest) (time.Duration, error) {
	if request.GetInterval() == nil {
		return time.Second, nil
	}
	switch interval := request.GetInterval().AsDuration(); {
	case interval > limits.Interval:
		return 0, fault.OverLimit(int64(limits.Interval.Seconds()), "seconds between frames", "%v is too long", interval).In("interval")
	case interval < 0 || !request.GetInterval().IsValid():
		return 0, fault.Invalid("must be a duration of 0s or more").In("interval")
	default:
		return interval, nil
	}
}
