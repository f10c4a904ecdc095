//go:build languages

package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// These fail, and do not skip, if a compiler is missing.
// Only subtests run side by side, and only those whose outcome does not depend on the time left for shrinking.

var cStudent = student{
	language: "c", file: "dungeon.c", extension: ".c", crashID: "division-by-zero",
	wrong:        "attack++;",
	crash:        "worst = attack / (rooms - 1);",
	spin:         "for (volatile int i = 0; attack; i = 0);",
	flood:        `while (attack) printf("%9999d", 1);`,
	grow:         "while (attack) { char *volatile kept = (char *)malloc(1 << 20); memset(kept, 1, 1 << 20); }",
	doesNotParse: "attack = = 1;",
	recurse:      "attack = main() + 1;",
}

var pythonStudent = student{
	language: "python", file: "dungeon.py", extension: ".py", crashID: "overrun",
	wrong: "attack += 1", crash: "numbers[99999999] = 1", spin: "while True: pass", flood: "while True: print('x' * 9999)",
	grow:         "while True: numbers.append(bytearray(b'x' * 99999))",
	doesNotParse: "attack = = 1",
	recurse:      "sys.setrecursionlimit(10**9); f = lambda n: f(n + 1); f(0)",
}

// students has one for each language but Go.
func students() []student {
	cpp, pypy := cStudent, pythonStudent
	cpp.language, cpp.extension, pypy.language = "c++", ".cpp", "pypy"
	return []student{cStudent, cpp, pythonStudent, pypy, {
		language: "kotlin", file: "dungeon.kt", extension: ".kt", crashID: "overrun",
		wrong: "attack++", crash: "worst = LongArray(1)[rooms.toInt()]", spin: "while (attack > 0) missing++",
		flood: `while (attack > 0) print("x".repeat(9999))`, doesNotParse: "attack = = 1",
		grow:    "val kept = ArrayList<LongArray>(); while (attack > 0) kept.add(LongArray(99999))",
		recurse: "fun f(n: Long): Long { return f(n + 1) + 1 }; worst = f(0)",
	}, {
		language: "java", file: "dungeon.java", extension: ".java", crashID: "overrun",
		wrong: "attack++;", crash: "worst = (new long[1])[(int) rooms];", spin: "while (attack > 0) missing++;",
		flood: `while (attack > 0) System.out.print("x".repeat(9999));`, doesNotParse: "attack = = 1;",
		grow:    "for (var kept = new java.util.ArrayList<long[]>(); attack > 0;) kept.add(new long[99999]);",
		recurse: "worst = new Object() { long f(long n) { return f(n + 1) + 1; } }.f(0);",
	}, {
		language: "node", file: "dungeon.js", extension: ".js", crashID: "division-by-zero",
		wrong: "attack++;", crash: "worst = attack / 0n;", spin: "while (attack) missing = 0n;",
		doesNotParse: "attack = = 1;",
		flood:        "while (attack) console.log('x'.repeat(9999));", grow: "while (attack) numbers.push(new Array(99999).fill(1));",
		recurse: "(function f() { f(); })();",
	}, {
		language: "rust", file: "dungeon.rs", extension: ".rs", crashID: "overrun",
		wrong: "attack += 1;", crash: "worst = numbers[99999999];", spin: "while attack > 0 {}",
		doesNotParse: "attack = = 1;",
		flood:        `while attack > 0 { println!("{:9999}", 1); }`, grow: `while attack > 0 { eprint!("{:p}", vec![1u8; 1 << 20].leak()); }`,
		recurse: "fn f(n: i64) -> i64 { if n < 0 { 0 } else { f(n + 1) + 1 } } worst = f(attack);",
	}}
}

func TestEveryLanguageReachesEveryVerdict(t *testing.T) {
	for _, s := range students() {
		t.Run(s.language, func(t *testing.T) {
			t.Parallel()
			checkEveryVerdict(t, s)
		})
	}
}

func TestInEveryLanguageEndlessRecursionIsAStackOverflow(t *testing.T) {
	for _, s := range append(students(), goStudent) {
		t.Run(s.language, func(t *testing.T) {
			t.Parallel()
			source, _ := s.source(t, s.recurse)
			report := judgeSource(t, "16434", s.extension, source, "--language", s.language, "--shrink-time", "0")
			if !strings.HasPrefix(observationIDs(report), "stack-overflow") {
				t.Errorf("got %.1000s", report)
			}
		})
	}
}

func TestLanguageProgramsGetWhatTheContestGives(t *testing.T) {
	for name, test := range map[string]struct {
		student
		code string
	}{
		"a large stack": {cStudent,
			"if (rooms > 99999) { volatile char local[64 << 20]; for (int i = 0; i < 64 << 20; i += 1 << 16) local[i] = 1; }"},
		"a folder of their own": {cStudent, `if (!fopen("scratch", "wx")) return 1;`},
		"the contest's macros":  {cStudent, "\n#if !defined(ONLINE_JUDGE) || !defined(BOJ)\nreturn 1;\n#endif\n"},
		"CPU time and not real": {pythonStudent, "if len(numbers) == 5 and attack == 999999: __import__('time').sleep(6)"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, _ := test.source(t, test.code)
			report := judgeSource(t, "16434", test.extension, source)
			if report.GetVerdict() != judgev1.Verdict_VERDICT_ACCEPTED || observationIDs(report) != "" {
				t.Errorf("got %.1000s", report)
			}
		})
	}
}

func TestLanguageProgramsAreWarnedPastHalfOfTheMemory(t *testing.T) {
	source, _ := pythonStudent.source(t, "kept = b'x' * (300 << 20) if len(numbers) == 5 and attack == 999999 else 0")
	report := judgeSource(t, "16434", ".py", source)
	// A machine that is slow to give out memory may rightly warn of the time too.
	isWarned := slices.ContainsFunc(report.GetObservations(), func(seen *judgev1.Observation) bool {
		return seen.GetId() == "near-limit" && strings.Contains(seen.GetText(), "544 MiB")
	})
	if report.GetVerdict() != judgev1.Verdict_VERDICT_ACCEPTED || !isWarned {
		t.Errorf("got %.1000s", report)
	}
}

func TestLanguageFaultsAreFoundAtTheirLine(t *testing.T) {
	for name, test := range map[string]struct {
		student
		code, observed string
	}{
		"an overflow that only gives a wrong answer": {cStudent,
			"int cube = attack; cube = cube * cube * cube; if (cube != attack * attack * attack) worst = 9;", "signed-overflow"},
		"an overrun that only gives a wrong answer": {cStudent,
			"char *few = calloc(3, 1); if (rooms == 3) worst = 1000 + few[rooms];", "overrun"},
		"a local file in C":      {cStudent, `freopen("input.txt", "r", stdin); rooms = 0;`, "reads-file"},
		"a local file in Python": {pythonStudent, "sys.stdin = open('input.txt')", "reads-file"},
		"deep recursion":         {pythonStudent, "(lambda f: f(f))(lambda f: f(f))", "stack-overflow"},
		"a misspelt name":        {pythonStudent, "attack = atack", "unknown-name"},
	} {
		t.Run(name, func(t *testing.T) {
			source, line := test.source(t, test.code)
			report := judgeSource(t, "16434", test.extension, source, "--shrink-time", "0")
			if !strings.HasSuffix(report.GetLocation(), fmt.Sprint(":", line)) ||
				!strings.HasPrefix(observationIDs(report), test.observed) {
				t.Errorf("got %.1000s", report)
			}
		})
	}
}

func TestLanguageProgramsThatAreSlowAreToldWhy(t *testing.T) {
	const read = "#include <stdio.h>\nvolatile long long work; long long n, m, k; int main(void) { "
	byBlows, _ := cStudent.source(t, "")
	byBlows = strings.Replace(byBlows, "missing += (h - 1) / attack * a;",
		"for (volatile long long left = h - attack; left > 0; left -= attack) missing += a;", 1)
	for _, test := range []struct{ problem, source, quantity, idea string }{
		{"16434", byBlows, "the number of blows", "division"},
		{"16434", searchInDoubles, "the answer", "Past 2^53"},
		{"16919", read + `scanf("%lld %lld %lld", &n, &m, &k); for (;;) { if (work++ > 20 * k) break; } ` + rightBomberman,
			"the second N", "period of 4"},
		{"25682", read + `scanf("%lld %lld %lld", &n, &m, &k); ` + bruteForceChessboard, "size K", "two-dimensional prefix sums"},
	} {
		t.Run(test.problem, func(t *testing.T) {
			report := judgeSource(t, test.problem, ".c", test.source, "--shrink-time", "10m")
			if report.GetVerdict() != judgev1.Verdict_VERDICT_TIME_LIMIT || !strings.HasPrefix(observationIDs(report), "slow-with") {
				t.Fatalf("got %v with %v", report.GetVerdict(), report.GetObservations())
			}
			testbed.Contains(t, report.GetObservations()[0].GetText(), test.quantity, test.idea)
		})
	}
}

const searchInDoubles = `#include <math.h>
#include <stdio.h>
int main(void) {
	long long rooms, attack, t, a, h, missing = 0, worst = 0;
	scanf("%lld %lld", &rooms, &attack);
	while (rooms-- && scanf("%lld %lld %lld", &t, &a, &h)) {
		if (t == 1) missing += (h - 1) / attack * a;
		else attack += a, missing = missing > h ? missing - h : 0;
		if (missing > worst) worst = missing;
	}
	volatile double low = 1, high = 2e17;
	while (low <= high) {
		double middle = floor((low + high) / 2);
		if (middle > worst) high = middle - 1;
		else low = middle + 1;
	}
	printf("%.0f\n", low);
}`

const rightBomberman = `
	static char g[3][203][203];
	for (int r = 1; r <= n; r++) scanf("%s", g[0][r] + 1);
	for (int t = 1; t < 3; t++) for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) {
		char (*b)[203] = g[t - 1];
		g[t][r][c] = k % 2 && (b[r][c] == 'O' || b[r - 1][c] == 'O' || b[r + 1][c] == 'O' || b[r][c - 1] == 'O' || b[r][c + 1] == 'O') ? '.' : 'O';
	}
	for (int r = 1; r <= n; r++) puts(g[k == 1 ? 0 : k % 4 == 3 ? 1 : 2][r] + 1);
}`

const bruteForceChessboard = `
	static char b[2001][2002];
	long long best = k * k;
	for (int r = 0; r < n; r++) scanf("%s", b[r]);
	for (int top = 0; top + k <= n; top++) for (int left = 0; left + k <= m; left++) {
		long long wrong = 0;
		for (int r = 0; r < k; r++) for (int c = 0; c < k; c++) wrong += b[top + r][left + c] != "WB"[(r + c) % 2];
		if (wrong < best) best = wrong;
		if (k * k - wrong < best) best = k * k - wrong;
	}
	printf("%lld\n", best);
}`

func TestLanguageProgramsThatReadLineEndsAsCellsAreToldSo(t *testing.T) {
	const start = "#include <stdio.h>\nlong long n, m, k = 8; int main(void) { scanf(\"%lld %lld\", &n, &m); "
	for name, test := range map[string]struct {
		afterHeader, readRow string
		told                 bool
	}{
		"every line end":          {"", `for (int c = 0; c < m; c++) scanf("%c", &b[r][c]);`, true},
		"all but the header's":    {"getchar();", `for (int c = 0; c < m; c++) b[r][c] = getchar();`, true},
		"none, but a bug besides": {"getchar();", `{ for (int c = 0; c <= m; c++) b[r][c] = getchar(); b[r][0] = 'B'; }`, false},
	} {
		t.Run(name, func(t *testing.T) {
			body := strings.Replace(bruteForceChessboard, `scanf("%s", b[r]);`, test.readRow, 1)
			// This only keeps a Windows console open, so it is not the line at fault.
			body = strings.TrimSuffix(body, "}") + "\tgetchar();\n}"
			report := judgeSource(t, "1018", ".c", start+test.afterHeader+body)
			told := strings.HasPrefix(observationIDs(report), "reads-line-ends") && strings.HasSuffix(report.GetLocation(), ":5")
			if report.GetVerdict() != judgev1.Verdict_VERDICT_WRONG_ANSWER || told != test.told {
				t.Errorf("got %.1000s", report)
			}
		})
	}
}

func TestLanguageCommandsAreWarnedOfTheContestsLimits(t *testing.T) {
	source, _ := pythonStudent.source(t, "kept = b'x' * (600 << 20) if len(numbers) == 5 and attack == 999999 else 0")
	path := saveAsStudentsDo(t, t.TempDir(), "main.py", "# coding: cp949\n"+source)
	status, report := testbed.RunBinary(t, nil, "", "trisolver", "judge", "16434", "--seed", "1", "--", "python3", path)
	// Where a line wraps depends on the figures that were measured.
	report = strings.Join(strings.Fields(report), " ")
	testbed.Contains(t, report, "Accepted.", "Problem 16434, python", "(limit 15 s)", "(limit 2048 MiB)", "Too large for the contest", "allows 544")
	if status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestLanguageTracedProgramsAreAccepted(t *testing.T) {
	for _, p := range services.All() {
		for i, method := range p.Traces {
			for _, number := range method.Numbers {
				t.Run(fmt.Sprint(p.Methods.Spellings()[i], "/", number), func(t *testing.T) {
					program, err := p.File("programs/" + method.Program)
					if err != nil {
						t.Fatal(err)
					}
					report := judgeSource(t, fmt.Sprint(number), ".py", program)
					if report.GetVerdict() != judgev1.Verdict_VERDICT_ACCEPTED {
						t.Errorf("got %.1000s", report)
					}
				})
			}
		}
	}
}
