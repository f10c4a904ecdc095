package cli_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestKoreanIsWholeHereAndFromAService(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	english := regexp.MustCompile(`[a-zA-Z][a-z]+ [a-z]{2,}|%!`)
	for _, test := range []struct{ service, args, input, want string }{
		{"bomberman", "solve 봄버맨 --explain", grid, "3초: 0초에 설치한 폭탄이 폭발합니다"},
		{"bomberman", "solve 봄버맨", "1 2 3\n.X\n", "표준 입력: 2번째 줄 2번째 글자: 알 수 없는 칸"},
		{"bomberman", "solve 봄버맨 --method queue", "1 1 201\n.", "시간이 201초입니다"},
		{"bomberman", "watch --interval 0s", grid, "2초: 모든 빈 칸에 폭탄을 설치합니다"},
		{"chessboard", "solve 체스판 --explain", board, "1칸을 다시 칠합니다"},
		{"dungeon", "solve 던전 --explain", rooms, "\n     1  몬스터  5   6          3   -10   3       2\n"},
		{"dungeon", "check 던전 - " + file(t, "1"), rooms, "틀렸습니다"},
		{"dungeon", "check 던전 - " + file(t, "13"), rooms, "맞았습니다"},
	} {
		for _, where := range []string{"", " --addr " + s.Addresses[test.service]} {
			if where != "" && strings.HasPrefix(test.args, "check") {
				continue // It has no --addr.
			}
			got := run(t, test.input, strings.Fields(test.args+where+" --locale ko")...)
			if testbed.Contains(t, got.stdout+got.stderr, test.want); english.MatchString(got.stdout + got.stderr) {
				t.Errorf("%s%s has English in it:\n%s%s", test.args, where, got.stdout, got.stderr)
			}
		}
	}
}

func TestAMistypedFlagIsExplainedInEitherLanguage(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ command, flags, english, korean string }{
		{"solve", "--explian", `unknown flag "--explian"`, `알 수 없는 옵션입니다: "--explian"`},
		{"solve", "-explain", "after two dashes", "-를 두 개"},
		{"solve", "--explain=maybe", "true or false", "true 또는 false"},
		{"judge", "--language", "--language needs a value", "값이 필요합니다"},
		{"judge", "--jobs two", `--jobs cannot be "two": it must be a whole number`, "정수여야 합니다"},
		{"judge", "--seed 99999999999999999999", "out of range", "범위를 벗어납니다"},
		{"judge", "--time-limit soon", "a number of seconds", "500ms"},
		{"watch", "--interval 1", "such as 500ms", "처럼 씁니다"},
	} {
		for locale, wanted := range map[string][]string{"en": {test.english, "for usage"}, "ko": {test.korean, "사용법"}} {
			got := run(t, "", strings.Fields(test.command+" --locale "+locale+" "+test.flags)...)
			if testbed.Contains(t, got.stderr, wanted...); got.status != 2 {
				t.Errorf("%s %s exits with %d", test.command, test.flags, got.status)
			}
		}
	}
}

func TestTheFlagWinsAndJSONIgnoresTheSystem(t *testing.T) {
	t.Setenv("LC_ALL", "ko_KR.UTF-8")
	for flags, want := range map[string]string{
		"":                   "용사",
		"--locale en":        "hero",
		"--json":             "hero",
		"--json --locale ko": "용사",
		"--locale fr":        "en 또는 ko여야",
	} {
		got := run(t, rooms, strings.Fields("trace dungeon "+flags)...)
		testbed.Contains(t, got.stdout+got.stderr, want)
	}
}

func TestTraceIsTheSameEveryWay(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	here := run(t, rooms, "trace", "dungeon", "--method", "binary-search")
	testbed.Contains(t, here.stdout, "Step 1 of ", "the hero dies in room 3", "Output\n  13\n")
	if there := run(t, rooms, "trace", "dungeon", "--method", "binary-search", "--addr", s.Addresses["dungeon"]); there != here {
		t.Errorf("a service gives %+v", there)
	}
	got := run(t, grid, "trace", "bomberman", "--method", "queue", "--json").stdout
	want := testbed.Do(t, "POST", s.URL+"/v1/bomberman/trace", `{"input": "1 3 3\nO..", "method": "queue"}`).Body
	if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") { // protojson varies its spaces
		t.Errorf("got %s, want %s", got, want)
	}
}
