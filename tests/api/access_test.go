package api_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestTLSOnEachHop(t *testing.T) {
	t.Parallel()
	id, stranger, sample := testbed.NewIdentity(t), testbed.NewIdentity(t), testbed.Samples["dungeon"]
	serverFlags := []string{"--tls-cert", id.Cert, "--tls-key", id.Key, "--health-listen", testbed.AnyPort}
	mutualFlags := append(slices.Clone(serverFlags), "--tls-client-ca", id.CA)
	cluster := testbed.Built(t).Cluster(t, mutualFlags, "--upstream-tls-ca", id.CA, "--upstream-tls-cert", id.Cert,
		"--upstream-tls-key", id.Key)

	for name, server := range map[string]struct {
		*testbed.System
		mutual bool
	}{
		"four processes": {&cluster.System, true}, "serve, mutual": {testbed.Serve(t, mutualFlags...), true}, "serve": {testbed.Serve(t, serverFlags...), false},
	} {
		for caller, test := range map[string]struct {
			files access.ClientTLS
			want  bool
		}{
			"known":          {id, true},
			"no certificate": {access.ClientTLS{CA: id.CA}, !server.mutual},
			"a stranger":     {access.ClientTLS{CA: id.CA, Cert: stranger.Cert, Key: stranger.Key}, !server.mutual},
			"distrustful":    {access.ClientTLS{CA: stranger.CA, Cert: id.Cert, Key: id.Key}, false},
			"plaintext":      {access.ClientTLS{}, false},
		} {
			byClient, _ := server.Client(t, client.WithTLS(testbed.LoadTLS(t, test.files)),
				client.WithRetryWindow(0)).Dungeon.SolveText(t.Context(), sample.Input)
			transport := &http.Transport{TLSClientConfig: testbed.LoadTLS(t, test.files), ForceAttemptHTTP2: true,
				DisableKeepAlives: true}
			_, byREST, _ := testbed.Post(t.Context(), &http.Client{Transport: transport},
				"https://"+server.Addresses["gateway"]+"/v1/dungeon/text", strings.NewReader(sample.Input))
			if (byClient == sample.Output) != test.want || (byREST == sample.Output) != test.want {
				t.Errorf("%s, %s: the client got %q and REST %q", name, caller, byClient, byREST)
			}
		}
	}

	solve := []string{"solve", "dungeon", "--addr", cluster.Addresses["dungeon"], "--tls-ca", id.CA, "--tls-cert", id.Cert, "--tls-key", id.Key}
	if status, output := testbed.RunBinary(t, nil, sample.Input, "trisolver", solve...); status != 0 ||
		output != sample.Output {
		t.Errorf("the command got %d, %q", status, output)
	}
	for name, binary := range map[string]string{"dungeon": "dungeon-service", "gateway": "gateway"} {
		env := []string{"TRISOLVER_TLS_CERT=" + id.Cert, "TRISOLVER_HEALTH_LISTEN=" + cluster.Processes[name].Address(t, "health")}
		up, _ := testbed.RunBinary(t, env, "", binary, "--probe")
		cluster.Processes[name].Kill()
		if down, _ := testbed.RunBinary(t, env, "", binary, "--probe"); up != 0 || down != 3 {
			t.Errorf("the probe of %s gave %d, and %d once it was killed", name, up, down)
		}
	}
}

func TestTheTokenGuardsRESTAndGRPCAlike(t *testing.T) {
	t.Parallel()
	const token, wrong = "right-s3cret", "wrong-s3cret"
	tokenFile := testbed.WriteFile(t, token+"\r\n")
	s := testbed.Serve(t, "--token-file", tokenFile, "--log-level", "debug")
	for sent, want := range map[string]bool{token: true, wrong: false, token + "x": false, "": false} {
		c := s.Client(t, client.WithToken(sent))
		_, unary := c.Dungeon.SolveText(t.Context(), testbed.Samples["dungeon"].Input)
		var stream error
		for _, err := range c.Bomberman.Watch(t.Context(), []string{"O"}, client.To(0)) {
			stream = err
		}
		for _, err := range []error{unary, stream} {
			if (err == nil) != want || !want && !errors.Is(err, client.ErrUnauthenticated) {
				t.Errorf("with %q: got %v", sent, err)
			}
		}
		for _, reply := range []testbed.Reply{
			testbed.CallSample(t, s.URL, "dungeon", "Authorization", "bearer "+sent),
			testbed.Do(t, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O&toSecond=0", "", "Authorization", "Bearer "+sent),
		} {
			if !want {
				reply.Refusal(t, http.StatusUnauthorized, "UNAUTHENTICATED")
			} else if reply.Status != http.StatusOK {
				t.Errorf("with the token: got %s", reply.Body)
			}
		}
		if serving, err := c.Chessboard.Serving(t.Context()); !serving {
			t.Errorf("health with %q: %v", sent, err)
		}
		status, _ := testbed.RunBinary(t, []string{"TRISOLVER_TOKEN=" + sent}, testbed.Samples["dungeon"].Input,
			"trisolver", "solve", "dungeon", "--addr", s.Addresses["dungeon"])
		if status != map[bool]int{true: 0, false: 3}[want] {
			t.Errorf("the command with %q exited with %d", sent, status)
		}
	}
	// With no token needed, health must not be a way into the budget for large requests.
	_, err := grpc_health_v1.NewHealthClient(testbed.Dial(t, s.Addresses["dungeon"])).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: strings.Repeat("x", 1<<17)})
	checkReason(t, err, codes.InvalidArgument, fault.LimitExceeded, "65536 bytes")
	if testbed.Do(t, http.MethodGet, s.URL+"/readyz", "").Status != http.StatusOK || strings.Contains(s.Log.String(), "s3cret") {
		t.Errorf("want /readyz open, and no token in the log:\n%s", s.Log)
	}
}
