package folder_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// In these tests a program's source is only the name of a function, so nothing is built.
// The problem is the sum of a line of up to 20 numbers from 1 to 99.

type files = map[string]string

// fake is a program. It can be a folder's, or a student's.
type fake func(language.Call) runner.Result

func (f fake) Run(ctx context.Context, input string, _ runner.Limits) (runner.Result, error) {
	return f(language.Call{Input: input}), ctx.Err()
}

type builtFake struct {
	fake
	id    string
	calls *atomic.Int64
}

func (b builtFake) ID() string { return b.id }

func (b builtFake) Call(ctx context.Context, call language.Call, limits runner.Limits) (runner.Result, error) {
	b.calls.Add(1)
	return within(limits, b.fake(call)), ctx.Err()
}

// within stops a run that has used too much.
func within(limits runner.Limits, result runner.Result) runner.Result {
	if verdict, ending := limits.Check(result.Usage); verdict != runner.Accepted {
		result.Verdict, result.Ending, result.Output = verdict, ending, ""
		result.Usage.CPU = min(result.Usage.CPU, limits.CPU+time.Millisecond)
	}
	return result
}

func prints(output ...any) runner.Result {
	return runner.Result{Verdict: runner.Accepted, Output: fmt.Sprintln(output...)}
}

func exits(status int, stderr string) runner.Result {
	ending := i18n.Raw(fmt.Sprint("exit status ", status))
	return runner.Result{Verdict: runner.Crash, Status: status, Ending: ending, Stderr: runner.Excerpt{Start: stderr, End: stderr}}
}

func raises(exception string) runner.Result {
	return exits(1, "Traceback (most recent call last):\n  File \"/cache/main.py\", line 7, in <module>\n    SOURCE\n"+exception+"\n")
}

var (
	hangs  = runner.Result{Verdict: runner.TimeLimit, Ending: i18n.Raw("still running")}
	killed = runner.Result{Verdict: runner.Crash, Status: -1, Killed: true, Ending: i18n.Raw("signal: killed")}
)

func always(result runner.Result) fake { return func(language.Call) runner.Result { return result } }

func numbersIn(input string) (numbers []int) {
	for word := range strings.FieldsSeq(input) {
		number, _ := strconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return numbers
}

func sum(call language.Call) runner.Result {
	total := 0
	for _, number := range numbersIn(call.Input) {
		total += number
	}
	return prints(total)
}

// sumUnless is right except on the inputs that have a property.
func sumUnless(has func(numbers []int) bool, result runner.Result) fake {
	return func(call language.Call) runner.Result {
		if has(numbersIn(call.Input)) {
			return result
		}
		return sum(call)
	}
}

// hasTwoDigits holds for none of the folder's own cases, and for some inputs that the judge makes.
func hasTwoDigits(numbers []int) bool { return slices.Max(numbers) >= 10 }

func startsWith(first int) func([]int) bool {
	return func(numbers []int) bool { return numbers[0] == first }
}

// checkerThat takes the answer with or without a plus sign, and otherwise does as it is told.
func checkerThat(otherwise func(output string) runner.Result) fake {
	return func(call language.Call) runner.Result {
		output, answer := call.Files[1].Content, call.Files[2].Content
		if strings.TrimPrefix(output, "+") == answer && strings.TrimSpace(answer) == answer {
			return prints()
		}
		return otherwise(output)
	}
}

var fakes = map[string]fake{
	"sum": sum,
	"generate": func(call language.Call) runner.Result {
		seed, _ := strconv.Atoi(call.Args[0])
		return prints(seed%9+1, seed%8+1, seed%7+1)
	},
	"validate": func(call language.Call) runner.Result {
		numbers := numbersIn(call.Input)
		if len(numbers) == 0 || len(numbers) > 20 || slices.Min(numbers) < 1 || slices.Max(numbers) > 99 {
			return raises("AssertionError")
		}
		return prints()
	},
	"check": checkerThat(func(string) runner.Result { return exits(1, "it is not the sum\n") }),
	"crash on silence": checkerThat(func(output string) runner.Result {
		if output == "" {
			return raises("KeyError: 0")
		}
		return exits(1, "")
	}),
	"even seeds": func(call language.Call) runner.Result {
		if seed, _ := strconv.Atoi(call.Args[0]); seed%2 == 1 {
			return runner.Result{Verdict: runner.Accepted}
		}
		return prints(2, 2)
	},
	"zero":    always(prints(0)),
	"fixed":   always(prints(50, 50)),
	"nothing": always(runner.Result{Verdict: runner.Accepted}),
	"hang":    always(hangs),
	"refuse":  always(exits(1, "")),
}

// sumFolder returns a whole problem with some files added, or taken out if they are empty.
func sumFolder(changes files) files {
	all := files{
		"sample_1.in": "1 2\n", "sample_1.out": "3\n",
		"correct.py": "sum", "generator.py": "generate", "validator.py": "validate",
	}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_, content string) bool { return content == "" })
	return all
}

// sharedWith builds the usual fakes, and some more. The count is of their runs.
func sharedWith(more map[string]fake) (*folder.Shared, *atomic.Int64) {
	calls := new(atomic.Int64)
	build := func(_ context.Context, source *language.Source, _ int64) (folder.Program, error) {
		program, ok := more[source.Text]
		if !ok {
			program, ok = fakes[source.Text]
		}
		if !ok {
			return nil, &language.CompileError{Output: source.Name + ":1: error: SOURCE", Line: 1}
		}
		return builtFake{program, source.Text, calls}, nil
	}
	return &folder.Shared{Build: build, BuildSubmission: build}, calls
}

func openIn(t *testing.T, dir string, shared *folder.Shared) *folder.Problem {
	t.Helper()
	p, err := folder.Open(dir, "p", shared)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func open(t *testing.T, all files, more map[string]fake) *folder.Problem {
	t.Helper()
	shared, _ := sharedWith(more)
	return openIn(t, testbed.Folder(t, all), shared)
}

var engine = judge.Engine{Jobs: 2, ShrinkTime: time.Hour}

func judged(t *testing.T, request judge.Request) *judgev1.Report {
	t.Helper()
	report, err := engine.Judge(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// outcome returns the verdict with its causes, or else the error.
func outcome(t *testing.T, request judge.Request) string {
	report, err := engine.Judge(t.Context(), request)
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprint(report.Verdict, " ", strings.Join(report.Causes, " "))
}
