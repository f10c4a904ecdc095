package folder_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/tests/testbed"
)

func dungeon() harness.Problem {
	description, number, _ := services.Find("16434")
	return builtin.Problem{Description: description, Number: number}
}

func TestATutorsTestsAreThoseThatAFolderWouldHave(t *testing.T) {
	const input, answer = "1 1\n1 1 1\n", "1\n"
	for name, test := range map[string]struct {
		all  files
		want []string
	}{
		"saved by Notepad": {files{"1.in.txt": input, "1.out.txt": answer}, []string{"1.in.txt"}},
		"in capitals":      {files{"a/1.IN": input, "a/1.ANS": answer}, []string{"a/1.IN"}},
		"beside clutter":   {files{"1.in": input, "1.out": answer, "._1.in": "x", "venv/a.in": "x"}, []string{"1.in"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testbed.Folder(t, test.all)
			shared, _ := sharedWith(nil)
			ofFolder, errFolder := openIn(t, dir, shared).Cases(t.Context(), 1, harness.Quick)
			ofTutor, _, errTutor := folder.ReadTests(t.Context(), dir, dungeon())
			if err := errors.Join(errFolder, errTutor); err != nil {
				t.Fatal(err)
			}
			if got := namesOf(ofFolder); !slices.Equal(got, test.want) {
				t.Errorf("the folder has %q", got)
			}
			if got := namesOf(ofTutor); !slices.Equal(got, test.want) {
				t.Errorf("the tutor's tests are %q", got)
			}
		})
	}
}

func TestNoneOfATutorsTestsIsPassedOver(t *testing.T) {
	want := []string{"a/b/c/d/e/1.in", "a-b/1.in", "data/secret/1.in"}
	all := files{"problem.yaml": "name: a"}
	for _, name := range want {
		all[name] = "1 1\n1 1 1\n"
		all[strings.TrimSuffix(name, "in")+"ans"] = "1\n"
	}
	tests, _, err := folder.ReadTests(t.Context(), testbed.Folder(t, all), dungeon())
	if err != nil {
		t.Fatal(err)
	}
	if got := namesOf(tests); !slices.Equal(got, want) {
		t.Errorf("the tests are %q", got)
	}
}

func namesOf(cases []harness.Case) (names []string) {
	for _, c := range cases {
		names = append(names, c.Name)
	}
	return names
}

func TestATutorsTestsKeepTheirKoreanNamesAndStaySecret(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lets a name be in CP949")
	}
	const kim = "\xb1\xe8"
	dir := testbed.Folder(t, files{"secret/" + kim + "/1.in": "1 1\n1 1 1\n", "secret/" + kim + "/1.out": "1", "secret/testcases.txt": "notes"})
	tests, _, err := folder.ReadTests(t.Context(), filepath.Join(dir, "secret"), dungeon())
	if err != nil {
		t.Fatal(err)
	}
	if got := namesOf(tests); !slices.Equal(got, []string{"secret/김/1.in"}) {
		t.Fatalf("the tests are %q", got)
	}
	if !tests[0].Hidden {
		t.Error("the test is not hidden")
	}
}

func TestTestsPastTheBoundAreReadAgainAndMissedIfTheyGo(t *testing.T) {
	testbed.SkipIfShort(t)
	input := "123456 1\n" + strings.Repeat("1 1000000 1000000\n", 123456)
	all, count := files{}, harness.MostKeptBytes/len(input)+1
	for i := range count {
		all[fmt.Sprintf("%02d.in", i)] = input
		all[fmt.Sprintf("%02d.out", i)] = "123455876544000001"
	}
	dir := testbed.Folder(t, all)
	tests, _, err := folder.ReadTests(t.Context(), dir, dungeon())
	if err != nil {
		t.Fatal(err)
	}
	if again, err := tests[count-1].Input(t.Context()); again != input {
		t.Fatalf("a test past the bound is not read again: %v", err)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if _, err := tests[count-2].Input(t.Context()); err != nil {
		t.Error("a test within the bound was not kept")
	}
	if _, err := tests[count-1].Input(t.Context()); !harness.IsProblemsFault(err) {
		t.Errorf("a test past the bound was kept: %v", err)
	}
}
