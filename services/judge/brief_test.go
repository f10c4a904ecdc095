package judge_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/runner"
)

func TestATimeIsWrittenAsPeopleReadIt(t *testing.T) {
	for took, want := range map[time.Duration][2]string{
		time.Microsecond:        {"1 ms", "1 ms"},
		1254 * time.Millisecond: {"1.25 s", "1.25초"},
		2280 * time.Millisecond: {"2.28 s", "2.28초"},
		100 * time.Second:       {"100 s", "100초"},
	} {
		text := runner.Brief(took)
		if got := [2]string{text.In(i18n.English), text.In(i18n.Korean)}; got != want {
			t.Errorf("%v is written as %q, want %q", took, got, want)
		}
	}
}

func TestATimeHasAtMostTwoDecimals(t *testing.T) {
	short := regexp.MustCompile(`^\d+(\.\d?[1-9])? s$`)
	for took := time.Second; took <= 10*time.Minute; took += 10 * time.Millisecond {
		if text := runner.Brief(took).In(i18n.English); !short.MatchString(text) {
			t.Fatalf("%v is written as %q", took, text)
		}
	}
}
