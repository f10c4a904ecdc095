//go:build bench

package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// buildPeer compiles the contest-style C++ that the command is measured against.
func buildPeer(b *testing.B) string {
	peer := filepath.Join(b.TempDir(), "peer")
	if output, err := exec.Command("g++", "-O3", "-march=native", "-o", peer, "testdata/peer.cpp").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return peer
}

// saved returns a file that holds content.
func saved(b *testing.B, content string) *os.File {
	file, err := os.CreateTemp(b.TempDir(), "")
	if err == nil {
		_, err = file.WriteString(content)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = file.Close() })
	return file
}

// command returns a process that will read a file from its start.
func command(b *testing.B, input *os.File, words ...string) *exec.Cmd {
	if _, err := input.Seek(0, 0); err != nil {
		b.Fatal(err)
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdin = input
	return cmd
}

func secondsOf(b *testing.B, cmd *exec.Cmd) float64 {
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatal(cmd, err)
	}
	return time.Since(start).Seconds()
}

// peakMiB uses GNU time, since a child of this process would count its parent's memory too.
func peakMiB(b *testing.B, input *os.File, words ...string) float64 {
	var log strings.Builder
	cmd := command(b, input, append([]string{"time", "-f", "%M"}, words...)...)
	cmd.Stderr = &log
	secondsOf(b, cmd)
	kib, err := strconv.ParseFloat(strings.TrimSpace(log.String()), 64)
	if err != nil {
		b.Fatal(err)
	}
	return kib / 1024
}

// BenchmarkCommand times `trisolver solve` as a whole process, in turn with the C++.
func BenchmarkCommand(b *testing.B) {
	trisolver, peer := binaries(b).Path("trisolver"), buildPeer(b)
	for _, race := range []struct{ problem, input string }{
		{"bomberman", grid(4000, 999_999_997, ".O", 10)},
		{"chessboard", grid(4000, 2000, "BW", 50)},
		{"dungeon", rooms(1_234_560)},
	} {
		b.Run(race.problem, func(b *testing.B) {
			input := saved(b, race.input)
			ours, theirs := []string{trisolver, "solve", race.problem}, []string{peer, race.problem}
			got, _ := command(b, input, ours...).Output()
			want, _ := command(b, input, theirs...).Output()
			if len(got) == 0 || !bytes.Equal(got, want) {
				b.Fatal("the answers differ")
			}
			var ratios []float64
			for range 31 {
				ratios = append(ratios, secondsOf(b, command(b, input, ours...))/secondsOf(b, command(b, input, theirs...)))
			}
			report(b, map[string]float64{
				"of-C++":        median(ratios),
				"peak-MiB":      peakMiB(b, input, ours...),
				"json-peak-MiB": peakMiB(b, input, append(ours, "--json")...),
			})
		})
	}
}
