// Package testbed runs the system on loopback for tests and benchmarks.
package testbed

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services"
)

// AnyPort is a loopback address on a port that the system picks.
const AnyPort = "127.0.0.1:0"

// Names are the names of the services.
var Names = func() (names []string) {
	for _, p := range services.All() {
		names = append(names, p.Name)
	}
	return names
}()

// AnyPorts returns the flags that put `trisolver serve` on ports that the system picks.
func AnyPorts() []string {
	flags := []string{"--listen", AnyPort}
	for _, name := range Names {
		flags = append(flags, "--"+name, AnyPort)
	}
	return flags
}

// Log collects output, and may be read while it is written.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
	// ended, if set, is closed when the writer has ended, so that nobody waits for more.
	ended chan struct{}
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Address waits for the server to say where its listener called name is.
func (l *Log) Address(name string) (string, error) {
	pattern := regexp.MustCompile(`(?m)(?:for=` + name + ` address=|^  ` + name + ` +\w+ +)(\S+)\n`)
	if !waitUntil(l.ended, func() bool { return pattern.MatchString(l.String()) }) {
		return "", fmt.Errorf("%s did not start:\n%s", name, l)
	}
	return pattern.FindStringSubmatch(l.String())[1], nil
}

// Await fails the test unless the log comes to have every part. A server writes
// its log in the background, so a line may come just after the reply.
func (l *Log) Await(t testing.TB, parts ...string) {
	t.Helper()
	missing := func(part string) bool { return !strings.Contains(l.String(), part) }
	if !waitUntil(l.ended, func() bool { return !slices.ContainsFunc(parts, missing) }) {
		t.Fatalf("want %q in:\n%.2000s", parts, l)
	}
}

// Run runs a server's command in this process until stop is called.
func Run(cmd *cobra.Command, args ...string) (log *Log, stop func()) {
	log = &Log{ended: make(chan struct{})}
	cmd.SetArgs(args)
	cmd.SetErr(log)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		_ = cmd.ExecuteContext(ctx) // Cobra prints an error to the log.
		close(log.ended)
	}()
	return log, func() { cancel(); <-log.ended }
}

// System is the three services and the gateway.
type System struct {
	URL       string
	Addresses map[string]string // of each service
	Log       *Log
	Stop      func()
}

// English is the language in which tests have `trisolver serve` speak.
func English(*cobra.Command) i18n.Locale { return i18n.English }

// Start runs `trisolver serve` in this process, with extra flags.
func Start(flags ...string) (*System, error) {
	s := &System{Addresses: map[string]string{}}
	s.Log, s.Stop = Run(gateway.ServeCommand(services.Servers(), English), append(AnyPorts(), flags...)...)
	for _, name := range append([]string{"gateway"}, Names...) {
		address, err := s.Log.Address(name)
		if err != nil {
			s.Stop()
			return nil, err
		}
		s.Addresses[name] = address
	}
	s.URL = "http://" + s.Addresses["gateway"]
	return s, nil
}

// Serve is Start for one test.
func Serve(t testing.TB, flags ...string) *System {
	t.Helper()
	s, err := Start(append([]string{"--timeout", "2m"}, flags...)...) // the race detector is slow
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return s
}

// Flags point a gateway at the system's services. A later flag overrides one of them.
func (s *System) Flags(more ...string) []string {
	flags := []string{"--listen", AnyPort}
	for _, name := range Names {
		flags = append(flags, "--"+name, s.Addresses[name])
	}
	return append(flags, more...)
}

// Options point a client at the system.
func (s *System) Options() []client.Option {
	var options []client.Option
	for _, name := range Names {
		if address, ok := s.Addresses[name]; ok {
			options = append(options, client.WithAddress(name, address))
		}
	}
	return options
}

// Client returns a client of the system, closed when the test ends.
func (s *System) Client(t testing.TB, opts ...client.Option) *client.Client {
	t.Helper()
	c, err := client.New(append(append(s.Options(), client.WithTimeout(2*time.Minute)), opts...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// Dial returns a plain gRPC connection, as a user of the stubs would make.
func Dial(t testing.TB, address string, opts ...grpc.DialOption) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient("passthrough:///"+address, append([]grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(catalog.MaxReplyBytes)),
	}, opts...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// patience ends a wait that would never end. It is so long that no test depends on a machine's speed.
var patience = 5 * time.Minute

// waitUntil says whether done comes true. It gives up as soon as ended is closed.
func waitUntil(ended <-chan struct{}, done func() bool) bool {
	deadline := time.After(patience)
	for !done() {
		select {
		case <-ended:
			return done() // It may have come true just before the end.
		case <-deadline:
			return false
		case <-time.After(5 * time.Millisecond):
		}
	}
	return true
}

// Eventually fails the test unless done comes true. For what a process is to do, use Process.Eventually.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !waitUntil(nil, done) {
		t.Fatalf("it never came true that %s", what)
	}
}

// Contains fails the test unless text has every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.2000s", part, text)
		}
	}
}

var handedOut sync.Map

// Unused returns a loopback address that nothing listens on. Its port is below
// those that the system picks, so no other socket takes it in the meantime.
func Unused(t testing.TB) string {
	t.Helper()
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", 10_000+rand.IntN(20_000))
		if _, taken := handedOut.LoadOrStore(address, true); taken {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil {
			_ = listener.Close()
			return address
		}
	}
	t.Fatal("no free port")
	return ""
}
