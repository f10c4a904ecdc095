//go:build languages && linux

package judge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

// In these tests the problem of folders_test.go has up to 300,000 numbers, though its generator makes 30.
func boundedProblem(t *testing.T, more files) string {
	all := problemWith(more)
	all["validator.c"] = strings.Replace(all["validator.c"], "n < 1 ||", "n < 1 || n > 300000 ||", 1)
	return testbed.Folder(t, all)
}

func TestLanguageASlowProgramIsRefutedAndItsLineIsNamed(t *testing.T) {
	const python = `n = int(input())
a = list(map(int, input().split()))
best = -99
for i in range(n):
    if 10 not in a:
        best = max(best, a[i])
print(best)
`
	const java = `import java.io.*;
class Main { public static void main(String[] args) throws IOException {
	StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
	in.nextToken(); int n = (int) in.nval, best = -99; var seen = new java.util.LinkedList<Integer>();
	for (int i = 0; i < n; i++) { in.nextToken(); seen.add((int) in.nval); }
	for (int i = 0; i < n; i++)
		best = Math.max(best, seen.get(i));
	System.out.println(best);
} }`
	const cpp = `#include <algorithm>
#include <cstdio>
#include <vector>
int main() { int n, best = -99; scanf("%d", &n); std::vector<int> a(n);
	for (int &x : a) scanf("%d", &x);
	for (int i = 1; i <= n; i++)
		best = std::max(best, *std::max_element(a.begin(), a.begin() + i));
	printf("%d\n", best);
}`
	inC := c(`static volatile int a[300000]; int n, best = -99; scanf("%d", &n);
for (int i = 0; i < n; i++) scanf("%d", a + i);
for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) if (a[j] > best) best = a[j];
printf("%d\n", best);`)
	for _, test := range []struct{ language, file, source, place string }{
		{"python", "a.py", python, "a.py:5:"},
		{"pypy", "a.py", python, "a.py:5:"},
		{"java", "Main.java", java, "Main.java:7:"},
		{"c++", "a.cpp", cpp, "a.cpp:7:"},
		{"c", "a.c", inC, "a.c:6:"},
	} {
		t.Run(test.language, func(t *testing.T) {
			dir := boundedProblem(t, files{test.file: test.source})
			_, output := runIn(t, dir, "judge", ".", test.file, "--language", test.language, "--time-limit", "1")
			testbed.Contains(t, output, "Time limit", test.place, "takes the most time", "The judge made this input")
		})
	}
}

func TestLanguageARecursionThatIsTooDeepForPythonNamesItsLimit(t *testing.T) {
	const recursive = `n = int(input())
a = list(map(int, input().split()))
def best(i):
    return a[0] if i == 0 else max(a[i], best(i - 1))
print(best(n - 1))
`
	for start, want := range map[string]string{
		"": "call sys.setrecursionlimit(10**6)",
		"import sys; sys.setrecursionlimit(2000)\n": "the limit that you set is too low",
	} {
		dir := boundedProblem(t, files{"a.py": start + recursive})
		_, output := runIn(t, dir, "judge", ".", "a.py", "--shrink-time", "0")
		testbed.Contains(t, output, "limit of 1,000 calls", want)
		if strings.Contains(output, "arrays") {
			t.Errorf("it speaks of arrays: %s", output)
		}
	}
}

func TestLanguageATutorCanAdoptTheGrownInputs(t *testing.T) {
	dir := boundedProblem(t, nil)
	if _, output := runIn(t, dir, "gen", ".", "--profile", "largest"); !strings.HasPrefix(output, "300000 ") {
		t.Errorf("it prints %.50q", output)
	}
	_, output := runIn(t, dir, "gen", ".", "--profile", "largest", "--out", "large")
	testbed.Contains(t, output, "wrote 6 cases")
	if answer, _ := os.ReadFile(filepath.Join(dir, "large", "largest-1.out")); string(answer) != "9\n" {
		t.Errorf("the answer to the ascending list is %q", answer)
	}
	status, output := runIn(t, dir, "verify", ".")
	testbed.Contains(t, output, "large/largest-5.in", "Number 1 of line 1 reaches its bound, 300000.")
	if status != 0 {
		t.Errorf("verify exits with %d: %s", status, output)
	}

	_, output = runIn(t, dir, "gen", ".", "--profile", "tiny")
	testbed.Contains(t, output, "give --profile largest")
}
