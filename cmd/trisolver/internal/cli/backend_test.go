package cli_test

import (
	"net"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// diagnosingJudge fails every program, and counts the searches for a cause that a caller waited for.
type diagnosingJudge struct {
	judgev1.UnimplementedJudgeServiceServer
	diagnosed atomic.Int64
}

func (j *diagnosingJudge) Judge(_ *judgev1.JudgeRequest, stream grpc.ServerStreamingServer[judgev1.JudgeResponse]) error {
	report := &judgev1.Report{Verdict: judgev1.Verdict_VERDICT_WRONG_ANSWER}
	early := &judgev1.JudgeResponse_Progress{Progress: &judgev1.Progress{Report: report}}
	if err := stream.Send(&judgev1.JudgeResponse{Event: early}); err != nil {
		return err
	}
	select {
	case <-stream.Context().Done():
		return stream.Context().Err()
	case <-time.After(10 * time.Second):
		j.diagnosed.Add(1)
		return stream.Send(&judgev1.JudgeResponse{Event: &judgev1.JudgeResponse_Report{Report: report}})
	}
}

func TestGradeThroughAServiceWaitsForNoCauseOfAFailedSample(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server, judge := grpc.NewServer(), new(diagnosingJudge)
	judgev1.RegisterJudgeServiceServer(server, judge)
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()

	class := testbed.Folder(t, map[string]string{"a.py": "print(0)"})
	args := []string{"grade", "1018,elsewhere", class, "--addr", listener.Addr().String(), "--seed=1", "--locale=en"}
	testbed.Contains(t, run(t, "", args...).stdout, "Not judged")
	if count := judge.diagnosed.Load(); count > 0 {
		t.Errorf("it waited for %d causes", count)
	}

	args[1] = "elsewhere"
	testbed.Contains(t, run(t, "", append(args, "--tests", class)...).stderr, `only the service has problem "elsewhere"`)
}
