package rpcserver

import (
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/budget"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// grpc-go drops a message unfreed when a cancel overtakes it, which is too rare to provoke over a connection.
func TestADroppedReplyIsNotTakenForAnUnreadOne(t *testing.T) {
	message := &pb.SolveTextResponse{Output: strings.Repeat(".", 2*budget.SmallBytes)}
	reply := newLargeReply(message, proto.Size(message))
	queued, err := newCodec().Marshal(reply)
	if runtime.GC(); err != nil || reply.sentWithin(50*time.Millisecond) {
		t.Fatalf("it counts as sent while still queued, or %v", err)
	}
	runtime.KeepAlive(queued)
	if runtime.GC(); !reply.sentWithin(10 * time.Second) {
		t.Error("it still counts as queued once dropped")
	}
}

func TestACallerThatLeftHoldsNothing(t *testing.T) {
	room := budget.New(1, 1, 1)
	ctx, cancel := context.WithCancel(t.Context())
	c := &call{ctx: ctx, hold: room.Hold(), unsent: newLargeReply(nil, 0)}
	err := c.hold.Stream(ctx, []string{"O"})
	cancel()
	if c.release(); err != nil || room.InUse() != (budget.Use{}) {
		t.Errorf("it holds %+v, %v", room.InUse(), err)
	}
}
