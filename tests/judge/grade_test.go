//go:build unix

package judge_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestGradeWritesWhatIsDoneAfterCtrlC(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for name, code := range map[string]string{"a.go": goStudent.doesNotParse, "b.go": goStudent.spin, "c.go": ""} {
		source, _ := goStudent.source(t, code)
		saveAsStudentsDo(t, folder, name, source)
	}
	grade := testbed.Launch(t, exec.Command(testbed.Built(t).Path("trisolver"), "grade", "16434", folder,
		"--by-student", "--csv", "--time-limit=1h", "--locale=en", "--no-sandbox"))
	grade.Log.Await(t, "a.go: Compile error")
	if grade.Signal(t, syscall.SIGINT); grade.Exit(t) != 130 {
		t.Errorf("got %s", grade.Log)
	}
	testbed.Contains(t, grade.Out.String(), "a,,Compile error,0,", "b,,Not judged,,b.go: interrupted.,,", "c,,Not judged,,c.go: interrupted.,,")
}

func TestGradeRefusesAPipeAmongTheTests(t *testing.T) {
	t.Parallel()
	for pipe, other := range map[string]string{"1.in": "1.out", "1.out": "1.in"} {
		folder := t.TempDir()
		saveAsStudentsDo(t, folder, other, "1 1\n1 1 1\n")
		if err := syscall.Mkfifo(filepath.Join(folder, pipe), 0o600); err != nil {
			t.Fatal(err)
		}
		grade := testbed.Launch(t, exec.Command(testbed.Built(t).Path("trisolver"), "grade", "16434", folder, "--tests",
			folder, "--locale=en"))
		if grade.Exit(t) != 2 || !strings.Contains(grade.Log.String(), pipe+`": it is not an ordinary file`) {
			t.Errorf("got %s", grade.Log)
		}
	}
}
