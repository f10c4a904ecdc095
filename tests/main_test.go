package tests

import (
	"bufio"
	"context"
	"flag"
	"io"
	"log"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

var build func() (testbed.Binaries, error)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "trisolver-e2e")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	build = sync.OnceValues(func() (testbed.Binaries, error) { return testbed.Build(folder) })
	// Many of these tests only wait for a timeout, so more can run at once than there are cores.
	// A -parallel on the command line is parsed later, and still holds.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	m.Run()
}

func binaries(t testing.TB) testbed.Binaries {
	t.Helper()
	built, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// samples has a small input and its output for each service.
var samples = map[string]struct{ input, output string }{
	"bomberman":  {"1 2 5\nO.\n", "OO\n"},
	"chessboard": {"2 2 2\nBB\nWB\n", "1\n"},
	"dungeon":    {"1 1\n1 5 3\n", "11\n"},
}

func callSample(t testing.TB, url, name string, headers ...string) testbed.Reply {
	t.Helper()
	return testbed.Do(t, http.MethodPost, url+"/v1/"+name+"/text", samples[name].input, headers...)
}

func answers(t testing.TB, url, name string) bool {
	t.Helper()
	return callSample(t, url, name).Body == samples[name].output
}

// post is for goroutines, which may not end a test.
func post(ctx context.Context, via *http.Client, url string, body io.Reader) (status int, reply string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, body)
	if err != nil {
		return 0, "", err
	}
	response, err := via.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// readEvents reads Server-Sent Events to their end. It returns their ids, and the name of the last.
func readEvents(body io.Reader) (ids []int64, last string) {
	for lines := bufio.NewScanner(body); lines.Scan(); {
		if id, ok := strings.CutPrefix(lines.Text(), "id: "); ok {
			second, _ := strconv.ParseInt(id, 10, 64)
			ids = append(ids, second)
		}
		if name, ok := strings.CutPrefix(lines.Text(), "event: "); ok {
			last = name
		}
	}
	return ids, last
}

// secondsIn returns the seconds in the output of `trisolver watch --json`.
func secondsIn(output string) (seconds []int64) {
	for _, match := range regexp.MustCompile(`"second": ?"(\d+)"`).FindAllStringSubmatch(output, -1) {
		second, _ := strconv.ParseInt(match[1], 10, 64)
		seconds = append(seconds, second)
	}
	return seconds
}

// checkWhole requires every second from 0 to last, in order and once.
func checkWhole(t testing.TB, who string, seconds []int64, last int) {
	t.Helper()
	for i, second := range seconds {
		if second != int64(i) {
			t.Errorf("%s: frame %d is second %d", who, i, second)
			return
		}
	}
	if len(seconds) != last+1 {
		t.Errorf("%s: got %d frames, want %d", who, len(seconds), last+1)
	}
}

// awaitMetric waits until the metrics at address have a line.
func awaitMetric(t testing.TB, address, line string) {
	t.Helper()
	testbed.Eventually(t, line, func() bool {
		return strings.Contains(testbed.Do(t, http.MethodGet, "http://"+address+"/metrics", "").Body, "\n"+line+"\n")
	})
}

func metricsOf(t testing.TB, s *testbed.System) string {
	t.Helper()
	address, err := s.Log.Address("metrics")
	if err != nil {
		t.Fatal(err)
	}
	return address
}
