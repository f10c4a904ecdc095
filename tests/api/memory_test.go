//go:build memory

package api_test

import (
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/tests/testbed"
)

func checkPeaks(t *testing.T, c *testbed.Cluster, mostMiB int) {
	for name, process := range c.Processes {
		if peak := process.PeakMiB(t); peak > mostMiB {
			t.Errorf("%s peaked at %d MiB, over %d", name, peak, mostMiB)
		} else if peak > 50 {
			t.Logf("%s peaked at %d MiB", name, peak)
		}
	}
}

func TestMemoryOfRefusals(t *testing.T) {
	c := testbed.Built(t).Cluster(t, nil)
	var slowest time.Duration
	for _, refuse := range oversized(t, &c.System) {
		start := time.Now()
		refuse()
		slowest = max(slowest, time.Since(start))
	}
	t.Logf("the slowest refusal took %v", slowest.Round(time.Millisecond))
	checkPeaks(t, c, 300)
}

var errBusy = errors.New("busy")

// flood has callers make a call three times each, while small calls go on.
func flood(t *testing.T, c *testbed.Cluster, service string, callers int, call func() error) {
	var answered, refused, done atomic.Int32
	var calling sync.WaitGroup
	for range callers {
		calling.Go(func() {
			defer done.Add(1)
			for range 3 {
				switch err := call(); {
				case err == nil:
					answered.Add(1)
				case errors.Is(err, errBusy):
					refused.Add(1)
				default:
					t.Error(err)
				}
			}
		})
	}
	for ; int(done.Load()) < callers; time.Sleep(20 * time.Millisecond) {
		if reply := testbed.CallSample(t, c.URL, service); reply.Body != testbed.Samples[service].Output {
			t.Errorf("a small call got %s", reply.Body)
		}
	}
	calling.Wait()
	if t.Logf("%d answered, %d refused", answered.Load(), refused.Load()); answered.Load() == 0 {
		t.Error("no large call was answered")
	}
	checkPeaks(t, c, 1536)
}

func TestMemoryUnderFloods(t *testing.T) {
	const side, room = catalog.MaxSide, `{"kind":1,"attack":1,"health":2}`
	fitJSON := (catalog.MaxRequestBytes - 100) / len(room+",")
	for _, c := range []struct {
		apiCase
		only string // if set, the one route that can carry it
	}{
		{apiCase{"bomberman/Solve", `{"explain":true,"second":1,"grid":` + rows("O", side, side) + `}`,
			`{"second":1,"phase":"PHASE_WAIT","bombCount":16777216,"grid":` + rows("O", side, side) + `,"fuses":` + rows("2", side, side) + `}`}, ""},
		{apiCase{"bomberman/Check", jsonOf("input", "4096 4096 1\n"+lines(strings.Repeat("O", side), side)), `{"verdict":"VERDICT_WRONG_ANSWER",` +
			`"observations":[{"id":"no-output","text":"The program prints nothing.","kind":"OBSERVATION_KIND_PRESENTATION"}],` +
			`"difference":{"line":1,"column":1,"expected":"` + strings.Repeat("O", side) + `"},` +
			jsonOf("expected", lines(strings.Repeat("O", side), side))[1:]},
			""},
		{apiCase{"chessboard/SolveText", jsonOf("input", "4096 4096 2048\n"+lines(strings.Repeat("B", side), side)), `{"output":"2097152\n"}`}, ""},
		{apiCase{
			"dungeon/SolveText",
			jsonOf("input", "1500000 1\n"+lines("1 1000000 1000000    ", catalog.MaxRooms)),
			`{"output":"1499998500000000001\n"}`,
		}, ""},
		{apiCase{"dungeon/Solve", `{"attack":1,"rooms":` + list(room, fitJSON) + `}`, fmt.Sprintf(`{"maxHp":%d,"criticalRoom":%d}`, fitJSON+1, fitJSON-1)}, "REST"},
		{apiCase{
			"dungeon/Solve",
			`{"attack":1,"rooms":` + list(room, catalog.MaxRooms) + `}`,
			`{"maxHp":1500001,"criticalRoom":1499999}`,
		}, "gRPC"},
	} {
		service, method, _ := strings.Cut(c.rpc, "/")
		request, want := c.messages(t)
		parse(t, c.want, want)
		if c.only != "gRPC" {
			t.Run("REST/"+c.rpc, func(t *testing.T) {
				cluster := testbed.Built(t).Cluster(t, nil)
				path, body, raw := c.overREST(request)
				flood(t, cluster, service, 64, func() error {
					code, reply, err := testbed.Post(t.Context(), http.DefaultClient, cluster.URL+path,
						strings.NewReader(body))
					if got := want.ProtoReflect().New().Interface(); code == http.StatusTooManyRequests {
						return errBusy
					} else if err != nil || decodeREST(reply, raw, got) != nil || !proto.Equal(got, want) {
						return errors.Join(fmt.Errorf("got %d %.200s", code, reply), err)
					}
					return nil
				})
			})
		}
		if c.only != "REST" {
			t.Run("gRPC/"+c.rpc, func(t *testing.T) {
				cluster := testbed.Built(t).Cluster(t, nil)
				encoded, _ := proto.Marshal(request)
				message := rawMessage(string(encoded))
				conn := testbed.Dial(t, cluster.Addresses[service])
				flood(t, cluster, service, 16, func() error {
					got := want.ProtoReflect().New().Interface()
					if err := conn.Invoke(t.Context(), "/"+serviceName(service)+"/"+method, message, got); status.Code(err) == codes.ResourceExhausted {
						return errBusy
					} else if err != nil || !proto.Equal(got, want) {
						return errors.Join(errors.New("no right answer"), err)
					}
					return nil
				})
			})
		}
	}
}

func TestMemoryOfTheCommand(t *testing.T) {
	for problem, input := range map[string]string{
		"bomberman":  "4000 4000 999999997\n" + lines(strings.Repeat("O.......", 500), 4000),
		"chessboard": "4000 4000 2000\n" + lines(strings.Repeat("BBWW", 1000), 4000),
		"dungeon":    "1234560 1\n" + lines("1 654321 123456", 1_234_560),
	} {
		for _, flags := range [][]string{nil, {"--json"}} {
			// GNU time, since a child of this process would count its parent's memory too.
			args := append([]string{"-f", "%M", testbed.Built(t).Path("trisolver"), "solve", problem,
				testbed.WriteFile(t, input)}, flags...)
			process := testbed.Launch(t, exec.Command("time", args...))
			// JSON needs the whole response in memory, and its encoding beside it.
			mostMiB := map[bool]int{true: 40, false: 160}[flags == nil]
			status, kib := process.Exit(t), 0
			if _, err := fmt.Sscan(process.Log.String(), &kib); err != nil || status != 0 || kib > mostMiB<<10 {
				t.Errorf("%s %v: status %d, %s", problem, flags, status, process.Log)
			}
			t.Logf("%s %v peaked at %d MiB", problem, flags, kib>>10)
		}
	}
}
