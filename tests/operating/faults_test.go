//go:build unix

package operating_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/client"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestAKilledServiceIsNamedAndFoundAgain(t *testing.T) {
	t.Parallel()
	c := testbed.Built(t).Cluster(t, nil)
	library := c.Client(t)
	byLibrary := func() error {
		_, err := library.Dungeon.SolveText(t.Context(), testbed.Samples["dungeon"].Input)
		return err
	}
	if err := byLibrary(); err != nil || !testbed.Answers(t, c.URL, "dungeon") {
		t.Fatal("no answer at the start:", err)
	}

	c.Processes["dungeon"].Kill()
	for range 2 { // away for long enough that the pause between attempts has grown
		testbed.Eventually(t, "REST names the service", func() bool {
			return strings.Contains(testbed.CallSample(t, c.URL, "dungeon").Refusal(t, http.StatusServiceUnavailable,
				"UNAVAILABLE"), "dungeon")
		})
		testbed.Eventually(t, "the client names the service", func() bool {
			err := byLibrary()
			return errors.Is(err, client.ErrUnavailable) && strings.Contains(err.Error(), "dungeon")
		})
		if !testbed.Answers(t, c.URL, "bomberman") || !testbed.Answers(t, c.URL, "chessboard") {
			t.Error("another service was affected")
		}
	}

	c.Restart(t, "dungeon")
	testbed.Eventually(t, "calls succeed again", func() bool {
		return testbed.Answers(t, c.URL, "dungeon") && byLibrary() == nil
	})
}

func TestAFrozenServiceHangsNobody(t *testing.T) {
	t.Parallel()
	c := testbed.Built(t).Cluster(t, nil, "--timeout", "1s")
	stream := testbed.Open(t, http.MethodGet, c.URL+"/v1/bomberman/watch?grid=O&interval=0.05s", "", "Accept", "text/event-stream")
	c.Processes["bomberman"].Signal(t, syscall.SIGSTOP)

	testbed.Eventually(t, "a call times out", func() bool {
		return testbed.CallSample(t, c.URL, "bomberman", "Grpc-Timeout", "1H").Status == http.StatusGatewayTimeout
	})
	testbed.Contains(t, testbed.CallSample(t, c.URL, "bomberman").Refusal(t, http.StatusGatewayTimeout,
		"DEADLINE_EXCEEDED"), "bomberman")
	testbed.Contains(t, testbed.Do(t, http.MethodGet, c.URL+"/readyz", "").Body, `"bomberman":"UNAVAILABLE"`)
	if _, last := testbed.ReadEvents(stream.Body); last != "failure" {
		t.Errorf("the stream ended with %q", last)
	}

	c.Processes["bomberman"].Signal(t, syscall.SIGCONT)
	testbed.Eventually(t, "calls succeed again", func() bool { return testbed.Answers(t, c.URL, "bomberman") })
}

func watchProcess(t *testing.T, address string, flags ...string) *testbed.Process {
	cmd := exec.Command(testbed.Built(t).Path("trisolver"),
		append([]string{"watch", "--json", "--addr", address}, flags...)...)
	cmd.Stdin = strings.NewReader(testbed.Samples["bomberman"].Input)
	return testbed.Launch(t, cmd)
}

func TestAServiceNoticesAFrozenWatcher(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--metrics-listen", testbed.AnyPort, "--stall-timeout", "1s")
	watcher := watchProcess(t, s.Addresses["bomberman"], "--interval", "1m")
	watcher.Out.Await(t, `"second"`)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), `trisolver_open_streams{server="bomberman"} 1`)
	watcher.Signal(t, syscall.SIGSTOP)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), `trisolver_open_streams{server="bomberman"} 0`)
}

func TestStreamsSurviveRepeatedKills(t *testing.T) {
	t.Parallel()
	const last = 250
	c := testbed.Built(t).Cluster(t, nil)
	library := c.Client(t)
	watcher := watchProcess(t, c.Addresses["bomberman"], "--interval", "20ms", "--to", fmt.Sprint(last))
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() {
		var seconds []int64
		for frame, err := range library.Bomberman.Watch(t.Context(), []string{"O."}, client.To(last), client.Every(20*time.Millisecond)) {
			if err != nil {
				t.Error(err)
				return
			}
			seconds = append(seconds, frame.GetSecond())
		}
		testbed.CheckWhole(t, "the client", seconds, last)
	})
	for range 5 {
		seen := len(testbed.SecondsIn(watcher.Out.String()))
		watcher.Eventually(t, "more frames", func() bool {
			return len(testbed.SecondsIn(watcher.Out.String())) > seen+10
		})
		c.Processes["bomberman"].Kill()
		c.Restart(t, "bomberman")
	}
	if status := watcher.Exit(t); status != 0 {
		t.Errorf("watch exited with %d: %s", status, watcher.Log)
	}
	testbed.CheckWhole(t, "trisolver watch", testbed.SecondsIn(watcher.Out.String()), last)
}

func TestEventsResumeAfterRepeatedKills(t *testing.T) {
	t.Parallel()
	const last = 40
	c := testbed.Built(t).Cluster(t, nil)
	var seconds []int64
	lastID := ""
	for _, want := range []string{"failure", "failure", "end"} {
		testbed.Eventually(t, "the service is back", func() bool { return testbed.Answers(t, c.URL, "bomberman") })
		stream := testbed.Open(t, http.MethodGet, fmt.Sprintf("%s/v1/bomberman/watch?grid=O&interval=0.03s&toSecond=%d", c.URL, last), "",
			"Accept", "text/event-stream", "Last-Event-ID", lastID)
		if want == "failure" {
			c.Processes["bomberman"].Kill()
		}
		ids, ending := testbed.ReadEvents(stream.Body)
		if ending != want || len(ids) == 0 {
			t.Fatalf("got %d frames and then %q, want %q", len(ids), ending, want)
		}
		seconds, lastID = append(seconds, ids...), fmt.Sprint(ids[len(ids)-1])
		if want == "failure" {
			c.Restart(t, "bomberman")
		}
	}
	testbed.CheckWhole(t, "SSE", seconds, last)
}

func TestAServiceStopsInOrder(t *testing.T) {
	t.Parallel()
	service := testbed.Launch(t, exec.Command(testbed.Built(t).Path("bomberman-service"), "--listen", testbed.AnyPort))
	conn := testbed.Dial(t, service.Address(t, "bomberman"))
	// Two unary calls have begun but not sent their requests. One never will.
	finishing, err1 := conn.NewStream(t.Context(), &grpc.StreamDesc{}, bombermanv1.BombermanService_SolveText_FullMethodName)
	_, err2 := conn.NewStream(t.Context(), &grpc.StreamDesc{}, bombermanv1.BombermanService_SolveText_FullMethodName)
	health, err3 := grpc_health_v1.NewHealthClient(conn).Watch(t.Context(), &grpc_health_v1.HealthCheckRequest{})
	frames, err4 := bombermanv1.NewBombermanServiceClient(conn).Watch(t.Context(), &bombermanv1.WatchRequest{Grid: []string{"O"}})
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	before, _ := health.Recv()

	service.Signal(t, syscall.SIGTERM)
	if after, _ := health.Recv(); before.GetStatus().String() != "SERVING" || after.GetStatus().String() != "NOT_SERVING" {
		t.Errorf("health went from %v to %v", before, after)
	}
	var err error
	for err == nil {
		_, err = frames.Recv()
	}
	if status.Code(err) != codes.Unavailable || !strings.Contains(err.Error(), "stopping") {
		t.Errorf("the stream ended with %v", err)
	}
	reply := new(bombermanv1.SolveTextResponse)
	err = errors.Join(finishing.SendMsg(&bombermanv1.SolveTextRequest{Input: testbed.Samples["bomberman"].Input}),
		finishing.RecvMsg(reply))
	if err != nil || reply.GetOutput() != testbed.Samples["bomberman"].Output {
		t.Errorf("the call under way got %v, %v", reply, err)
	}
	if status := service.Exit(t); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestTheGatewayStopsInOrder(t *testing.T) {
	t.Parallel()
	health := []string{"--health-listen", testbed.AnyPort}
	serve := testbed.Launch(t, exec.Command(testbed.Built(t).Path("trisolver"),
		slices.Concat([]string{"serve"}, testbed.AnyPorts(), health)...))
	for _, gateway := range []*testbed.Process{serve,
		testbed.Built(t).Cluster(t, nil, health...).Processes["gateway"]} {
		url := "http://" + gateway.Address(t, "gateway")
		body, rest := io.Pipe()
		finished := make(chan string, 1)
		go func() {
			_, reply, err := testbed.Post(t.Context(), http.DefaultClient, url+"/v1/dungeon/text", body)
			finished <- fmt.Sprint(reply, err)
		}()
		_, _ = io.WriteString(rest, "\n")
		stream := testbed.Open(t, http.MethodGet, url+"/v1/bomberman/watch?grid=O", "", "Accept", "text/event-stream")

		gateway.Signal(t, syscall.SIGTERM)
		if _, last := testbed.ReadEvents(stream.Body); last != "failure" {
			t.Errorf("the stream ended with %q", last)
		}
		testbed.Contains(t, testbed.Do(t, http.MethodGet, "http://"+gateway.Address(t, "health")+"/readyz", "").Body, "NOT_SERVING", "stopping")
		_, _ = io.WriteString(rest, testbed.Samples["dungeon"].Input)
		_ = rest.Close()
		if got := <-finished; got != testbed.Samples["dungeon"].Output+"<nil>" {
			t.Errorf("the call under way got %q", got)
		}
		if status := gateway.Exit(t); status != 0 {
			t.Errorf("exit status %d", status)
		}
	}
}
