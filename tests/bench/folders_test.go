//go:build bench

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/tests/testbed"
)

const (
	dungeonGenerator = `#include <bits/stdc++.h>
int main(int, char **argv) {
	std::mt19937 random(atoi(argv[1]));
	auto upTo = [&](int most) { return int(random() % most) + 1; };
	int rooms = upTo(20);
	printf("%d %d\n", rooms, upTo(9));
	while (rooms--) printf("%d %d %d\n", rooms ? upTo(2) : 1, upTo(99), upTo(99));
}`
	dungeonValidator = `#include <bits/stdc++.h>
int read(int most, char after) {
	long long value;
	if (scanf("%lld", &value) < 1 || value < 1 || value > most || getchar() != after) exit(1);
	return value;
}
int main() {
	int rooms = read(123456, ' ');
	read(1000000, '\n');
	while (rooms--) read(rooms ? 2 : 1, ' '), read(1000000, ' '), read(1000000, '\n');
	return getchar() != EOF;
}`
)

// BenchmarkFolder gives the wait for a right C++ program on the dungeon as a folder, over that on the built-in
// one. The median leaves out the judging that builds the helpers. It also gives what 8,000 folders add to a start.
func BenchmarkFolder(b *testing.B) {
	trisolver := binaries(b).Path("trisolver")
	c, err := os.ReadFile(students + "dungeon.c")
	if err != nil {
		b.Fatal(err)
	}
	right := "#include <bits/stdc++.h>\n" + string(c)
	files := map[string]string{"p/correct.cpp": right, "p/generator.cpp": dungeonGenerator, "p/validator.cpp": dungeonValidator}
	for i := range 8000 {
		for _, name := range []string{"metadata.yaml", "correct.cpp", "generator.cpp", "validator.cpp", "sample_1.in", "sample_1.out"} {
			files[fmt.Sprintf("set/site/%d/%s", i, name)] = ""
		}
	}
	files["main.cpp"], files["set/one/1.in"], files["set/one/1.out"] = right, "1 1\n1 1 1\n", "1\n"
	dir := testbed.Folder(b, files)
	judge := func(problem string, flags ...string) float64 {
		return secondsOf(b, exec.Command(trisolver, append([]string{"judge", problem, filepath.Join(dir, "main.cpp")}, flags...)...))
	}
	var waits, ratios, added []float64
	for i := range 5 {
		waits = append(waits, judge(filepath.Join(dir, "p")))
		ratios = append(ratios, waits[i]/judge("dungeon"))
		added = append(added, judge("one", "--problems", filepath.Join(dir, "set"))-judge(filepath.Join(dir, "set", "one")))
	}
	report(b, map[string]float64{"seconds": median(waits), "of-built-in": median(ratios), "seconds-for-8000": median(added)})
}

const rightForTheExample = `#include <stdio.h>
#include <stdlib.h>
struct band { int start, end; } bands[100000];
int byEnd(const void *a, const void *b) { return ((struct band *)a)->end - ((struct band *)b)->end; }
int main(void) {
	int count, taken = 0, freeFrom = 0;
	scanf("%d", &count);
	for (int i = 0; i < count; i++) scanf("%d %d", &bands[i].start, &bands[i].end);
	qsort(bands, count, sizeof *bands, byEnd);
	for (int i = 0; i < count; i++) if (bands[i].start >= freeFrom) taken++, freeFrom = bands[i].end;
	printf("%d\n", taken);
}`

// BenchmarkPythonFolder gives the wait on the manual's example, whose own programs are all in Python.
func BenchmarkPythonFolder(b *testing.B) {
	const example = "../../docs/example"
	dir := testbed.Folder(b, map[string]string{"right.c": rightForTheExample})
	for name, source := range map[string]string{"C": filepath.Join(dir, "right.c"), "Python": example + "/correct.py"} {
		b.Run(name, func(b *testing.B) {
			var waits []float64
			for range 5 {
				waits = append(waits, secondsOf(b, exec.Command(binaries(b).Path("trisolver"), "judge", example, source)))
			}
			report(b, map[string]float64{"seconds": median(waits)})
		})
	}
}

// BenchmarkGrowing gives what the grown inputs add to the wait for a right C++ program, at a folder's first judging and
// at later ones. It compares with the same folder with no room to grow. It also gives the wait for a wrong answer.
func BenchmarkGrowing(b *testing.B) {
	c, err := os.ReadFile(students + "dungeon.c")
	if err != nil {
		b.Fatal(err)
	}
	right := "#include <bits/stdc++.h>\n" + string(c)
	files := map[string]string{"right.cpp": right, "wrong.c": "int main() {}"}
	for name, most := range map[string]string{"large": "123456", "small": "20"} {
		files[name+"/correct.cpp"], files[name+"/generator.cpp"] = right, dungeonGenerator
		files[name+"/validator.cpp"] = strings.Replace(dungeonValidator, "123456", most, 1)
	}
	trisolver, dir, cache := binaries(b).Path("trisolver"), testbed.Folder(b, files), b.TempDir()
	b.Setenv("XDG_CACHE_HOME", cache)
	judge := func(problem, source string) float64 {
		cmd := exec.Command(trisolver, "judge", problem, source, "--shrink-time", "0")
		cmd.Dir = dir
		start := time.Now()
		if err := cmd.Run(); err != nil && source != "wrong.c" {
			b.Fatal(err)
		}
		return time.Since(start).Seconds()
	}
	judge("./large", "right.cpp") // These two build the helpers.
	judge("./small", "right.cpp")
	var wrong, first, later []float64
	for range 5 {
		without := judge("./small", "right.cpp")
		if err := os.RemoveAll(filepath.Join(cache, "trisolver", "grown")); err != nil {
			b.Fatal(err)
		}
		wrong = append(wrong, judge("./large", "wrong.c"))
		first = append(first, judge("./large", "right.cpp")-without)
		later = append(later, judge("./large", "right.cpp")-without)
		judge("./small", "right.cpp")
	}
	report(b, map[string]float64{
		"seconds-to-fail": median(wrong), "added-at-first": median(first), "added-later": median(later),
	})
}
