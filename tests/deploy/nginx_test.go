//go:build nginx

package deploy_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/tests/testbed"
)

// proxy is deploy/nginx.conf in front of a system. Only its addresses and paths
// are changed, and whatever else a test names.
type proxy struct {
	*testing.T
	url     string
	web     *http.Client
	library *client.Client
}

func startNginx(t *testing.T, changes ...string) proxy {
	return startNginxFor(t, testbed.Serve(t), changes...)
}

func startNginxFor(t *testing.T, s *testbed.System, changes ...string) proxy {
	id, folder, address := testbed.NewIdentity(t), t.TempDir(), testbed.Unused(t)
	shipped, err := os.ReadFile("../../deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	temporary := "http {\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path " + filepath.Join(folder, kind) + ";\n"
	}
	changes = append(changes, "listen 443", "listen "+address, catalog.GatewayAddress, s.Addresses["gateway"], "http {", temporary,
		"/etc/trisolver/server.pem", id.Cert, "/etc/trisolver/server.key", id.Key, "/run/", folder+"/", "/var/log/nginx/", folder+"/")
	front := testbed.System{Addresses: map[string]string{}}
	for _, p := range catalog.All() {
		changes = append(changes, p.Address, s.Addresses[p.Name])
		front.Addresses[p.Name] = address
	}
	config := string(shipped)
	for change := range slices.Chunk(changes, 2) {
		testbed.Contains(t, config, change[0])
		config = strings.ReplaceAll(config, change[0], change[1])
	}
	// One process, as this user, can use the test's folders and is easy to end.
	nginx := testbed.Launch(t, exec.Command("nginx", "-e", "stderr", "-c",
		testbed.WriteFile(t, config), "-g", "daemon off; master_process off; user root;"))
	t.Cleanup(func() { nginx.Signal(t, syscall.SIGTERM) })

	secure := testbed.LoadTLS(t, access.ClientTLS{CA: id.CA})
	p := proxy{
		T:       t,
		url:     "https://" + address,
		web:     &http.Client{Transport: &http.Transport{TLSClientConfig: secure.Clone()}},
		library: front.Client(t, client.WithJudge(address), client.WithTLS(secure), client.WithRetryWindow(0)),
	}
	nginx.Eventually(t, "nginx starts", func() bool {
		status, _, _ := testbed.Post(t.Context(), p.web, p.url+"/v1/dungeon/generate", nil)
		return status == http.StatusOK
	})
	return p
}

func (p proxy) open(ctx context.Context, path string) *http.Response {
	p.Helper()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, p.url+path, nil)
	response, err := p.web.Do(request)
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (p proxy) get(path string) testbed.Reply {
	return p.do(http.MethodGet, path, "")
}

func (p proxy) do(method, path, body string) testbed.Reply {
	p.Helper()
	request, _ := http.NewRequestWithContext(p.Context(), method, p.url+path, strings.NewReader(body))
	return p.send(request)
}

func (p proxy) send(request *http.Request) testbed.Reply {
	p.Helper()
	response, err := p.web.Do(request)
	if err != nil {
		p.Fatal(err)
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(response.Body)
	return testbed.Reply{Status: response.StatusCode, Header: response.Header, Body: string(reply)}
}

func largestInput() string {
	input := testbed.Samples["dungeon"].Input
	return input + strings.Repeat(" ", catalog.MaxRequestBytes-len(input))
}

func TestNginxServesRESTAndThePagesAtTheRootAndUnderAPrefix(t *testing.T) {
	p := startNginx(t)
	for _, prefix := range []string{"", "/trisolver"} {
		for path, part := range map[string]string{
			"":                "assets/main.js",
			"/assets/main.js": "import",
			"/docs":           "start.js",
			"/openapi.json":   "/v1/dungeon/solve",
			"/readyz":         "SERVING",
		} {
			testbed.Contains(t, p.get(prefix+path).Body, part)
		}
		if got := p.open(t.Context(), prefix+"/docs").Request.URL.Path; got != prefix+"/docs/" {
			t.Errorf("%s/docs leads to %s", prefix, got)
		}
		_, got, err := testbed.Post(t.Context(), p.web, p.url+prefix+"/v1/dungeon/text",
			strings.NewReader(largestInput()))
		if got != testbed.Samples["dungeon"].Output {
			t.Errorf("the largest input got %.200q, %v", got, err)
		}
		// The first frame must come while the stream is still open, and the query is of the contest's size.
		query := strings.Repeat("&grid="+strings.Repeat("O", 200), 200)
		stream := p.open(t.Context(), prefix+"/v1/bomberman/watch?interval=60s"+query)
		first := make([]byte, 40_000)
		if _, err := io.ReadFull(stream.Body, first); err != nil || !strings.HasPrefix(string(first), `{"result"`) {
			t.Errorf("the stream begins with %.100q, %v", first, err)
		}
	}
}

func TestNginxServesEveryGRPCService(t *testing.T) {
	p := startNginx(t)
	for _, service := range p.library.Services() {
		if _, err := service.Generate(t.Context()); err != nil {
			t.Errorf("%s: %v", service.Name(), err)
		}
		if _, err := service.Serving(t.Context()); err == nil {
			t.Errorf("the health of %s is exposed", service.Name())
		}
	}
	if got, err := p.library.Dungeon.SolveText(t.Context(), largestInput()); got != testbed.Samples["dungeon"].Output {
		t.Errorf("the largest input got %q, %v", got, err)
	}
	if _, err := p.library.Dungeon.SolveText(t.Context(), "x"); !errors.Is(err, client.ErrInvalidInput) {
		t.Errorf("bad input got %v", err)
	}
	var seconds []int64
	for frame, err := range p.library.Bomberman.Watch(t.Context(), []string{"O"}, client.To(3), client.Every(0)) {
		if err != nil {
			t.Fatal(err)
		}
		seconds = append(seconds, frame.GetSecond())
	}
	testbed.CheckWhole(t, "gRPC", seconds, 3)
}

func TestNginxLetsNoCallerChooseItsForwardedAddress(t *testing.T) {
	// This stands in for the judge, and answers every call with the addresses that came with it.
	judge := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, call grpc.ServerStream) error {
		forwarded := metadata.ValueFromIncomingContext(call.Context(), "x-forwarded-for")
		return status.Errorf(codes.InvalidArgument, "from %v", forwarded)
	}))
	listener, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = judge.Serve(listener) }()
	defer judge.Stop()
	s := testbed.Serve(t, "--judge", listener.Addr().String())
	p := startNginxFor(t, s, catalog.Judge.Address, listener.Addr().String())

	const forged = "192.0.2.7"
	headers := http.Header{"Connection": {"X-Forwarded-For"}, "Forwarded": {"for=" + forged}}
	var pairs []string
	for _, name := range []string{"X-Forwarded-For", "X_Forwarded_For", "Grpc-Metadata-X-Forwarded-For", "X-Real-Ip"} {
		headers[name] = []string{forged, forged}
		pairs = append(pairs, name, forged, name, forged)
	}
	for _, prefix := range []string{"", "/trisolver"} {
		// The gateway passes on a stream and a unary call in different ways.
		for path, method := range map[string]string{"/v1/judge": "POST", "/v1/judge/languages": "GET"} {
			request, _ := http.NewRequestWithContext(t.Context(), method, p.url+prefix+path, nil)
			request.Header = headers
			// The first address is the caller's, and the second is that of nginx.
			testbed.Contains(t, p.send(request).Body, "from [127.0.0.1, 127.0.0.1]")
		}
	}
	_, err = p.library.Judge.Languages(metadata.AppendToOutgoingContext(t.Context(), pairs...))
	testbed.Contains(t, fmt.Sprint(err), "from [127.0.0.1]")
}

func TestNginxLetsAStreamResumeWhenItsServiceRestarts(t *testing.T) {
	c := testbed.Built(t).Cluster(t, nil)
	var seconds []int64
	library := startNginxFor(t, &c.System).library
	for frame, err := range library.Bomberman.Watch(t.Context(), []string{"O"}, client.To(20), client.Every(100*time.Millisecond)) {
		if err != nil {
			t.Fatal(err)
		}
		if seconds = append(seconds, frame.GetSecond()); len(seconds) == 2 {
			c.Processes["bomberman"].Kill()
			c.Restart(t, "bomberman")
		}
	}
	testbed.CheckWhole(t, "gRPC", seconds, 20)
}

func TestNginxsOwnErrorsAreJSONThatAnyPageCanRead(t *testing.T) {
	c := testbed.Built(t).Cluster(t, nil)
	p := startNginxFor(t, &c.System, "client_max_body_size 33m", "client_max_body_size 1k")
	if allowed := p.get("/v1/nothing").Header.Values("Access-Control-Allow-Origin"); allowed != nil {
		t.Errorf("with CORS off, the gateway's own answer allows %v", allowed)
	}
	large := strings.Repeat(" ", 2000)
	tooLarge := p.do(http.MethodPost, "/v1/dungeon/text", large)
	tooLarge.Refusal(t, http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
	if _, err := p.library.Dungeon.SolveText(t.Context(), large); !errors.Is(err, client.ErrTooLarge) {
		t.Errorf("gRPC got %v", err)
	}
	c.Processes["gateway"].Kill()
	away, preflight := p.get("/assets/main.js"), p.do(http.MethodOptions, "/v1/dungeon/text", "")
	away.Unavailable(t, "gateway")
	for _, reply := range []testbed.Reply{tooLarge, away, preflight} {
		if reply.Header.Get("Access-Control-Allow-Origin") != "*" || preflight.Status != http.StatusNoContent {
			t.Errorf("got %d with %v", reply.Status, reply.Header)
		}
	}
}

func (p proxy) checkRefusesBoth() {
	p.Helper()
	reply := p.get("/healthz")
	if reply.Refusal(p, http.StatusTooManyRequests, "OVERLOADED") == "" || reply.Header.Get("Retry-After") != "1" {
		p.Errorf("got %v", reply.Header)
	}
	_, err := p.library.Dungeon.Generate(p.Context())
	if !errors.Is(err, client.ErrUnavailable) || !strings.Contains(err.Error(), "too many requests") {
		p.Errorf("gRPC got %v", err)
	}
}

func TestNginxLimitsEachClientsConnections(t *testing.T) {
	p := startNginx(t)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	for range 200 {
		p.open(ctx, "/v1/bomberman/watch?grid=O&interval=60s")
	}
	p.checkRefusesBoth()
	leave()
	testbed.Eventually(t, "calls succeed again", func() bool { return p.get("/healthz").Status == http.StatusOK })
}

func TestNginxLimitsEachClientsRate(t *testing.T) {
	// With the allowance refilled once a minute, the outcome does not depend on this machine's speed.
	p := startNginx(t, "rate=100r/s", "rate=1r/m")
	for range 1010 {
		p.get("/healthz")
	}
	p.checkRefusesBoth()
}
