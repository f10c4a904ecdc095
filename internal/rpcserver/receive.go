package rpcserver

import (
	"encoding/binary"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/gzip" // for callers that compress
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	"github.com/trisolver/trisolver/internal/listlimit"
)

// wire is the part of grpc-go's transport stream that the guard uses. grpc-go
// has no supported hook between a message's length and its bytes, which is
// where a request must be admitted if memory is to be bounded. These methods
// are exported but not promised; should an upgrade change them, every test that
// makes a call fails.
type wire interface {
	ReadMessageHeader([]byte) error
	Read(int) (mem.BufferSlice, error)
	RecvCompress() string
	WriteStatus(*status.Status) error
}

// receive reads a call's one request, checking each cost before it is paid.
func (c *call) receive(into any) error {
	request := into.(proto.Message)
	data, err := c.read()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Invalid("the call ended before its request did")
	}
	if err != nil {
		return err
	}
	defer data.Free()
	items, err := listlimit.Protobuf(data.ReadOnlyData(), request)
	if err != nil {
		return err
	}
	if err := c.hold.Request(c.ctx, budget.Weight(request, data.Len(), items)); err != nil {
		return err
	}
	if err := (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data.ReadOnlyData(), request); err != nil {
		return fault.Invalid("the request is not a valid %s: %v", proto.MessageName(request), err)
	}
	return nil
}

// read returns the bytes of the request, having made room for them first.
func (c *call) read() (mem.Buffer, error) {
	defer time.AfterFunc(c.process.StallTimeout, func() {
		c.abort(fault.New(fault.SlowSender, "the request took more than %v to arrive", c.process.StallTimeout))
	}).Stop()

	var header [5]byte // whether the message is compressed, then its length
	if err := c.wire.ReadMessageHeader(header[:]); err != nil {
		return nil, err
	}
	size := int64(binary.BigEndian.Uint32(header[1:]))
	if err := c.admit(size); err != nil {
		return nil, err
	}
	pieces, err := c.wire.Read(int(size))
	if err != nil {
		return nil, err
	}
	defer pieces.Free()
	if header[0] != 0 {
		return c.decompress(pieces)
	}
	return pieces.MaterializeToBuffer(mem.DefaultBufferPool()), nil
}

// admit makes room for a request of size bytes. A small one is charged only
// once it has arrived, so that slow senders cannot use up the small pool.
func (c *call) admit(size int64) error {
	most := int64(limits.RequestBytes)
	if c.method == "SolveText" {
		most += 5 // the field's tag and length, so that the gateway's largest body fits
	}
	switch {
	case c.public && size > budget.SmallBytes: // or anyone could use up the large pool
		return fault.OverLimit(budget.SmallBytes, "bytes", "the health request is too large")
	case size > most:
		return fault.TooLarge("the request", limits.RequestBytes)
	case size > budget.SmallBytes:
		return c.hold.Request(c.ctx, int(size))
	}
	return nil
}

func (c *call) decompress(pieces mem.BufferSlice) (mem.Buffer, error) {
	compressor := encoding.GetCompressor(c.wire.RecvCompress())
	if compressor == nil {
		return nil, fault.Invalid("the request is compressed, but grpc-encoding names no known method")
	}
	source := pieces.Reader()
	defer source.Close()
	plain, err := compressor.Decompress(source)
	if err != nil {
		return nil, fault.Invalid("the request cannot be decompressed: %v", err)
	}
	if c.public {
		plain = io.NopCloser(io.LimitReader(plain, budget.SmallBytes))
	}
	data, err := c.hold.ReadAll(c.ctx, plain)
	if _, refused := errors.AsType[*fault.Error](err); err != nil && !refused && c.ctx.Err() == nil {
		return nil, fault.Invalid("the request cannot be decompressed: %v", err)
	}
	return mem.SliceBuffer(data), err
}
