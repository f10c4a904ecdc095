//go:build languages

package judge_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// These judge on machines that are set up as students' are.

// judgeOn judges a source with some shell commands run first, in a folder that is first on the PATH.
func judgeOn(t *testing.T, setUp, name, source string, flags ...string) (status int, output string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	const tool = `tool() { printf '#!/bin/sh\n%s\n' "$2" >"$1"; chmod +x "$1"; }; `
	script := tool + setUp + `; PATH=$PWD:$PATH; exec "$0" judge 16434 --seed 1 --locale en "$@"`
	cmd := exec.Command("sh", append([]string{"-c", script, testbed.Built(t).Path("trisolver"), name}, flags...)...)
	cmd.Dir = folder
	process := testbed.Launch(t, cmd)
	status = process.Exit(t)
	return status, strings.Join(strings.Fields(process.Out.String()+process.Log.String()), " ")
}

const pythonWithTemporaryFiles = `import asyncio, tempfile
with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile(dir=folder), tempfile.TemporaryFile() as file:
    file.write(b"x")
asyncio.run(asyncio.sleep(0))
`

const javaWithTemporaryFiles = `try { java.nio.file.Files.delete(java.nio.file.Files.createTempFile("a", "b")); }
	catch (Exception e) { throw new Error(e); }`

func TestLanguageToolsOnStudentsMachines(t *testing.T) {
	right := func(file string) string {
		source, _ := testbed.StudentSource(t, file, "")
		return source
	}
	c, java, js, python := right("dungeon.c"), right("dungeon.java"), right("dungeon.js"), right("dungeon.py")
	const bits, broken = "#include <bits/stdc++.h>\n", "does not work on this machine"
	withLine := func(source, line string) string { return strings.Replace(source, " // 한글 주석", line, 1) }
	for name, test := range map[string]struct {
		setUp, file, source string
		status              int
		want                string
	}{
		"a compiler that is a stub":       {`for c in gcc clang cc; do tool $c 'echo no Xcode >&2; exit 1'; done`, "a.c", c, 2, "no Xcode"},
		"a stub before a real compiler":   {`tool gcc 'exit 1'`, "a.c", c, 0, "Accepted"},
		"a compiler with no linker":       {`tool gcc '[ "$1" = --version ]'`, "a.c", c, 2, broken},
		"a java that cannot start":        {`tool javac "[ \$1 = -J-XshowSettings:properties ] || exec $(command -v javac) \"\$@\""; tool java 'exit 1'`, "a.java", java, 2, broken},
		"go with no home":                 {`unset HOME XDG_CACHE_HOME GOCACHE; set -- "$@" --no-sandbox`, "a.go", right("dungeon.go"), 2, broken},
		"a compiler that needs its home":  {`touch rc; tool gcc "cat $PWD/rc && exec $(command -v gcc) \"\$@\""`, "a.c", c, 2, "add --no-sandbox"},
		"that compiler with no sandbox":   {`touch rc; tool gcc "cat $PWD/rc && exec $(command -v gcc) \"\$@\""; set -- "$@" --no-sandbox`, "a.c", c, 0, "Accepted"},
		"a file of the user's":            {`:`, "a.py", "open('/proc/self/net/tcp')\n" + python, 1, "The sandbox refused"},
		"Python's temporary files":        {`:`, "a.py", pythonWithTemporaryFiles + python, 0, "Accepted"},
		"Java's temporary files":          {`:`, "a.java", withLine(java, javaWithTemporaryFiles), 0, "Accepted"},
		"C's temporary file":              {`:`, "a.c", "#include <stdio.h>\nint main() {\nFILE *f = tmpfile();\nfputc(1, f);\n}", 1, "a.c:3: FILE *f = tmpfile(); Line 3 has a call that the sandbox refuses"},
		"a crash for want of space":       {`ulimit -f 20000; trap '' XFSZ`, "a.py", "open('big', 'w').write('x' * 30_000_000)", 2, "free some space"},
		"a crash that only says so":       {`:`, "a.py", "raise OSError('No space left on device')", 1, "Crash"},
		"a name that an old Kotlin lacks": {`:`, "a.kt", "fun main() { println(listOf(1).sumOf { it }) }", 2, "older than the contest's"},
		"bad syntax on an old Kotlin":     {`:`, "a.kt", "fun main() { println(listOf(1).sumOf { it })\nval = }", 1, "Compile error"},
		"a limit on address space":        {`ulimit -v 2000000`, "a.java", java, 2, "ulimit -v"},
		"no temporary folder":             {`export TMPDIR=/dev/null`, "a.py", python, 2, "temporary folder"},
		"a disk that fills":               {`tool gcc '[ "$1" = --version ] || { echo ld: No space left on device; exit 1; }'`, "a.c", c, 2, "free some space"},
		"options in the environment":      {`export NODE_OPTIONS=--no-such-option`, "a.js", js, 0, "Accepted"},
		"a package.json further up":       {`echo '{"type": "module"}' >package.json; export TMPDIR=$PWD`, "a.js", js, 0, "Accepted"},
		"a name that is not UTF-8":        {`:`, "\xb4\xf8\xc0\xfc.c", "int main( {", 1, "던전.c:1"},
		"a sanitizer build that hangs":    {`tool gcc "case \"\$*\" in *sanitize*) exec sleep 600; esac; exec $(command -v gcc) \"\$@\""`, "a.c", withLine(c, "attack++;"), 1, "Wrong answer"},
		"a machine that is suspended":     {`(sleep 1; kill -STOP $$; sleep 6; kill -CONT $$) & :`, "a.c", "#include <unistd.h>\n" + withLine(c, "usleep(60000);"), 0, "Accepted"},
		"a library with no bits header":   {`tool g++ 'exec clang++ -stdlib=libc++ "$@"'`, "a.cpp", bits + c, 0, "Accepted"},
		"the bits header twice":           {`:`, "a.cpp", bits + bits + c, 0, "Accepted"},
		"a compiler that refuses old C":   {`tool gcc 'exec clang -Werror=implicit-int -Werror=implicit-function-declaration "$@"'`, "a.c", "f() { return abs(1); }\n" + c, 0, "Accepted"},
		"C++23":                           {`:`, "a.cpp", bits + withLine(c, `if (std::string("a").contains('b')) return 1;`), 0, "Accepted"},
		"a module that the contest lacks": {`:`, "a.py", "import pip\n" + python, 0, "Line 1 (import pip): The contest has only Python's standard"},
		"Java past 11":                    {`:`, "a.java", withLine(java, "record Room(int kind) {}"), 0, "The contest has Java 11"},
		"readln on an old Kotlin":         {`:`, "a.kt", strings.Replace(right("dungeon.kt"), "println(", "if (worst < 0) readln(); println(", 1), 0, "Accepted"},
		"an old Java":                     {`tool javac 'case "$*" in *-version) echo javac 1.8.0;; *) ! grep -q var Main.java && exec '$(command -v javac)' "$@";; esac'`, "a.java", withLine(java, "var v = 1;"), 1, "java 1.8.0, which is older"},
		"a missing header":                {`:`, "a.cpp", "int main() { std::vector<int> v; }", 1, "add #include <vector>"},
		"a missing main":                  {`:`, "a.c", "int mian() {}", 1, "has no function main"},
		"a missing main in Java":          {`:`, "a.java", "class Main {}", 1, "has no function main"},
		"an empty block":                  {`:`, "a.py", "for i in []:\n    # later\n\nprint(1)\n", 1, "a.py:1: for i in []:"},
		"a long line":                     {`:`, "a.c", withLine(c, strings.Repeat("worst += 0; ", 40)+"misspelt = 0;"), 1, "0; misspelt = 0;"},
		"scanf into a string":             {`:`, "a.cpp", bits + "int main() {\nstd::string s;\nscanf(\"%s\", &s);\n}", 1, "a.cpp:4: scanf"},
		"a sample typed in":               {`:`, "a.py", "print(1)", 1, "never reads its input"},
		"a file that is opened if there":  {`:`, "a.py", "import os\nif os.path.exists('in'): open('in')\n" + strings.Replace(python, "worst + 1", "worst", 1), 1, "Wrong answer. Likely mistake"},
		"the answer on standard error":    {`:`, "a.py", strings.Replace(python, "worst + 1", "worst + 1, file=sys.stderr", 1), 1, "goes to standard error"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if status, output := judgeOn(t, test.setUp, test.file, test.source); status != test.status || !strings.Contains(output, test.want) {
				t.Errorf("exit status %d: %s", status, output)
			}
		})
	}
}

func TestLanguageAdviceIsGivenOnlyWhereItApplies(t *testing.T) {
	python, _ := testbed.StudentSource(t, "dungeon.py", "")
	for _, test := range []struct{ file, needsAdvice, needsNone, verdict, advice string }{
		{
			file:        "a.cpp",
			needsAdvice: "int main() { std::vector<int> v; }",
			needsNone:   "#include <vector>\nint main() { vector<int> v; }",
			verdict:     "Compile error",
			advice:      "add #include <vector>",
		},
		{
			file:        "a.py",
			needsAdvice: "import pip\n" + python,
			needsNone:   "try:\n  import nothing\nexcept ImportError: pass\n" + python,
			verdict:     "Accepted",
			advice:      "The contest has only Python's standard",
		},
	} {
		for source, want := range map[string]bool{test.needsAdvice: true, test.needsNone: false} {
			_, output := judgeOn(t, ":", test.file, source)
			if !strings.Contains(output, test.verdict) || strings.Contains(output, test.advice) != want {
				t.Errorf("%.60q: want the advice: %t, got %s", source, want, output)
			}
		}
	}
}

func TestLanguageZeroIsBlamedOnlyIfTheSourceHasIt(t *testing.T) {
	const source = "r, c, n = map(int, input().split())\ngrid = [input() for _ in range(r)]\n" +
		"for row in grid: print(row if n == 1 else ('O' if n % 4 != 1 and not 0 else '.') * c)\n"
	for bomb, want := range map[string]string{"'0' in grid": "zero-for-o", "'' == grid": "no-bombs-seen"} {
		report := judgeSource(t, "16918", ".py", strings.Replace(source, "not 0", "not "+bomb, 1))
		if named := report.String(); !strings.Contains(named, want) || strings.Contains(named, "zero-for-o") != (want == "zero-for-o") {
			t.Errorf("%s: got %.1000s", bomb, report)
		}
	}
}

func TestLanguagePythonWithTheRightMethodIsSentToPyPy(t *testing.T) {
	p, _, _ := services.Find("25682")
	program, err := p.File("programs/sliding_sums.py")
	if err != nil {
		t.Fatal(err)
	}
	// This spends a microsecond or more on each of four million cells, whatever K is.
	const perCell = "import os\nfor _ in range(os.fstat(0).st_size * 100): pass\n"
	report := judgeSource(t, "25682", ".py", perCell+program, "--time-limit", "2")
	testbed.Contains(t, strings.Join(report.GetCauses(), " "), "submit it as PyPy")
}
