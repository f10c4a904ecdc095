//go:build bench

package bench

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

const floodTime = 5 * time.Second

func asJSON(fields map[string]any) string {
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

func rowsOf(input string) []string { return strings.Fields(input)[3:] }

// BenchmarkFloods measures what a polite caller gets while another floods the system.
func BenchmarkFloods(b *testing.B) {
	built, contest := binaries(b), grid(200, 199, ".O", 10)
	for _, flood := range []struct {
		name       string
		callers    int
		path, body string
	}{
		{"unpaced streams", 100, "bomberman/watch", `{"grid":["O.."],"interval":"0s"}`},
		{"large unpaced streams", 40, "bomberman/watch",
			asJSON(map[string]any{"grid": rowsOf(grid(1000, 1, ".O", 10)), "interval": "0s", "explain": true})},
		{"the queue method", 300, "bomberman/solve",
			asJSON(map[string]any{"grid": rowsOf(contest), "second": 200, "method": "METHOD_QUEUE"})},
		{"Check", 300, "bomberman/check", asJSON(map[string]any{"input": contest, "output": "O\n"})},
		{"Generate", 300, "chessboard/generate", `{"profile":"PROFILE_LARGEST","variant":25682}`},
		{"contest dungeons", 300, "dungeon/text", rooms(123_456)},
		{"typed dungeons", 100, "dungeon/solve", `{"attack":1,"explain":true,"rooms":[` +
			strings.Repeat(`{"kind":1,"attack":1,"health":2},`, 50_000) + `{"kind":2,"attack":1,"health":1}]}`},
		// These two are answered at once, so they never queue. They show what the budget leaves to a proxy.
		{"cheap calls to Solve", 300, "bomberman/solve", asJSON(map[string]any{"grid": rowsOf(contest), "second": 199})},
		{"cheap calls with no output to check", 300, "bomberman/check", asJSON(map[string]any{"input": contest})},
	} {
		floodBoth(b, built, flood.name, flood.callers, func(ctx context.Context, url string) (*http.Request, error) {
			return http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/"+flood.path, strings.NewReader(flood.body))
		})
	}
}

// BenchmarkGzipFloods shows what asking for gzip adds to a flood of large replies.
func BenchmarkGzipFloods(b *testing.B) {
	built := binaries(b)
	for _, flood := range []struct{ name, method, path, body string }{
		{"Generate", http.MethodPost, "/v1/dungeon/generate", `{"profile":"PROFILE_LARGEST","seed":1}`},
		{"a page", http.MethodGet, "/docs/swagger-ui-bundle.js", ""},
	} {
		for _, encoding := range []string{"identity", "gzip"} {
			call := func(ctx context.Context, url string) (*http.Request, error) {
				body := strings.NewReader(flood.body)
				request, err := http.NewRequestWithContext(ctx, flood.method, url+flood.path, body)
				// With the header set by hand, Go does not spend the same cores on unpacking.
				request.Header.Set("Accept-Encoding", encoding)
				return request, err
			}
			floodBoth(b, built, flood.name+"/"+encoding, 40, call)
		}
	}
}

// floodCall makes one request of a flood on the gateway at url.
type floodCall func(ctx context.Context, url string) (*http.Request, error)

func floodBoth(b *testing.B, built testbed.Binaries, name string, callers int, call floodCall) {
	b.Run(name+"/four processes", func(b *testing.B) {
		c := built.Cluster(b, nil)
		measureFlood(b, c.URL, slices.Collect(maps.Values(c.Processes)), callers, call)
	})
	b.Run(name+"/serve", func(b *testing.B) {
		args := append([]string{"serve"}, testbed.AnyPorts()...)
		serve := testbed.Launch(b, exec.Command(built.Path("trisolver"), args...))
		measureFlood(b, "http://"+serve.Address(b, "gateway"), []*testbed.Process{serve}, callers, call)
	})
}

func measureFlood(b *testing.B, url string, processes []*testbed.Process, callers int, call floodCall) {
	start := time.Now()
	ctx, stop := context.WithTimeout(b.Context(), floodTime)
	defer stop()
	via := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callers}}
	var running sync.WaitGroup
	for range callers {
		// A careless caller tries again at once, whatever the answer was.
		running.Go(func() {
			for ctx.Err() == nil {
				request, _ := call(ctx, url)
				if response, err := via.Do(request); err == nil {
					_, _ = io.Copy(io.Discard, response.Body)
					_ = response.Body.Close()
				}
			}
		})
	}
	var latest time.Duration
	running.Go(func() { latest = pacedLateness(b, url) })

	small := []func() error{
		overREST(url+"/v1/bomberman/solve", []byte(`{"grid":["O.."],"second":3}`)),
		overREST(url+"/v1/chessboard/generate", []byte(`{"profile":"PROFILE_TINY"}`)),
		overREST(url+"/v1/dungeon/text", []byte("1 2\n1 5 6")),
	}
	var waits []time.Duration
	failures := 0
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		asked := time.Now()
		if small[len(waits)%len(small)]() != nil {
			failures++
		}
		waits = append(waits, time.Since(asked))
	}
	running.Wait()

	peak, cpu := 0, time.Duration(0)
	for _, process := range processes {
		peak = max(peak, process.PeakMiB(b))
		process.Kill()
		cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	slices.Sort(waits)
	report(b, map[string]float64{
		"p90-ms":        waits[len(waits)*9/10].Seconds() * 1000,
		"failures":      float64(failures),
		"paced-late-ms": latest.Seconds() * 1000,
		"cores":         cpu.Seconds() / time.Since(start).Seconds(),
		"peak-MiB":      float64(peak),
	})
}

// pacedLateness watches a grid of the contest's size at 100 ms, and returns how late the latest frame was.
func pacedLateness(b *testing.B, url string) (latest time.Duration) {
	const interval = 100 * time.Millisecond
	time.Sleep(time.Second) // The flood is under way by then.
	body := asJSON(map[string]any{"grid": rowsOf(grid(200, 1, ".O", 10)), "interval": "0.1s", "toSecond": 35})
	due := time.Now()
	response, err := http.Post(url+"/v1/bomberman/watch", "application/json", strings.NewReader(body))
	if err != nil {
		b.Error(err)
		return 0
	}
	defer response.Body.Close()
	for frames := bufio.NewScanner(response.Body); frames.Scan(); due = due.Add(interval) {
		if !strings.HasPrefix(frames.Text(), `{"result"`) {
			b.Errorf("the paced stream got %.200s", frames.Text())
		}
		latest = max(latest, time.Since(due))
	}
	return latest
}

// BenchmarkOneUnpacedStream gives the frames a second that an idle system sends to one reader.
func BenchmarkOneUnpacedStream(b *testing.B) {
	built := binaries(b)
	c := built.Cluster(b, nil)
	serve := testbed.Launch(b, exec.Command(built.Path("trisolver"), append([]string{"serve"}, testbed.AnyPorts()...)...))
	for size, rows := range map[string][]string{"1×3": {"O.."}, "200×200": rowsOf(grid(200, 1, ".O", 10))} {
		measure := func(name string, open func(b *testing.B) (next func() bool)) {
			b.Run(size+"/"+name, func(b *testing.B) {
				next, start, frames := open(b), time.Now(), 0
				for time.Since(start) < 2*time.Second && next() {
					frames++
				}
				report(b, map[string]float64{"frames/s": float64(frames) / time.Since(start).Seconds()})
			})
		}
		measure("gRPC", func(b *testing.B) func() bool {
			stub := bombermanv1.NewBombermanServiceClient(testbed.Dial(b, c.Addresses["bomberman"]))
			stream, err := stub.Watch(b.Context(), &bombermanv1.WatchRequest{Grid: rows, Interval: durationpb.New(0)})
			if err != nil {
				b.Fatal(err)
			}
			return func() bool {
				_, err := stream.Recv()
				return err == nil
			}
		})
		for name, url := range map[string]string{"REST": c.URL, "REST from serve": "http://" + serve.Address(b, "gateway")} {
			measure(name, func(b *testing.B) func() bool {
				response := testbed.Open(b, http.MethodPost, url+"/v1/bomberman/watch",
					asJSON(map[string]any{"grid": rows, "interval": "0s"}))
				return bufio.NewScanner(response.Body).Scan
			})
		}
	}
}
