package tests

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/serving/access"
	"github.com/trisolver/trisolver/tests/testbed"
)

func writeFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// newIdentity makes a CA, and a certificate from it that suits both ends of a loopback connection.
func newIdentity(t *testing.T) access.ClientTLS { return identityUntil(t, time.Now().Add(time.Hour)) }

func identityUntil(t *testing.T, expiry time.Time) access.ClientTLS {
	issue := func(template, parent *x509.Certificate, parentKey *ecdsa.PrivateKey) (string, *ecdsa.PrivateKey) {
		key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		if parentKey == nil {
			parentKey = key
		}
		template.NotAfter = expiry
		der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), parentKey)
		if err != nil {
			t.Fatal(err)
		}
		return writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))), key
	}
	ca := &x509.Certificate{Subject: pkix.Name{CommonName: "test CA"}, IsCA: true, BasicConstraintsValid: true}
	caFile, caKey := issue(ca, ca, nil)
	certFile, key := issue(&x509.Certificate{Subject: pkix.Name{CommonName: "test"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, ca, caKey)
	der, _ := x509.MarshalPKCS8PrivateKey(key)
	return access.ClientTLS{CA: caFile, Cert: certFile, Key: writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})))}
}

func load(t *testing.T, files access.ClientTLS) *tls.Config {
	config, err := files.Load()
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// runBinary runs a binary to its end, and returns its status and output.
func runBinary(t *testing.T, env []string, stdin, name string, args ...string) (int, string) {
	cmd := exec.Command(binaries(t).Path(name), args...)
	cmd.Stdin, cmd.Env = strings.NewReader(stdin), append(os.Environ(), env...)
	process := testbed.Launch(t, cmd)
	return process.Exit(t), process.Out.String()
}

func TestTLSOnEachHop(t *testing.T) {
	t.Parallel()
	id, stranger, sample := newIdentity(t), newIdentity(t), samples["dungeon"]
	serverFlags := []string{"--tls-cert", id.Cert, "--tls-key", id.Key, "--health-listen", testbed.AnyPort}
	mutualFlags := append(slices.Clone(serverFlags), "--tls-client-ca", id.CA)
	cluster := binaries(t).Cluster(t, mutualFlags, "--upstream-tls-ca", id.CA, "--upstream-tls-cert", id.Cert, "--upstream-tls-key", id.Key)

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
			byClient, _ := server.Client(t, client.WithTLS(load(t, test.files)), client.WithRetryWindow(0)).Dungeon.SolveText(t.Context(), sample.input)
			transport := &http.Transport{TLSClientConfig: load(t, test.files), ForceAttemptHTTP2: true, DisableKeepAlives: true}
			_, byREST, _ := post(t.Context(), &http.Client{Transport: transport}, "https://"+server.Addresses["gateway"]+"/v1/dungeon/text", strings.NewReader(sample.input))
			if (byClient == sample.output) != test.want || (byREST == sample.output) != test.want {
				t.Errorf("%s, %s: the client got %q and REST %q", name, caller, byClient, byREST)
			}
		}
	}

	solve := []string{"solve", "dungeon", "--addr", cluster.Addresses["dungeon"], "--tls-ca", id.CA, "--tls-cert", id.Cert, "--tls-key", id.Key}
	if status, output := runBinary(t, nil, sample.input, "trisolver", solve...); status != 0 || output != sample.output {
		t.Errorf("the command got %d, %q", status, output)
	}
	for name, binary := range map[string]string{"dungeon": "dungeon-service", "gateway": "gateway"} {
		env := []string{"TRISOLVER_TLS_CERT=" + id.Cert, "TRISOLVER_HEALTH_LISTEN=" + cluster.Processes[name].Address(t, "health")}
		up, _ := runBinary(t, env, "", binary, "--probe")
		cluster.Processes[name].Kill()
		if down, _ := runBinary(t, env, "", binary, "--probe"); up != 0 || down != 3 {
			t.Errorf("the probe of %s gave %d, and %d once it was killed", name, up, down)
		}
	}
}

func TestTheTokenGuardsRESTAndGRPCAlike(t *testing.T) {
	t.Parallel()
	const token, wrong = "right-s3cret", "wrong-s3cret"
	tokenFile := writeFile(t, token+"\r\n")
	s := testbed.Serve(t, "--token-file", tokenFile, "--log-level", "debug")
	for sent, want := range map[string]bool{token: true, wrong: false, token + "x": false, "": false} {
		c := s.Client(t, client.WithToken(sent))
		_, unary := c.Dungeon.SolveText(t.Context(), samples["dungeon"].input)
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
			callSample(t, s.URL, "dungeon", "Authorization", "bearer "+sent),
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
		status, _ := runBinary(t, []string{"TRISOLVER_TOKEN=" + sent}, samples["dungeon"].input, "trisolver", "solve", "dungeon", "--addr", s.Addresses["dungeon"])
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
