//go:build languages && linux

package judge_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// These need every language's compiler, and judge through the service.

// judgeAll submits programs all at once, and checks the verdict of each.
func judgeAll(t *testing.T, c *client.Client, requests map[*judgev1.JudgeRequest]judgev1.Verdict) {
	var waiting sync.WaitGroup
	for request, want := range requests {
		waiting.Go(func() {
			for response, err := range c.Judge.Judge(t.Context(), request) {
				// Passing a limit takes seconds each time, so those are left as soon as the verdict is certain.
				got := response.GetReport().GetVerdict()
				if want == runner.TimeLimit || want == runner.MemoryLimit || want == runner.OutputLimit {
					got = cmp.Or(got, response.GetProgress().GetVerdict())
				}
				if err != nil || got != 0 && got != want {
					t.Errorf("%s: want %v, got %v and %.600s", request.GetLanguage(), want, err, response)
				}
				if got != 0 {
					break
				}
			}
		})
	}
	waiting.Wait()
}

// The command takes every language to every verdict, with the same engine and sandbox.
func TestTheServiceAcceptsEveryLanguageAndGivesEveryVerdict(t *testing.T) {
	j := startJudge(t, nil)
	requests := map[*judgev1.JudgeRequest]judgev1.Verdict{}
	add := func(s student, code string, want judgev1.Verdict) {
		source, _ := s.source(t, code)
		requests[&judgev1.JudgeRequest{Problem: 16434, Language: s.language, Source: source}] = want
	}
	for _, s := range append(students(), goStudent) {
		add(s, "", runner.Accepted)
		add(s, s.grow, runner.MemoryLimit) // Only here does a runtime's heap meet the contest's own limit.
	}
	add(cStudent, cStudent.wrong, runner.WrongAnswer)
	add(cStudent, cStudent.crash, runner.Crash)
	add(cStudent, cStudent.spin, runner.TimeLimit)
	add(cStudent, cStudent.flood, runner.OutputLimit)
	add(cStudent, cStudent.doesNotParse, runner.CompileError)
	judgeAll(t, j.Client(t, client.WithJudge(j.address)), requests)
	j.awaitNothingLeft(t)
}

func TestLanguageProgramsAndCompilersStayInTheSandbox(t *testing.T) {
	j := startJudge(t, []string{"gcc", "g++"})
	c, secret := j.Client(t, client.WithJudge(j.address)), testbed.WriteFile(t, "the-secret-answer")
	const headers = "#include <pthread.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
	for source, want := range map[string]string{
		fmt.Sprintf("#include %q\n", secret):                    "refused",
		headers + "int main() { return fork() < 0; }":           "Line 5 has a call that the sandbox refuses",
		headers + "int main() { int a[1]; return a[9]++ + 1; }": "overrun",
		headers + "void *f(void *p) { for (;;) pause(); }\nint main() { for (pthread_t t;;) pthread_create(&t, 0, f, 0); }": "256 threads",
		// With its first thread gone, a process seems to have no memory.
		headers + "void *f(void *p) { usleep(99999); for (int i = 0; i < 999; i++) { char *volatile b = malloc(1 << 20); memset(b, 1, 1 << 20); } pause(); }\n" +
			"int main() { pthread_t t; pthread_create(&t, 0, f, 0); pthread_exit(0); }": "VERDICT_MEMORY_LIMIT",
	} {
		_, report, err := submit(t.Context(), c, &judgev1.JudgeRequest{Problem: 16434, Language: "c", Source: source})
		got := report.String()
		if err != nil || !strings.Contains(got, want) || strings.Contains(got, "the-secret") {
			t.Errorf("want %q, got %v and %.900s", want, err, report)
		}
	}
}

func TestLanguageServiceIsLeftCleanByTwoHundredSubmissions(t *testing.T) {
	j := startJudge(t, []string{"gcc"}, "--metrics-listen", testbed.AnyPort, "--max-queue", "250")
	c, metrics := j.Client(t, client.WithJudge(j.address)), j.Address(t, "metrics")
	count := func(metric string) int {
		body := testbed.Do(t, "GET", "http://"+metrics+"/metrics", "").Body
		n, _ := strconv.Atoi(regexp.MustCompile(`\n` + metric + ` (\d+)`).FindStringSubmatch(body)[1])
		return n
	}
	if _, err := c.Judge.Languages(t.Context()); err != nil {
		t.Fatal(err)
	}
	goroutines, files := count("go_goroutines"), count("process_open_fds")

	requests := map[*judgev1.JudgeRequest]judgev1.Verdict{}
	for i := range 200 {
		// Most do not compile, since that is the quickest way through the service.
		code, want := cStudent.doesNotParse, runner.CompileError
		switch {
		case i < 2:
			code, want = cStudent.spin, runner.TimeLimit
		case i%10 == 0:
			code, want = cStudent.wrong, runner.WrongAnswer
		case i%10 == 1:
			code, want = "", runner.Accepted
		}
		source, _ := cStudent.source(t, code)
		requests[&judgev1.JudgeRequest{Problem: 16434, Language: "c", Source: source}] = want
	}
	judgeAll(t, c, requests)
	j.awaitNothingLeft(t)
	testbed.Eventually(t, "no goroutine or open file is left", func() bool {
		return count("go_goroutines") <= goroutines && count("process_open_fds") <= files
	})
}
