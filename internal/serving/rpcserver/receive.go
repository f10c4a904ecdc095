package rpcserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	_ "google.golang.org/grpc/encoding/gzip" // for callers that compress
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/serving/grpctransport"
)

// abort ends a call from another goroutine, which also wakes a blocked read.
func abort(ctx context.Context, cause *fault.Error) {
	if callOf(ctx).aborted.CompareAndSwap(nil, cause) {
		grpctransport.StreamOf(ctx).Abort(statusFor(ctx, cause))
	}
}

// receive reads a call's one request, and checks each cost before it is paid.
func (s *server) receive(ctx context.Context, request proto.Message) error {
	sent, compressed, err := s.read(ctx, request)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Invalid("the call ended before its request did")
	}
	if err != nil {
		return err
	}
	defer sent.Free()
	data := sent.ReadOnlyData()
	if compressed {
		data, err = decompress(ctx, data)
		if err != nil {
			return err
		}
	}
	count := func() (int, error) { return s.lists.Of(request).Protobuf(data) }
	if err := callOf(ctx).reservation.Decode(ctx, len(data), count); err != nil {
		return err
	}
	err = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, request)
	if err != nil {
		return fault.Invalid("the request is not a valid %s: %v", proto.MessageName(request), err)
	}
	return nil
}

// read returns the bytes of the request, as they were sent.
func (s *server) read(ctx context.Context, request proto.Message) (data mem.Buffer, compressed bool, err error) {
	timeout := s.process.StallTimeout
	timer := time.AfterFunc(timeout, func() {
		abort(ctx, fault.New(fault.SlowSender, "the request took more than %v to arrive", timeout))
	})
	defer timer.Stop()

	c, stream := callOf(ctx), grpctransport.StreamOf(ctx)
	length, compressed, err := stream.NextMessage()
	if err != nil {
		return nil, false, err
	}
	if err := c.checkLength(request, length); err != nil {
		return nil, false, err
	}
	data, err = c.reservation.Read(ctx, stream, int(length))
	if err != nil {
		return nil, false, err
	}

	_, _, err = stream.NextMessage()
	switch {
	case errors.Is(err, io.EOF):
		return data, compressed, nil
	case err == nil:
		// Stock grpc-go gives the same code.
		err = fault.New(fault.Internal, "cardinality violation: the call takes one request message, but a second came")
	}
	data.Free()
	return nil, false, err
}

func (c *call) checkLength(request proto.Message, length int64) error {
	most := int64(catalog.MaxRequestBytes)
	// The gateway wraps a text body in a field, whose tag and length take five bytes.
	if proto.MessageName(request).Name() == "SolveTextRequest" {
		most += 5
	}
	switch {
	case !c.own && length > admission.SmallBytes:
		return fault.OverLimit(admission.SmallBytes, i18n.F("bytes"), "the health request is too large")
	case length > most:
		return fault.TooLarge(i18n.F("the request"), catalog.MaxRequestBytes)
	}
	return nil
}

func decompress(ctx context.Context, packed []byte) ([]byte, error) {
	compressor := grpctransport.StreamOf(ctx).Compressor()
	if compressor == nil {
		return nil, fault.Invalid("the request is compressed, but grpc-encoding names no known method")
	}
	plain, err := compressor.Decompress(bytes.NewReader(packed))
	if err != nil {
		return nil, fault.Invalid("the request cannot be decompressed: %v", err)
	}
	c := callOf(ctx)
	if !c.own {
		plain = io.LimitReader(plain, admission.SmallBytes)
	}
	return c.reservation.Inflate(ctx, plain, len(packed))
}
