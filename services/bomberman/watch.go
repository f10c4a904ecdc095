package bomberman

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// Watch streams the grid, one message for each second.
func (handlers) Watch(request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	return Play(stream.Context(), request, stream.Send)
}

// Play passes each frame that request asks for to send when it is due.
func Play(ctx context.Context, request *pb.WatchRequest, send func(*pb.WatchResponse) error) error {
	puzzle, err := solver.New(request.GetGrid(), 0)
	if err != nil {
		return err
	}
	last, err := catalog.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil {
		return err
	}
	interval, err := checkInterval(request)
	if err != nil {
		return err
	}
	timeline := solver.NewTimeline(puzzle.Grid)
	frames := framer{}
	timer := time.NewTimer(interval)
	defer timer.Stop()
	// Each frame is due by the clock, not by the frame before, so delays never add up.
	due := time.Now()
	for second := request.GetFromSecond(); ctx.Err() == nil; second++ {
		err := send(frames.frame(timeline.At(second), request.GetExplain()))
		if err != nil || second == last {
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
		return catalog.DefaultInterval, nil
	}
	switch interval := request.GetInterval().AsDuration(); {
	case interval > catalog.MaxInterval:
		limit := int64(catalog.MaxInterval.Seconds())
		return 0, fault.OverLimit(limit, i18n.F("seconds between frames"), "%v is too long", interval).In("interval")
	case interval < 0 || !request.GetInterval().IsValid():
		return 0, fault.Invalid("must be a duration of 0s or more").In("interval")
	default:
		return interval, nil
	}
}
