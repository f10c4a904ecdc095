package diagnosis

import (
	"context"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// A program that reads a grid with scanf("%c") takes each line end for a cell.
// What it prints then follows no pattern, so only an experiment can show the cause.

// mostLineEndRuns is how many failures are run again without their line ends.
const mostLineEndRuns = 6

// findLineEnds adds the cause if the failures pass once their rows are joined into one line.
func (s Subject) findLineEnds(ctx context.Context, runs []runner.Run, found *Findings) {
	line := lineReadingCharacters(s.Source)
	failures := variedFailures(runs)
	if line == 0 || len(failures) < leastFailures {
		return
	}
	// Some programs skip the line end after the header, and some do not.
	if !s.passJoined(ctx, failures, "") && !s.passJoined(ctx, failures, "\n") {
		return
	}
	text := i18n.F("The program takes line ends for cells: without them, it passes all %d failing inputs that were tried. "+
		"Read whole rows, or skip the line end after each.", len(failures))
	found.add("reads-line-ends", testcase.Cause, text)
	found.Line = line
	// It passes the failures once it can read them, so no other mistake explains those.
	found.Mistakes = nil
}

// variedFailures returns a few small wrong answers, no two with the same right
// output. So a program cannot pass them all by printing one thing.
func variedFailures(runs []runner.Run) []runner.Run {
	var failures []runner.Run
	taken := map[string]bool{}
	for _, r := range runs {
		if r.Verdict == runner.WrongAnswer && r.Case != nil && r.IsSmall() && !taken[r.Expected] && len(failures) < mostLineEndRuns {
			taken[r.Expected] = true
			failures = append(failures, r)
		}
	}
	return failures
}

// passJoined reports whether every failure passes with its rows joined, and with
// afterHeader between the header and them.
func (s Subject) passJoined(ctx context.Context, failures []runner.Run, afterHeader string) bool {
	for _, failure := range failures {
		header, rows, _ := strings.Cut(failure.Case.Input(), "\n")
		if strings.Contains(rows, " ") {
			return false // These are lines of numbers, and no grid.
		}
		input := header + afterHeader + strings.ReplaceAll(rows, "\n", "")
		result, err := s.Program.Run(ctx, input, s.Limits.Within(200*time.Millisecond))
		if err != nil || result.Verdict != runner.Accepted || testcase.Compare(failure.Expected, result.Output) != nil {
			return false
		}
	}
	return true
}
