package diagnosis

import (
	"context"
	"fmt"
	"slices"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file has the checks of how a judging went, which are worth knowing whatever the cause is.

func nearLimits(_ context.Context, e Evidence) []finding.Finding {
	usage, contest := harness.MostUsed(e.History), e.Contest
	const overContest, near = "over-contest-limit", "near-limit"
	var all []finding.Finding
	add := func(id string, text i18n.Text) { all = append(all, finding.Observed(id, finding.Warning, text)...) }
	switch {
	case contest.CPU > 0 && usage.CPU > contest.CPU:
		add(overContest, i18n.F("Too slow for the contest: a run took %v of CPU time, and the contest allows %v.",
			runner.Brief(usage.CPU), runner.Brief(contest.CPU)))
	case contest.CPU > 0 && usage.Real > contest.CPU:
		add(overContest, i18n.F("Perhaps too slow for the contest: a run took %v of real time, and the contest allows %v of CPU time.",
			runner.Brief(usage.Real), runner.Brief(contest.CPU)))
	case contest.CPU > 0 && usage.CPU > contest.CPU/2:
		add(near, nearLimit(runner.Brief(usage.CPU), runner.Brief(contest.CPU)))
	case e.Limits.TimeOf(usage) > e.Limits.Time()/2:
		add(near, nearLimit(runner.Brief(e.Limits.TimeOf(usage)), runner.Brief(e.Limits.Time())))
	}

	used := runner.MiB(usage.PeakBytes)
	limit := runner.MiB(e.Limits.MemoryBytes)
	if contest.MemoryBytes > 0 {
		limit = min(limit, runner.MiB(contest.MemoryBytes))
	}
	switch {
	case limit > 0 && used > limit:
		add(overContest, i18n.F("Too large for the contest: a run used %d MiB, and the contest allows %d MiB.", used, limit))
	case limit > 0 && used > limit/2:
		add(near, nearLimit(i18n.Raw(fmt.Sprint(used, " MiB")), i18n.Raw(fmt.Sprint(limit, " MiB"))))
	}
	return all
}

func unrepeatable(_ context.Context, e Evidence) []finding.Finding {
	if !e.Shown.Unrepeatable {
		return nil
	}
	text := i18n.F("The failure does not repeat: the same input has both failed and passed.")
	return finding.Observed("unrepeatable", finding.Cause, text)
}

func nearLimit(used, limit i18n.Text) i18n.Text {
	return i18n.F("A run used %v, more than half of the limit of %v. The contest's machine differs, so it may not pass there.", used, limit)
}

func smallInputs(_ context.Context, e Evidence) []finding.Finding {
	// An author who wrote a large input is taken to have known the bounds.
	isOwnAndLarge := func(run harness.Run) bool { return !run.Derived && run.Size >= harness.LargeBytes }
	if !e.MayMissBounds || slices.ContainsFunc(e.History, isOwnAndLarge) {
		return nil
	}
	text := i18n.F("The judge could not try the largest inputs that the problem allows, so a slow program may pass here.")
	return finding.Observed("small-inputs", finding.Warning, text)
}
