package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestExportWritesAPackageAndNeverOverAnother(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "새 폴더", "chessboard.zip")
	got := run(t, "", "export", "chessboard", "--out", folder, "--locale", "en")
	if testbed.Contains(t, got.stderr, "problem 1018", folder, "It is a folder"); got.status != 0 || got.stdout != "" {
		t.Fatalf("got %+v", got)
	}
	name := filepath.Join(folder, "data", "sample", "001-sample")
	if got := run(t, "", "check", "1018", name+".in", name+".ans"); got.status != 0 {
		t.Errorf("checking a sample gave %+v", got)
	}

	for want, args := range map[string][]string{
		"is not empty":    {"16918", "--out", folder},
		"needs --out":     {"16918"},
		"unknown problem": {"1000", "--out", folder},
	} {
		got := run(t, "", append([]string{"export", "--locale", "en"}, args...)...)
		if testbed.Contains(t, got.stderr, want); got.status != 2 {
			t.Errorf("%v: got %+v", args, got)
		}
	}
	metadata, err := os.ReadFile(filepath.Join(folder, "problem.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	testbed.Contains(t, string(metadata), "problem 1018")
}
