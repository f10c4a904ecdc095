package backup_test

import (
	"os"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/backup"
)

func TestEveryEarlierContentIsKeptOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	last := map[string]string{}
	for _, step := range []struct{ path, content, kept string }{
		{"marks.csv", "by hand", ""},
		{"marks.csv", "first", "marks.old-1.csv"},
		{"marks.csv", "first", ""},
		{"marks.csv", "second", "marks.old-2.csv"},
		{"1.in", "edited", ""},
		{"1.in", "generated", "1.in.old-1"},
	} {
		kept, err := backup.WriteFile(step.path, []byte(step.content))
		if err != nil || kept != step.kept {
			t.Fatalf("%+v: got %q, %v", step, kept, err)
		}
		if kept != "" && backup.Original(kept) != step.path {
			t.Errorf("%s is taken for a copy of %s", kept, backup.Original(kept))
		}
		if kept != "" {
			last[kept] = last[step.path]
		}
		last[step.path] = step.content
	}
	for path, want := range last {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s has %q, want %q", path, got, want)
		}
	}
}
