package client_test

import (
	"errors"
	"net"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// dyingJudge loses its first few submissions midway, as a replica that dies would.
type dyingJudge struct {
	judgev1.UnimplementedJudgeServiceServer
	losses int
	seeds  chan int64
}

func (d dyingJudge) Judge(request *judgev1.JudgeRequest, stream grpc.ServerStreamingServer[judgev1.JudgeResponse]) error {
	d.seeds <- request.GetSeed()
	_ = stream.Send(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Progress{}})
	if len(d.seeds) <= d.losses {
		return status.Error(codes.Unavailable, "lost")
	}
	return stream.Send(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Report{Report: &judgev1.Report{Seed: request.GetSeed()}}})
}

func TestALostSubmissionIsSentAgainWithItsSeedButNotForEver(t *testing.T) {
	for losses, wantTries := range map[int]int{2: 3, 99: 4} {
		listener, err := net.Listen("tcp", testbed.AnyPort)
		if err != nil {
			t.Fatal(err)
		}
		server, judge := grpc.NewServer(), dyingJudge{losses: losses, seeds: make(chan int64, 100)}
		judgev1.RegisterJudgeServiceServer(server, judge)
		go func() { _ = server.Serve(listener) }()
		defer server.Stop()

		var last *judgev1.JudgeResponse
		c := new(testbed.System).Client(t, client.WithJudge(listener.Addr().String()))
		for response, failure := range c.Judge.Judge(t.Context(), new(judgev1.JudgeRequest)) {
			last, err = response, failure
		}
		if tries := len(judge.seeds); tries != wantTries || errors.Is(err, client.ErrUnavailable) != (losses == 99) {
			t.Errorf("%d tries ended with %v", tries, err)
		}
		if first := <-judge.seeds; first != <-judge.seeds || err == nil && last.GetReport().GetSeed() != first {
			t.Errorf("the seed changed from %d", first)
		}
	}
}
