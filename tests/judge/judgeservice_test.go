//go:build linux

package judge_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/sandbox"
	"github.com/trisolver/trisolver/tests/testbed"
)

// judgeService is a judge-service with a system in front of it.
type judgeService struct {
	*testbed.Process
	*testbed.System
	address, temporary string
}

// startJudge gives the service only the toolchains that are named, or all with none, since it tries each at start.
func startJudge(t *testing.T, tools []string, flags ...string) judgeService {
	if err := sandbox.Check(); err != nil {
		t.Skip(err)
	}
	j := judgeService{address: testbed.Unused(t), temporary: t.TempDir()}
	cmd := exec.Command(testbed.Built(t).Path("judge-service"),
		append([]string{"--listen", j.address, "--log-level", "debug"}, flags...)...)
	cmd.Env = append(os.Environ(), "TMPDIR="+j.temporary, "SERVICE_SECRET=hunter2")
	if tools != nil {
		path := t.TempDir()
		for _, tool := range tools {
			real, err := exec.LookPath(tool)
			if err := errors.Join(err, os.Symlink(real, filepath.Join(path, filepath.Base(tool)))); err != nil {
				t.Fatal(err)
			}
		}
		cmd.Env = append(cmd.Env, "PATH="+path)
	}
	j.Process = testbed.Launch(t, cmd)
	j.Address(t, "judge")
	j.System = testbed.Serve(t, "--judge", j.address)
	return j
}

// submit returns the kinds of the messages, each once, and the report.
func submit(ctx context.Context, c *client.Client, request *judgev1.JudgeRequest) (kinds []string, report *judgev1.Report, err error) {
	for response, err := range c.Judge.Judge(ctx, request) {
		if err != nil {
			return kinds, nil, err
		}
		kinds, report = append(kinds, strings.TrimPrefix(fmt.Sprintf("%T", response.GetEvent()), "*judgev1.JudgeResponse_")), response.GetReport()
	}
	return slices.Compact(kinds), report, nil
}

func goProgram(t *testing.T, code string) *judgev1.JudgeRequest {
	source, _ := goStudent.source(t, code)
	return &judgev1.JudgeRequest{Problem: 16434, Language: "go", Source: source, Seed: new(int64(1))}
}

// children returns the processes that the service has started, and that have not ended.
func (j judgeService) children() (pids string) {
	lists, _ := filepath.Glob(fmt.Sprint("/proc/", j.Process.Process.Pid, "/task/*/children"))
	for _, list := range lists {
		content, _ := os.ReadFile(list)
		pids += string(content)
	}
	return pids
}

func (j judgeService) awaitNothingLeft(t *testing.T) {
	j.Eventually(t, "no process or file is left", func() bool {
		files, err := os.ReadDir(j.temporary)
		return err == nil && len(files) == 0 && j.children() == ""
	})
}

func TestTheJudgeService(t *testing.T) {
	t.Parallel()
	problems := testbed.Folder(t, map[string]string{"small/sample.in": "1 1\n1 5 3\n", "small/sample.out": "11\n"})
	j := startJudge(t, []string{"go"}, "--workers", "1", "--max-queue", "1", "--problems", problems)
	c := j.Client(t, client.WithJudge(j.address), client.WithRetryWindow(0))
	wrong := goProgram(t, "attack++ // SOURCE-MARK")

	// This problem has nothing to shrink, so no machine is too slow to finish the search for a cause.
	t.Run("gives the command's report", func(t *testing.T) {
		local := judgeSource(t, "small", ".go", wrong.GetSource(), "--problems", problems)
		remote := judgeSource(t, "small", ".go", wrong.GetSource(), "--addr", j.address)
		testbed.Contains(t, observationIDs(remote), "read-as-cp949")
		for _, report := range []*judgev1.Report{local, remote} {
			report.SlowestMs, report.PeakMib = nil, nil
		}
		if !proto.Equal(remote, local) {
			t.Errorf("got\n%v\nbut the command gives\n%v", remote, local)
		}
	})

	t.Run("runs the first input first", func(t *testing.T) {
		request := goProgram(t, "attack++")
		request.FileName, request.FirstInput = "../-rf 내 풀이.go", "1 1\n1 1 1\n"
		kinds, report, err := submit(t.Context(), c, request)
		if err != nil {
			t.Fatal(err)
		}
		if fmt.Sprint(kinds) != "[Queued Progress Report]" {
			t.Errorf("the messages are %v", kinds)
		}
		if !report.GetFirstInputPassed() {
			t.Error("the first input is not said to have passed")
		}
	})

	t.Run("streams through the gateway", func(t *testing.T) {
		body := `{"problem": 16434, "language": "go", "source": "package main\nfunc main() { oops }", "locale": "ko"}`
		testbed.Contains(t, testbed.Do(t, "POST", j.URL+"/v1/judge", body).Body, `{"result":{"queued":{"position":1}}}`+"\n", "main.go:2")
		events := testbed.Do(t, "POST", j.URL+"/v1/judge", body, "Accept", "text/event-stream").Body
		testbed.Contains(t, events, `data: {"queued"`, `data: {"report":{"verdict":"VERDICT_COMPILE_ERROR"`, "event: end")
		testbed.Contains(t, testbed.Do(t, "GET", j.URL+"/v1/judge/languages", "").Body, `"languages":[{"name":"go",`, `"version":"1.`, `"sandboxed":true`)
	})

	t.Run("refuses before anything runs", func(t *testing.T) {
		for field, change := range map[string]func(*judgev1.JudgeRequest){
			"problem":    func(r *judgev1.JudgeRequest) { r.Problem = 1000 },
			"language":   func(r *judgev1.JudgeRequest) { r.Language = "java" },
			"source":     func(r *judgev1.JudgeRequest) { r.Source += strings.Repeat(" ", 256<<10) },
			"fileName":   func(r *judgev1.JudgeRequest) { r.FileName = "a\nb" },
			"firstInput": func(r *judgev1.JudgeRequest) { r.FirstInput = "1 1\n2 1 1\n" },
			"tests[1]":   func(r *judgev1.JudgeRequest) { r.Tests = []string{"1 1\n1 1 1", "1 x"} },
			"tests":      func(r *judgev1.JudgeRequest) { r.Tests = make([]string, 1001) },
		} {
			request := goProgram(t, "")
			change(request)
			kinds, _, err := submit(t.Context(), c, request)
			if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Field != field || len(kinds) > 0 {
				t.Errorf("%s: got %v, %v", field, kinds, err)
			}
		}
	})

	t.Run("hides its environment, and says what it refused", func(t *testing.T) {
		const source = "package main\nimport \"os\"\nfunc main() { _, err := os.ReadDir(\"..\"); panic(os.Getenv(\"SERVICE_SECRET\") + err.Error()) }"
		_, report, err := submit(t.Context(), c, &judgev1.JudgeRequest{Problem: 16434, FileName: "a.go", Source: source})
		if err != nil || !strings.HasPrefix(observationIDs(report), "refused") || strings.Contains(report.String(), "hunter2") {
			t.Errorf("got %v, %v", report, err)
		}
	})

	t.Run("serves the commands", func(t *testing.T) {
		folder := t.TempDir()
		path := saveAsStudentsDo(t, folder, "내 풀이.go", wrong.GetSource())
		saveAsStudentsDo(t, folder, "one.in", "1 1\n1 5 3\n")
		saveAsStudentsDo(t, folder, "one.out", "11\n")
		for words, want := range map[string]string{
			"judge 16434":                   "Wrong answer",
			"grade 16434 --tests " + folder: "one.in",
			"judge 16434 --time-limit 9":    "the service sets the limits",
			"judge 16434 --":                "runs no command",
		} {
			args := slices.Insert(strings.Fields(words), 2, "--addr", j.address, "--locale", "en")
			cmd := exec.Command(testbed.Built(t).Path("trisolver"), append(args, path)...)
			cmd.Env = []string{"PATH=", "XDG_CONFIG_HOME=" + t.TempDir()} // The student has no compiler.
			output, _ := cmd.CombinedOutput()
			testbed.Contains(t, string(output), want)
		}
	})

	t.Run("bounds its queue, and ends the program of a caller that leaves", func(t *testing.T) {
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		// It sleeps on every case, and so keeps its place for minutes however fast the machine is.
		sleeper := goProgram(t, "time.Sleep(5 * time.Second)")
		sleeper.Source = strings.Replace(sleeper.Source, `"os"`, `"os"; "time"`, 1)
		for range 2 {
			next, stop := iter.Pull2(c.Judge.Judge(ctx, sleeper))
			defer stop()
			if _, err, _ := next(); err != nil {
				t.Fatal(err)
			}
		}
		_, _, err := submit(t.Context(), c, wrong)
		refusal, ok := errors.AsType[*client.Error](err)
		if !ok || !errors.Is(err, client.ErrOverloaded) {
			t.Fatalf("a third submission gets %v", err)
		}
		if refusal.RetryAfter <= 0 {
			t.Error("the refusal does not say when to try again")
		}
		j.Eventually(t, "a program runs", func() bool { return j.children() != "" })

		// A tutor's grading waits until there is room.
		refusals := func() int { return strings.Count(j.Process.Log.String(), "queue is full") }
		before, broken := refusals(), saveAsStudentsDo(t, t.TempDir(), "a.go", "package main\nfunc main() { oops }")
		grade := testbed.Launch(t,
			exec.Command(testbed.Built(t).Path("trisolver"), "grade", "16434", broken, "--addr", j.address, "--json"))
		grade.Eventually(t, "it has been refused for some time", func() bool { return refusals() > before+5 })
		leave()
		if status := grade.Exit(t); status != 0 {
			t.Errorf("the exit status is %d: %s", status, grade.Log)
		}
		testbed.Contains(t, grade.Out.String(), "VERDICT_COMPILE_ERROR")
		j.awaitNothingLeft(t)
	})

	if j.Kill(); strings.Contains(j.Process.Log.String()+j.System.Log.String(), "SOURCE-MARK") {
		t.Error("a source was logged")
	}
	testbed.Do(t, "GET", j.URL+"/v1/judge/languages", "").Unavailable(t, "judge")
	if testbed.Do(t, "GET", j.URL+"/readyz", "").Status != http.StatusOK || !testbed.Answers(t, j.URL, "dungeon") {
		t.Error("the rest does not work while the judge is down")
	}
}

func TestWithNoJudgeItsRoutesAreNotFound(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	testbed.Do(t, "POST", s.URL+"/v1/judge", "{}").Refusal(t, http.StatusNotFound, "NOT_FOUND")
	testbed.Do(t, "GET", s.URL+"/v1/judge/languages", "").Refusal(t, http.StatusNotFound, "NOT_FOUND")
}

func TestASubmissionThatTakesTooLongInAllIsStopped(t *testing.T) {
	t.Parallel()
	j := startJudge(t, []string{"go"}, "--max-time", "50ms")
	if _, _, err := submit(t.Context(), j.Client(t, client.WithJudge(j.address)), goProgram(t, goStudent.spin)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	j.awaitNothingLeft(t)
}

func TestTheServiceKeepsAFoldersSecrets(t *testing.T) {
	t.Parallel()
	tests := map[string]string{"sample.in": "1", "sample.out": "1", "2.in": "48151623", "2.out": "48151624"}
	all := map[string]string{"broken/checker.go": "package main\nfunc main() { secret4815162 }"}
	for name, content := range tests {
		all["echo/"+name], all["broken/"+name] = content, content
	}
	j := startJudge(t, []string{"go"}, "--problems", testbed.Folder(t, all))
	const echo = `package main\nimport \"fmt\"\nfunc main() {\nvar n int\nfmt.Scan(&n)\nfmt.Println(n)\nprintln(n)\n}`
	const reference = `"reference": {"language": "go", "source": "` + echo + `"}`
	for _, test := range []struct{ route, fields, want string }{
		{"judge", `"problemId": "echo"`, `"id":"hidden-test"`},
		{"judge", `"problemId": "broken"`, "trisolver verify"},
		{"judge", `"problemId": "echo", "tests": ["48151623"]`, "only the answers to its samples"},
		{"judge/run", `"problemId": "echo", "input": "2"`, `"report":{"verdict":"VERDICT_UNSPECIFIED"`},
		{"judge", `"problemId": "echo", ` + reference, "reference: the reference that you gave fails a hidden test"},
		{"judge", `"problemId": "echo", "reference": {"language": "go", "source": "SOURCE_MARK"}`, "SOURCE_MARK"},
		{"judge", `"problem": 1018, ` + reference, "has a right solution of its own"},
		{"judge", `"problemId": "echo", "reference": {"language": "c", "source": "x"}`, "reference.language"},
	} {
		body := testbed.Do(t, "POST", j.URL+"/v1/"+test.route, `{"language": "go", "source": "`+echo+`", `+test.fields+"}").Body
		if testbed.Contains(t, body, test.want); strings.Contains(body, "4815162") {
			t.Errorf("%s gets %s", test.fields, body)
		}
	}
	guess := `{"language": "go", "source": "` + echo + `", "problemId": "echo", "input": "48151623"}`
	testbed.Contains(t, testbed.Do(t, "POST", j.URL+"/v1/judge/run", guess).Body, `"expected":""`)
	testbed.Contains(t, j.Process.Log.String(), "checker.go:2", "does not build")
	if strings.Contains(j.Process.Log.String()+j.System.Log.String(), "SOURCE_MARK") {
		t.Error("a reference was logged")
	}
	j.awaitNothingLeft(t)
}
