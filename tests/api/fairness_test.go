package api_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// These test the rule that cheap work has a reserve by its outcomes. How long
// calls take during a flood is measured by BenchmarkFloods.

// checkCheapCallsSucceed makes every kind of cheap call, at up to the contest's size.
func checkCheapCallsSucceed(t *testing.T, url string) {
	t.Helper()
	calls := [][2]string{
		{"bomberman/solve", `{"second":199,"grid":` + rows("O", 200, 200) + `}`},
		{"bomberman/watch", `{"toSecond":1,"interval":"0.1s","grid":` + rows("O", 200, 200) + `}`},
		{"chessboard/solve", `{"board":` + rows("B", 50, 50) + `}`},
	}
	for name, sample := range testbed.Samples {
		calls = append(calls, [2]string{name + "/text", sample.Input},
			[2]string{name + "/check", jsonOf("input", sample.Input)},
			[2]string{name + "/generate", `{"profile":"PROFILE_TINY"}`})
	}
	for _, call := range calls {
		reply := testbed.Do(t, http.MethodPost, url+"/v1/"+call[0], call[1])
		if reply.Status != http.StatusOK || strings.Contains(reply.Body, `{"error"`) {
			t.Errorf("%s got %d %.200s", call[0], reply.Status, reply.Body)
		}
	}
	if reply := testbed.Do(t, http.MethodGet, url+"/readyz", ""); reply.Status != http.StatusOK {
		t.Errorf("/readyz got %s", reply.Body)
	}
}

// endless holds each call by the queue method until it is cancelled, as if it computed for ever.
type endless struct {
	pb.BombermanServiceServer
	started, stopped chan struct{}
}

func (e endless) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	if request.GetMethod() != pb.Method_METHOD_QUEUE {
		return e.BombermanServiceServer.Solve(ctx, request)
	}
	e.started <- struct{}{}
	<-ctx.Done()
	e.stopped <- struct{}{}
	return nil, ctx.Err()
}

func TestWhileTheCPUIsTakenCostlyWorkIsRefusedAndCheapWorkIsNot(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	p, _, _ := services.Find("bomberman")
	const callers = 300 // more than any machine has turns
	handlers := endless{p.Handlers.(pb.BombermanServiceServer), make(chan struct{}, callers), make(chan struct{}, callers)}
	address, _ := serveHandlers(t, handlers)
	gateway := testbed.Launch(t,
		exec.Command(testbed.Built(t).Path("gateway"), s.Flags("--timeout", "2m", "--bomberman", address)...))
	url := "http://" + gateway.Address(t, "gateway")

	ctx, leave := context.WithCancel(t.Context())
	statuses := make(chan int, callers)
	var flooding sync.WaitGroup
	defer flooding.Wait()
	defer leave()
	slow := `{"method":"METHOD_QUEUE","second":200,"grid":` + rows("O", 200, 200) + `}`
	for range callers {
		flooding.Go(func() {
			status, _, _ := testbed.Post(ctx, http.DefaultClient, url+"/v1/bomberman/solve", strings.NewReader(slow))
			statuses <- status
		})
	}
	<-handlers.started
	checkCheapCallsSucceed(t, url)
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Errorf("a call of the flood got %d", status)
	}
	fast := testbed.Do(t, http.MethodGet, url+"/v1/bomberman/watch?grid=O&interval=0s", "")
	fast.Refusal(t, http.StatusTooManyRequests, "OVERLOADED")

	// When the callers leave, their work stops and the turn goes to others.
	leave()
	<-handlers.stopped
	testbed.CheckWhole(t, "a fast stream",
		testbed.SecondsIn(testbed.Do(t, http.MethodGet, url+"/v1/bomberman/watch?grid=O&interval=0s&toSecond=9",
			"").Body), 9)
}

// wordy makes a large reply of a cheap call: a thousand times its text.
type wordy struct{ endless }

func (wordy) SolveText(_ context.Context, request *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	return &pb.SolveTextResponse{Output: strings.Repeat(request.GetInput(), 1000)}, nil
}

func TestCompressingALargeReplyTakesATurnButNeverWaitsForOne(t *testing.T) {
	t.Parallel()
	// In `serve`, the services and the gateway take their turns from one queue.
	servers, turns := services.Servers(), max(runtime.GOMAXPROCS(0)-1, 1)
	at := slices.IndexFunc(servers, func(s rpcserver.Service) bool { return s.Name == "bomberman" })
	handlers := endless{
		servers[at].Handlers.(pb.BombermanServiceServer), make(chan struct{}, turns), make(chan struct{}, turns),
	}
	servers[at].Handlers = wordy{handlers}
	serve := gateway.ServeCommand(servers, testbed.English)
	log, stop := testbed.Run(serve, append(testbed.AnyPorts(), "--timeout=2m")...)
	defer stop()
	address, err := log.Address("gateway")
	if err != nil {
		t.Fatal(err)
	}
	url := "http://" + address + "/v1/bomberman/"
	encodingOf := func(body string) string {
		reply := testbed.Do(t, http.MethodPost, url+"text", body, "Accept-Encoding", "gzip")
		if reply.Status != http.StatusOK {
			t.Fatalf("got %d %.200s", reply.Status, reply.Body)
		}
		return reply.Header.Get("Content-Encoding")
	}
	// Both calls are cheap, but the second has a reply that is costly to compress.
	small, large := strings.Repeat("O", 40), strings.Repeat("O", 120)
	if got := encodingOf(large); got != "gzip" {
		t.Errorf("with a turn free, the large reply's encoding is %q", got)
	}

	ctx, leave := context.WithCancel(t.Context())
	var holding sync.WaitGroup
	defer holding.Wait()
	defer leave()
	slow := `{"method":"METHOD_QUEUE","second":200,"grid":` + rows("O", 200, 200) + `}`
	for range turns {
		holding.Go(func() { _, _, _ = testbed.Post(ctx, http.DefaultClient, url+"solve", strings.NewReader(slow)) })
		<-handlers.started
	}
	if got := encodingOf(large); got != "" {
		t.Errorf("with no turn free, the large reply's encoding is %q", got)
	}
	if got := encodingOf(small); got != "gzip" {
		t.Errorf("with no turn free, the small reply's encoding is %q", got)
	}
}

func TestEachProblemKnowsItsCostlyCalls(t *testing.T) {
	t.Parallel()
	for _, c := range []apiCase{
		{rpc: "bomberman/Solve", request: `{"method":"METHOD_TIMERS","second":200,"grid":` + rows("O", 30, 30) + `}`},
		{rpc: "bomberman/Solve", request: `{"method":"METHOD_QUEUE","second":"9223372036854775807","grid":` + rows("O", 30, 30) + `}`},
		{rpc: "bomberman/Check", request: jsonOf("input", "100 100 199\n"+lines(strings.Repeat("O", 100), 100))},
		{rpc: "chessboard/Solve", request: `{"method":"METHOD_BRUTE_FORCE","size":25,"board":` + rows("B", 50, 50) + `}`},
		{rpc: "chessboard/Generate", request: `{"variant":25682}`},
		{rpc: "dungeon/Solve", request: `{"method":"METHOD_BINARY_SEARCH","rooms":` + list("{}", 5000) + `}`},
		{rpc: "dungeon/Check", request: jsonOf("output", strings.Repeat("1 ", 30_000))},
		{rpc: "dungeon/Generate", request: `{"profile":"PROFILE_LARGEST"}`},
	} {
		request, _ := c.messages(t)
		p, _, _ := services.Find(strings.Split(c.rpc, "/")[0])
		if work := p.Cost(request).Work; work < time.Millisecond {
			t.Errorf("%s %.60s is put at %v", c.rpc, c.request, work)
		}
	}
	for _, p := range services.All() {
		for _, request := range []proto.Message{
			&judgev1.GenerateRequest{Profile: judgev1.Profile_PROFILE_TINY},
			&judgev1.CheckRequest{Input: "1 1 1\nO"},
		} {
			if work := p.Cost(request).Work; work > 100*time.Microsecond {
				t.Errorf("%s puts %v at %v", p.Name, request, work)
			}
		}
	}
}

func TestSilentSendersHoldNothing(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--max-inflight-mib", "32", "--stall-timeout", "1h")
	for range 20 {
		conn, err := net.Dial("tcp", s.Addresses["gateway"])
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "POST /v1/dungeon/text HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
			catalog.MaxRequestBytes)
		// The gateway says this when it begins to read the body.
		if line, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(line, "100 Continue") {
			t.Fatalf("got %q, %v", line, err)
		}
	}
	checkCheapCallsSucceed(t, s.URL)
	if got := testbed.Do(t, http.MethodPost, s.URL+"/v1/dungeon/text", "123456 1\n"+lines("1 1 1", 123_456)).Body; got != "1\n" {
		t.Errorf("a large request got %s", got)
	}
}

func TestCostlyStreamsLeaveRoomForCheapOnes(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	for name, flood := range map[string]struct {
		side     int
		interval time.Duration
	}{"large and idle": {500, time.Minute}, "small, fast and unread": {1, 0}} {
		s := testbed.Serve(t, "--max-streams", "12", "--max-stream-cells", "1000000", "--stall-timeout", "1h")
		ctx, leave := context.WithCancel(t.Context())
		var err error
		opened := -1
		for ; err == nil; opened++ {
			_, err = openStream(ctx, t, s, flood.side, flood.interval)
		}
		checkReason(t, err, codes.ResourceExhausted, fault.Overloaded, "for costly calls")
		if opened < 3 {
			t.Errorf("%s: only %d streams were let in", name, opened)
		}
		checkCheapCallsSucceed(t, s.URL)
		leave()
	}
}

func TestHealthWatchesAreCappedApartFromOtherStreams(t *testing.T) {
	t.Parallel()
	service := testbed.Launch(t, exec.Command(testbed.Built(t).Path("bomberman-service"),
		"--listen", testbed.AnyPort, "--health-listen", testbed.AnyPort, "--max-streams", "4"))
	conns := []*grpc.ClientConn{testbed.Dial(t, service.Address(t, "bomberman")), testbed.Dial(t, service.Address(t, "health"))}
	for i := range 6 {
		stream, err := grpc_health_v1.NewHealthClient(conns[i%2]).Watch(t.Context(), &grpc_health_v1.HealthCheckRequest{})
		if err == nil {
			_, err = stream.Recv()
		}
		if i >= 4 {
			checkReason(t, err, codes.ResourceExhausted, fault.Overloaded, "4 open streams")
		} else if err != nil {
			t.Fatal(err)
		}
	}
	s := &testbed.System{Addresses: map[string]string{"bomberman": service.Address(t, "bomberman")}}
	_, errStream := openStream(t.Context(), t, s, 1, time.Second)
	if serving, err := s.Client(t).Bomberman.Serving(t.Context()); !serving || errStream != nil {
		t.Errorf("a health check got %v, and a stream %v", err, errStream)
	}
}

func TestTheGatewayRefusesStrangersBeforeReadingTheirBodies(t *testing.T) {
	t.Parallel()
	open, tokens := testbed.Serve(t), testbed.WriteFile(t, "s3cret")
	gateway := testbed.Launch(t, exec.Command(testbed.Built(t).Path("gateway"),
		"--listen", testbed.AnyPort, "--token-file", tokens, "--dungeon", open.Addresses["dungeon"]))
	for _, address := range []string{gateway.Address(t, "gateway"), testbed.Serve(t, "--token-file", tokens).Addresses["gateway"]} {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(conn, "POST /v1/dungeon/text HTTP/1.1\r\nHost: test\r\nContent-Length: 1000000\r\n\r\n")
		if line, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(line, "401") {
			t.Errorf("got %q, %v", line, err)
		}
		_ = conn.Close()
		if reply := testbed.CallSample(t, "http://"+address, "dungeon", "Authorization",
			"Bearer s3cret"); reply.Status != http.StatusOK {
			t.Errorf("with the token: %s", reply.Body)
		}
	}
}

func TestAHalfClosedRequestIsAnsweredOrToldWhyNot(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	ask := func(path, body string) string {
		conn, err := net.Dial("tcp", s.Addresses["gateway"])
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "POST /v1/%s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", path, len(body), body)
		_ = conn.(*net.TCPConn).CloseWrite()
		reply, _ := io.ReadAll(conn)
		return string(reply)
	}
	testbed.Eventually(t, "a small call is answered", func() bool {
		return strings.HasSuffix(ask("dungeon/text", testbed.Samples["dungeon"].Input),
			"\r\n\r\n"+testbed.Samples["dungeon"].Output)
	})
	// An endless stream must stop, since its caller may have left.
	testbed.Contains(t, strings.ToLower(ask("bomberman/watch", `{"grid":["O"]}`)), "cancel")
}
