//go:build bench

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkGrade grades classes in C, in which every third student has a mistake.
func BenchmarkGrade(b *testing.B) {
	source, err := os.ReadFile(students + "dungeon.c")
	if err != nil {
		b.Fatal(err)
	}
	trisolver := binaries(b).Path("trisolver")
	measure := func(size int) (seconds, mib float64) {
		class := b.TempDir()
		for i := range size {
			fault := []string{"attack++;", "", ""}[i%3]
			if err := os.WriteFile(filepath.Join(class, fmt.Sprint("s", i, ".c")), []byte(strings.Replace(string(source), "// FAULT", fault, 1)), 0o600); err != nil {
				b.Fatal(err)
			}
		}
		start := time.Now()
		words := []string{trisolver, "grade", "16434", class, "--by-student", "--feedback", b.TempDir()}
		mib = peakMiB(b, saved(b, ""), slices.Concat([]string{"sh", "-c", `exec "$@" 2>/dev/null`, "sh"}, words)...)
		return time.Since(start).Seconds(), mib
	}
	fewSeconds, fewMiB := measure(6)
	seconds, mib := measure(60)
	report(b, map[string]float64{"seconds-for-60": seconds, "of-time-for-6": seconds / fewSeconds, "MiB": mib, "of-MiB-for-6": mib / fewMiB})
}
