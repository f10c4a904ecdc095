// Package grpctransport holds all that the server needs of grpc-go and that grpc-go
// does not promise. Each such thing has a test here, which says by its name what an
// upgrade has changed.
//
// grpc-go reads and decodes a whole request before any interceptor runs, and by then
// the memory is spent. It also keeps a reply in memory until the peer reads it, and
// tells nobody. So the server reads requests itself, and follows its replies.
package grpctransport

import (
	"context"
	"encoding/binary"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
)

// stream has the methods that grpc-go's transport stream exports but does not promise.
type stream interface {
	ReadMessageHeader([]byte) error
	Read(int) (mem.BufferSlice, error)
	RecvCompress() string
	WriteStatus(*status.Status) error
}

// Stream is the transport of one call.
type Stream struct{ stream stream }

// StreamOf returns the transport of the call that has a context.
func StreamOf(ctx context.Context) Stream {
	return Stream{grpc.ServerTransportStreamFromContext(ctx).(stream)}
}

// NextMessage reads what comes before a message. It returns io.EOF if the caller has sent its last.
func (s Stream) NextMessage() (length int64, compressed bool, err error) {
	// One byte says if the message is compressed, and four give its length.
	var header [5]byte
	err = s.stream.ReadMessageHeader(header[:])
	return int64(binary.BigEndian.Uint32(header[1:])), header[0] != 0, err
}

// Read reads the body of a message. It must not be asked for more than is left of that.
func (s Stream) Read(p []byte) (int, error) {
	pieces, err := s.stream.Read(len(p))
	if err != nil {
		return 0, err
	}
	defer pieces.Free()
	return pieces.CopyTo(p), nil
}

// Compressor returns the method by which the caller compresses, or nil if it names no known one.
func (s Stream) Compressor() encoding.Compressor {
	return encoding.GetCompressor(s.stream.RecvCompress())
}

// Abort ends the call from any goroutine, which also wakes a blocked read.
func (s Stream) Abort(cause *status.Status) {
	_ = s.stream.WriteStatus(cause) // If this fails, the call is over anyway.
}

// Undecoded registers services so that a unary call enters the server's
// interceptors with its request still empty and unread.
type Undecoded struct{ Server *grpc.Server }

// RegisterService swaps each method's decoder for one that does nothing.
func (u Undecoded) RegisterService(desc *grpc.ServiceDesc, handlers any) {
	readNothing := func(any) error { return nil }
	changed := *desc
	changed.Methods = slices.Clone(desc.Methods)
	for i, method := range desc.Methods {
		changed.Methods[i].Handler = func(
			handlers any, ctx context.Context, _ func(any) error, chain grpc.UnaryServerInterceptor,
		) (any, error) {
			return method.Handler(handlers, ctx, readNothing, chain)
		}
	}
	u.Server.RegisterService(&changed, handlers)
}
