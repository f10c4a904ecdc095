//go:build unix

package process

import (
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

func shell(t *testing.T, script string, limits runner.Limits) runner.Result {
	t.Helper()
	result, err := Spec{Command: []string{"sh", "-c", script}}.Run(t.Context(), "input", limits)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a program")
	}
}

func TestEachLimitStopsAProgramAndItsChildren(t *testing.T) {
	skipIfShort(t)
	const spin, grow = "while :; do :; done", `x=x; while :; do x="$x$x"; done`
	for _, test := range []struct {
		script string
		limits runner.Limits
		want   runner.Verdict
		ending string
	}{
		{spin, runner.Limits{CPU: 200 * time.Millisecond}, runner.TimeLimit, "more than 200 ms of CPU time"},
		{"(" + spin + "); true", runner.Limits{CPU: 200 * time.Millisecond}, runner.TimeLimit, "more than 200 ms of CPU time"},
		{"sleep 1", runner.Limits{CPU: 200 * time.Millisecond}, runner.Accepted, ""},
		{"sleep 60", runner.Limits{CPU: 100 * time.Millisecond}, runner.TimeLimit, "still running after 2.3 s"},
		{"sleep 60", runner.Limits{Real: 100 * time.Millisecond}, runner.TimeLimit, "still running after 100 ms"},
		{grow, runner.Limits{MemoryBytes: 64 << 20}, runner.MemoryLimit, "more than 64 MiB of memory"},
		{"(" + grow + "); true", runner.Limits{MemoryBytes: 64 << 20}, runner.MemoryLimit, "more than 64 MiB of memory"},
		{"yes", runner.Limits{}, runner.OutputLimit, "more than 8 MiB of output"},
		{"exit 7", runner.Limits{}, runner.Crash, "exit status 7"},
	} {
		if got := shell(t, test.script, test.limits); got.Verdict != test.want || got.Ending.String() != test.ending || len(got.Output) > keptBytes {
			t.Errorf("%s: got %v, %q with %+v", test.script, got.Verdict, got.Ending, got.Usage)
		}
	}
}

func TestAProgramsMemoryIsItsOwn(t *testing.T) {
	skipIfShort(t)
	ours := []byte(strings.Repeat("x", 200<<20))
	if got := shell(t, "sleep 0.3", runner.Limits{}).Usage.PeakBytes; got == 0 || got > 50<<20 {
		t.Errorf("beside %d bytes of ours, a shell is said to have used %d", len(ours), got)
	}
}

func TestAProgramGetsItsStackAndBothEndsOfItsErrors(t *testing.T) {
	got := shell(t, "ulimit -s; cat; echo first >&2; yes | head -c 100000 >&2; echo last >&2", runner.Limits{StackBytes: 48 << 20})
	if got.Output != "49152\ninput" ||
		!strings.HasPrefix(got.Stderr.Start, "first") || !strings.HasSuffix(got.Stderr.End, "last\n") {
		t.Errorf("got %q, and %.20q", got.Output, got.Stderr.Start)
	}
}

func TestTheListingOfPSIsAddedUpForAGroup(t *testing.T) {
	const listing = "  7  1024  0:01.50\n  8  4096  0:09.00\n  7  2048  00:01:02\n"
	if got := usageIn(listing, 7); got != (runner.Usage{CPU: 63500 * time.Millisecond, PeakBytes: 3 << 20}) {
		t.Errorf("got %+v", got)
	}
}

func TestAProgramThatWantsACoreIsNotIdle(t *testing.T) {
	skipIfShort(t)
	if got := shell(t, "while :; do :; done", runner.Limits{CPU: time.Second}).Usage; got.Idle > got.Real/2 {
		t.Errorf("got %+v", got)
	}
}

func TestAnInputThatIsNotReadIsNoticed(t *testing.T) {
	if shell(t, "cat", runner.Limits{}).Unread || !shell(t, "echo 1", runner.Limits{}).Unread {
		t.Error("the two programs are not told apart")
	}
}

func TestKoreanSurvivesWhereverAStreamIsCut(t *testing.T) {
	skipIfShort(t)
	for _, padding := range []string{"", "x", "xx"} {
		const korean = `yes 가나다 | tr -d '\n' | head -c `
		got := shell(t, "(printf '"+padding+"'; "+korean+"90000; printf '"+padding+"') >&2; printf '"+padding+"'; "+korean+"9000000",
			runner.Limits{})
		for _, piece := range []string{got.Stderr.Start, got.Stderr.End, got.Output} {
			if rest := strings.Trim(piece, "가나다x"); piece == "" || rest != "" {
				t.Errorf("after %q, got %.20q", padding, rest)
			}
		}
	}
}

func TestAProgramThatIsKilledIsToldFromOneThatCrashes(t *testing.T) {
	for script, want := range map[string]bool{"kill -KILL $$": true, "kill -TERM $$": true, "kill -ABRT $$": false, "exit 9": false} {
		if got := shell(t, script, runner.Limits{}).Killed; got != want {
			t.Errorf("%s: Killed is %v", script, got)
		}
	}
}

func TestUncountedMemoryIsNeitherHeldAgainstAProgramNorReported(t *testing.T) {
	skipIfShort(t)
	const limit = 1 << 10 // Any shell takes more.
	spec := Spec{Command: []string{"sh", "-c", "sleep 0.3"}, UncountedBytes: 50 << 20}
	got, err := spec.Run(t.Context(), "", runner.Limits{MemoryBytes: limit})
	if err != nil || got.Verdict != runner.Accepted {
		t.Errorf("got %v, %v", got.Verdict, err)
	}
	if got.Usage.PeakBytes > limit {
		t.Errorf("the peak is %d", got.Usage.PeakBytes)
	}
}
