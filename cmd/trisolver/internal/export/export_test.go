package export_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// packages makes each number's package once, since the largest takes a while.
var packages = map[int]func() ([]export.File, error){}

// fpsFiles does the same for each number's FPS file.
var fpsFiles = map[int]func() ([]byte, error){}

func init() {
	for _, p := range services.All() {
		for _, number := range p.Contest.Numbers {
			packages[number] = sync.OnceValues(func() ([]export.File, error) { return export.Files(p, number) })
			fpsFiles[number] = sync.OnceValues(func() ([]byte, error) { return export.FPS(p, number) })
		}
	}
}

func described(number int) problem.Description {
	p, _, _ := services.Find(fmt.Sprint(number))
	return p
}

// exported is one number's package.
type exported struct {
	number int
	files  []export.File
}

func packageOf(t *testing.T, number int) exported {
	t.Helper()
	if number == 25682 || number == 16434 { // Their cases have megabytes each.
		testbed.SkipIfShort(t)
	}
	files, err := packages[number]()
	if err != nil {
		t.Fatal(err)
	}
	return exported{number, files}
}

func forEachPackage(t *testing.T, test func(*testing.T, exported)) {
	t.Parallel()
	for number := range packages {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			test(t, packageOf(t, number))
		})
	}
}

// matching returns the files whose paths match a pattern.
func (e exported) matching(pattern string) []export.File {
	return slices.DeleteFunc(slices.Clone(e.files), func(file export.File) bool {
		matches, _ := path.Match(pattern, file.Path)
		return !matches
	})
}

// content returns what is in a file, or "" if there is no such file.
func (e exported) content(name string) string {
	for _, file := range e.files {
		if file.Path == name {
			return file.Content
		}
	}
	return ""
}

func (e exported) answer(input export.File) string {
	return e.content(strings.TrimSuffix(input.Path, ".in") + ".ans")
}

func TestAPackageIsTheSameEveryTime(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		again, err := export.Files(described(e.number), e.number)
		if err != nil || !slices.Equal(again, e.files) {
			t.Errorf("the second package differs from the first: %v", err)
		}
	})
}

func TestAPackageIsSmallAndHasOnlyLineFeeds(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		size := 0
		for _, file := range e.files {
			size += len(file.Content)
			if path.Ext(file.Path) != ".otf" && (strings.Contains(file.Content, "\r") || !strings.HasSuffix(file.Content, "\n")) {
				t.Errorf("%s has a carriage return, or does not end in a line feed", file.Path)
			}
		}
		if size >= 50e6 {
			t.Errorf("it has %d bytes", size)
		}
	})
}

func TestAPackageHasTheStatementAndSolutionsOfItsNumber(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		number             int
		title, limit       string
		solutions, samples string
	}{
		{16918, "Bomberman", `N \le 200$`, "closed_form queue timers", "..O.O .O... OO... OOO.O O.O... .....O"},
		{16919, "Bomberman 2", `N \le 10^9$`, "closed_form", "..O.O .O... OO... OOO.O O.O... .....O"},
		{1018, "Repainting a Chessboard", `$8 \le N, M \le 50$`, "sliding_sums brute_force", "3 2"},
		{25682, "Repainting a Chessboard 2", `K \le \min(N, M)$`, "sliding_sums", "1 2"},
		{16434, "Dragon and Dungeon", `N \le 123\,456$`, "greedy binary_search", "19 90000000001"},
	} {
		t.Run(fmt.Sprint(test.number), func(t *testing.T) {
			e := packageOf(t, test.number)
			testbed.Contains(t, e.content("problem.yaml"),
				fmt.Sprintf("name: %q\n", test.title), "validator_flags: case_sensitive\n")
			testbed.Contains(t, e.content("problem_statement/problem.en.tex"), test.limit, fmt.Sprint("problem ", test.number))
			testbed.Contains(t, e.content("problem_statement/problem.ko.tex"), test.limit, fmt.Sprint(test.number, "번"), "언어 모델")

			var solutions, samples []string
			for _, file := range e.matching("submissions/accepted/*.py") {
				solutions = append(solutions, strings.TrimSuffix(path.Base(file.Path), ".py"))
			}
			for _, input := range e.matching("data/sample/*.in") {
				samples = append(samples, strings.Fields(e.answer(input))...)
			}
			if strings.Join(solutions, " ") != test.solutions || strings.Join(samples, " ") != test.samples {
				t.Errorf("the solutions are %q, and the samples' answers %q", solutions, samples)
			}
		})
	}
}

func TestAProblemThatLacksAPartIsRefused(t *testing.T) {
	t.Parallel()
	unknown, untraced := described(1018), described(1018)
	unknown.Files = fstest.MapFS{}
	untraced.Traces = nil
	for want, p := range map[string]problem.Description{"no statement and samples": unknown, "no traced program": untraced} {
		_, err := export.Files(p, 1018)
		testbed.Contains(t, fmt.Sprint(err), "1018 cannot be exported", want)
	}
}

func TestAPlaceThatIsTakenIsLeftAlone(t *testing.T) {
	t.Parallel()
	for place, want := range map[string]string{
		".": "is not empty", "missing/..": "is not empty", ".hidden": "is a file", ".hidden/inside": "could not be written",
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, ".hidden"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		err := export.Write(folder+"/"+place, []export.File{{Path: "problem.yaml", Content: "name: x\n"}})
		testbed.Contains(t, fmt.Sprint(err), want)
		if entries, _ := os.ReadDir(folder); len(entries) != 1 {
			t.Errorf("%s: the folder now has %v", place, entries)
		}
	}
}
