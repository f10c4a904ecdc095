package service

import (
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/catalog"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
)

// updatePause keeps a quick program from sending a message for every run.
const updatePause = 100 * time.Millisecond

// updates tells a caller how far its submission has got. It sends from a goroutine
// of its own, so a slow reader misses updates and never slows the judging.
type updates struct {
	progress atomic.Pointer[pb.Progress]
	// stop sends the last progress, and returns when nothing more will be sent.
	stop func()
}

func startUpdates(stream grpc.ServerStreamingServer[pb.JudgeResponse], place *place) *updates {
	u := new(updates)
	first := u.latest(place)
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
			if next := u.latest(place); !proto.Equal(next, last) || time.Since(sent) > catalog.JudgeHeartbeat-updatePause {
				last, sent = next, time.Now()
				_ = stream.Send(next)
			}
		}
	})
	u.stop = sync.OnceFunc(func() {
		close(finished)
		sending.Wait()
	})
	return u
}

func (u *updates) show(p judge.Progress) {
	u.progress.Store(&pb.Progress{Runs: int32(p.Runs), Total: int32(p.Total), Verdict: p.Verdict})
}

func (u *updates) latest(place *place) *pb.JudgeResponse {
	if progress := u.progress.Load(); progress != nil {
		return &pb.JudgeResponse{Event: &pb.JudgeResponse_Progress{Progress: progress}}
	}
	return &pb.JudgeResponse{Event: &pb.JudgeResponse_Queued{Queued: &pb.Queued{Position: int32(place.position())}}}
}
