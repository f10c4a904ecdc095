package grpctransport

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// SendQueue counts the bytes that one call has queued in the transport.
type SendQueue struct {
	queued atomic.Int64
	shrank chan struct{}
}

// NewSendQueue returns an empty queue.
func NewSendQueue() *SendQueue { return &SendQueue{shrank: make(chan struct{}, 1)} }

// IsEmpty reports whether every message has left memory.
func (q *SendQueue) IsEmpty() bool { return q.queued.Load() == 0 }

// ErrUnread says that the peer took too long to read.
var ErrUnread = errors.New("the reply was not read in time")

// Await waits until no more than most bytes are queued.
func (q *SendQueue) Await(ctx context.Context, most int64, timeout time.Duration) error {
	if q.queued.Load() <= most {
		return nil
	}
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	for q.queued.Load() > most {
		select {
		case <-q.shrank:
		case <-ctx.Done():
			return ctx.Err()
		case <-timer.C:
			return ErrUnread
		}
	}
	return nil
}

// Encode returns a message in the form to give to grpc-go, which must use Codec. It
// counts in the queue until grpc-go lets go of it. ctx is that of the call.
func (q *SendQueue) Encode(ctx context.Context, message proto.Message) (mem.Buffer, error) {
	data, err := proto.Marshal(message)
	if err != nil {
		return nil, status.Errorf(codes.Internal, "encoding the reply: %v", err)
	}
	b := &countedBuffer{SliceBuffer: data, ctx: ctx, queue: q}
	b.references.Store(1)
	q.queued.Add(b.weight())
	return b, nil
}

// countedBuffer is an encoded message that tells its queue when it is freed.
type countedBuffer struct {
	mem.SliceBuffer
	ctx                  context.Context
	queue                *SendQueue
	references           atomic.Int32
	freedBefore, removed atomic.Bool
}

// weight includes what the transport keeps beside each queued message.
func (b *countedBuffer) weight() int64 { return int64(b.Len()) + 256 }

func (b *countedBuffer) Ref() { b.references.Add(1) }

func (b *countedBuffer) Free() {
	// If a cancel overtakes a message, grpc-go drops its reference without freeing it.
	// The first Free comes before a call ends normally, so a context that has ended by then means that.
	overtaken := !b.freedBefore.Swap(true) && b.ctx.Err() != nil
	if (b.references.Add(-1) == 0 || overtaken) && !b.removed.Swap(true) {
		b.queue.queued.Add(-b.weight())
		select {
		case b.queue.shrank <- struct{}{}:
		default: // An earlier signal has not been seen yet, and one is enough.
		}
	}
}

// Codec is the standard codec, except that it passes on what Encode returns as it is.
func Codec() encoding.CodecV2 { return codec{encoding.GetCodecV2(protocodec.Name)} }

type codec struct{ encoding.CodecV2 }

func (c codec) Marshal(message any) (mem.BufferSlice, error) {
	if b, ok := message.(*countedBuffer); ok {
		return mem.BufferSlice{b}, nil
	}
	return c.CodecV2.Marshal(message)
}
