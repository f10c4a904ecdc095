//go:build languages && linux

package judge_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

const steppedProgram = `import sys
def mark(n):
    grid[1][0] = n
grid = [[0, 0], [0, 0]]
mark(int(input().split()[1]))
print("note", file=sys.stderr)
print(11)
`

// changes describes what a step changed, with the cells of a grid that it changed.
func changes(step *tracev1.Step) string {
	described := fmt.Sprint(step.GetLine())
	for _, value := range step.GetValues() {
		if value.GetChanged() {
			described += " " + value.GetName()
		}
		for r, row := range value.GetRows() {
			if c := slices.IndexFunc(row.GetCells(), func(cell *tracev1.Item) bool { return cell.GetRole() != 0 }); c >= 0 {
				described += fmt.Sprintf("[%d,%d]", r, c)
			}
		}
	}
	return described
}

func TestLanguageRunGivesBothOutputsAndPythonsSteps(t *testing.T) {
	// The python3 on the PATH may be a version manager's script, which needs more tools than these.
	j := startJudge(t, []string{"gcc", "/usr/bin/python3"})
	c := j.Client(t, client.WithJudge(j.address))
	run := func(language, source, input string) (report *judgev1.Report, err error) {
		request := &judgev1.RunRequest{ProblemId: "16434", Language: language, Source: source, Input: input, Steps: true}
		for response, err := range c.Judge.Run(t.Context(), request) {
			if err != nil {
				return nil, err
			}
			report = response.GetReport()
		}
		return report, nil
	}

	report, err := run("python", steppedProgram, "1 2\r\n1 5 6")
	if got := fmt.Sprint(report.GetVerdict(), " ", report.GetActual(), report.GetExpected(), report.GetStderr()); got != "VERDICT_ACCEPTED 11\n11\nnote\n" {
		t.Errorf("got %q, %v", got, err)
	}
	var steps []string
	for _, step := range report.GetSteps() {
		steps = append(steps, changes(step))
	}
	if got := strings.Join(steps, "; "); got != "1; 2; 4 grid[0,0][1,0]; 3 grid[1,0]; 5 grid[1,0]; 6; 7" || report.GetStepsCut() {
		t.Errorf("the steps are %s", got)
	}

	report, _ = run("python", "for i in range(5000):\n    big = [[i] * 99] * 99\nprint(1 // 0)", "1 1\n1 1 1")
	if len(report.GetSteps()) != 1000 || !report.GetStepsCut() || report.GetLocation() != "main.py:3" {
		t.Errorf("got %d steps, and a %v at %q", len(report.GetSteps()), report.GetVerdict(), report.GetLocation())
	}
	report, _ = run("c", "int main() { return !puts(\"7\"); }", "1 1\n1 1 1")
	if report.GetVerdict() != runner.WrongAnswer || report.GetSteps() != nil {
		t.Errorf("got %v", report)
	}
	_, err = run("c", "x", "1 1\n2 1 1")
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Field != "input" {
		t.Errorf("got %v", err)
	}
}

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
		"an assignment in a condition": {"16434", "a.c", inDungeon("if (attack = 1) worst = 0;"), "The compiler warns of line"},
		"an overrun that passes": {"16434", "a.c", inDungeon("char *volatile few = malloc(3); few[3] = 1;"),
			"It passed here, but may not in the contest. An index goes outside"},
		"the error before the advice": {"16434", "a.py", "print(“a”)", "(U+201C) a.py:1: print(“a”) Line 1 has “"},
		"a no-break space":            {"16434", "a.c", "int main() {\n\u00a0return 0; }", "Line 2 has an invisible character, U+00A0"},
		"a brace":                     {"16434", "a.cpp", "void f() {\n  if (1) {\n}\nint main() {}\n", "it is the { of line 2"},
		"nextLine after nextInt":      {"1018", "Main.java", afterNumber, "rows[r] = in.nextLine(); After a number is read"},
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
