package api_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman"
	"github.com/trisolver/trisolver/tests/testbed"
)

// serveHandlers runs the Bomberman service with other handlers in place of its own.
func serveHandlers(t *testing.T, handlers pb.BombermanServiceServer, flags ...string) (address string, log *testbed.Log) {
	service := bomberman.Describe().Service
	service.Handlers = handlers
	log, stop := testbed.Run(rpcserver.Command(service), append(flags, "--listen", testbed.AnyPort)...)
	t.Cleanup(stop)
	address, err := log.Address(service.Name)
	if err != nil {
		t.Fatal(err)
	}
	return address, log
}

type faulty struct {
	pb.UnimplementedBombermanServiceServer
}

func (faulty) Solve(context.Context, *pb.SolveRequest) (*pb.SolveResponse, error) {
	panic("secret one")
}

func (faulty) Watch(*pb.WatchRequest, grpc.ServerStreamingServer[pb.WatchResponse]) error {
	panic("secret two")
}

func (faulty) SolveText(context.Context, *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	return nil, errors.New("secret three")
}

func TestInternalFailuresGoToTheLogAlone(t *testing.T) {
	t.Setenv("TRISOLVER_LOG_LEVEL", "nonsense, which the flag overrides")
	address, log := serveHandlers(t, faulty{}, "--log-level", "info")
	conn := testbed.Dial(t, address)
	for _, method := range []string{"Solve", "Watch", "SolveText"} {
		err := conn.Invoke(t.Context(), "/trisolver.bomberman.v1.BombermanService/"+method, &pb.SolveRequest{}, &pb.SolveResponse{})
		if s := status.Convert(err); s.Code() != codes.Internal || s.Message() != "internal error" || strings.Contains(s.Proto().String(), "secret") {
			t.Errorf("%s: got %v", method, s.Proto())
		}
	}
	log.Await(t, "level=ERROR", "secret one", "secret two", "secret three", "server_test.go")
}

type counting struct {
	pb.UnimplementedBombermanServiceServer
	calls atomic.Int32
}

func (c *counting) Solve(context.Context, *pb.SolveRequest) (*pb.SolveResponse, error) {
	c.calls.Add(1)
	return &pb.SolveResponse{}, nil
}

func (c *counting) Watch(*pb.WatchRequest, grpc.ServerStreamingServer[pb.WatchResponse]) error {
	c.calls.Add(1)
	return nil
}

func TestASecondRequestMessageIsAnError(t *testing.T) {
	t.Parallel()
	handlers := new(counting)
	address, _ := serveHandlers(t, handlers)
	for _, method := range []string{pb.BombermanService_Solve_FullMethodName, pb.BombermanService_Watch_FullMethodName} {
		call, err := testbed.Dial(t, address).NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true}, method)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			_ = call.SendMsg(&pb.SolveRequest{Grid: []string{"O"}}) // RecvMsg gives the status.
		}
		_ = call.CloseSend()
		err = call.RecvMsg(new(pb.SolveResponse))
		if status.Code(err) != codes.Internal || !strings.Contains(err.Error(), "cardinality violation") || handlers.calls.Load() != 0 {
			t.Errorf("%s: got %v, after %d calls of the handler", method, err, handlers.calls.Load())
		}
	}
}

func TestAServiceWithAnUnlimitedListDoesNotStart(t *testing.T) {
	t.Parallel()
	service := bomberman.Describe().Service
	service.Lists = nil
	cmd := rpcserver.Command(service)
	cmd.SetArgs([]string{"--listen", testbed.AnyPort})
	cmd.SetErr(new(testbed.Log))
	cmd.SilenceUsage = true
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	err := cmd.ExecuteContext(ctx)
	if err == nil || !strings.Contains(err.Error(), "SolveRequest.grid has no limit") {
		t.Errorf("got %v", err)
	}
}
