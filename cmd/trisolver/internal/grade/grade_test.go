package grade

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services"
)

func TestEveryGeneratedCaseIsWithinTheLimits(t *testing.T) {
	for _, p := range services.All() {
		for _, number := range p.Contest.Numbers {
			for _, planned := range p.Contest.Plan(1, number) {
				c := planned.Make()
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
		if got := string((&Table{rows: [][]string{{cell}}}).CSV()); got != "\ufeff"+want+"\r\n" {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
}

func TestPatternsAndFoldersFindTheSubmissions(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"[1]a.c": "", "b.c": "", ".hidden.c": "", "mine.csv": "a,b", "old.csv": "", "old.old-1.csv": ""}
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ words, out, want string }{
		{"*.c", "", "[1]a.c b.c"},
		{"b.c [1]* none.c", "", "b.c [1]a.c none.c"},
		{".", "old.csv", "[1]a.c b.c mine.csv"},
		{"*.csv", "mine.csv", "old.csv old.old-1.csv"},
	} {
		class, err := Find(strings.Fields(test.words), false, Names{}, Own{Out: test.out})
		if err != nil {
			t.Fatal(err)
		}
		if got := class.Paths; !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("%+v gave %q", test, got)
		}
	}
}

func TestAFoldersNameAndTitleFindItsPrograms(t *testing.T) {
	names := NamesOf([]*Problem{
		{Name: "A", Title: "큰 수"}, {Name: "C", Title: "가장 큰 수"}, {Name: "2", Title: "A+B"},
		{Name: "stars", Title: "별 찍기 - 2"}, {Name: "9", Title: "합"},
	})
	for path, want := range map[string]string{
		"main.c": "", "Main.java": "", "data.c.txt": "", "a.c": "A", "A/main.c": "A", "hwA.py": "A", "문제a.py": "A", "c.c": "C",
		"큰수.c": "A", "김철수_큰 수.c": "A", "가장큰수.c": "C", "a+b.c": "2", "별찍기2.py": "stars", "별찍기-20.py": "",
		"mystars.py": "stars", "합.c": "9", "조합.c": "", "던전.c": "16434",
	} {
		if got := names.ofPath(strings.Split(path, "/")); got != want {
			t.Errorf("%s is for %q, want %q", path, got, want)
		}
	}
	if got := names.without("김철수_큰수"); got != "김철수" {
		t.Errorf("the student is %q", got)
	}
}
