package grpctransport

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

const method = grpc_health_v1.Health_Check_FullMethodName

// serve returns a connection to a server whose one unary method is an interceptor alone.
func serve(t *testing.T, handle func(ctx context.Context, request any) (any, error)) *grpc.ClientConn {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	intercept := func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, _ grpc.UnaryHandler) (any, error) {
		return handle(ctx, request)
	}
	server := grpc.NewServer(grpc.ForceServerCodecV2(Codec()), grpc.UnaryInterceptor(intercept))
	grpc_health_v1.RegisterHealthServer(Undecoded{server}, health.NewServer())
	go func() { _ = server.Serve(Listener{listener}) }()
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient("passthrough:///"+listener.Addr().String(),
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(64<<10))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func open(ctx context.Context, t *testing.T, conn *grpc.ClientConn) grpc.ClientStream {
	call, err := conn.NewStream(ctx, &grpc.StreamDesc{}, method)
	if err != nil {
		t.Fatal(err)
	}
	return call
}

func call(t *testing.T, handle func(ctx context.Context, request any) (any, error), options ...grpc.CallOption) {
	if err := serve(t, handle).Invoke(t.Context(), method, wrapperspb.String("abc"), new(wrapperspb.StringValue), options...); err != nil {
		t.Fatal(err)
	}
}

func TestGRPCsStreamStillHasTheMethodsThatWeCall(t *testing.T) {
	call(t, func(ctx context.Context, request any) (any, error) {
		if _, ok := grpc.ServerTransportStreamFromContext(ctx).(stream); !ok {
			t.Errorf("a %T lacks one", grpc.ServerTransportStreamFromContext(ctx))
		}
		return request, nil
	})
}

func TestGRPCStillLeavesARequestUnreadIfItsDecoderIsSwapped(t *testing.T) {
	call(t, func(ctx context.Context, request any) (any, error) {
		stream := StreamOf(ctx)
		length, compressed, errHeader := stream.NextMessage()
		body := make([]byte, length)
		_, errBody := io.ReadFull(stream, body)
		_, _, end := stream.NextMessage()
		if proto.Size(request.(proto.Message)) > 0 || compressed || string(body) != "\n\x03abc" || !errors.Is(end, io.EOF) {
			t.Errorf("the request is %v, and then came %q and %v", request, body, end)
		}
		return request, errors.Join(errHeader, errBody)
	})
}

func TestGRPCStillSaysHowARequestIsCompressed(t *testing.T) {
	call(t, func(ctx context.Context, request any) (any, error) {
		_, compressed, err := StreamOf(ctx).NextMessage()
		if compressor := StreamOf(ctx).Compressor(); !compressed || compressor == nil || compressor.Name() != gzip.Name {
			t.Errorf("got %v and %v", compressed, compressor)
		}
		return request, err
	}, grpc.UseCompressor(gzip.Name))
}

func TestGRPCStillWakesABlockedReadWhenAStatusIsWritten(t *testing.T) {
	woke := make(chan error)
	conn := serve(t, func(ctx context.Context, request any) (any, error) {
		go StreamOf(ctx).Abort(status.New(codes.Aborted, "enough"))
		_, _, err := StreamOf(ctx).NextMessage()
		woke <- err
		return request, nil
	})
	if err := open(t.Context(), t, conn).RecvMsg(nil); status.Code(err) != codes.Aborted || <-woke == nil {
		t.Errorf("the caller got %v", err)
	}
}

func TestGRPCStillGivesACallTheAddressOfItsConnection(t *testing.T) {
	call(t, func(ctx context.Context, request any) (any, error) { return request, ConnOf(ctx).Open.Err() })
}

// unreadReply returns a call that has ended on the server, with a reply too large for the caller's window.
func unreadReply(ctx context.Context, t *testing.T) (grpc.ClientStream, *SendQueue) {
	queue, ended := NewSendQueue(), make(chan struct{})
	call := open(ctx, t, serve(t, func(ctx context.Context, _ any) (any, error) {
		context.AfterFunc(ctx, func() { close(ended) })
		return queue.Encode(ctx, wrapperspb.Bytes(make([]byte, 1<<20)))
	}))
	<-ended
	if queue.IsEmpty() {
		t.Fatal("the reply was freed before it was sent, so grpc-go may have copied it")
	}
	return call, queue
}

func TestGRPCStillKeepsOurBufferUntilItIsSentAndThenFreesIt(t *testing.T) {
	call, queue := unreadReply(t.Context(), t)
	reply := new(wrapperspb.BytesValue)
	if err := errors.Join(call.RecvMsg(reply), queue.Await(t.Context(), 0, time.Minute)); err != nil || len(reply.GetValue()) != 1<<20 {
		t.Errorf("got %d bytes, %v", len(reply.GetValue()), err)
	}
}

func TestGRPCStillFreesOurBufferWhenTheCallerCancels(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, queue := unreadReply(ctx, t)
	cancel()
	if err := queue.Await(t.Context(), 0, time.Minute); err != nil {
		t.Error(err)
	}
}

func TestAReplyThatACancelOvertakesLeavesTheQueue(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	queue := NewSendQueue()
	reply, _ := queue.Encode(ctx, wrapperspb.String("abc"))
	reply.Ref() // The transport takes this reference, and will drop it.
	cancel()
	reply.Free()
	if !queue.IsEmpty() {
		t.Error("it still counts, so its connection would be closed as one that does not read")
	}
}
