//go:build swarm

package deploy_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/tests/testbed"
)

// swarm is three real engines that run deploy/stack.yml.
type swarm struct {
	*testing.T
	name, folder string
	// web reaches the gateway of node 1, which stays up.
	web *http.Client
}

const swarmToken, swarmURL = "swarm-token", "http://10.77.0.1:8080"

func (s swarm) run(input string, command ...string) string {
	s.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdin = "../..", strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("%q: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (s swarm) host(node int) string {
	return fmt.Sprintf("--host=unix://%s/%d/docker.sock", s.folder, node)
}

func (s swarm) docker(node int, args ...string) string {
	s.Helper()
	return s.run("", append([]string{"docker", s.host(node)}, args...)...)
}

// dial connects from within node 1's network namespace.
func (s swarm) dial(_ context.Context, network, address string) (conn net.Conn, err error) {
	var dialing sync.WaitGroup
	dialing.Go(func() {
		runtime.LockOSThread() // The thread stays locked, so nothing else ever runs in the namespace.
		var namespace *os.File
		if namespace, err = os.Open("/run/netns/" + s.name + "-1"); err != nil {
			return
		}
		defer namespace.Close()
		if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
			conn, err = net.Dial(network, address)
		}
	})
	dialing.Wait()
	return conn, err
}

// RoundTrip adds the token.
func (s swarm) RoundTrip(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+swarmToken)
	return s.web.Transport.RoundTrip(request)
}

func startSwarm(t *testing.T) swarm {
	s := swarm{T: t, name: fmt.Sprint("trisolver", os.Getpid()), folder: t.TempDir()}
	s.web = &http.Client{Transport: &http.Transport{DialContext: s.dial, MaxIdleConnsPerHost: 100}}
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath") // It then reuses what was compiled for the release archives.
	built, err := testbed.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.run("", "tools/swarm-nodes", "down", s.name, s.folder) })
	s.run("", "tools/swarm-nodes", "up", s.name, s.folder)

	commands := map[string]string{"gateway": "gateway"}
	for _, name := range testbed.Names {
		commands[name] = name + "-service"
	}
	for node := 1; node <= 3; node++ {
		testbed.Eventually(t, "an engine starts", func() bool { return exec.Command("docker", s.host(node), "info").Run() == nil })
		// These images are laid out as the Dockerfile's are. Only a label tells the two versions apart.
		for name, command := range commands {
			image := filepath.Join(s.folder, "image.tar")
			s.run("", "tar", "-cf", image, "-C", string(built), "--transform", "s/.*/server/", command)
			for _, version := range []string{"latest", "next"} {
				s.docker(node, "import", "-c", `ENTRYPOINT ["/server"]`, "-c", "USER 65532:65532", "-c", "LABEL version="+version,
					image, "trisolver-"+name+":"+version)
			}
		}
		if node == 1 {
			s.docker(1, "swarm", "init", "--advertise-addr", "10.77.0.1")
		} else {
			s.docker(node, "swarm", "join", "--token", s.docker(1, "swarm", "join-token", "-q", "worker"), "10.77.0.1:2377")
		}
	}
	s.run(swarmToken, "docker", s.host(1), "secret", "create", "trisolver_token", "-")
	// The judge's image is too large to copy to three engines, so its file is only checked.
	testbed.Contains(t, s.docker(1, "stack", "config", "-c", "deploy/stack.yml", "-c", "deploy/judge/stack.yml"), "TRISOLVER_JUDGE", "pids: 4096")
	s.docker(1, "stack", "deploy", "--detach", "--resolve-image", "never", "-c", "deploy/stack.yml", "trisolver")
	s.awaitHealthy("latest", 3*len(commands), 1, 2, 3)
	testbed.Eventually(t, "the gateway is ready", func() bool {
		response, err := s.web.Get(swarmURL + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return s
}

// awaitHealthy waits until some nodes together have so many healthy containers of a version.
func (s swarm) awaitHealthy(version string, count int, nodes ...int) {
	testbed.Eventually(s, fmt.Sprint(count, " containers are healthy"), func() bool {
		time.Sleep(time.Second) // Asking takes CPU time, which the engines need.
		healthy := 0
		for _, node := range nodes {
			healthy += len(strings.Fields(s.docker(node, "ps", "-q", "--filter", "health=healthy", "--filter", "label=version="+version)))
		}
		return healthy >= count
	})
}

// underLoad does something while steady calls and paced streams go on, none of which may fail.
func (s swarm) underLoad(what string, do func()) {
	caller := &http.Client{Transport: s}
	var load, started sync.WaitGroup
	var finished atomic.Bool
	var calls atomic.Int64
	for name, sample := range testbed.Samples {
		for range 4 {
			load.Go(func() {
				for ; !finished.Load(); time.Sleep(50 * time.Millisecond) {
					calls.Add(1)
					if _, reply, err := testbed.Post(s.Context(), caller, swarmURL+"/v1/"+name+"/text",
						strings.NewReader(sample.Input)); reply != sample.Output {
						s.Errorf("%s: a call got %q, %v", what, reply, err)
					}
				}
			})
		}
	}
	stalls := make([]time.Duration, 9)
	for i := range stalls {
		started.Add(1)
		load.Go(func() { stalls[i] = s.watch(caller, started.Done, &finished) })
	}
	defer func() {
		finished.Store(true)
		load.Wait()
		s.Logf("%s: %d calls, and the longest stall of a stream was %v", what, calls.Load(), slices.Max(stalls).Round(100*time.Millisecond))
	}()
	started.Wait()
	do()
}

// watch reads a stream until finished is set, and returns the longest wait for a frame.
func (s swarm) watch(caller *http.Client, started func(), finished *atomic.Bool) (longest time.Duration) {
	response, err := caller.Get(swarmURL + "/v1/bomberman/watch?grid=O&interval=0.2s")
	started()
	if err != nil {
		s.Error(err)
		return 0
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	for second := int64(0); !finished.Load(); second++ {
		start := time.Now()
		if !lines.Scan() || !slices.Equal(testbed.SecondsIn(lines.Text()), []int64{second}) {
			s.Errorf("in place of second %d, a stream has %q, %v", second, lines.Text(), lines.Err())
			break
		}
		longest = max(longest, time.Since(start))
	}
	return longest
}

func TestSwarm(t *testing.T) {
	s := startSwarm(t)
	if status, _, err := testbed.Post(t.Context(), s.web, swarmURL+"/v1/dungeon/generate",
		nil); status != http.StatusUnauthorized {
		t.Errorf("a call with no token got %d, %v", status, err)
	}
	replicas := 3 * len(testbed.Names)
	s.underLoad("a rolling update", func() {
		for _, name := range testbed.Names {
			s.docker(1, "service", "update", "--detach", "--no-resolve-image", "--image", "trisolver-"+name+":next", "trisolver_"+name)
		}
		s.awaitHealthy("next", replicas, 1, 2, 3)
		testbed.Eventually(t, "the old version has gone", func() bool {
			return !strings.Contains(s.docker(1, "stack", "ps", "--format", "{{.Image}} {{.CurrentState}}", "trisolver"), "bomberman:latest Running")
		})
	})
	s.underLoad("a node that is cut off", func() {
		// An update may leave the replicas uneven, and the node that goes must have one that streams.
		lost, other := 2, 3
		if s.docker(lost, "ps", "-q", "--filter", "name=trisolver_bomberman") == "" {
			lost, other = other, lost
		}
		s.run("", "tools/swarm-nodes", "cut", s.name, s.folder, fmt.Sprint(lost))
		s.awaitHealthy("next", replicas, 1, other)
	})
}
