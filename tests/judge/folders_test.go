//go:build languages && linux

package judge_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

type files = map[string]string

// The problem is the largest of N numbers. It is in C, which builds and starts soonest.
const (
	inC     = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\n%s\n}\n"
	largest = `int n, x, best = -99; scanf("%d", &n); while (n-- && scanf("%d", &x)) if (x > best) best = x;
printf("%d\n", best);`
)

func c(body string) string { return fmt.Sprintf(inC, body) }

func largestWith(old, changed string) string { return c(strings.Replace(largest, old, changed, 1)) }

func problemWith(more files) files {
	all := files{
		"metadata.yaml": "title: The largest\r\ntimeLimitMs: 500\r\n",
		"sample_1.in":   "2\r\n1 5", "sample_1.out": "5",
		"correct.c": c(largest),
		"generator.c": c(`srand(atoi(argv[1])); printf("30\n9");
for (int i = 1; i < 30; i++) printf(" %d", rand() % 19 - 9);
puts("");`),
		"validator.c": c(`int n, x; if (scanf("%d", &n) < 1 || n < 1 || getchar() != '\n') return 1;
while (n--) if (scanf("%d", &x) < 1 || abs(x) > 9 || getchar() != (n ? ' ' : '\n')) return 1;
return getchar() != EOF;`),
	}
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(_, content string) bool { return content == "" })
	return all
}

func runIn(t *testing.T, dir string, args ...string) (status int, output string) {
	cmd := exec.Command(testbed.Built(t).Path("trisolver"), append(args, "--locale", "en")...)
	cmd.Dir = dir
	process := testbed.Launch(t, cmd)
	status = process.Exit(t)
	return status, strings.Join(strings.Fields(process.Out.String()+process.Log.String()), " ")
}

func TestLanguageFoldersAreJudgedAndTheirFaultsAreNoVerdict(t *testing.T) {
	const anyHigher = `int got, want; return fscanf(fopen(argv[2], "r"), "%d", &got) + fscanf(fopen(argv[3], "r"), "%d", &want) != 2 || got < want;`
	tooHigh, fromZero := largestWith("best);", "best + 1);"), largestWith("-99", "0")
	for name, test := range map[string]struct {
		more   files
		source string
		status int
		want   string
	}{
		"a right program":          {nil, largestWith(`%d\n`, `%d `), 0, "a slow program may pass here"},
		"a bug that needs an edit": {nil, fromZero, 1, "Input 1 -1 Expected Actual -1 0 The expected output comes from the problem's own solution."},
		"a second reference":       {files{"correct_b.c": c(largest + ";")}, fromZero, 1, "Two of the problem's own solutions agree"},
		"a debug line":             {nil, largestWith("int n", `puts("start"); int n`), 1, "The right answer is there"},
		"a crash":                  {nil, largestWith("printf", "best /= best - 5; printf"), 1, "main.c:5"},
		"no validator":             {files{"validator.c": ""}, fromZero, 0, "Accepted"},
		"a checker that allows it": {files{"checker.c": c(anyHigher)}, tooHigh, 0, "Accepted"},
		"a checker that does not":  {files{"checker.c": c(anyHigher)}, largestWith("best);", "best - 1);"), 1, "Wrong answer"},
		"a checker's assertion": {
			files{"checker.py": "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read(), 'too high'"}, tooHigh, 1, "AssertionError: too high"},
		"a checker's crash": {
			files{"checker.py": "import sys\n{open(sys.argv[3]).read(): 0}[open(sys.argv[2]).read()]"}, tooHigh, 2, `at checker.py:2, "KeyError`},
		"a small memory limit": {files{"metadata.yaml": "memoryLimitMb: 1"}, c(largest), 0, "Accepted"},
		"more than a small memory limit": {
			files{"metadata.yaml": "memoryLimitMb: 4"},
			largestWith("int n", "static volatile char a[11 << 20]; for (int i = 0; i < 99 << 20; i++) a[i % sizeof a] = 1; int n"), 1, "more than 4 MiB"},
		"a look into the folder": {nil, c(`return fopen("@/sample_1.out", "r") ? 0 : 7;`), 1, "exit status 7"},
		"trouble only on our edits": {
			files{"correct.c": largestWith("printf", "if (best < 0) abort(); printf")}, fromZero, 0, "Accepted"},
		"a reference that crashes":   {files{"correct.c": c("return 3;")}, c(largest), 2, `"correct.c": on the input "2\n1 5\n", it fails`},
		"references that disagree":   {files{"correct_b.c": c(`puts("0");`)}, largestWith("x > best", "x > best && x < 9"), 2, "correct_b.c"},
		"a sample that is wrong":     {files{"sample_1.out": "4"}, c(largest), 2, `but sample_1.out has "4"`},
		"a sample that is not valid": {files{"sample_1.in": "3\n1 5\n"}, c(largest), 2, `"sample_1.in": validator.c refuses`},
		"a generator that is broken": {files{"generator.c": c(`puts("0");`)}, c(largest), 2, `"generator.c": it makes no valid input`},
		"a checker that is broken":   {files{"checker.c": c("return 1;")}, tooHigh, 2, "it refuses even the answer"},
		"a helper that is no C":      {files{"generator.c": "oops"}, c(largest), 2, `"generator.c": it does not build`},
		"no testlib.h":               {files{"generator.c": "#include \"testlib.h\"\n"}, c(largest), 2, "MikeMirzayanov/testlib"},
		"testlib.h in a clone": {files{
			"../third_party/testlib/testlib.h": "#define ONE \"1\\n1\"\n",
			"generator.c":                      "#include \"testlib.h\"\n" + c("puts(ONE);"),
		}, c(largest), 0, "Accepted"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := files{}
			for name, content := range problemWith(test.more) {
				all["p/"+name] = content
			}
			dir := testbed.Folder(t, all)
			saveAsStudentsDo(t, dir, "main.c", strings.Replace(test.source, "@", filepath.Join(dir, "p"), 1))
			status, output := runIn(t, dir, "judge", "./p", "main.c", "--seed", "1")
			if status != test.status || !strings.Contains(output, test.want) {
				t.Errorf("exit status %d: %s", status, output)
			}
		})
	}
}

func TestLanguageExampleAndExportAreProblems(t *testing.T) {
	example, _ := filepath.Abs("../../docs/example")
	right, err := os.ReadFile(filepath.Join(example, "correct.py"))
	if err != nil {
		t.Fatal(err)
	}
	dungeon, _ := cStudent.source(t, "")
	dir := testbed.Folder(t, files{"strict.py": strings.Replace(string(right), ">=", ">", 1), "dungeon.c": dungeon})
	_, output := runIn(t, dir, "judge", example, "strict.py", "--seed", "1", "--shrink-time", "5m")
	testbed.Contains(t, output, "Wrong answer", "Input 1 0 1 Expected")
	_, output = runIn(t, dir, "verify", example)
	testbed.Contains(t, output, "is sound")
	runIn(t, dir, "export", "16434", "--out", "package")
	_, output = runIn(t, dir, "judge", "./package", "dungeon.c", "--seed", "1")
	testbed.Contains(t, output, "Accepted. The program passed all 201 cases")
	_, output = runIn(t, dir, "gen", "./package", "--profile", "largest")
	testbed.Contains(t, output, "both a validator and a reference")
}

func TestLanguageCollectionIsGradedAndServed(t *testing.T) {
	all := files{"class/ann/7.c": c(largest), "class/ben/TheLargest.c": largestWith("-99", "0"), "set/week/8/metadata.yaml": "isSpecialJudge: true"}
	for name, content := range problemWith(nil) {
		all["set/week/7/"+name], all["outside/"+name] = content, content
	}
	dir := testbed.Folder(t, all)
	j := startJudge(t, []string{"gcc"}, "--problems", filepath.Join(dir, "set"))
	for _, where := range []string{"--problems=set", "--addr=" + j.address} {
		_, output := runIn(t, dir, "grade", "7", "class", "--by-student", "--csv", "--feedback", "pages", where)
		testbed.Contains(t, output, "7 Verdict", "ann,,Accepted,", "ben,,Undecided,,", "--made-inputs count")
		page, _ := os.ReadFile(filepath.Join(dir, "pages", "ann.html"))
		testbed.Contains(t, string(page), "<h2>The largest (7)")
		if status, output := runIn(t, dir, "judge", "8", "class/ann/7.c", where); status != 2 || strings.Contains(output, dir) {
			t.Errorf("%s: exit status %d: %s", where, status, output)
		}
	}

	get := func(path string) testbed.Reply { return testbed.Do(t, "GET", j.URL+"/v1/judge/"+path, "") }
	testbed.Contains(t, get("problems?query=LARGEST").Body, `"problems":[{"id":"week/7",`, `"nextPageToken":""`)
	testbed.Contains(t, get("problems?pageSize=5").Body, `"id":"16434"`, `"nextPageToken":"5"`)
	testbed.Contains(t, get("problems?pageSize=1&pageToken=5").Body, `"id":"week/7"`, `"nextPageToken":"6"`)
	testbed.Contains(t, get("problem?id=7").Body, `"timeLimitMs":500`, `"input":"2\n1 5"`)
	testbed.Contains(t, get("problem?id=16434").Body, `"timeLimitMs":1000`, "## Input")
	for _, path := range []string{"../outside", filepath.Join(dir, "outside")} {
		get("problem?id="+path).Refusal(t, http.StatusNotFound, "NOT_FOUND")
	}
	invalid := `{"problemId": "7", "language": "c", "source": "x", "firstInput": "1\n10\n"}`
	testbed.Contains(t, testbed.Do(t, "POST", j.URL+"/v1/judge", invalid).Body, "firstInput", "does not allow this input")
}

func TestLanguageOlderCppIsBuiltAndADamagedCacheIsRebuilt(t *testing.T) {
	// From C++17 on, this name clashes with std::data.
	const source = "#include <bits/stdc++.h>\nusing namespace std;\nint data;\nint main() { cin >> data; cout << data + 1; }"
	const checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
	cache := t.TempDir()
	dir := testbed.Folder(t, files{"p/1.in": "1", "p/1.out": "1", "p/checker.py": checker, "a.cpp": source})
	for range 2 {
		cmd := exec.Command(testbed.Built(t).Path("trisolver"), "judge", "./p", "a.cpp", "--json")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CACHE_HOME="+cache)
		output, _ := cmd.CombinedOutput()
		testbed.Contains(t, string(output), "VERDICT_WRONG_ANSWER")
		if err := exec.Command("find", cache, "-type", "f", "-exec", "truncate", "-s", "0", "{}", "+").Run(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLanguageSmallMemoryLimitLeavesRoomForEveryRuntime(t *testing.T) {
	// It keeps nothing, but leaves far more garbage than the limit.
	const garbage = "public class Main { public static void main(String[] a) { long n = 0;\n" +
		"for (int i = 0; i < 3000000; i++) n += String.valueOf(i).split(\"7\").length; System.out.println(n > 0 ? 11 : 0); } }"
	dir := testbed.Folder(t, files{
		"p/metadata.yaml": "memoryLimitMb: 4", "p/1.in": "1 1\n1 5 3\n", "p/1.out": "11", "Main.java": garbage,
	})
	if status, output := runIn(t, dir, "judge", "./p", "Main.java"); status != 0 {
		t.Errorf("garbage is held against Java: %s", output)
	}
	for _, s := range append(students(), goStudent) {
		source, _ := s.source(t, "")
		saveAsStudentsDo(t, dir, "source", source)
		if status, output := runIn(t, dir, "judge", "./p", "source", "--language", s.language); status != 0 {
			t.Errorf("%s: %s", s.language, output)
		}
	}
}

func TestLanguagePackageTakesAnyJavaClass(t *testing.T) {
	dir := testbed.Folder(t, files{
		"p/problem.yaml": "name: One", "p/data/secret/1.in": "1", "p/data/secret/1.ans": "1",
		"One.java": "public class One { public static void main(String[] a) { System.out.println(1); } }",
	})
	if status, output := runIn(t, dir, "judge", "./p", "One.java"); status != 0 || strings.Contains(output, "Main") {
		t.Errorf("exit status %d: %s", status, output)
	}
}

func TestLanguageStudentIsToldWhatAFolderLacks(t *testing.T) {
	all := files{"right.c": c(largest), "wrong.c": largestWith("-99", "0")}
	for name, content := range problemWith(files{"correct.c": ""}) {
		all["set/lacking/"+name] = content
	}
	all["set/boost/correct.cpp"], all["set/boost/1.in"] = "#include <boost/not_installed.hpp>", "1"
	dir := testbed.Folder(t, all)
	j := startJudge(t, []string{"gcc"}, "--problems", filepath.Join(dir, "set"))
	for args, want := range map[string]string{
		"lacking right.c --problems set":                               "add --reference FILE",
		"lacking wrong.c --problems set --reference right.c":           "Input 1 -1 Expected Actual -1 0",
		"lacking wrong.c --addr " + j.address + " --reference right.c": "from the reference that you gave",
		"boost right.c --problems set":                                 "sudo apt install libboost-dev",
		"set/lacking right.c":                                          "Did you mean ./set/lacking?",
	} {
		_, output := runIn(t, dir, strings.Fields("judge --seed 1 "+args)...)
		testbed.Contains(t, output, want)
	}
}
