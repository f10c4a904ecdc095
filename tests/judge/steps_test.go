//go:build languages && linux

package judge_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/client"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	tracev1 "github.com/trisolver/trisolver/proto/trisolver/trace/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// runOnOne runs a program, with its steps, on an input of problem 16434.
type runOnOne func(language, source, input string) (*judgev1.Report, error)

// startRunner gives a judge one Python. The one on the PATH may be a version manager's script, which needs more tools.
func startRunner(t *testing.T, python string) runOnOne {
	j := startJudge(t, []string{"gcc", python})
	c := j.Client(t, client.WithJudge(j.address))
	return func(language, source, input string) (report *judgev1.Report, err error) {
		request := &judgev1.RunRequest{ProblemId: "16434", Language: language, Source: source, Input: input, Steps: true}
		for response, err := range c.Judge.Run(t.Context(), request) {
			if err != nil {
				return nil, err
			}
			report = response.GetReport()
		}
		return report, nil
	}
}

// outline describes each step: its line, its calls, what it changed, the cells that stand out, and what it printed.
func outline(steps []*tracev1.Step) string {
	var lines []string
	for _, step := range steps {
		words := append([]string{fmt.Sprint(step.GetLine())}, step.GetCalls()...)
		for _, value := range step.GetValues() {
			name := value.GetName()
			if value.GetLocal() {
				name = "." + name
			}
			if value.GetChanged() && value.GetRows() == nil {
				words = append(words, name+"="+value.GetValue())
			}
			words = append(words, markedCells(name, value)...)
		}
		lines = append(lines, strings.Join(words, " ")+strings.ReplaceAll(" "+step.GetPrinted(), "\n", "¶"))
	}
	return strings.ReplaceAll(strings.TrimSpace(strings.Join(lines, "; ")), " ;", ";")
}

// markedCells gives only the name of a variable that is new, since all its cells are marked.
func markedCells(name string, value *tracev1.Value) (marked []string) {
	signs := map[tracev1.Role]string{tracev1.Role_ROLE_CURRENT: "=", tracev1.Role_ROLE_USED: "?"}
	for _, row := range value.GetRows() {
		for c, cell := range row.GetCells() {
			if sign := signs[cell.GetRole()]; sign != "" {
				column := int(value.GetFirstColumn()) + c
				marked = append(marked, fmt.Sprintf("%s[%s,%d]%s%s", name, row.GetLabel(), column, sign, cell.GetText()))
			}
		}
	}
	if len(marked) > 3 {
		return []string{name}
	}
	return marked
}

func TestLanguageRunGivesBothOutputs(t *testing.T) {
	run := startRunner(t, "/usr/bin/python3")
	report, err := run("python", "import sys\nprint('note', file=sys.stderr)\nprint(11)", "1 2\r\n1 5 6")
	got := fmt.Sprint(report.GetVerdict(), " ", report.GetActual(), report.GetExpected(), report.GetStderr())
	if got != "VERDICT_ACCEPTED 11\n11\nnote\n" {
		t.Errorf("got %q, %v", got, err)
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

var outlines = map[string]struct{ source, want string }{
	"a recursion": {
		"n = 9\ndef down(n):\n    return n and down(n - 1) + 5\nprint(down(1))",
		"1 n=9; 2; 4; 3 down(n=1); 3 down(n=1) down(n=0) .return=0; 3 down(n=1) .return=5; 4 5¶",
	},
	"large lists": {
		"a = [0] * 100001\ng = [[0] * 1001 for _ in range(1001)]\ni = 500\ng[i][30] = a[i * 10 + 1] + 8\na[len(g)] = 7",
		"1 a; 2 g; 3 i=500; 4 a[,5001]?0 g[500,30]=8; 5 a[,1001]=7",
	},
	"a grid that is an argument, and is then replaced": {
		"def put(g):\n    g[1][0] = 2\ng = [[0, 0], [0, 0]]\nput(g)\ng = [[0, 3], [2, 0]]",
		"1; 3 g; 4; 2 put(g=[[0, 0], [0, 0]]) .g[1,0]=2; 4; 5 g[0,1]=3",
	},
	"an object, whose own methods are not called": {
		"class N:\n    __repr__ = __eq__ = lambda *_: 1 / 0\nn = N()\nn.key = [N()]\nn.key[0] = map(int, '')",
		"1; 3 n=N(); 4 n=N(key=[N()]); 5 n=N(key=[map()])",
	},
	"a defaultdict, which gets no key from being looked at": {
		"import collections\nd = collections.defaultdict(int)\nx = 0 and d[1]\nprint(len(d))",
		"1; 2 d={}; 3 x=0; 4 0¶",
	},
	// Before Python 3.12, only the loop on one line sends a line's event for each turn, as a comprehension then does.
	"a comprehension and a loop on one line": {
		"s = len([i\n         for i in range(5000)])\nfor i in range(5000): s += 1\nwhile i > 4997: i -= 1",
		"1 s=5000; 3 s=10000 i=4999; 4 i=4998; 4 i=4997",
	},
	"a thread that is left running": {
		"import threading, time\nthreading.Thread(target=time.sleep, args=[999], daemon=True).start()\nprint(1)",
		"1; 2; 3 1¶",
	},
	"an exit that loses a buffer": {"import os\nprint(1, flush=True)\nprint(2)\nos._exit(0)", "1; 2 1¶; 3"},
	"a crash, which ends the steps where it is": {
		"def f():\n    raise KeyError(3)\ntry: f()\nexcept KeyError: print(1)\nf()",
		"1; 3; 2 f() .raise=KeyError(3); 3 .raise=KeyError(3); 4 1¶; 5; 2 f() .raise=KeyError(3)",
	},
	"imported names, and another stream": {
		"from sys import *\nimport io, sys\nsys.stdout = io.TextIOWrapper(stdout.detach())\nprint(1)\nn = 2",
		"1; 2; 3; 4 1¶; 5 n=2",
	},
	"a list that a call leaves as it was": {
		"def go(s):\n    s += [2]\n    s.pop()\ndef f(s):\n    go(s)\nf([1])",
		"1; 4; 6; 5 f(s=[1]); 2 f(s=[1]) go(s=[1]) .s=[1, 2]; 3 f(s=[1]) go(s=[1]) .s=[1]; 5 f(s=[1]); 6",
	},
}

func TestLanguageStepsShowCallsChangesAndOutput(t *testing.T) {
	for language, tool := range map[string]string{"python": "/usr/bin/python3", "pypy": "pypy3"} {
		run := startRunner(t, tool)
		for name, test := range outlines {
			report, err := run(language, test.source, "1 1\n1 1 1")
			// Some Pythons test a loop's condition in one more step.
			if got := strings.TrimSuffix(outline(report.GetSteps()), "; 4"); got != test.want {
				t.Errorf("%s in %s: got %s, %v", name, language, got, err)
			}
			if report.GetStepsCut() {
				t.Errorf("%s in %s is cut", name, language)
			}
		}
	}
}

func TestLanguageStepsAgreeWithTheOutputAndNeverCostTheVerdict(t *testing.T) {
	run := startRunner(t, "/usr/bin/python3")
	for _, source := range []string{
		"print(*set('abcdefghijklmn'))",
		"import random\nx = random.random()\nprint(x, map(int, ''))",
		"out = open(1, 'w')\nout.write('한\\n')\nout.close()",
		"print('a')\nwhile True: pass",
		"import atexit\natexit.register(print, 7)",
	} {
		report, err := run("python", source, "1 1\n1 1 1")
		var printed string
		for _, step := range report.GetSteps() {
			printed += step.GetPrinted()
		}
		if printed == "" || printed != report.GetActual() {
			t.Errorf("the steps of %q print %q, and not %q; %v", source, printed, report.GetActual(), err)
		}
	}

	for _, test := range []struct {
		source     string
		verdict    runner.Verdict
		leastSteps int
	}{
		{"for i in range(5000):\n    pass\nprint(1 // 0)", runner.Crash, 1000},
		{"text = 'ab'\nwhile True:\n    text += text", runner.MemoryLimit, 10},
		{"x = 1\nwhile True: print(x)", runner.OutputLimit, 1000},
		{"x = 1\nsum(range(10 ** 15))", runner.TimeLimit, 1},
		{"import os, sys\nif sys.gettrace(): os.write(3, b'x\\n' * 10 ** 7)\nprint(1)", runner.Accepted, 1},
		{"import sys\nprint(1 + bool(sys.gettrace()))", runner.Accepted, 1},
	} {
		report, err := run("python", test.source, "1 1\n1 1 1")
		if report.GetVerdict() != test.verdict {
			t.Errorf("%q gives %v, %v", test.source, report.GetVerdict(), err)
		}
		if count := len(report.GetSteps()); count < test.leastSteps || !report.GetStepsCut() {
			t.Errorf("%q has %d steps, and stepsCut is %t", test.source, count, report.GetStepsCut())
		}
	}

	for change, want := range map[string]string{
		"a = [N() for _ in range(999)]\na[500].v = 7": "500: N(v=7)",
		"a = 'x' * 999\na = a[:600] + 'Z' + a[601:]":  "600: 'Z",
		"a = list(range(999))\na.pop()":               "997: 997]",
	} {
		report, _ := run("python", "class N: pass\n"+change, "1 1\n1 1 1")
		last := report.GetSteps()[len(report.GetSteps())-1].GetValues()[0]
		testbed.Contains(t, fmt.Sprint(last.GetChanged(), " ", last.GetValue()), "true ", want)
	}

	report, _ := run("python", "def f(n):\n    return n and f(n - 1)\nf(30)", "1 1\n1 1 1")
	deepest := report.GetSteps()[32]
	testbed.Contains(t, fmt.Sprint(deepest.GetDepth(), deepest.GetCalls()),
		"31 [f(n=30) f(n=29) f(n=28) … f(n=7)", "f(n=0)]")
}
