//go:build unix

package operating_test

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/dungeon"
	"github.com/trisolver/trisolver/tests/testbed"
)

func overwrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func copyIdentity(t *testing.T, to, from access.ClientTLS) {
	for target, source := range map[string]string{to.CA: from.CA, to.Cert: from.Cert, to.Key: from.Key} {
		content, err := os.ReadFile(source)
		if err != nil {
			t.Fatal(err)
		}
		overwrite(t, target, string(content))
	}
}

// hangUp sends SIGHUP, and waits for the log to say something that it had not said as often before.
func hangUp(t *testing.T, process *testbed.Process, says string) {
	t.Helper()
	before := strings.Count(process.Log.String(), says)
	process.Signal(t, syscall.SIGHUP)
	process.Eventually(t, says, func() bool { return strings.Count(process.Log.String(), says) > before })
}

func TestSIGHUPReloadsSecretsAndKeepsThemIfTheNewAreBad(t *testing.T) {
	t.Parallel()
	files, next, tokens := testbed.NewIdentity(t), testbed.NewIdentity(t), testbed.WriteFile(t, "old\r\n\r\nnew\r\n")
	oldTLS, newTLS := testbed.LoadTLS(t, files), testbed.LoadTLS(t, next)
	c := testbed.Built(t).Cluster(t,
		[]string{"--tls-cert", files.Cert, "--tls-key", files.Key, "--tls-client-ca", files.CA, "--token-file", tokens},
		"--upstream-tls-ca", files.CA, "--upstream-tls-cert", files.Cert, "--upstream-tls-key", files.Key)
	// Each check uses a service that the gateway has not connected to before.
	check := func(service string, secure *tls.Config, token string, want bool) {
		t.Helper()
		library, _ := c.Client(t, client.WithTLS(secure), client.WithToken(token), client.WithRetryWindow(0)).Service(service)
		_, errGRPC := library.Generate(t.Context())
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost,
			"https://"+c.Addresses["gateway"]+"/v1/"+service+"/generate", nil)
		request.Header.Set("Authorization", "Bearer "+token)
		response, errREST := (&http.Transport{TLSClientConfig: secure.Clone(), DisableKeepAlives: true}).RoundTrip(request)
		if errREST == nil {
			defer response.Body.Close()
		}
		if (errGRPC == nil) != want || (errREST == nil && response.StatusCode == http.StatusOK) != want {
			t.Errorf("with %q: gRPC gave %v, and REST %v, %v", token, errGRPC, response, errREST)
		}
	}
	check("bomberman", oldTLS, "old", true)
	check("bomberman", oldTLS, "new", true)

	copyIdentity(t, files, next)
	overwrite(t, tokens, "new\n")
	for _, process := range c.Processes {
		hangUp(t, process, "reloaded")
	}
	check("chessboard", newTLS, "new", true)
	check("chessboard", newTLS, "old", false)
	check("chessboard", oldTLS, "new", false)

	overwrite(t, files.Key, "half written")
	overwrite(t, tokens, "")
	for _, process := range c.Processes {
		hangUp(t, process, "is empty")
	}
	check("dungeon", newTLS, "new", true)
	check("dungeon", newTLS, "", false)
}

func TestSettingsThatWeakenAServerAreRefusedOrPointedOut(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{"trisolver", "serve"}, {"gateway"}, {"dungeon-service"}} {
		process := testbed.Launch(t, exec.Command(testbed.Built(t).Path(command[0]),
			append(command[1:], "--listen", testbed.AnyPort, "--token-file", "")...))
		if status := process.Exit(t); status != 2 {
			t.Errorf("%s exited with %d", command, status)
		}
		process.Log.Await(t, "--token-file is empty")
	}
	expired := testbed.IdentityUntil(t, time.Now().Add(-time.Hour))
	warned := testbed.Serve(t, "--tls-cert", expired.Cert, "--tls-key", expired.Key)
	warned.Log.Await(t, "has expired")
}

func TestAnEmptyTLSSettingOrTokenIsRefused(t *testing.T) {
	t.Parallel()
	refused := func(want string, env []string, name string, args ...string) {
		t.Helper()
		cmd := exec.Command(testbed.Built(t).Path(name), args...)
		cmd.Env = append(os.Environ(), env...)
		process := testbed.Launch(t, cmd)
		if status := process.Exit(t); status != 2 {
			t.Errorf("with an empty %s, %s exited with %d", want, name, status)
		}
		process.Log.Await(t, want, "is empty")
	}
	for _, flag := range []string{
		"tls-cert", "tls-key", "tls-client-ca",
		"upstream-tls-ca", "upstream-tls-cert", "upstream-tls-key", "upstream-tls-server-name",
	} {
		refused(flag, nil, "gateway", "--listen", testbed.AnyPort, "--"+flag, "")
	}
	for _, name := range []string{"TLS_CERT", "TLS_CLIENT_CA", "UPSTREAM_TLS", "TOKEN", "TOKEN_FILE"} {
		refused(name, []string{"TRISOLVER_" + name + "="}, "gateway", "--listen", testbed.AnyPort)
	}
	// The command would send its token in plaintext.
	refused("tls-ca", nil, "trisolver", "solve", "dungeon", "--addr", testbed.Unused(t), "--tls-ca", "")

	// A flag wins over its variable, and any other empty variable is as if it were unset.
	cmd := exec.Command(testbed.Built(t).Path("gateway"), "--listen", testbed.AnyPort, "--token-file",
		testbed.WriteFile(t, "s3cret"))
	cmd.Env = append(os.Environ(), "TRISOLVER_TOKEN=", "TRISOLVER_TOKEN_FILE=", "TRISOLVER_LOG_LEVEL=")
	testbed.Launch(t, cmd).Address(t, "gateway")
}

func TestAServerOutlivesTheReaderOfItsLog(t *testing.T) {
	t.Parallel()
	for _, reader := range []string{"closed", "stalled"} {
		log, stderr, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer log.Close()
		address := testbed.Unused(t)
		cmd := exec.Command(testbed.Built(t).Path("trisolver"),
			append(append([]string{"serve"}, testbed.AnyPorts()...), "--listen", address, "--log-level", "debug")...)
		cmd.Stderr = stderr
		serve := testbed.Launch(t, cmd)
		_ = stderr.Close()
		if _, err := bufio.NewReader(log).ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		if reader == "closed" {
			_ = log.Close()
		}
		for range 600 { // Their lines are more than a pipe holds.
			testbed.Do(t, http.MethodPost, "http://"+address+"/v1/dungeon/text", "?").Refusal(t, http.StatusBadRequest, "INVALID_INPUT")
		}
		serve.Signal(t, syscall.SIGTERM)
		if status := serve.Exit(t); status != 0 {
			t.Errorf("with a %s log it exited with %d", reader, status)
		}
	}
}

func TestBadInputIsLoggedOnceWithItsCallerAndWithinABound(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	testbed.Do(t, http.MethodPost, s.URL+"/v1/dungeon/text", "1 first", "X-Forwarded-For", "192.0.2.7")
	testbed.Do(t, http.MethodPost, s.URL+"/v1/bomberman/watch", `{"grid":["x"]}`, "X-Forwarded-For", "192.0.2.8")
	testbed.Do(t, http.MethodPost, s.URL+"/v1/dungeon/solve", `{"second":1}`)
	s.Log.Await(t, `forwarded_for="192.0.2.7, 127.0.0.1"`, `forwarded_for="192.0.2.8, 127.0.0.1"`,
		"path=/v1/dungeon/solve code=InvalidArgument peer=127.0.0.1:")
	if got := strings.Count(s.Log.String(), "level=WARN"); got != 3 {
		t.Errorf("three failures gave %d lines:\n%s", got, s.Log)
	}
	testbed.SkipIfShort(t) // The count of the lines that were left out comes after 10 s.
	for range 500 {
		testbed.Do(t, http.MethodPost, s.URL+"/v1/dungeon/text", "?")
	}
	s.Log.Await(t, "more calls failed than are logged")
	if got := strings.Count(s.Log.String(), "level=WARN"); got > 200 {
		t.Errorf("the log has %d lines", got)
	}
}

func TestServeMovesFromATakenDefaultPort(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	// Every flag is given but the dungeon's, whose default is made the taken address.
	serve := gateway.ServeCommand(services.Servers(), testbed.English)
	if err := serve.Flag("dungeon").Value.Set(taken.Addr().String()); err != nil {
		t.Fatal(err)
	}
	flags := testbed.AnyPorts()
	at := slices.Index(flags, "--dungeon")
	log, stop := testbed.Run(serve, slices.Delete(flags, at, at+2)...)
	defer stop()
	log.Await(t, taken.Addr().String()+" is taken or reserved, so dungeon is on a free port")
	if address, _ := log.Address("gateway"); !testbed.Answers(t, "http://"+address, "dungeon") {
		t.Error("the dungeon does not answer")
	}

	// A service's own binary must stay where its callers expect it.
	service := dungeon.Describe().Service
	service.Address = taken.Addr().String()
	alone := rpcserver.Command(service)
	alone.SetArgs([]string{})
	alone.SetErr(io.Discard)
	if status := command.Run(alone); status != 3 {
		t.Errorf("dungeon-service exited with %d", status)
	}
}

func TestTheGatewayReachesItsServicesPastHTTPSProxy(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the gateway used the proxy") }))
	defer proxy.Close()
	// Go never proxies an address that it knows as loopback, but it does not know this spelling.
	address := strings.Replace(s.Addresses["dungeon"], "127.0.0.1", "passthrough:///LOCALHOST", 1)
	cmd := exec.Command(testbed.Built(t).Path("gateway"), "--listen", testbed.AnyPort, "--dungeon", address)
	cmd.Env = append(os.Environ(), "HTTPS_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	if !testbed.Answers(t, "http://"+testbed.Launch(t, cmd).Address(t, "gateway"), "dungeon") {
		t.Error("the dungeon does not answer")
	}
}

func TestFailedTraceExportsGoToTheLog(t *testing.T) {
	t.Parallel()
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(http.StatusBadRequest)
	}))
	defer collector.Close()
	cmd := exec.Command(testbed.Built(t).Path("trisolver"),
		append([]string{"serve", "--log-format", "json"}, testbed.AnyPorts()...)...)
	cmd.Env = append(os.Environ(), "OTEL_EXPORTER_OTLP_ENDPOINT="+collector.URL, "OTEL_BSP_SCHEDULE_DELAY=20")
	serve := testbed.Launch(t, cmd)
	testbed.CallSample(t, "http://"+serve.Address(t, "gateway"), "dungeon")
	serve.Log.Await(t, `"level":"WARN","msg":"tracing failed"`)
}
