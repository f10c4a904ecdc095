package folder_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

// withReference gives a problem the fake of some name as its reference.
func withReference(t *testing.T, p *folder.Problem, name string) *folder.Problem {
	t.Helper()
	source, _ := language.NewSource("right.py", []byte(name), nil)
	done, err := folder.UseReference(p, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(done)
	return p
}

func TestAFolderWithNoReferenceIsDescribedAndSaysWhatItLacks(t *testing.T) {
	for _, test := range []struct {
		all            files
		needsReference bool
		want           string
	}{
		{files{"generator.py": "generate"}, true, "answers cannot be checked yet"},
		{files{"singlegen.py": "fixed", "sample.in": "1", "sample.out": "1"}, true, "answers cannot be checked yet"},
		{files{"sample.in": "1", "sample.out": "1"}, true, "has only samples"},
		{files{}, true, "has no tests yet"},
		{files{"correct.py": "sum"}, false, "has no tests yet"},
		{files{"1.in": "1", "1.out": "1"}, false, "VERDICT_ACCEPTED"},
	} {
		test.all["metadata.yaml"] = "title: Sum"
		p := open(t, test.all, nil)
		described, err := p.Describe(i18n.English)
		if described.GetTitle() != "Sum" || described.GetNeedsReference() != test.needsReference {
			t.Errorf("%v is described as %v, %v", test.all, described, err)
		}
		got := outcome(t, judge.Request{Problem: p, Runner: fake(sum)})
		if testbed.Contains(t, got, test.want); strings.Contains(got, ".py") {
			t.Errorf("it names a file: %s", got)
		}
	}
}

func TestAGivenReferenceGivesTheAnswersAndIsBlamedForItsOwnFaults(t *testing.T) {
	lacking := sumFolder(files{"correct.py": ""})
	p := withReference(t, open(t, lacking, nil), "sum")
	if report := judged(t, judge.Request{Problem: p, Runner: fake(sum)}); !apireport.Has(report, "given-reference") {
		t.Errorf("a pass does not say whose answers it had: %v", report)
	}
	report := judged(t, judge.Request{Problem: p, Runner: sumUnless(hasTwoDigits, prints(0))})
	testbed.Contains(t, fmt.Sprint(report.Verdict, report.ExpectedFrom), "WRONG_ANSWER", "the reference that you gave")

	for name, want := range map[string]string{"typo": "does not build", "zero": "sample_1.out has", "hang": "it fails"} {
		request := judge.Request{Problem: withReference(t, open(t, lacking, nil), name), Runner: fake(sum)}
		_, err := engine.Judge(t.Context(), request)
		if blame, ok := errors.AsType[*harness.ReferenceError](err); !ok || !strings.Contains(blame.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	silent := withReference(t, open(t, files{"generator.py": "generate"}, nil), "nothing")
	testbed.Contains(t, outcome(t, judge.Request{Problem: silent, Runner: fake(sum)}), "that you gave prints nothing")
	if _, err := folder.UseReference(open(t, sumFolder(nil), nil), nil); err == nil {
		t.Error("a folder's own reference was replaced")
	}
}

func TestAGivenReferenceUnhidesNoTestAndIsNotKept(t *testing.T) {
	for _, more := range []files{{"2.in": secretInput, "2.out": secretAnswer}, {"2.in": secretInput}} {
		more["correct.py"], more["validator.py"] = "", ""
		for _, verdict := range []runner.Verdict{runner.Accepted, runner.Crash} {
			shared, _ := sharedWith(map[string]fake{"spy": spy(verdict, hasSecret)})
			shared.HidesTests, shared.CheckedDir = true, t.TempDir()
			p := withReference(t, openIn(t, testbed.Folder(t, sumFolder(more)), shared), "spy")
			report, err := engine.Judge(t.Context(), judge.Request{Problem: p, Runner: fake(sum), HidesTests: true})
			if leaks(fmt.Sprint(report, err)) {
				t.Errorf("a caller is sent %v, %v", report, err)
			}
			if !apireport.Has(report, finding.HiddenTest) && !strings.Contains(fmt.Sprint(err), "fails a hidden test") {
				t.Errorf("got %v, %v", report, err)
			}
			if marks, _ := os.ReadDir(shared.CheckedDir); len(marks) > 0 {
				t.Error("a caller's reference left a file behind")
			}
		}
	}
}
