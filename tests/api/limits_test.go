package api_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/rpcstatus"
	"github.com/trisolver/trisolver/internal/catalog"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// rawMessage marshals to exactly the given bytes.
func rawMessage(encoded string) proto.Message {
	message := new(emptypb.Empty)
	message.ProtoReflect().SetUnknown([]byte(encoded))
	return message
}

func checkReason(t testing.TB, err error, code codes.Code, reason fault.Reason, part string) {
	t.Helper()
	details, retryAfter := rpcstatus.Details(status.Convert(err))
	if status.Code(err) != code || details.Reason != reason || !strings.Contains(err.Error(), part) || (retryAfter > 0) != (reason == fault.Overloaded) {
		t.Errorf("got %v (%s, retry after %v), want %v %s %q", err, details.Reason, retryAfter, code, reason, part)
	}
}

// oversized returns calls that pass a limit by size, each of which checks its own refusal.
func oversized(t *testing.T, s *testbed.System) map[string]func() {
	overREST := func(path, body string, status int, reason, part string) func() {
		return func() {
			testbed.Contains(t, testbed.Do(t, http.MethodPost, s.URL+"/v1/"+path, body).Refusal(t, status, reason), part)
		}
	}
	overGRPC := func(service, method, body string, code codes.Code, reason fault.Reason, part string, opts ...grpc.CallOption) func() {
		return func() {
			err := testbed.Dial(t, s.Addresses[service]).Invoke(t.Context(), "/"+serviceName(service)+"/"+method, rawMessage(body), new(emptypb.Empty), opts...)
			checkReason(t, err, code, reason, part)
		}
	}
	const many, bad, invalid = 10_000_000, http.StatusBadRequest, codes.InvalidArgument
	emptyRows, tooLarge := strings.Repeat("\x0a\x00", many), strings.Repeat(" ", catalog.MaxRequestBytes+6)
	return map[string]func(){
		"empty rooms as JSON": overREST("dungeon/solve", `{"rooms":`+list("{}", many)+`}`, bad, "LIMIT_EXCEEDED", "1500000 rooms"),
		"most empty rooms as JSON": overREST("dungeon/solve",
			`{"attack":1,"rooms":`+list("{}", catalog.MaxRooms)+`}`, bad, "INVALID_INPUT", "rooms[0].kind"),
		"empty rows as JSON":          overREST("chessboard/solve", `{"board":`+list(`""`, many)+`}`, bad, "LIMIT_EXCEEDED", "4096 rows"),
		"empty rows to watch as JSON": overREST("bomberman/watch", `{"grid":`+list(`""`, many)+`}`, bad, "LIMIT_EXCEEDED", "4096 rows"),
		"one long row as JSON":        overREST("bomberman/solve", `{"grid":`+rows(".", 1, 3*many)+`}`, bad, "LIMIT_EXCEEDED", "4096"),
		"a huge header":               overREST("bomberman/text", "999999999 999999999 1\n.\n", bad, "LIMIT_EXCEEDED", "4096"),
		"a large body":                overREST("dungeon/text", tooLarge[5:], http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE", "32 MiB"),
		"a long explanation": overREST("dungeon/solve",
			`{"explain":true,"attack":1,"rooms":`+list(`{"kind":1,"attack":1,"health":1}`, 200_000+1)+`}`,
			bad, "LIMIT_EXCEEDED", "200000 rooms"),
		"empty rooms as protobuf":         overGRPC("dungeon", "Solve", strings.Repeat("\x12\x00", many), invalid, fault.LimitExceeded, "1500000 rooms"),
		"empty rows as protobuf":          overGRPC("chessboard", "Solve", emptyRows, invalid, fault.LimitExceeded, "4096 rows"),
		"empty rows to watch as protobuf": overGRPC("bomberman", "Watch", emptyRows, invalid, fault.LimitExceeded, "4096 rows"),
		"a large message":                 overGRPC("dungeon", "SolveText", tooLarge, codes.ResourceExhausted, fault.RequestTooLarge, "32 MiB"),
		"a large message, compressed":     overGRPC("dungeon", "Solve", tooLarge, codes.ResourceExhausted, fault.RequestTooLarge, "32 MiB", grpc.UseCompressor("gzip")),
		"a message that is not protobuf":  overGRPC("dungeon", "Solve", "\xff\xff", invalid, fault.InvalidInput, "not a valid trisolver.dungeon.v1.SolveRequest"),
	}
}

func TestOversizedRequestsAreRefusedByName(t *testing.T) {
	t.Parallel()
	c := testbed.Built(t).Cluster(t, nil)
	for _, refuse := range oversized(t, &c.System) {
		refuse()
	}
	status, _, err := testbed.Post(t.Context(), http.DefaultClient, c.URL+"/v1/dungeon/text",
		io.MultiReader(strings.NewReader(strings.Repeat(" ", catalog.MaxRequestBytes+1))))
	if status != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body of unknown length got %d, %v", status, err)
	}
}

func TestTheLargestRequestsAndRepliesPass(t *testing.T) {
	t.Parallel()
	c := testbed.Built(t).Cluster(t, nil, "--timeout", "1m")
	padded := testbed.Samples["dungeon"].Input + strings.Repeat(" ",
		catalog.MaxRequestBytes-len(testbed.Samples["dungeon"].Input))
	if got := testbed.Do(t, http.MethodPost, c.URL+"/v1/dungeon/text",
		padded).Body; got != testbed.Samples["dungeon"].Output {
		t.Errorf("a body of the largest size got %s", got)
	}
	grid := slices.Repeat([]string{strings.Repeat("O", catalog.MaxSide)}, catalog.MaxSide)
	reply, err := c.Client(t).Bomberman.Solve(t.Context(), client.BombermanPuzzle{Grid: grid, Second: 5, Explain: true})
	if err != nil || !slices.Equal(reply.GetGrid(), grid) || len(reply.GetFuses()) != catalog.MaxSide {
		t.Errorf("the largest reply: %v", err)
	}
	frames := testbed.Do(t, http.MethodPost, c.URL+"/v1/bomberman/watch",
		`{"explain":true,"toSecond":1,"interval":"0s","grid":`+rows("O", catalog.MaxSide, catalog.MaxSide)+`}`)
	if got := strings.Count(frames.Body, grid[0]); got != 2*catalog.MaxSide {
		t.Errorf("the largest stream had %d rows: %.200s", got, frames.Body)
	}
	stub := dungeonv1.NewDungeonServiceClient(testbed.Dial(t, c.Addresses["dungeon"]))
	if got, err := stub.SolveText(t.Context(), &dungeonv1.SolveTextRequest{Input: padded[:1<<20]},
		grpc.UseCompressor("gzip")); got.GetOutput() != testbed.Samples["dungeon"].Output {
		t.Errorf("a compressed request got %v, %v", got, err)
	}
}

// openStream starts a Watch and reads one frame. Its window is fixed, so it stalls when left unread.
func openStream(ctx context.Context, t *testing.T, s *testbed.System, side int, interval time.Duration) (grpc.ServerStreamingClient[bombermanv1.WatchResponse], error) {
	stub := bombermanv1.NewBombermanServiceClient(testbed.Dial(t, s.Addresses["bomberman"], grpc.WithStaticStreamWindowSize(1<<16)))
	stream, err := stub.Watch(ctx, &bombermanv1.WatchRequest{Grid: slices.Repeat([]string{strings.Repeat(".", side)}, side), Interval: durationpb.New(interval)})
	if err == nil {
		_, err = stream.Recv()
	}
	return stream, err
}

func TestStreamsAreCapped(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--max-streams", "2", "--max-stream-cells", "120")
	first, leave := context.WithCancel(t.Context())
	defer leave()
	open := func(ctx context.Context, side int) error {
		_, err := openStream(ctx, t, s, side, time.Minute)
		return err
	}
	if err := open(first, 10); err != nil {
		t.Fatal(err)
	}
	checkReason(t, open(t.Context(), 11), codes.InvalidArgument, fault.LimitExceeded, "120 cells")
	checkReason(t, open(t.Context(), 5), codes.ResourceExhausted, fault.Overloaded, "120 cells")
	tall := testbed.Do(t, http.MethodPost, s.URL+"/v1/bomberman/watch", `{"grid":`+rows(".", 70, 1)+`}`)
	testbed.Contains(t, tall.Refusal(t, http.StatusBadRequest, "LIMIT_EXCEEDED"), "counts as 384 cells")
	if err := open(t.Context(), 4); err != nil {
		t.Fatal(err)
	}
	checkReason(t, open(t.Context(), 1), codes.ResourceExhausted, fault.Overloaded, "2 open streams")
	reply := testbed.Do(t, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O", "")
	if reply.Refusal(t, http.StatusTooManyRequests, "OVERLOADED"); reply.Header.Get("Retry-After") != "1" ||
		!testbed.Answers(t, s.URL, "bomberman") {
		t.Errorf("want a Retry-After, and unary calls unaffected; got %v", reply.Header)
	}
	leave()
	testbed.Eventually(t, "a place comes free", func() bool { return open(t.Context(), 10) == nil })
}

func TestStalledReadersAreDropped(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	s := testbed.Serve(t, "--stall-timeout", "2s", "--metrics-listen", testbed.AnyPort)
	// One that reads again in time learns why its stream ended.
	returning, err := openStream(t.Context(), t, s, 20, 0)
	s.Log.Await(t, "the stream was not read")
	for err == nil {
		_, err = returning.Recv()
	}
	checkReason(t, err, codes.Unavailable, fault.SlowReader, "not read")

	// The others count for as long as their frames are in memory.
	for _, side := range []int{1, 600} {
		if _, err := openStream(t.Context(), t, s, side, 0); err != nil {
			t.Fatal(err)
		}
	}
	testbed.Open(t, http.MethodPost, s.URL+"/v1/bomberman/watch", `{"interval":"0s","grid":`+rows(".", 200, 200)+`}`)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), `trisolver_open_streams{server="gateway"} 0`)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), `trisolver_stream_cells{server="bomberman"} 0`)
	testbed.Eventually(t, "both connections are closed", func() bool {
		return strings.Count(s.Log.String(), "closing a connection that does not read") >= 2
	})
}

func TestAnUnreadReplyCountsUntilItIsDropped(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	patient := testbed.Serve(t, "--stall-timeout", "1h", "--metrics-listen", testbed.AnyPort)
	_ = leaveReplyUnread(t, patient).Close()
	testbed.AwaitMetric(t, testbed.MetricsOf(t, patient), `trisolver_inflight_bytes{server="bomberman"} 0`)

	s := testbed.Serve(t, "--stall-timeout", "2s", "--metrics-listen", testbed.AnyPort)
	leaveReplyUnread(t, s, grpc.UseCompressor("gzip"))
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), `trisolver_inflight_bytes{server="bomberman"} 0`)
	s.Log.Await(t, "closing a connection that does not read")
}

func leaveReplyUnread(t *testing.T, s *testbed.System, opts ...grpc.CallOption) *grpc.ClientConn {
	request := &bombermanv1.SolveTextRequest{Input: "600 600 1\n" + lines(strings.Repeat(".", 600), 600)}
	conn := testbed.Dial(t, s.Addresses["bomberman"], grpc.WithStaticStreamWindowSize(1<<16))
	call, err := conn.NewStream(t.Context(), &grpc.StreamDesc{}, bombermanv1.BombermanService_SolveText_FullMethodName, opts...)
	if err != nil || call.SendMsg(request) != nil {
		t.Fatal(err)
	}
	if _, err := call.Header(); err != nil { // so the handler has returned
		t.Fatal(err)
	}
	reply := &bombermanv1.SolveTextResponse{Output: lines(strings.Repeat(".", 600), 600)}
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s),
		fmt.Sprintf(`trisolver_inflight_bytes{server="bomberman"} %d`, proto.Size(reply)))
	return conn
}

// trickle sends start and then a byte every 50 ms, and returns what the server says before it hangs up.
func trickle(t *testing.T, address, start string) string {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	go func() {
		for _, err := io.WriteString(conn, start); err == nil; _, err = io.WriteString(conn, "x") {
			time.Sleep(50 * time.Millisecond)
		}
	}()
	_ = conn.SetReadDeadline(time.Now().Add(15 * time.Second))
	reply, err := io.ReadAll(conn)
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		t.Errorf("a sender trickling after %q was never dropped", start)
	}
	return string(reply)
}

func TestSlowSendersAreDropped(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	s := testbed.Serve(t, "--stall-timeout", "500ms")
	const request = "POST /v1/dungeon/text HTTP/1.1\r\nHost: test\r\n"
	trickle(t, s.Addresses["gateway"], request+"X-Slow: ")
	testbed.Contains(t, trickle(t, s.Addresses["gateway"], request+"Content-Length: 9999\r\n\r\n"), "408", "SLOW_SENDER")
	// The HTTP/2 preface, empty settings, and the start of 4 KiB of headers.
	trickle(t, s.Addresses["dungeon"], "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\x00\x00\x00\x04\x00\x00\x00\x00\x00\x00\x10\x00\x01\x04\x00\x00\x00\x01")
	call, err := testbed.Dial(t, s.Addresses["dungeon"]).NewStream(t.Context(), &grpc.StreamDesc{}, dungeonv1.DungeonService_Solve_FullMethodName)
	if err != nil {
		t.Fatal(err)
	}
	checkReason(t, call.RecvMsg(new(emptypb.Empty)), codes.DeadlineExceeded, fault.SlowSender, "500ms")

	// A stream outlives the time allowed for its request.
	for _, reply := range []testbed.Reply{
		testbed.Do(t, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O&toSecond=1", ""),
		testbed.Do(t, http.MethodPost, s.URL+"/v1/bomberman/watch", `{"grid":["O"],"toSecond":1}`),
	} {
		testbed.CheckWhole(t, "a slow stream", testbed.SecondsIn(reply.Body), 1)
	}
}

func TestAFullBudgetRefusesLargeCallsOnly(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	s := testbed.Serve(t, "--max-inflight-mib", "32", "--metrics-listen", testbed.AnyPort)
	full := func(server string) string { return `trisolver_inflight_bytes{server="` + server + `"} 3.3554432e+07` }
	large := testbed.Samples["dungeon"].Input + strings.Repeat("\n", 1<<20)

	// A caller sends the service most of 32 MiB over plain HTTP/2, and then stalls.
	most := strings.Repeat(" ", 20<<20)
	var h2c http.Protocols
	h2c.SetUnencryptedHTTP2(true)
	body, rest := io.Pipe()
	defer rest.Close()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+s.Addresses["dungeon"]+dungeonv1.DungeonService_Solve_FullMethodName, body)
	request.Header.Set("Content-Type", "application/grpc")
	go func() { _, _ = (&http.Transport{Protocols: &h2c}).RoundTrip(request) }()
	_, _ = io.WriteString(rest, "\x00\x02\x00\x00\x00"+most)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), full("dungeon"))
	_, err := s.Client(t, client.WithRetryWindow(0)).Dungeon.SolveText(t.Context(), large)
	checkReason(t, err, codes.ResourceExhausted, fault.Overloaded, "33554432 bytes")

	// Another does the same to the gateway.
	conn, err := net.Dial("tcp", s.Addresses["gateway"])
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "POST /v1/dungeon/text HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", catalog.MaxRequestBytes, most)
	testbed.AwaitMetric(t, testbed.MetricsOf(t, s), full("gateway"))
	testbed.Do(t, http.MethodPost, s.URL+"/v1/chessboard/text", large).Refusal(t, http.StatusTooManyRequests, "OVERLOADED")
	if !testbed.Answers(t, s.URL, "dungeon") {
		t.Error("a small call failed")
	}

	_, _ = rest.Close(), conn.Close()
	testbed.Eventually(t, "large calls succeed again", func() bool {
		return testbed.Do(t, http.MethodPost, s.URL+"/v1/dungeon/text", large).Body == testbed.Samples["dungeon"].Output
	})
}

// Some clients read nothing until they have sent everything, and some send nothing until told to.
func TestEveryKindOfSenderHearsARefusal(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	const size = catalog.MaxRequestBytes + 1
	for _, rest := range []string{"\r\n" + strings.Repeat(" ", size), "\r\n", "Expect: 100-continue\r\n\r\n"} {
		conn, err := net.Dial("tcp", s.Addresses["gateway"])
		if err != nil {
			t.Fatal(err)
		}
		_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
		_, sendErr := fmt.Fprintf(conn, "POST /v1/dungeon/text HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n%s", size, rest)
		if line, err := bufio.NewReader(conn).ReadString('\n'); sendErr != nil || !strings.Contains(line, "413") {
			t.Errorf("after %.30q: got %q, %v, %v", rest, line, sendErr, err)
		}
		_ = conn.Close()
	}
}
