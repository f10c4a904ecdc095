package cli_test

import (
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestVerifyAndGradeSayWhatIsWrongWithAFolder(t *testing.T) {
	t.Chdir(testbed.Folder(t, map[string]string{
		"set/sound/1.in": "1", "set/sound/1.out": "1", "set/sound/metadata.yaml": `title: "\e[2J"`,
		"set/samples/sample.in": "1", "set/samples/sample.out": "1",
		"set/misspelt/1.in": "1", "set/misspelt/1.out": "1", "set/misspelt/metadata.yml": "",
		"a.go": "",
	}))
	for _, test := range []struct {
		args   string
		status int
		want   string
	}{
		{"verify ./set/sound", 0, "Hidden tests 1.in Answers 1.out"},
		{"verify samples sound --problems set", 1, "Problem samples has faults. sound"},
		{"verify ./set/misspelt", 1, "Did you mean metadata.yaml?"},
		{"verify ./nowhere", 2, "there is no folder"},
		{"verify 16434", 2, "only a folder"},
		{"grade ./set/samples a.go --seed 1", 2, "nothing was graded: problem \"./set/samples\" has only samples"},
	} {
		got := run(t, "", strings.Fields(test.args+" --locale en --no-sandbox")...)
		said := strings.Join(strings.Fields(got.stdout+got.stderr), " ")
		if got.status != test.status {
			t.Errorf("%s exits with %d", test.args, got.status)
		}
		if !strings.Contains(said, test.want) || strings.Contains(said, "\x1b") {
			t.Errorf("%s says %q", test.args, said)
		}
	}
}
