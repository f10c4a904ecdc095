//go:build bench

package bench

import (
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

const students = "../testdata/students/"

func startJudge(b *testing.B, built testbed.Binaries) string {
	return testbed.Launch(b, exec.Command(built.Path("judge-service"), "--listen", testbed.AnyPort)).Address(b, "judge")
}

// BenchmarkJudgeService gives the time for a right program through the service, over the command's own.
func BenchmarkJudgeService(b *testing.B) {
	built := binaries(b)
	address := startJudge(b, built)
	for _, file := range []string{"dungeon.py", "dungeon.java"} {
		b.Run(file, func(b *testing.B) {
			seconds := func(flags ...string) float64 {
				return secondsOf(b, exec.Command(built.Path("trisolver"), append([]string{"judge", "16434", students + file, "--seed=1"}, flags...)...))
			}
			var ratios []float64
			for range 5 {
				ratios = append(ratios, seconds("--addr", address)/seconds())
			}
			report(b, map[string]float64{"of-command": median(ratios)})
		})
	}
}

// BenchmarkClass submits twenty programs at once, two of them endless, while small calls go to a solver.
func BenchmarkClass(b *testing.B) {
	built := binaries(b)
	c := built.Cluster(b, nil).Client(b, client.WithJudge(startJudge(b, built)))
	start := time.Now()
	var class sync.WaitGroup
	var left atomic.Int64
	for i := range 20 {
		file, want := []string{"dungeon.c", "dungeon.py", "dungeon.java", "dungeon.js"}[i%4], runner.Accepted
		source, err := os.ReadFile(students + file)
		if err != nil {
			b.Fatal(err)
		}
		if i < 2 {
			want, source = runner.TimeLimit, []byte([]string{"int main() { for (;;); }", "while True: pass"}[i])
		}
		left.Add(1)
		class.Go(func() {
			defer left.Add(-1)
			for response, err := range c.Judge.Judge(b.Context(), &judgev1.JudgeRequest{Problem: 16434, FileName: file, Source: string(source)}) {
				if report := response.GetReport(); err != nil || report != nil && report.GetVerdict() != want {
					b.Errorf("%s: %v, %v", file, report, err)
				}
			}
		})
	}
	var waits []float64
	for ; left.Load() > 0; time.Sleep(20 * time.Millisecond) {
		called := time.Now()
		if _, err := c.Dungeon.SolveText(b.Context(), "1 1\n1 5 3\n"); err != nil {
			b.Error(err)
		}
		waits = append(waits, time.Since(called).Seconds()*1000)
	}
	class.Wait()
	slices.Sort(waits)
	report(b, map[string]float64{"submissions/min": 20 / time.Since(start).Minutes(), "small-call-p90-ms": waits[len(waits)*9/10]})
}
