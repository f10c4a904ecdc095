package rpcserver

import (
	"runtime"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/fault"
)

// guardedStream admits a stream, and drops it if its reader stalls.
type guardedStream struct {
	grpc.ServerStream
	call   *call
	twoWay bool
	stall  *time.Timer
}

func (s *guardedStream) RecvMsg(request any) error {
	if s.twoWay {
		return s.ServerStream.RecvMsg(request)
	}
	if err := s.call.receive(request); err != nil {
		return err
	}
	if watch, ok := request.(interface{ GetGrid() []string }); ok {
		return s.call.hold.Stream(s.call.ctx, watch.GetGrid())
	}
	s.call.hold.Release() // a health watch holds nothing
	return nil
}

func (s *guardedStream) SendMsg(message any) error {
	timeout := s.call.process.StallTimeout
	if s.stall == nil {
		s.stall = time.AfterFunc(timeout, func() {
			s.call.abort(fault.New(fault.SlowReader, "the stream was not read for %v; call again to resume", timeout))
		})
	} else {
		s.stall.Reset(timeout)
	}
	defer s.stall.Stop()
	// One large message at a time, so that release has only one to wait for.
	if unsent := s.call.unsent; unsent != nil {
		select {
		case <-unsent.sent:
		case <-s.call.ctx.Done():
			return s.call.ctx.Err()
		}
	}
	return s.ServerStream.SendMsg(s.call.track(message))
}

// largeReply is a message whose bytes are followed into the transport. A send
// returns once they are queued, and they stay queued until the peer reads them,
// so without this a caller that never reads could pile up replies for free.
//
// It is the mem.BufferPool of its own bytes: Put says that they have gone.
type largeReply struct {
	message proto.Message
	size    int
	sent    chan struct{}
	gone    func() // closes sent, once
}

func newLargeReply(message proto.Message, size int) *largeReply {
	sent := make(chan struct{})
	return &largeReply{message, size, sent, sync.OnceFunc(func() { close(sent) })}
}

func (l *largeReply) Get(size int) *[]byte { return new(make([]byte, size)) }
func (l *largeReply) Put(*[]byte)          { l.gone() }

func (l *largeReply) sentWithin(wait time.Duration) bool {
	select {
	case <-l.sent:
		return true
	case <-time.After(wait):
		return false
	}
}

// track returns what to send for message.
func (c *call) track(message any) any {
	size := proto.Size(message.(proto.Message))
	if size <= budget.SmallBytes {
		return message
	}
	c.unsent = newLargeReply(message.(proto.Message), size)
	return c.unsent
}

// release gives back the call's budget once its last large reply has gone. If
// that takes too long it closes the connection, since nothing less makes
// grpc-go let go of the bytes.
func (c *call) release() {
	callerLeft := c.ctx.Err() != nil && c.aborted.Load() == nil // which empties its queue
	if c.unsent == nil || callerLeft {
		c.hold.Release()
		return
	}
	caller, _ := peer.FromContext(c.ctx)
	conn := c.listener.conn(caller.Addr)
	go func() {
		defer c.hold.Release()
		const moment = 100 * time.Millisecond
		for deadline := time.Now().Add(c.process.StallTimeout); time.Now().Before(deadline); {
			if c.unsent.sentWithin(moment) || !isOpen(conn) {
				return
			}
		}
		if runtime.GC(); !c.unsent.sentWithin(moment) { // they may have been dropped, not queued
			c.process.Log.Warn("closing a connection that does not read its reply", "method", c.method, "peer", caller.Addr.String())
			_ = conn.Close()
		}
	}()
}

// codec is the standard one, taught to marshal a largeReply.
type codec struct{ encoding.CodecV2 }

func newCodec() codec { return codec{encoding.GetCodecV2(protocodec.Name)} }

func (c codec) Marshal(message any) (mem.BufferSlice, error) {
	large, ok := message.(*largeReply)
	if !ok {
		return c.CodecV2.Marshal(message)
	}
	data, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(make([]byte, 0, large.size), large.message)
	large.message = nil
	if err != nil {
		large.gone()
		return nil, err
	}
	// When a cancel overtakes a message, grpc-go drops the bytes without a Put.
	runtime.AddCleanup(&data[0], func(gone func()) { gone() }, large.gone)
	return mem.BufferSlice{mem.NewBuffer(&data, large)}, nil
}
