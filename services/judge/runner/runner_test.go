package runner_test

import (
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	_ "github.com/trisolver/trisolver/services/judge" // It has the Korean.
	"github.com/trisolver/trisolver/services/judge/runner"
)

func TestATimeIsWrittenAsPeopleReadIt(t *testing.T) {
	for took, want := range map[time.Duration][2]string{
		time.Microsecond:        {"1 ms", "1 ms"},
		1254 * time.Millisecond: {"1.25 s", "1.25초"},
		100 * time.Second:       {"100 s", "100초"},
	} {
		text := runner.Brief(took)
		if got := [2]string{text.In(i18n.English), text.In(i18n.Korean)}; got != want {
			t.Errorf("%v is written as %q, want %q", took, got, want)
		}
	}
}
