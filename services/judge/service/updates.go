package service

import (
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/catalog"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// updatePause keeps a quick program from sending a message for every run.
const updatePause = 100 * time.Millisecond

// updates tells a caller how far its submission has got. It sends from a goroutine
// of its own, so a slow reader misses updates and never slows the judging.
type updates struct {
	// latest is nil while the submission waits.
	latest atomic.Pointer[pb.JudgeResponse]
	// report is the newest that has not been sent. It may be large, and so is sent only once.
	report atomic.Pointer[pb.Report]
	// stop sends the last progress, and returns when nothing more will be sent.
	stop func()
}

func startUpdates(stream grpc.ServerStreamingServer[pb.JudgeResponse], place *place) *updates {
	u := new(updates)
	first := u.next(place)
	finished := make(chan struct{})
	var sending sync.WaitGroup
	sending.Go(func() {
		// If a send fails, the stream's context ends, and so does the judging.
		last, sent := first, time.Now()
		_ = stream.Send(first)
		for open := true; open; {
			select {
			case _, open = <-finished:
			case <-time.After(updatePause):
			}
			report, next := u.report.Swap(nil), u.next(place)
			if report == nil && proto.Equal(next, last) && time.Since(sent) < catalog.JudgeHeartbeat-updatePause {
				continue
			}
			last, sent = next, time.Now()
			if report != nil {
				next = proto.CloneOf(next)
				next.GetProgress().Report = report
			}
			_ = stream.Send(next)
		}
	})
	u.stop = sync.OnceFunc(func() {
		close(finished)
		sending.Wait()
	})
	return u
}

func (u *updates) show(update *pb.JudgeResponse) {
	report := update.GetProgress().GetReport()
	update.GetProgress().Report = nil
	u.latest.Store(update)
	if report != nil {
		u.report.Store(report)
	}
}

func (u *updates) next(place *place) *pb.JudgeResponse {
	if latest := u.latest.Load(); latest != nil {
		return latest
	}
	return &pb.JudgeResponse{Event: &pb.JudgeResponse_Queued{Queued: &pb.Queued{Position: int32(place.position())}}}
}
