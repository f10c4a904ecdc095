package diagnosis

import (
	"fmt"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Warnings returns what someone should know of a program that passed, having used so
// much. contest, if set, is what the contest would allow, where s.Limits are more generous.
// disturbed says that a run failed beside others, and passed alone.
func (s Subject) Warnings(usage runner.Usage, contest runner.Limits, disturbed bool) []testcase.Observation {
	const overContest, near = "over-contest-limit", "near-limit"
	var all []testcase.Observation
	add := func(id string, text i18n.Text) { all = append(all, testcase.Observed(id, testcase.Warning, text)...) }
	switch {
	case contest.CPU > 0 && usage.CPU > contest.CPU:
		add(overContest, i18n.F("Too slow for the contest: a run took %v of CPU time, and the contest allows %v.",
			runner.Brief(usage.CPU), runner.Brief(contest.CPU)))
	case contest.CPU > 0 && usage.Real > contest.CPU:
		add(overContest, i18n.F("Perhaps too slow for the contest: a run took %v of real time, and the contest allows %v of CPU time.",
			runner.Brief(usage.Real), runner.Brief(contest.CPU)))
	case contest.CPU > 0 && usage.CPU > contest.CPU/2:
		add(near, nearLimit(runner.Brief(usage.CPU), runner.Brief(contest.CPU)))
	case s.Limits.TimeOf(usage) > s.Limits.Time()/2:
		add(near, nearLimit(runner.Brief(s.Limits.TimeOf(usage)), runner.Brief(s.Limits.Time())))
	}

	used := runner.MiB(usage.PeakBytes)
	limit := runner.MiB(s.Limits.MemoryBytes)
	if contest.MemoryBytes > 0 {
		limit = min(limit, runner.MiB(contest.MemoryBytes))
	}
	switch {
	case limit > 0 && used > limit:
		add(overContest, i18n.F("Too large for the contest: a run used %d MiB, and the contest allows %d MiB.", used, limit))
	case limit > 0 && used > limit/2:
		add(near, nearLimit(i18n.Raw(fmt.Sprint(used, " MiB")), i18n.Raw(fmt.Sprint(limit, " MiB"))))
	}
	if disturbed {
		add("runs-interfere", i18n.F("It failed once while several runs went at once, and then passed every case one at a time. "+
			"Perhaps the runs shared a file."))
	}
	return all
}

func nearLimit(used, limit i18n.Text) i18n.Text {
	return i18n.F("A run used %v, more than half of the limit of %v. The contest's machine differs, so it may not pass there.", used, limit)
}
