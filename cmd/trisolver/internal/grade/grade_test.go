package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services"
)

func TestEveryGeneratedCaseIsWithinTheLimits(t *testing.T) {
	for _, p := range services.All() {
		for _, number := range p.Contest.Numbers {
			for _, c := range testcase.Distinct(p.Contest.Plan(1, number)) {
				if err := c.CheckLimits(number); err != nil {
					t.Errorf("%d: %v", number, err)
				}
			}
		}
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a", "\t =1": "'\t =1", "＝1": "'＝1",
		"a;=1": "a;'=1", "a,=1": `"a,=1"`, "a-b.c": "a-b.c", "김철수.py": "김철수.py",
	} {
		if got := string(CSV([][]string{{cell}})); got != "\ufeff"+want+"\r\n" {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
}

func TestNamesFromOtherSystemsAreReadable(t *testing.T) {
	for _, name := range []string{"김.c", "\xb1\xe8.c", "\u1100\u1175\u11b7.c"} {
		if got := Readable(filepath.Join("반", name)); got != filepath.Join("반", "김.c") {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestPatternsAndFoldersFindTheSubmissions(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"[1]a.c": "", "b.c": "", ".hidden.c": "", "mine.csv": "a,b", "old.csv": string(CSV(nil))}
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ words, out, want string }{
		{"*.c", "", "[1]a.c b.c"},
		{"b.c [1]* none.c", "", "b.c [1]a.c none.c"},
		{".", "old.csv", "[1]a.c b.c mine.csv"},
		{"*.csv", "mine.csv", "mine.csv old.csv"},
	} {
		isOld := func(path string) bool { return IsOldTable(path, test.out) }
		if got := slices.DeleteFunc(Submissions(strings.Fields(test.words)), isOld); !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("%+v gave %q", test, got)
		}
	}
}

func TestTestsPastTheBoundAreReadAgainAndMissedIfTheyGo(t *testing.T) {
	p, _, _ := services.Find("16434")
	folder, input := t.TempDir(), "123456 1\n"+strings.Repeat("1 1000000 1000000\n", 123456)
	count := mostKeptBytes/len(input) + 1
	for i := range count {
		write(t, fmt.Sprintf("%s/%02d.in", folder, i), input)
		write(t, fmt.Sprintf("%s/%02d.out", folder, i), "123455876544000001")
	}
	tests, err := ReadTests(folder, p.Contest, 16434)
	if err != nil || tests.Cases[count-1].Make().Input() != input || tests.Err() != nil {
		t.Fatal(err, tests.Err())
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if tests.Cases[count-2].Make(); tests.Err() != nil {
		t.Error("a test within the bound was not kept")
	}
	if tests.Cases[count-1].Make(); tests.Err() == nil {
		t.Error("a test past the bound was kept")
	}
}
