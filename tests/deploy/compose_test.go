//go:build compose

package deploy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/tests/testbed"
)

// project is a run of the real compose file, under a name and on ports of its own.
type project struct {
	*testing.T
	name    string
	compose []string
}

func (p project) run(command ...string) string {
	p.Helper()
	var log testbed.Log
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = "../..", &log
	output, err := cmd.Output()
	if err != nil {
		p.Fatalf("%q: %v\n%s%s", command, err, output, &log)
	}
	return strings.TrimSpace(string(output))
}

func (p project) do(args ...string) string {
	p.Helper()
	return p.run(append(append(append([]string{}, p.compose...), "-p", p.name), args...)...)
}

func (p project) inspect(id, format string) string {
	return p.run("docker", "inspect", "-f", format, id)
}

func (p project) awaitHealthy(ids ...string) {
	for _, id := range ids {
		testbed.Eventually(p, "a healthy container", func() bool { return p.inspect(id, "{{.State.Health.Status}}") == "healthy" })
	}
}

func TestCompose(t *testing.T) {
	p := project{t, fmt.Sprint("trisolvertest", os.Getpid()), []string{"docker", "compose"}}
	if exec.Command("docker", "compose", "version").Run() != nil {
		p.compose = []string{"docker-compose"}
	}
	builder := "golang:1.26"
	if runtime.GOOS == "linux" { // so that nothing need be pulled
		builder = p.name + "-builder"
		p.run("tools/builder-image", builder)
		t.Cleanup(func() { p.run("tools/builder-image", "--remove", builder) })
	}
	t.Setenv("BUILDER", builder)
	t.Setenv("TRISOLVER_LOG_LEVEL", "debug")
	for _, name := range append([]string{"gateway"}, testbed.Names...) {
		t.Setenv(strings.ToUpper(name)+"_PORT", "")
	}
	t.Cleanup(func() { p.do("down", "--rmi", "local", "--volumes", "--remove-orphans") })
	p.do("up", "--build", "-d")

	ids := strings.Fields(p.do("ps", "-q"))
	p.awaitHealthy(ids...)
	s := &testbed.System{URL: "http://" + p.do("port", "gateway", "8080"), Addresses: map[string]string{}}
	for _, entry := range catalog.All() {
		_, port, _ := net.SplitHostPort(entry.Address)
		s.Addresses[entry.Name] = p.do("port", entry.Name, port)
	}
	step := func(name string, test func(project, *testbed.System)) {
		t.Run(name, func(t *testing.T) { test(project{t, p.name, p.compose}, s) })
	}
	step("the containers are small", func(p project, _ *testbed.System) {
		for _, id := range ids {
			if got := p.inspect(id, "{{.Config.User}}{{range .NetworkSettings.Ports}}{{range .}} {{.HostIp}}{{end}}{{end}}"); got != "65532:65532 127.0.0.1" {
				p.Errorf("the user and published hosts are %q", got)
			}
			var size int
			if _, err := fmt.Sscan(p.inspect(p.inspect(id, "{{.Image}}"), "{{.Size}}"), &size); err != nil || size > 30<<20 || len(ids) != len(testbed.Names)+1 {
				p.Errorf("one of %d images has %d bytes, %v", len(ids), size, err)
			}
			testbed.Contains(p, p.run("docker", "cp", id+":/etc/ssl/certs/ca-certificates.crt", "-"), "BEGIN CERTIFICATE")
			p.Logf("%s: %d MiB", p.inspect(id, "{{.Name}}"), size>>20)
		}
	})
	step("every service answers", everyServiceAnswers)
	step("a service returns on a new address", returnOnANewAddress)
	step("replicas share the load and cover for each other", replicas)
	step("the judge is there only when asked for", addTheJudge)
}

func addTheJudge(p project, s *testbed.System) {
	testbed.Do(p, http.MethodGet, s.URL+"/v1/judge/languages", "").Refusal(p, http.StatusNotFound, "NOT_FOUND")
	p.compose = slices.Concat(p.compose, []string{"-f", "docker-compose.yml", "-f", "deploy/judge/compose.yml"})
	p.Setenv("JUDGE_PORT", "")
	if runtime.GOOS == "linux" && os.Getenv("JUDGE_BASE") == "" {
		p.Setenv("JUDGE_BASE", p.name+"-base")
		p.run("tools/judge-base", p.name+"-base")
		p.Cleanup(func() { p.run("docker", "rmi", "--force", p.name+"-base") })
	}
	p.Cleanup(func() { p.do("down", "--rmi", "local") })
	p.do("up", "--build", "-d", "judge")
	p.do("up", "-d", "gateway")
	id := p.do("ps", "-q", "judge")
	p.awaitHealthy(id, p.do("ps", "-q", "gateway"))
	const confined = "{{.Config.User}} {{with .HostConfig}}{{.ReadonlyRootfs}} {{.CapDrop}} {{.Memory}} {{.PidsLimit}}{{end}}"
	if got := p.inspect(id, confined); got != "65532:65532 true [ALL] 6442450944 4096" {
		p.Errorf("the container has %s", got)
	}

	url := "http://" + p.do("port", "gateway", "8080") + "/v1/judge"
	var languages string
	testbed.Eventually(p, "the gateway reaches the judge", func() bool {
		languages = testbed.Do(p, http.MethodGet, url+"/languages", "").Body
		return strings.Contains(languages, `"sandboxed":true`)
	})
	if !strings.Contains(languages, `"missing":[]`) {
		p.Errorf("got %s\n%s", languages, p.do("logs", "judge"))
	}
	// Debian's plain rustc is too old for this.
	recent := map[string]string{"rs": "let _ = 7u64.div_ceil(2);"}
	for _, extension := range strings.Fields("c go java js kt py rs") {
		source, _ := testbed.StudentSource(p, "dungeon."+extension, recent[extension])
		body, _ := json.Marshal(map[string]any{"problem": 16434, "fileName": "a." + extension, "source": source})
		testbed.Contains(p, testbed.Do(p, http.MethodPost, url, string(body)).Body, `"report":{"verdict":"VERDICT_ACCEPTED"`)
	}
}

func everyServiceAnswers(p project, s *testbed.System) {
	testbed.Eventually(p, "the gateway reaches every service", func() bool {
		return testbed.Do(p, http.MethodGet, s.URL+"/readyz", "").Status == http.StatusOK
	})
	c := s.Client(p)
	for name, solve := range map[string]func(context.Context, string) (string, error){
		"bomberman": c.Bomberman.SolveText, "chessboard": c.Chessboard.SolveText, "dungeon": c.Dungeon.SolveText,
	} {
		sample := testbed.Samples[name]
		if got, err := solve(p.Context(), sample.Input); got != sample.Output {
			p.Errorf("%s by gRPC: got %q, %v", name, got, err)
		}
		if got := testbed.CallSample(p, s.URL, name); got.Body != sample.Output {
			p.Errorf("%s by REST: got %v", name, got)
		}
	}
	testbed.CheckWhole(p, "REST",
		testbed.SecondsIn(testbed.Do(p, http.MethodGet, s.URL+"/v1/bomberman/watch?grid=O.&toSecond=2", "").Body), 2)
}

func returnOnANewAddress(p project, s *testbed.System) {
	const ip = "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}"
	id := p.do("ps", "-q", "dungeon")
	before := p.inspect(id, ip)
	p.run("docker", "kill", id)
	named := func() bool {
		return strings.Contains(testbed.CallSample(p, s.URL, "dungeon").Refusal(p, http.StatusServiceUnavailable,
			"UNAVAILABLE"), "dungeon")
	}
	testbed.Eventually(p, "the service is named", named)
	// A second chessboard takes the address that came free.
	p.do("up", "-d", "--no-recreate", "--scale", "chessboard=2", "chessboard")
	for away := time.Now(); time.Since(away) < 35*time.Second; time.Sleep(time.Second) {
		testbed.Eventually(p, "the service is named", named)
		if !testbed.Answers(p, s.URL, "bomberman") || !testbed.Answers(p, s.URL, "chessboard") {
			p.Fatal("another service was affected")
		}
	}
	p.run("docker", "start", id)
	back := time.Now()
	testbed.Eventually(p, "calls succeed again", func() bool { return testbed.Answers(p, s.URL, "dungeon") })
	if p.Logf("calls succeeded %v after its return", time.Since(back).Round(time.Millisecond)); p.inspect(id, ip) == before {
		p.Errorf("the service came back on the same address, %s", before)
	}
}

func replicas(p project, s *testbed.System) {
	p.do("up", "-d", "--no-recreate", "--scale", "bomberman=3", "bomberman")
	ids := strings.Fields(p.do("ps", "-q", "bomberman"))
	p.awaitHealthy(ids...)
	for _, id := range ids {
		testbed.Eventually(p, "each replica takes calls", func() bool {
			log, _ := exec.Command("docker", "logs", "--tail", "20", id).CombinedOutput()
			return testbed.Answers(p, s.URL, "bomberman") && strings.Contains(string(log), "SolveText code=OK") &&
				len(ids) == 3
		})
	}

	// The client library, inside the network so that it sees all three.
	const last = 500
	image := p.name + "-command"
	p.run("docker", "build", "--build-arg", "BUILDER", "--build-arg", "COMMAND=trisolver", "-t", image, ".")
	p.Cleanup(func() { p.run("docker", "rmi", "--force", image) })
	cmd := exec.Command("docker", "run", "--rm", "-i", "--network", p.name+"_default", image,
		"watch", "--json", "--addr", "bomberman:50051", "--interval", "50ms", "--to", fmt.Sprint(last))
	cmd.Stdin = strings.NewReader(testbed.Samples["bomberman"].Input)
	watcher := testbed.Launch(p, cmd)
	watcher.Eventually(p, "the watcher starts", func() bool { return watcher.Out.String() != "" })

	var load sync.WaitGroup
	var calls atomic.Int64
	var finished atomic.Bool
	defer func() {
		finished.Store(true)
		load.Wait()
		p.Logf("%d calls", calls.Load())
	}()
	for range 6 {
		stream := testbed.Open(p, http.MethodGet, fmt.Sprint(s.URL, "/v1/bomberman/watch?grid=O&interval=0.05s&toSecond=", last), "", "Accept", "text/event-stream")
		load.Go(func() {
			seconds, _ := testbed.ReadEvents(stream.Body)
			testbed.CheckWhole(p, "SSE", seconds, last)
		})
		load.Go(func() {
			for ; !finished.Load() && calls.Add(1) < 100_000; time.Sleep(5 * time.Millisecond) {
				_, reply, err := testbed.Post(p.Context(), http.DefaultClient, s.URL+"/v1/bomberman/text",
					strings.NewReader(testbed.Samples["bomberman"].Input))
				if reply != testbed.Samples["bomberman"].Output {
					p.Errorf("a call got %q, %v", reply, err)
					return
				}
			}
		})
	}
	// Each in turn, so that every stream loses its replica.
	for i, id := range ids {
		p.run("docker", []string{"stop", "kill", "stop"}[i], id)
		time.Sleep(time.Second)
		p.run("docker", "start", id)
		p.awaitHealthy(id)
	}
	if status := watcher.Exit(p); status != 0 {
		p.Errorf("the watcher exited with %d: %s", status, watcher.Log)
	}
	testbed.CheckWhole(p, "the client", testbed.SecondsIn(watcher.Out.String()), last)
}
