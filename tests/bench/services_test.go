//go:build bench

package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/trisolver/trisolver/client"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

const callers = 64

// binaries builds the project, unless BINARIES names a folder with another build to measure.
func binaries(b *testing.B) testbed.Binaries {
	if folder := os.Getenv("BINARIES"); folder != "" {
		return testbed.Binaries(folder)
	}
	return testbed.Built(b)
}

func cluster(b *testing.B) *testbed.Cluster { return binaries(b).Cluster(b, nil) }

func median[T cmp.Ordered](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// report replaces the time of the whole benchmark, which means nothing here.
func report(b *testing.B, metrics map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
}

func overGRPC(b *testing.B, address string, request *pb.SolveRequest) func() error {
	stub := pb.NewDungeonServiceClient(testbed.Dial(b, address))
	return func() error {
		_, err := stub.Solve(b.Context(), request)
		return err
	}
}

func overREST(url string, body []byte) func() error {
	via := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callers}}
	return func() error {
		response, err := via.Post(url, "application/json", bytes.NewReader(body))
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if reply, err := io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
			return cmp.Or(err, fmt.Errorf("%s: %s", response.Status, reply))
		}
		return nil
	}
}

// rate returns the calls a second that all the callers make together.
func rate(b *testing.B, call func() error) float64 {
	var calls atomic.Int64
	var calling sync.WaitGroup
	start := time.Now()
	for range callers {
		calling.Go(func() {
			for ; time.Since(start) < time.Second; calls.Add(1) {
				if err := call(); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	calling.Wait()
	return float64(calls.Load()) / time.Since(start).Seconds()
}

func BenchmarkSmallCalls(b *testing.B) {
	c, bare := cluster(b), startBare(b, "service")
	request := &pb.SolveRequest{Attack: 2, Rooms: []*pb.Room{client.Monster(5, 6), client.Potion(1, 99), client.Monster(4, 10)}}
	body, _ := protojson.Marshal(request)
	const path = "/v1/dungeon/solve"
	race := func(name string, ours, theirs func() error) {
		b.Run(name, func(b *testing.B) {
			var ourRates, bareRates, ratios []float64
			for i := range 9 { // in turn, so that both meet the same noise
				ourRates, bareRates = append(ourRates, rate(b, ours)), append(bareRates, rate(b, theirs))
				ratios = append(ratios, ourRates[i]/bareRates[i])
			}
			report(b, map[string]float64{"calls/s": median(ourRates), "bare-calls/s": median(bareRates), "ratio": median(ratios)})
		})
	}
	race("gRPC", overGRPC(b, c.Addresses["dungeon"], request), overGRPC(b, bare, request))
	race("REST", overREST(c.URL+path, body), overREST("http://"+startBare(b, bare)+path, body))
}

func BenchmarkLargestContestDungeon(b *testing.B) {
	c, random, request := cluster(b), rand.New(rand.NewPCG(1, 1)), &pb.SolveRequest{Attack: 1}
	text := []byte("123456 1\n")
	for range 123_456 {
		room := &pb.Room{Kind: pb.RoomKind(1 + random.IntN(10)/7), Attack: 1 + random.Int32N(1e6), Health: 1 + random.Int32N(1e6)}
		request.Rooms, text = append(request.Rooms, room), fmt.Appendln(text, int(room.Kind), room.Attack, room.Health)
	}
	asJSON, _ := protojson.Marshal(request)
	measure := func(name string, call func() error) {
		b.Run(name, func(b *testing.B) {
			var took []float64
			for range 101 {
				start := time.Now()
				if err := call(); err != nil {
					b.Fatal(err)
				}
				took = append(took, time.Since(start).Seconds()*1000)
			}
			report(b, map[string]float64{"median-ms": median(took)})
		})
	}
	peer, file := buildPeer(b), saved(b, string(text))
	measure("C++ as a whole process", func() error { return command(b, file, peer, "dungeon").Run() })
	measure("REST text", overREST(c.URL+"/v1/dungeon/text", text))
	measure("gRPC typed", overGRPC(b, c.Addresses["dungeon"], request))
	measure("REST JSON", overREST(c.URL+"/v1/dungeon/solve", asJSON))
}

// Frame i of a stream is due i seconds after its first. The wait for that one is given apart.
func BenchmarkWatchers(b *testing.B) {
	const watchers, connections, seconds = 10_000, 100, 20
	c := cluster(b)
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the watchers' own pauses are not the service's
	request := &bombermanv1.WatchRequest{Grid: slices.Repeat([]string{strings.Repeat("O....", 4)}, 20), ToSecond: new(int64(seconds))}
	late, opening := make([][]time.Duration, watchers), make([]time.Duration, watchers)
	var watching sync.WaitGroup
	for first := 0; first < watchers; first += watchers / connections {
		stub := bombermanv1.NewBombermanServiceClient(testbed.Dial(b, c.Addresses["bomberman"]))
		for w := first; w < first+watchers/connections; w++ {
			watching.Go(func() {
				asked := time.Now()
				stream, err := stub.Watch(b.Context(), request)
				for second := int64(0); err == nil; second++ {
					var frame *bombermanv1.WatchResponse
					if frame, err = stream.Recv(); err == nil && frame.GetSecond() == second {
						if second == 0 {
							opening[w] = time.Since(asked)
						}
						late[w] = append(late[w], time.Since(asked)-opening[w]-time.Duration(second)*time.Second)
					}
				}
			})
		}
		time.Sleep(time.Second / connections) // they arrive over a second
	}
	watching.Wait()
	all := slices.Concat(late...)
	if len(all) == 0 {
		b.Fatal("no frame came")
	}
	slices.Sort(all)
	slices.Sort(opening)
	report(b, map[string]float64{
		"lost-frames":  float64(watchers*(seconds+1) - len(all)),
		"p99-late-ms":  all[len(all)*99/100].Seconds() * 1000,
		"p99-first-ms": opening[watchers*99/100].Seconds() * 1000,
		"peak-MiB":     float64(c.Processes["bomberman"].PeakMiB(b)),
	})
}
