package testbed

import (
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Samples has a small input and its output for each service.
var Samples = map[string]struct{ Input, Output string }{
	"bomberman":  {"1 2 5\nO.\n", "OO\n"},
	"chessboard": {"2 2 2\nBB\nWB\n", "1\n"},
	"dungeon":    {"1 1\n1 5 3\n", "11\n"},
}

// CallSample sends a service its sample through the gateway at url.
func CallSample(t testing.TB, url, name string, headers ...string) Reply {
	t.Helper()
	return Do(t, http.MethodPost, url+"/v1/"+name+"/text", Samples[name].Input, headers...)
}

// Answers says whether a service answers its sample rightly.
func Answers(t testing.TB, url, name string) bool {
	t.Helper()
	return CallSample(t, url, name).Body == Samples[name].Output
}

// Post is for goroutines, which may not end a test.
func Post(ctx context.Context, via *http.Client, url string, body io.Reader) (status int, reply string, err error) {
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

// ReadEvents reads Server-Sent Events to their end. It returns their ids, and the name of the last.
func ReadEvents(body io.Reader) (ids []int64, last string) {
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

// SecondsIn returns the seconds in the output of `trisolver watch --json`.
func SecondsIn(output string) (seconds []int64) {
	for _, match := range regexp.MustCompile(`"second": ?"(\d+)"`).FindAllStringSubmatch(output, -1) {
		second, _ := strconv.ParseInt(match[1], 10, 64)
		seconds = append(seconds, second)
	}
	return seconds
}

// CheckWhole requires every second from 0 to last, in order and once.
func CheckWhole(t testing.TB, who string, seconds []int64, last int) {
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

// AwaitMetric waits until the metrics at address have a line.
func AwaitMetric(t testing.TB, address, line string) {
	t.Helper()
	Eventually(t, line, func() bool {
		return strings.Contains(Do(t, http.MethodGet, "http://"+address+"/metrics", "").Body, "\n"+line+"\n")
	})
}

// MetricsOf returns the address of a system's metrics.
func MetricsOf(t testing.TB, s *System) string {
	t.Helper()
	address, err := s.Log.Address("metrics")
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// StudentSource returns a right solution from tests/testdata/students with a line of code in it,
// and the number of that line.
func StudentSource(t testing.TB, file, code string) (string, int) {
	content, err := os.ReadFile(filepath.Join(root(), "tests", "testdata", "students", file))
	if err != nil {
		t.Fatal(err)
	}
	at := regexp.MustCompile(`(//|#) FAULT`).FindSubmatchIndex(content)
	before, comment := string(content[:at[0]]), string(content[at[2]:at[3]])
	return before + code + " " + comment + " 한글 주석" + string(content[at[1]:]), strings.Count(before, "\n") + 1
}

// Folder makes a temporary folder with files, whose names have slashes.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Zip writes files into a new zip, and returns its path.
func Zip(t testing.TB, files map[string]string) string {
	var content strings.Builder
	writer := zip.NewWriter(&content)
	for name, text := range files {
		file, err := writer.Create(name)
		if err == nil {
			_, err = io.WriteString(file, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Folder(t, map[string]string{"problems.zip": content.String()}), "problems.zip")
}
