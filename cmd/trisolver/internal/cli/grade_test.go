package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services/judge/sandbox"
	"github.com/trisolver/trisolver/tests/testbed"
)

// The submissions are in Go, which is the one compiler that these tests can count on.
const rightRepainter = `package main

import "fmt"

func main() {
	var n, m int
	fmt.Scan(&n, &m)
	board := make([]string, n)
	for i := range board {
		fmt.Scan(&board[i])
	}
	best := 64
	for top := 0; top+8 <= n; top++ {
		for left := 0; left+8 <= m; left++ {
			wrong := 0
			for i := 0; i < 64; i++ {
				if board[top+i/8][left+i%8] != "BW"[(i/8+i%8)%2] {
					wrong++
				}
			}
			best = min(best, wrong, 64-wrong)
		}
	}
	fmt.Println(best)
}
`

func TestGradeJudgesAMixedFolder(t *testing.T) {
	testbed.SkipIfShort(t)
	// The name of a file can begin a cell only if its path is relative.
	t.Chdir(testbed.Folder(t, map[string]string{
		"=1+1.go":     "package main\n\nfunc main() { undefined() }\n",
		"hangs.go":    "package main\n\nfunc main() {\n\tfor {\n\t}\n}\n",
		"notes.txt":   "I could not finish.",
		"other.zip":   "PK",
		"wrong.go":    strings.Replace(rightRepainter, ", 64-wrong", "", 1),
		"김철수/main.go": rightRepainter,
		".DS_Store":   "\x00",
	}))
	got := run(t, "", strings.Fields("grade 1018 . --csv --out grades.csv --time-limit 500ms --shrink-time=0 --locale=en --no-sandbox")...)
	if testbed.Contains(t, got.stderr, "[2/6] hangs.go: Time limit"); got.status != 0 || got.stdout != "" {
		t.Fatalf("got %+v", got)
	}
	content, _ := os.ReadFile("grades.csv")
	table, hasMark := strings.CutPrefix(string(content), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if !hasMark || err != nil || len(rows) != 7 {
		t.Fatalf("%v in %q", err, content)
	}
	total := rows[1][3]
	for i, want := range []struct{ file, verdict, passed, cause string }{
		{"'=1+1.go", "Compile error", "0", "undefined"},
		{"hangs.go", "Time limit", "0", "keeps running out of time"},
		{"notes.txt", "Not judged", "none", "names no language"},
		{"other.zip", "Not judged", "none", "needs --by-student"},
		{"wrong.go", "Wrong answer", "some", "one-colour-only"},
		{filepath.Join("김철수", "main.go"), "Accepted", "all", ""},
	} {
		row := rows[i+1]
		passed, ok := map[string]string{"": "none", "0": "0", total: "all"}[row[2]]
		if !ok {
			passed = "some"
		}
		if row[0] != want.file || row[1] != want.verdict || passed != want.passed || !strings.Contains(row[6], want.cause) {
			t.Errorf("got %q, want %+v", row, want)
		}
	}
}

func TestGradeCountsTheTutorsTestsAndKeepsTheOrderGiven(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	black, white := "8 8\n"+strings.Repeat("BWBWBWBW\nWBWBWBWB\n", 4), "8 8\n"+strings.Repeat("WBWBWBWB\nBWBWBWBW\n", 4)
	folder := testbed.Folder(t, map[string]string{
		"data/sample/1.in": black, "data/sample/1.ans": "0\n",
		"data/secret/2.in": white, "data/secret/2.ans": "0\n",
		"data/secret/3.in": "\ufeff" + strings.ReplaceAll(black, "\n", "\r\n"), "data/secret/3.out": "\xff\xfe0\x00\r\x00\n\x00",
		"wrong.go": strings.Replace(rightRepainter, ", 64-wrong", "", 1),
	})
	missing := "missing\x1b[2J\u009b.go"
	args := []string{"grade", "1018", filepath.Join(folder, "*.go"), missing, "--tests", folder, "--shrink-time", "0", "--locale", "en"}

	got := run(t, "", append(args, "--json")...)
	var parsed struct {
		Results []struct {
			File, Error   string
			Passed, Total int
			Report        *struct{ Verdict, Seed string }
		}
	}
	if err := json.Unmarshal([]byte(got.stdout), &parsed); err != nil || got.status != 0 || len(parsed.Results) != 2 {
		t.Fatalf("%v in %+v", err, got)
	}
	wrong, absent := parsed.Results[0], parsed.Results[1]
	if wrong.Passed != 2 || wrong.Total != 3 || wrong.Report.Verdict != "VERDICT_WRONG_ANSWER" {
		t.Errorf("got %s", got.stdout)
	}
	if absent.File != missing || absent.Error == "" || absent.Report != nil {
		t.Errorf("got %+v", absent)
	}

	table := run(t, "", args...)
	testbed.Contains(t, table.stdout, "Wrong answer", " 2      3 ", "it fails is data/secret/2.in.", `missing\x1b[2J`, "Not judged")
	if all := got.stdout + got.stderr + table.stdout + table.stderr; strings.ContainsAny(all, "\x1b\u009b") {
		t.Errorf("a control character is in %q", all)
	}
}

func TestGradeRefusesBeforeAnyProgramRuns(t *testing.T) {
	t.Parallel()
	folder := testbed.Folder(t, map[string]string{
		"class/a.go": rightRepainter, "class/b.txt": "mine", "class/c.zip": "PK",
		"groups/Team B_1_assignsubmission_file/a.go": "",
		"groups.csv": "Identifier,Group,Grade,Maximum Grade,Last modified (grade)\nParticipant 1,Team A,,9,-\nParticipant 2,Team B,,9,-\n",
		"sheet.csv":  moodleTitles + "Participant 1,Ann,,,10,-,\n",
		"good/1.in":  "1 1\n1 1 1\n", "good/1.out": "1\n",
		"bad/1.in": "1 1\n1 1 1\n", "bad/1.ans": "2\n",
		"bad/2.in": "1 1\n2 1 1\n", "bad/2.ans": "1\n",
		"bad/3.in": "1 1\n1 1 1\n",
		"bad/4.in": "1 1\n1 x 1\n", "bad/4.ans": "1\n",
	})
	for _, test := range []struct{ args, want string }{
		{"@class --tests @bad", `1.ans": line 1, column 1: the expected output is itself wrong`},
		{"@class --tests @bad", `2.in": the last room has a potion`},
		{"@class --tests @bad", `3.in": it has no .out or .ans`},
		{"@class --tests @bad", `4.in": line 2`},
		{"@class --tests @class", "there is no .in file"},
		{"@class --tests @nowhere", "there is no folder"},
		{"@class --tests @good --out @class/c.zip", "is a submission"},
		{"@class/b.txt --tests @good --out @class/a.go", "is a submission"},
		{"@class --tests @good --out @good/1.out", "is a submission"},
		{"@class --tests @good --out @nowhere/grades.csv", "cannot be written"},
		{"@class --tests @good --out @class", "cannot be written"},
		{"@class --worksheet @class/b.txt", "needs --by-student and --out"},
		{"@class --partial", "need --worksheet"},
		{"@class --replace-marks", "need --worksheet"},
		{"@class --made-inputs all", "count, ignore"},
		{"@class --by-student --worksheet @class/b.txt --out @class/b.txt", "the same file as --worksheet"},
		{"@class --out @a.zip --feedback @a.zip", "the same file as"},
		{"@groups --by-student --worksheet @groups.csv --out @a.csv", `"Team B" is a group`},
		{"@class --by-student --worksheet @class/b.txt --out @a.csv", "neither the Identifier column"},
		{"@class --by-student --worksheet @sheet.csv --out @a.csv", "their layout is plain"},
		{"@class --by-student --feedback @class/c.zip", "not a zip of pages"},
		{"@class --by-student --csv @sheet.csv", "--csv takes no file"},
		{"@class --csv --json", "cannot be used together"},
		{"@class/*.rs", "there is no file to grade"},
	} {
		args := []string{"grade", "dungeon", "--locale", "en"}
		for word := range strings.FieldsSeq(test.args) {
			args = append(args, strings.Replace(word, "@", folder+"/", 1))
		}
		got := run(t, "", args...)
		if got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, test.want) || strings.Contains(got.stderr, "[1/") {
			t.Errorf("%s gave %+v, want %q", test.args, got, test.want)
		}
	}
}

func TestMain(m *testing.M) {
	sandbox.Main()
	testbed.Main(m)
}

func TestGradeByStudentGivesRowsMistakesAndPages(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	wrong := strings.Replace(rightRepainter, ", 64-wrong", "", 1) + "// </ol><script>mine()</script>\n"
	folder := testbed.Folder(t, map[string]string{
		"class/=Ann_1_assignsubmission_file/1018.go":              wrong,
		"class/김철수_2_assignsubmission_file/1018.go":               rightRepainter + "// private to 2\n",
		"class/김철수_3_assignsubmission_onlinetext/onlinetext.html": "",
		"class/=Ann_1_assignsubmission_file/16434.pdf":            "",
		"tests/1018/1.in": "8 8\n" + strings.Repeat("WBWBWBWB\nBWBWBWBW\n", 4), "tests/1018/1.out": "0",
		"tests/16434/1.in": "1 1\n1 1 1", "tests/16434/1.out": "1",
	})
	args := []string{"grade", "1018,dungeon", folder + "/class", "--by-student", "--tests", folder + "/tests", "--locale=en", "--no-sandbox"}
	got := run(t, "", append(args, "--csv", "--feedback", folder+"/class/pages")...)
	testbed.Contains(t, got.stdout, "Student,ID,1018 Verdict,1018 Passed,1018 Cause,16434 Verdict", "'=Ann,1,Wrong answer,0,",
		"김철수,2,Accepted,1,,No program,0,,1,2,\r\n", "김철수,3,Not judged,,,Not judged,,,,2,None of these files is a program that can be judged: onlinetext.html")
	testbed.Contains(t, got.stdout, "Not judged,,,,2,These files were not judged because they are not programs: 16434.pdf\r\n")
	testbed.Contains(t, got.stderr, "1 student in problem 1018: one-colour-only. A window", "check these yourself: =Ann 1, 김철수 3\n")

	page, _ := os.ReadFile(folder + "/class/pages/=Ann_1.html")
	testbed.Contains(t, string(page), "Wrong answer", "one-colour-only", "8 8\n", "&lt;/ol&gt;&lt;script&gt;")
	if pages, _ := os.ReadDir(folder + "/class/pages"); len(pages) != 3 || regexp.MustCompile(`<script|private|김철수|src=|href=`).Match(page) {
		t.Errorf("got %v, and\n%s", pages, page)
	}

	// The pages now lie among the students, and must not be taken for one.
	got = run(t, "", append(args, "--json", "--feedback", folder+"/class/pages", "--shrink-time=0", "--locale=ko")...)
	testbed.Contains(t, got.stderr, filepath.Join(folder, "class", "pages", "=Ann_1.old-1.html"))
	testbed.Contains(t, got.stdout, `{"students":[{"student":"=Ann","id":"1","results":[{"file":`, `{"student":"김철수","id":"3","results":[]}]`)
}

const moodleTitles = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"

func TestGradeFindsEachProgramsProblemAndFillsInTheWorksheet(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Chdir(testbed.Folder(t, map[string]string{
		"class/A_n_1_assignsubmission_file/hw.go.txt": rightRepainter,
		"class/Bo_2_assignsubmission_file/work.7z":    "",
		"class/Cy_3_assignsubmission_file/work.7z":    "",
		"class/sheet.csv": moodleTitles + "Participant 1,An,Submitted - 1 hour late,,30,-,\nParticipant 2,Bo,,7,30,-,\nParticipant 4,Cy,,,30,-,\n",
		"tests/1018/1.in": "8 8\n" + strings.Repeat("BBBBBBBB\n", 8), "tests/1018/1.out": "32",
		"tests/16434/1.in": "1 1\n1 1 1", "tests/16434/1.out": "1", "tests/16434/2.in": "1 2\n1 1 1", "tests/16434/2.out": "1",
	}))
	args := strings.Fields("grade 1018,16434 class --by-student --tests tests --locale=en --no-sandbox " +
		"--worksheet class/sheet.csv --out class/filled.csv --feedback class/pages.zip")
	// The second grading finds the files of the first among the students'.
	for flag, mark := range map[string]string{"--partial=false": "15.00", "--partial": "10.00"} {
		got := run(t, "", append(args, flag)...)
		testbed.Contains(t, got.stdout, "Accepted", "Handed in late.")
		testbed.Contains(t, got.stderr, "Moodle layout, and hold the work of 3 students", "not in the worksheet: Cy 3\n", "not in the class's files: Cy 4\n")
		filled, _ := os.ReadFile("class/filled.csv")
		testbed.Contains(t, string(filled), "late,"+mark+",30,", "1018: Accepted.<br>16434: No program.", "Participant 2,Bo,,7,30,-,\n")
	}
	pages, _ := os.ReadFile("class/pages.zip")
	testbed.Contains(t, string(pages), "A n_1_assignsubmission_file_feedback.html")
}

func TestGradeHidesTheTestsUnlessToldNotTo(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	folder := testbed.Folder(t, map[string]string{"1.in": "1 1\n1 5 3\n", "1.out": "11\n"})
	const copier = "package main\nimport \"os\"\nfunc main() {\nanswer, err := os.ReadFile(%q)\nif err != nil { panic(err) }\nos.Stdout.Write(answer)\n}"
	class := testbed.Folder(t, map[string]string{"copier.go": fmt.Sprintf(copier, filepath.Join(folder, "1.out"))})
	args := []string{"grade", "16434", class, "--tests", folder, "--shrink-time=0", "--locale=en"}
	testbed.Contains(t, run(t, "", append(args, "--no-sandbox")...).stdout, "Accepted")
	if got := run(t, "", args...); sandbox.Check() == nil {
		testbed.Contains(t, got.stdout, "Crash", "The sandbox refused")
	} else {
		testbed.Contains(t, fmt.Sprint(got.status, got.stderr), "2", "--addr", "--no-sandbox")
	}
}

func TestGradeKeepsAPrivateSeedAndWhatWasMarkedByHand(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Chdir(testbed.Folder(t, map[string]string{"a.go": "package main\nfunc main() { oops }", "marks.json": "by hand"}))
	seedFor := func(settings string) string {
		t.Setenv("XDG_CONFIG_HOME", settings)
		got := run(t, "", strings.Fields("grade 1018 . --json --out marks.json --feedback pages --no-sandbox")...)
		seed := regexp.MustCompile(`seed (\d+)`).FindStringSubmatch(got.stderr)
		if seed == nil || strings.Contains(got.stderr, "[2/") {
			t.Fatalf("got %+v", got)
		}
		if page, err := os.ReadFile("pages/a.go.html"); err != nil || strings.Contains(string(page), seed[1]) {
			t.Errorf("the page has the seed, or %v", err)
		}
		return seed[1]
	}
	mine := t.TempDir()
	if first, late, other := seedFor(mine), seedFor(mine), seedFor(t.TempDir()); first != late || first == other && runtime.GOOS == "linux" {
		t.Errorf("the seeds are %s, then %s, and for another user %s", first, late, other)
	}
	if kept, _ := os.ReadFile("marks.old-1.json"); string(kept) != "by hand" {
		t.Errorf("%q was kept", kept)
	}
}

func TestGradeKeepsHiddenTestsFromStudentsAndMarksFromBeingReplaced(t *testing.T) {
	testbed.SkipIfShort(t)
	const echo = "package main\nimport \"fmt\"\nfunc main() {\nvar n int\nfmt.Scan(&n)\nfmt.Println(n)\n}"
	t.Chdir(testbed.Folder(t, map[string]string{
		"p/sample.in": "1", "p/sample.out": "1", "p/2.in": "48151623", "p/2.out": "48151624",
		"class/An_1_assignsubmission_file/a.go": echo,
		"sheet.csv":                             moodleTitles + "Participant 1,An,,7,30,-,\n",
	}))
	args := strings.Fields("grade ./p class --by-student --json --locale=en --no-sandbox " +
		"--worksheet sheet.csv --out filled.csv --feedback pages")
	got := run(t, "", args...)
	testbed.Contains(t, got.stdout, `"input":"48151623\n"`)
	testbed.Contains(t, got.stderr, "--replace-marks: An 1 (has 7, would get 0.00)\n", "before any feedback pages")
	filled, _ := os.ReadFile("filled.csv")
	testbed.Contains(t, string(filled), "Participant 1,An,,7,30,-,\n")

	run(t, "", append(args, "--replace-marks")...)
	for _, file := range []string{"filled.csv", "pages/An_1.html"} {
		sent, _ := os.ReadFile(file)
		if testbed.Contains(t, string(sent), "Wrong answer", "a hidden test"); strings.Contains(string(sent), "4815162") {
			t.Errorf("%s has the hidden test:\n%s", file, sent)
		}
	}
	filled, _ = os.ReadFile("filled.csv")
	testbed.Contains(t, string(filled), "Participant 1,An,,0.00,30,")
}
