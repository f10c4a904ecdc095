package client_test

import (
	"context"
	"errors"
	"log"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/rpcstatus"
	"github.com/trisolver/trisolver/internal/i18n"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// The examples run against these.
var (
	testServers []client.Option
	c           *client.Client
)

func TestMain(m *testing.M) {
	system, err := testbed.Start()
	if err == nil {
		testServers = system.Options()
		c, err = client.New(testServers...)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer system.Stop()
	defer c.Close()
	m.Run()
}

// scripted is a Bomberman service that misbehaves to order.
type scripted struct {
	pb.UnimplementedBombermanServiceServer
	calls atomic.Int32
	solve func(ctx context.Context, call int32) error
	watch func(call int32, request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error
}

func (s *scripted) Solve(ctx context.Context, _ *pb.SolveRequest) (*pb.SolveResponse, error) {
	return &pb.SolveResponse{}, s.solve(ctx, s.calls.Add(1))
}

func (s *scripted) Watch(request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	return s.watch(s.calls.Add(1), request, stream)
}

func (s *scripted) connect(t *testing.T, opts ...client.Option) *client.Bomberman {
	listener, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	pb.RegisterBombermanServiceServer(server, s)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	system := testbed.System{Addresses: map[string]string{"bomberman": listener.Addr().String(), "chessboard": ":1", "dungeon": ":1"}}
	return system.Client(t, opts...).Bomberman
}

func TestOnlyPassingFailuresAreRetried(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		first error // what the first call fails with
		want  error // nil if it is retried
	}{
		{status.Error(codes.Unavailable, "gone"), nil},
		{status.Error(codes.Internal, "stream terminated by RST_STREAM with error code: INTERNAL_ERROR"), nil},
		{rpcstatus.From(fault.New(fault.Overloaded, "busy")).Err(), nil},
		{rpcstatus.From(fault.TooLarge(i18n.F("the request"), 1<<20)).Err(), client.ErrTooLarge},
		{rpcstatus.From(fault.Invalid("bad")).Err(), client.ErrInvalidInput},
		{status.Error(codes.Unauthenticated, "who"), client.ErrUnauthenticated},
	} {
		server := &scripted{solve: func(_ context.Context, call int32) error { return map[int32]error{1: test.first}[call] }}
		_, err := server.connect(t, client.WithRetryWindow(time.Minute)).Solve(t.Context(), client.BombermanPuzzle{})
		if calls := server.calls.Load(); !errors.Is(err, test.want) || (calls == 2) != (test.want == nil) {
			t.Errorf("after %v: got %v in %d calls", test.first, err, calls)
		}
	}
}

func TestACallThatFailsLateIsStillRetried(t *testing.T) {
	t.Parallel()
	const window = 100 * time.Millisecond
	server := &scripted{solve: func(_ context.Context, call int32) error {
		if call > 1 {
			return nil
		}
		time.Sleep(2 * window)
		return status.Error(codes.Unavailable, "the connection timed out")
	}}
	if _, err := server.connect(t, client.WithRetryWindow(window)).Solve(t.Context(), client.BombermanPuzzle{}); err != nil {
		t.Error(err)
	}
}

func TestGivingUp(t *testing.T) {
	t.Parallel()
	busy := &scripted{solve: func(context.Context, int32) error { return rpcstatus.From(fault.New(fault.Overloaded, "busy")).Err() }}
	_, err := busy.connect(t, client.WithRetryWindow(0)).Solve(t.Context(), client.BombermanPuzzle{})
	if failure, ok := errors.AsType[*client.Error](err); !ok || !errors.Is(err, client.ErrOverloaded) || failure.RetryAfter != time.Second || busy.calls.Load() != 1 {
		t.Errorf("overloaded: got %#v", err)
	}

	frozen := (&scripted{solve: func(ctx context.Context, _ int32) error { <-ctx.Done(); return ctx.Err() }}).connect(t, client.WithTimeout(50*time.Millisecond))
	if _, err := frozen.Solve(t.Context(), client.BombermanPuzzle{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("frozen: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := frozen.Solve(ctx, client.BombermanPuzzle{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func watchAll(t *testing.T, b *client.Bomberman, opts ...client.WatchOption) (seconds []int64, last error) {
	for frame, err := range b.Watch(t.Context(), []string{"O"}, append(opts, client.Every(0))...) {
		if last = err; err == nil {
			seconds = append(seconds, frame.GetSecond())
		}
	}
	return seconds, last
}

func TestWatchResumesAfterEveryKindOfBreak(t *testing.T) {
	t.Parallel()
	server := &scripted{watch: func(call int32, request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
		if request.GetToSecond() != 14 {
			t.Errorf("call %d asks for up to second %d", call, request.GetToSecond())
		}
		_ = stream.Send(&pb.WatchResponse{Second: request.GetFromSecond()})
		switch call {
		case 1:
			return status.Error(codes.Unavailable, "gone")
		case 2:
			<-stream.Context().Done() // silence
		}
		return nil // an early end
	}}
	seconds, err := watchAll(t, server.connect(t, client.WithTimeout(time.Second)), client.From(10), client.To(14))
	if err != nil || !slices.Equal(seconds, []int64{10, 11, 12, 13, 14}) {
		t.Errorf("got %v, %v", seconds, err)
	}
}

func TestWatchReportsWhatItCannotMend(t *testing.T) {
	t.Parallel()
	for want, then := range map[codes.Code]func(grpc.ServerStreamingServer[pb.WatchResponse]) error{
		codes.Internal: func(s grpc.ServerStreamingServer[pb.WatchResponse]) error {
			return s.Send(&pb.WatchResponse{Second: 2})
		},
		codes.Unavailable: func(grpc.ServerStreamingServer[pb.WatchResponse]) error {
			return status.Error(codes.Unavailable, "gone")
		},
	} {
		server := &scripted{watch: func(call int32, _ *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
			if call == 1 {
				_ = stream.Send(&pb.WatchResponse{})
			}
			return then(stream)
		}}
		seconds, err := watchAll(t, server.connect(t, client.WithResumeWindow(100*time.Millisecond)))
		if status.Code(err) != want || !slices.Equal(seconds, []int64{0}) {
			t.Errorf("got %v, %v; want %v", seconds, err, want)
		}
	}
}

func TestOnlyServicesInUseAreDialled(t *testing.T) {
	t.Parallel()
	var dials atomic.Int32
	counting := grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
		dials.Add(1)
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	})
	lazy, err := client.New(append(slices.Clone(testServers), client.WithDialOptions(counting))...)
	if err != nil {
		t.Fatal(err)
	}
	defer lazy.Close()
	if _, err := lazy.Dungeon.SolveText(t.Context(), "1 1\n1 1 1"); err != nil || dials.Load() != 1 {
		t.Errorf("got %v after %d dials", err, dials.Load())
	}
}

func TestBadOptionsAndBadTextFailEarly(t *testing.T) {
	t.Parallel()
	for i, option := range []client.Option{
		client.WithDungeon("localhost"),
		client.WithDungeon("http://localhost:1"),
		client.WithBomberman(""),
		client.WithTimeout(0),
		client.WithAddress("sudoku", ":1"),
		client.WithToken("a\nb"),
	} {
		if _, err := client.New(option); err == nil {
			t.Errorf("option %d was accepted", i)
		}
	}
	_, inText := c.Dungeon.SolveText(t.Context(), "\xff")
	_, inRow := c.Chessboard.Solve(t.Context(), client.ChessboardPuzzle{Board: []string{"\xff"}})
	if !errors.Is(inText, client.ErrInvalidInput) || !errors.Is(inRow, client.ErrInvalidInput) {
		t.Errorf("got %v and %v", inText, inRow)
	}
}
