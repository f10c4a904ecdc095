//go:build bench

package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/tests/testbed"
)

// BenchmarkJudge gives the time to judge a right program, over the time that its
// runs take when xargs starts them as many at a time.
func BenchmarkJudge(b *testing.B) {
	trisolver, folder := binaries(b).Path("trisolver"), b.TempDir()
	compiled, jobs := filepath.Join(folder, "right"), fmt.Sprint(min(runtime.GOMAXPROCS(0), 8))
	secondsOf(b, exec.Command("gcc", "-O2", "-w", "-o", compiled, "../testdata/students/dungeon.c"))
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		b.Fatal(err)
	}

	// A first judging keeps a copy of every input.
	inputs := filepath.Join(folder, "inputs")
	if err := os.Mkdir(inputs, 0o700); err != nil {
		b.Fatal(err)
	}
	judge := []string{"judge", "dungeon", "--seed", "1", "--jobs", jobs, "--"}
	secondsOf(b, exec.Command(trisolver, append(judge, "sh", "-c", `tee "$(mktemp -p "$0")" | "$1"`, inputs, compiled)...))

	for name, program := range map[string][]string{"C": {compiled}, "Python": {string(python), "../testdata/students/dungeon.py"}} {
		b.Run(name, func(b *testing.B) {
			const script = `inputs=$0 jobs=$1; shift; ls -dtr "$inputs"/* | xargs -P "$jobs" -I INPUT sh -c 'exec "$@" < "$0"' INPUT "$@"`
			var ours, ratios []float64
			for i := range 7 {
				ours = append(ours, secondsOf(b, exec.Command(trisolver, append(judge, program...)...)))
				ratios = append(ratios,
					ours[i]/secondsOf(b, exec.Command("sh", append([]string{"-c", script, inputs, jobs}, program...)...)))
			}
			report(b, map[string]float64{"seconds": median(ours), "of-shell": median(ratios)})
		})
	}
}

// BenchmarkWait gives the time from the command to the verdict on a right program.
// C++ has bits/stdc++.h, and the median leaves out the judging that precompiles it.
func BenchmarkWait(b *testing.B) {
	trisolver := binaries(b).Path("trisolver")
	for _, file := range []string{rightCpp(b), students + "dungeon.py", students + "dungeon.java", students + "dungeon.js"} {
		b.Run(filepath.Ext(file)[1:], func(b *testing.B) {
			var quick, thorough []float64
			for range 5 {
				quick = append(quick, secondsOf(b, exec.Command(trisolver, "judge", "dungeon", file)))
				thorough = append(thorough, secondsOf(b, exec.Command(trisolver, "judge", "dungeon", file, "--thorough")))
			}
			report(b, map[string]float64{"seconds": median(quick), "thorough-seconds": median(thorough)})
		})
	}
}

// BenchmarkSanitizers gives the time until a terminal shows "Accepted" for a right C++ program, and the whole
// command's time over that. The median leaves out the judging that precompiles the header.
func BenchmarkSanitizers(b *testing.B) {
	source := rightCpp(b)
	var accepted, ratios []float64
	for i := range 5 {
		screen, terminal := testbed.OpenTerminal(b)
		cmd := exec.Command(binaries(b).Path("trisolver"), "judge", "dungeon", source, "--locale", "en")
		cmd.Stdout, cmd.Stderr = terminal, terminal
		cmd.Env = append(os.Environ(), "TERM=xterm")
		start := time.Now()
		judging := testbed.Launch(b, cmd)
		_ = terminal.Close() // The command has its own copy.

		// Progress is drawn on one line again and again, so this reads by words.
		words := bufio.NewScanner(screen)
		words.Split(bufio.ScanWords)
		for words.Scan() && !strings.Contains(words.Text(), "Accepted") {
		}
		accepted = append(accepted, time.Since(start).Seconds())
		if status := judging.Exit(b); status != 0 {
			b.Fatalf("the exit status is %d", status)
		}
		ratios = append(ratios, time.Since(start).Seconds()/accepted[i])
	}
	report(b, map[string]float64{"accepted-seconds": median(accepted), "whole-of-accepted": median(ratios)})
}

// rightCpp returns the path of a right program for the dungeon, which includes bits/stdc++.h.
func rightCpp(b *testing.B) string {
	c, err := os.ReadFile(students + "dungeon.c")
	if err != nil {
		b.Fatal(err)
	}
	dir := testbed.Folder(b, map[string]string{"dungeon.cpp": "#include <bits/stdc++.h>\n" + string(c)})
	return filepath.Join(dir, "dungeon.cpp")
}
