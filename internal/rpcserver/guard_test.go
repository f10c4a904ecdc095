package rpcserver_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/internal/testbed"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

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
	t.Setenv("TRISOLVER_LISTEN", testbed.AnyPort)
	t.Setenv("TRISOLVER_LOG_LEVEL", "nonsense, which the flag overrides")
	log, stop := testbed.Run(rpcserver.Command(rpcserver.Service{Name: "faulty", Desc: &pb.BombermanService_ServiceDesc, Handler: faulty{}}), "--log-level", "info")
	defer stop()
	address, err := log.Address("faulty")
	if err != nil {
		t.Fatal(err)
	}
	conn := testbed.Dial(t, address)
	for _, method := range []string{"Solve", "Watch", "SolveText"} {
		err := conn.Invoke(t.Context(), "/trisolver.bomberman.v1.BombermanService/"+method, &pb.SolveRequest{}, &pb.SolveResponse{})
		if s := status.Convert(err); s.Code() != codes.Internal || s.Message() != "internal error" || strings.Contains(s.Proto().String(), "secret") {
			t.Errorf("%s: got %v", method, s.Proto())
		}
	}
	testbed.Contains(t, log.String(), "level=ERROR", "secret one", "secret two", "secret three", "guard_test.go")
}
