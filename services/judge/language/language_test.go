package language

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

func named(t *testing.T, name string) *Language {
	l, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEachLanguageGetsTheContestsBonus(t *testing.T) {
	for name, want := range map[string][2]int{
		"c":      {1, 256},
		"c++":    {1, 256},
		"python": {5, 544},
		"pypy":   {5, 640},
		"java":   {3, 528},
		"kotlin": {3, 528},
		"node":   {5, 512},
		"rust":   {1, 272},
		"go":     {3, 768},
	} {
		got := named(t, name).Limits(testcase.Limits{Time: time.Second, MemoryMiB: 256})
		if got.CPU != time.Duration(want[0])*time.Second || got.MemoryBytes != int64(want[1])<<20 {
			t.Errorf("%s gets %+v", name, got)
		}
	}
}

// No compiler runs under Wine, so these are checked as data.
func TestBuildCommandsForOtherSystems(t *testing.T) {
	for _, test := range []struct{ language, system, want string }{
		{"c++", "linux", "-o main source -lm"},
		{"c++", "windows", "-o main.exe source -lm -static -save-temps -fpch-preprocess -Wl,--stack,1073741824"},
		{"c++", "darwin", "-o main source -lm -Wl,-stack_size,0x20000000 -idirafter /opt/homebrew/include"},
		{"c", "windows", "-o main.exe source -lm -static -save-temps -fpch-preprocess -Wl,--stack,1073741824"},
		{"rust", "windows", "-o main.exe source -C link-arg=-Wl,--stack,1073741824"},
		{"rust", "windows-msvc", "-o main.exe source -C link-arg=/STACK:1073741824"},
		{"go", "windows", "tool build -buildmode=exe -o main.exe source"},
		{"java", "windows", "-encoding UTF-8 -nowarn source"},
		{"python", "windows", "tool -m py_compile source"},
	} {
		l := named(t, test.language)
		p := Program{Language: l, Source: &Source{File: "source"}, toolchain: &Toolchain{system: test.system, tool: "tool"}, stackBytes: 1 << 30}
		if got := strings.Join(p.buildCommands("main")[0], " "); !strings.HasSuffix(got, test.want) {
			t.Errorf("%s on %s: got %s", test.language, test.system, got)
		}
	}
	for _, l := range table {
		for _, system := range []string{"linux", "darwin", "windows"} {
			if l.install[system] == "" {
				t.Errorf("nothing says how to get %s on %s", l.Name, system)
			}
		}
	}
}

func TestAStubOfPythonIsPassedOverAndAMissingToolIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are shell scripts")
	}
	folder := t.TempDir()
	for name, script := range map[string]string{
		"python3": "echo Python was not found >&2; exit 49",
		"py":      `[ "$1" = -3 ] && echo ` + filepath.Join(folder, "real"),
		"real":    "",
		"node":    "echo v12.22.9",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
	if got, err := named(t, "python").findTool(t.Context()); got != filepath.Join(folder, "real") {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := named(t, "c++").findTool(t.Context())
	if err == nil || !strings.Contains(err.Error(), "g++ is needed for c++, but is not on the PATH. To get it: ") {
		t.Errorf("got %v", err)
	}
	_, err = new(Machine).Find(t.Context(), named(t, "node"))
	if err == nil || !strings.Contains(err.Error(), "node 16 or later is needed, but this machine has 12.22.9") {
		t.Errorf("got %v", err)
	}
}

func TestACompilerThatNeverEndsIsStopped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell command")
	}
	usual := buildLimits
	t.Cleanup(func() { buildLimits = usual })
	buildLimits = runner.Limits{Real: 50 * time.Millisecond}
	err := (&Program{folder: &tempdir.Dir{Path: t.TempDir()}, toolchain: &Toolchain{Language: named(t, "c")}}).compile(t.Context(), [][]string{{"sleep", "60"}})
	failure, ok := errors.AsType[*CompileError](err)
	if !ok || !strings.Contains(failure.Stopped.String(), "was stopped: still running") {
		t.Errorf("got %v", err)
	}
}

func TestJavaIsMadeMain(t *testing.T) {
	const method = " { public static void main(String[] a) {} }"
	for _, test := range []struct{ source, want, warning string }{
		{"public class Main" + method, "public class Main" + method, ""},
		{"// package x;\nclass Main" + method, "// package x;\nclass Main" + method, ""},
		{"package 백준.a;\nclass Main" + method, "class Main" + method, "remove the package line."},
		{`public class 봄버맨 { 봄버맨 b; String s = "봄버맨"; static void main() {} }`,
			`class Main { Main b; String s = "봄버맨"; static void main() {} }`, "rename the class 봄버맨"},
		{"class Main {} public class main" + method, "class Main_ {} class Main" + method, "rename the class main"},
		{"silver 4\npackage a;\nclass Main" + method, "silver 4\npackage a;\nclass Main" + method, ""},
		{"public class Helper {} class Main" + method, "class Helper {} class Main" + method, ""},
	} {
		got, warning := asJavaMain(&Source{Language: named(t, "java"), Text: test.source})
		sameWords := strings.Join(strings.Fields(got), " ") == strings.Join(strings.Fields(test.want), " ")
		sameLines := strings.Count(got, "\n") == strings.Count(test.source, "\n")
		if !sameWords || !sameLines || !strings.Contains(warning.String(), test.warning) || warning.IsEmpty() != (test.warning == "") {
			t.Errorf("%s became\n%s\nwith %q", test.source, got, warning)
		}
	}
}

func TestWhatTheContestWouldNotTakeIsNamed(t *testing.T) {
	for _, test := range []struct{ language, source, want string }{
		{"c", `int a;` + "\n" + `system("PAUSE");`, `Line 2 (system("PAUSE");): The contest runs on Linux`},
		{"c", "fflush( stdin );", `scanf(" %c")`},
		{"c++", `scanf_s("%d", &n);`, "end in _s"},
		{"c++", "#define scanf_s scanf\nscanf_s(\"%d\", &n);", ""},
		{"c++", "#ifdef _WIN32\n#include <conio.h>\n#endif", ""},
		{"c++", "#include <conio.h>", "Only Windows has this header"},
		{"c++", "// void main()\nint main() {}", ""},
		{"c", "void main() {}", "Write int main"},
		{"c", "unsigned long n;", "long has 32 bits"},
		{"c", `long long n; long double d; puts("long");`, ""},
		{"java", "long n; void main() {}", ""},
		{"node", "rows.toSorted()", "Node 16"},
		{"node", "const structuredClone = x => x; structuredClone(1); rows.at(-1)", ""},
	} {
		source, err := NewSource("answer", []byte(test.source), named(t, test.language))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, warning := range source.notInContest(true) {
			got += warning.Text.String()
		}
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s: got %q", test.source, got)
		}
	}
}

func TestASlipIsNamedOnlyWhereItIsOne(t *testing.T) {
	for _, test := range []struct{ language, source, want string }{
		{"c", "void f() {\n  if (1) {\n}\nint main() {}", "unclosed-brace:2"},
		{"java", "class Main {\n\tvoid f() {\n\t}\n", "unclosed-brace:1"},
		{"c", "int main() { puts(\"{\"); putchar('{'); /* { */ }", ""},
		{"c", "int main() {\n  f(1{;\n}", ""},
		{"c", "#if A\nvoid f() {\n#else\nvoid g() {\n#endif\n}", ""},
		{"c", "int main() {\n\u00a0return 0;\n}", "pasted-character:2"},
		{"python", "a = 1\nprint(“a”)", "pasted-character:2"},
		{"python", "print('“a”')  # “a”", ""},
	} {
		source := &Source{Language: named(t, test.language), Text: test.source}
		got := ""
		for _, slip := range append(source.pastedCharacter(), source.unclosedBrace()...) {
			got += fmt.Sprint(slip.ID, ":", slip.Line)
		}
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.source, got, test.want)
		}
	}
}

func TestTheHelpersThatWereUsedLongestAgoMakeRoom(t *testing.T) {
	parent := t.TempDir()
	for age, name := range []string{"new", "recent", "older", "oldest"} {
		path := filepath.Join(parent, name)
		if err := errors.Join(os.Mkdir(path, 0o700), os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour))); err != nil {
			t.Fatal(err)
		}
	}
	TrimCache(parent, 100<<10) // An empty folder counts as 32 KiB.
	if left, _ := os.ReadDir(parent); len(left) != 3 || exists(filepath.Join(parent, "oldest")) {
		t.Errorf("got %v", left)
	}
}

func TestADamagedFolderOfTheCacheIsRemoved(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"none":    func(string) error { return nil },
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"zeroed":  func(path string) error { return os.WriteFile(path, make([]byte, len("program")), 0o600) },
		"removed": os.Remove,
	} {
		parent := t.TempDir()
		built, err := tempdir.New(parent)
		if err != nil {
			t.Fatal(err)
		}
		folder := filepath.Join(parent, "cached")
		err = errors.Join(
			writeFiles(built.Path, []File{{"main", "program"}}),
			putInCache(built, folder),
			damage(filepath.Join(folder, "main")),
		)
		if err != nil {
			t.Fatal(err)
		}
		if got := isCached(folder); got != (name == "none") {
			t.Errorf("%s: isCached gives %v", name, got)
		}
		if got := exists(folder); got != (name == "none") {
			t.Errorf("%s: that the folder is still there is %v", name, got)
		}
	}
}

func TestAProblemsPythonSetsUpInstalledPackagesOnlyIfItImportsOne(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it makes a virtual environment for Linux")
	}
	home := t.TempDir()
	if output, err := exec.Command("python3", "-m", "venv", "--without-pip", home).CombinedOutput(); err != nil {
		t.Skipf("there is no Python to make a virtual environment: %v %s", err, output)
	}
	packages, _ := filepath.Glob(home + "/lib/python*/site-packages")
	files := []File{{"mine.py", "name = 'mine'"}, {"mine.pth", "import sys; sys.was_set_up = True"}}
	if err := writeFiles(packages[0], files); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", home+"/bin")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())

	machine := new(Machine)
	for code, want := range map[string]string{
		"import random; print(hasattr(sys, 'was_set_up'))":                          "False\n",
		"import mine; print(mine.name, hasattr(sys, 'was_set_up'))":                 "mine True\n",
		"try:\n import none\nexcept ImportError:\n print('missing')":                "missing\n",
		"import __main__; x = 7; print(__name__, __main__.x)":                       "__main__ 7\n",
		"print(sys.argv[1:]); exit(code=0); print('after')":                         "['seed']\n",
		"print(__builtins__.pow(2, 3))":                                             "8\n",
		"try:\n import helper\nexcept ImportError:\n print('missing')":              "missing\n",
		"sys.setrecursionlimit(2002); f = lambda n: n and f(n - 1); print(f(2000))": "0\n",
	} {
		source, _ := NewSource("helper.py", []byte("import sys\n"+code), nil)
		program, err := machine.BuildHelper(t.Context(), source, 0)
		if err != nil {
			t.Fatal(err)
		}
		result, err := program.Call(t.Context(), Call{Args: []string{"seed"}}, runner.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Output + result.Stderr.End; got != want {
			t.Errorf("%q prints %q, want %q", code, got, want)
		}
	}
}
