package judge_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"
	"google.golang.org/protobuf/encoding/protojson"

	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// student is a right solution in one language, with a line of code for each way to spoil it.
type student struct {
	language, file, extension                              string
	wrong, crash, spin, flood, grow, doesNotParse, recurse string
	// crashID is the observation that the crash should bring.
	crashID string
}

var goStudent = student{
	language: "go", file: "dungeon.go", extension: ".go", crashID: "overrun",
	wrong:        "attack++",
	crash:        "worst = make([]int64, 1)[rooms]",
	spin:         "for attack > 0 { missing++ }",
	flood:        `for attack > 0 { fmt.Printf("%9999d", 1) }`,
	grow:         "for kept := []string{}; attack > 0; { kept = append(kept, fmt.Sprintf(\"%99999d\", 1)) }",
	doesNotParse: "attack = = 1",
	recurse:      "main()",
}

// source returns the solution with a line of code in it, and the number of that line.
func (s student) source(t testing.TB, code string) (string, int) {
	return testbed.StudentSource(t, s.file, code)
}

// saveAsStudentsDo writes a source in CP949 with CRLF line ends, under a Korean name with a space in it.
func saveAsStudentsDo(t testing.TB, folder, name, source string) string {
	encoded, err := korean.EUCKR.NewEncoder().String(strings.ReplaceAll(source, "\n", "\r\n"))
	path := filepath.Join(folder, name)
	if err == nil {
		err = os.WriteFile(path, []byte(encoded), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// judgeSource judges a source, and checks that nothing is left beside it or in the temporary folder.
func judgeSource(t *testing.T, problem, extension, source string, flags ...string) *judgev1.Report {
	t.Helper()
	folder, temporary := t.TempDir(), t.TempDir()
	saveAsStudentsDo(t, folder, "내 풀이"+extension, source)
	cmd := exec.Command(testbed.Built(t).Path("trisolver"),
		append([]string{"judge", problem, "내 풀이" + extension, "--seed", "1", "--json"}, flags...)...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "TMPDIR="+temporary)
	process := testbed.Launch(t, cmd)
	status, report := process.Exit(t), new(judgev1.Report)
	if err := protojson.Unmarshal([]byte(process.Out.String()), report); err != nil {
		t.Fatalf("exit status %d, %v\n%s", status, err, process.Log)
	}
	beside, _ := os.ReadDir(folder)
	left, _ := filepath.Glob(filepath.Join(temporary, "trisolver*"))
	if (status == 0) != (report.GetVerdict() == judgev1.Verdict_VERDICT_ACCEPTED) || status > 1 || len(beside) != 1 || len(left) > 0 {
		t.Errorf("exit status %d for %v, leaving %v and %v", status, report.GetVerdict(), beside, left)
	}
	return report
}

func observationIDs(report *judgev1.Report) (ids string) {
	for _, seen := range report.GetObservations() {
		ids += seen.GetId() + " "
	}
	return ids
}

// checkEveryVerdict takes a language to each verdict.
func checkEveryVerdict(t *testing.T, s student) {
	for _, test := range []struct {
		code, flags string
		want        judgev1.Verdict
	}{
		{"", "", judgev1.Verdict_VERDICT_ACCEPTED},
		{s.wrong, "", judgev1.Verdict_VERDICT_WRONG_ANSWER},
		{s.crash, "", judgev1.Verdict_VERDICT_CRASH},
		{s.spin, "--time-limit 0.5", judgev1.Verdict_VERDICT_TIME_LIMIT},
		{s.flood, "--time-limit 60", judgev1.Verdict_VERDICT_OUTPUT_LIMIT},
		{s.grow, "--time-limit 60 --memory-limit 200", judgev1.Verdict_VERDICT_MEMORY_LIMIT},
		{s.doesNotParse, "", judgev1.Verdict_VERDICT_COMPILE_ERROR},
	} {
		t.Run(test.want.String(), func(t *testing.T) {
			source, line := s.source(t, test.code)
			report := judgeSource(t, "16434", s.extension, source, strings.Fields(test.flags+" --shrink-time 0 --language "+s.language)...)
			if report.GetVerdict() != test.want || report.GetLanguage() != s.language || report.GetProblem() != 16434 {
				t.Fatalf("got %.1000s", report)
			}
			place, right := "내 풀이"+s.extension+":"+strconv.Itoa(line), true
			switch test.want {
			case judgev1.Verdict_VERDICT_ACCEPTED:
				right = report.GetSlowestMs() > 0 && report.GetPeakMib() > 0 &&
					report.GetTimeLimitMs() >= 1000 && report.GetMemoryLimitMib() >= 256 &&
					strings.Contains(observationIDs(report), "not-main") == (s.language == "java")
			case judgev1.Verdict_VERDICT_CRASH:
				right = report.GetLocation() == place && strings.Contains(observationIDs(report), s.crashID)
			case judgev1.Verdict_VERDICT_TIME_LIMIT:
				right = report.GetTimeLimitMs() == 500 && report.GetSlowestMs() >= 500
			case judgev1.Verdict_VERDICT_MEMORY_LIMIT:
				right = report.GetMemoryLimitMib() == 200 && report.GetPeakMib() > 200
			case judgev1.Verdict_VERDICT_COMPILE_ERROR:
				right = report.GetLocation() == place && report.GetInput() == "" &&
					strings.Contains(report.GetStderr(), "내 풀이") && report.SlowestMs == nil
			}
			if !right {
				t.Errorf("with the fault at %s, got %.1000s", place, report)
			}
		})
	}
}

// The other languages need their compilers, and are in languages_test.go.
func TestAGoSourceReachesEveryVerdict(t *testing.T) {
	t.Parallel()
	checkEveryVerdict(t, goStudent)
}
