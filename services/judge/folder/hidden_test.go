package folder_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// No visible case, and no input that is made from one, has these numbers.
const (
	secretNumber = 48151623
	secretInput  = "48151623 48151623\n"
	secretAnswer = "96303246\n"
)

func hasSecret(numbers []int) bool { return slices.Contains(numbers, secretNumber) }

func leaks(text string) bool {
	return strings.Contains(text, "4815162") || strings.Contains(text, "9630324")
}

func openForCallers(t *testing.T, all files) *folder.Problem {
	fewPositive := func(call language.Call) runner.Result {
		numbers := numbersIn(call.Input)
		if len(numbers) == 0 || len(numbers) > 9 || slices.Min(numbers) < 1 || slices.Max(numbers) > 1e9 {
			return exits(1, "")
		}
		return prints()
	}
	tellsAll := checkerThat(func(output string) runner.Result { return exits(1, output) })
	shared, _ := sharedWith(map[string]fake{"validate": fewPositive, "check": tellsAll})
	shared.HidesTests = true
	return openIn(t, testbed.Folder(t, all), shared)
}

func TestWhichTestsAreHidden(t *testing.T) {
	tests := files{"2.in": "2", "2.out": "2", "Secret/sample_3.in": "3", "Secret/sample_3.out": "3", "singlegen_sample.py": "fixed"}
	for generator, want := range map[string]string{
		"generate": "[Secret/sample_3.in]",
		"":         "[2.in Secret/sample_3.in singlegen_sample.py]",
	} {
		tests["generator.py"] = generator
		p := open(t, sumFolder(tests), nil)
		cases, err := p.Cases(t.Context(), 1, harness.Quick)
		var hidden []string
		for _, c := range cases {
			if c.Hidden && !c.Derived {
				hidden = append(hidden, c.Name)
			}
		}
		if err != nil || fmt.Sprint(hidden) != want {
			t.Errorf("got %v and %v, want %s", hidden, err, want)
		}
		if described, _ := p.Describe(i18n.English); len(described.GetSamples()) != 1 {
			t.Errorf("the samples are %v", described.GetSamples())
		}
	}
}

// spy tells its input in every way that it can, on the inputs that have a property.
func spy(verdict runner.Verdict, has func([]int) bool) fake {
	return func(call language.Call) runner.Result {
		if !has(numbersIn(call.Input)) {
			return sum(call)
		}
		result := exits(1, call.Input)
		result.Verdict, result.Output, result.Ending = verdict, "> "+call.Input+sum(call).Output, i18n.Raw(call.Input)
		result.Usage.PeakBytes = int64(numbersIn(call.Input)[0]) << 20
		return result
	}
}

func TestNothingOfAHiddenTestReachesAStudent(t *testing.T) {
	everywhere := func([]int) bool { return true }
	// Of the inputs that are made, only those from the hidden test have its number beside another.
	onlyMade := func(numbers []int) bool { return hasSecret(numbers) && slices.Min(numbers) != slices.Max(numbers) }
	for name, all := range map[string]files{
		"under secret": sumFolder(files{"secret/2.in": secretInput, "secret/2.out": secretAnswer}),
		"no generator": sumFolder(files{"2.in": secretInput, "2.out": secretAnswer, "generator.py": "", "checker.py": "check"}),
		"no reference": sumFolder(files{"2.in": secretInput, "2.out": secretAnswer, "correct.py": ""}),
	} {
		for _, test := range []struct {
			program  fake
			isHidden bool
		}{
			{spy(runner.Accepted, hasSecret), true},
			{spy(runner.Crash, hasSecret), true},
			{spy(runner.Accepted, everywhere), false},
			{spy(runner.Crash, everywhere), false},
			{spy(runner.Accepted, onlyMade), name == "no generator"},
		} {
			for _, grade := range []bool{false, true} {
				var sent strings.Builder
				request := judge.Request{Problem: openForCallers(t, all), Runner: test.program, Grade: grade, HidesTests: true}
				request.OnUpdate = func(update *judgev1.JudgeResponse) { sent.WriteString(update.String()) }
				report := judged(t, request)
				if leaks(sent.String() + report.String()) {
					t.Errorf("%s: a caller is sent %s %s", name, &sent, report)
				}
				if test.isHidden && !apireport.Has(report, finding.HiddenTest) {
					t.Errorf("%s: got %v", name, report)
				}
			}

			// A tutor sees all, and passes on less.
			report := judged(t, judge.Request{Problem: openForCallers(t, all), Runner: test.program, Grade: true})
			if test.isHidden && !leaks(report.String()) {
				t.Errorf("%s: the tutor is shown only %v", name, report)
			}
			if page := judge.ForStudents(report, i18n.English); leaks(page.String()) {
				t.Errorf("%s: a student is shown %v", name, page)
			}
		}
	}
}

func TestAVisibleFailureIsFoundBeforeAHiddenOne(t *testing.T) {
	p := openForCallers(t, sumFolder(files{"secret/2.in": secretInput}))
	program := spy(runner.Crash, hasTwoDigits)
	if report := judged(t, judge.Request{Problem: p, Runner: program, HidesTests: true}); report.Input == "" {
		t.Errorf("got %v", report)
	}
}

func TestGuessingAHiddenInputShowsNothing(t *testing.T) {
	tests := files{"2.in": secretInput, "2.out": secretAnswer, "generator.py": ""}
	whose, err := openForCallers(t, sumFolder(tests)).Confirm(t.Context(), secretInput, secretAnswer, runner.WrongAnswer)
	if err != nil || strings.Contains(whose.String(), "2.out") {
		t.Errorf("got %v, %v", whose, err)
	}

	tests["correct.py"] = ""
	p := openForCallers(t, sumFolder(tests))
	_, errHidden := p.Validate(t.Context(), secretInput)
	_, errOther := p.Validate(t.Context(), "5 5\n")
	if errHidden == nil || errHidden.Error() != errOther.Error() {
		t.Errorf("a hidden input gets %v, and any other %v", errHidden, errOther)
	}
}

func TestAnErrorTellsAStudentNothingOfTheFolder(t *testing.T) {
	for name, changes := range map[string]files{
		"a wrong answer file": {"secret/2.in": secretInput, "secret/2.out": "1"},
		"a compile error":     {"generator.py": "broken"},
		"a checker's crash":   {"secret/2.in": secretInput, "checker.py": "crash on silence"},
	} {
		request := judge.Request{Problem: openForCallers(t, sumFolder(changes)), Runner: sumUnless(hasSecret, prints())}
		_, err := engine.Judge(t.Context(), request)
		isTelling := func(err error) bool { return leaks(err.Error()) || strings.Contains(err.Error(), "SOURCE") }
		if err == nil || !isTelling(err) {
			t.Fatalf("%s: the owner is told only %v", name, err)
		}
		if isTelling(harness.ForStudents(err)) {
			t.Errorf("%s: a student is told %v", name, harness.ForStudents(err))
		}
	}
}

func TestAStudentIsNotToldTheNamesOfTheFoldersFiles(t *testing.T) {
	for name, test := range map[string]struct {
		changes files
		program fake
	}{
		"an answer file":    {files{}, fakes["zero"]},
		"one reference":     {files{}, sumUnless(hasTwoDigits, prints(0))},
		"two references":    {files{"correct_b.py": "sum"}, sumUnless(hasTwoDigits, prints(0))},
		"a checker's crash": {files{"checker.py": "crash on silence"}, sumUnless(hasTwoDigits, prints())},
	} {
		p := openForCallers(t, sumFolder(test.changes))
		report, err := engine.Judge(t.Context(), judge.Request{Problem: p, Runner: test.program, HidesTests: true})
		told := fmt.Sprint(report.GetExpectedFrom(), report.GetCauses(), harness.ForStudents(err))
		if !strings.Contains(told, "problem's") {
			t.Errorf("%s: nothing is said of the problem: %s", name, told)
		}
		if file := regexp.MustCompile(`\w+\.(py|in|out)`).FindString(told); file != "" {
			t.Errorf("%s: a student is told of %s: %s", name, file, told)
		}
	}
}

func TestTheOnlyAnswerOfAProblemWithNoInputMayBeHidden(t *testing.T) {
	p := openForCallers(t, files{"metadata.yaml": "outputOnly: true", "secret/1.in": "", "secret/1.out": secretAnswer})
	if report := judged(t, judge.Request{Problem: p, Runner: fakes["zero"], HidesTests: true}); leaks(report.String()) {
		t.Errorf("got %v", report)
	}
}
