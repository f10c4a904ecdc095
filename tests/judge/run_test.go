//go:build languages && linux

package judge_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestLanguageCtrlCAfterTheVerdictPrintsWhatWasFound(t *testing.T) {
	// It is wrong on the first two runs, which make the verdict, and then waits for ever.
	dir := t.TempDir()
	const script = `echo >>runs; [ "$(wc -l <runs)" -le 2 ] || exec sleep 600; echo 0`
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), "judge", "16434", "--jobs", "1", "--locale", "en", "--", "sh", "-c", script)
	cmd.Dir = dir
	judge := testbed.Launch(t, cmd)
	judge.Eventually(t, "the search goes on", func() bool {
		runs, _ := os.ReadFile(dir + "/runs")
		return len(runs) > 2
	})
	if judge.Signal(t, os.Interrupt); judge.Exit(t) != 130 {
		t.Errorf("got %s", judge.Log)
	}
	testbed.Contains(t, judge.Out.String(), "Wrong answer", "Input\n", "Expected")
}

func TestLanguageOpenFindsACompilerThatWasInstalledMeanwhile(t *testing.T) {
	path := t.TempDir()
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), "open", "--no-browser", "--listen", testbed.AnyPort)
	cmd.Env = []string{"PATH=" + path}
	address, token := testbed.Launch(t, cmd).OpenedAt(t)
	url, _, _ := strings.Cut(address, "/#")
	languages := func() string {
		return testbed.Do(t, "GET", url+"/v1/judge/languages", "", "Authorization", "Bearer "+token).Body
	}
	testbed.Contains(t, languages(), `"languages":[]`)
	gcc, err := exec.LookPath("gcc")
	if err := errors.Join(err, os.Symlink(gcc, path+"/gcc")); err != nil {
		t.Fatal(err)
	}
	testbed.Contains(t, languages(), `"languages":[{"name":"c"`)
}

func TestLanguageSourcesAreAskedForSlips(t *testing.T) {
	inDungeon := func(code string) string {
		source, _ := cStudent.source(t, code)
		return source
	}
	const afterNumber = `import java.util.*;
public class Main { public static void main(String[] args) {
	Scanner in = new Scanner(System.in);
	int n = in.nextInt(), m = in.nextInt(), best = 64;
	String[] rows = new String[n];
	for (int r = 0; r < n; r++) rows[r] = in.nextLine();
	for (int top = 0; top + 8 <= n; top++) for (int left = 0; left + 8 <= m; left++) {
		int wrong = 0;
		for (int i = 0; i < 64; i++) if (rows[top + i / 8].charAt(left + i % 8) != "BW".charAt((i / 8 + i) % 2)) wrong++;
		best = Math.min(best, Math.min(wrong, 64 - wrong));
	}
	System.out.println(best);
} }`
	for name, test := range map[string]struct{ problem, file, source, want string }{
		"an assignment in a condition": {"16434", "a.c", inDungeon("if (attack = 1) worst = 0;"), "The compiler warns about line"},
		"an overrun that passes": {"16434", "a.c", inDungeon("char *volatile few = malloc(3); few[3] = 1;"),
			"It passed here, but may not in the contest. An index goes outside"},
		"the error before the advice": {"16434", "a.py", "print(“a”)", "(U+201C) a.py:1: print(“a”) Line 1 has the character “"},
		"a no-break space":            {"16434", "a.c", "int main() {\n\u00a0return 0; }", "Line 2 has an invisible character, U+00A0"},
		"a brace":                     {"16434", "a.cpp", "void f() {\n  if (1) {\n}\nint main() {}\n", "it is the { of line 2"},
		"nextLine after nextInt":      {"1018", "Main.java", afterNumber, "rows[r] = in.nextLine(); After you read a number"},
		"another problem's program":   {"1018", "a.c", inDungeon(""), "passes small cases of problem 16434"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testbed.Folder(t, files{test.file: test.source})
			_, output := runIn(t, dir, "judge", test.problem, test.file, "--seed", "1", "--shrink-time", "10m")
			testbed.Contains(t, output, test.want)
		})
	}
}
