package diagnosis

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file has the checks that run the program on inputs that are no cases of its problem.

// passes reports whether the program gives a problem's answer to a valid input, when it is given some form of that.
func (e Evidence) passes(
	ctx context.Context, program runner.Runner, p harness.Problem, valid, given string, limit time.Duration,
) bool {
	answer, err := p.Answer(ctx, valid)
	if err != nil {
		return false
	}
	result, err := e.Experiment(ctx, program, given, e.Limits.Within(limit))
	if err != nil || result.Verdict != runner.Accepted {
		return false
	}
	difference, err := p.Check(ctx, valid, answer, result.Output)
	return err == nil && difference == nil
}

// otherProblem finds that a program solves another problem, to which its failing input does not belong.
func otherProblem(ctx context.Context, e Evidence) []finding.Finding {
	for _, other := range e.Others {
		if _, invalid := other.Validate(ctx, e.Shown.Input); invalid != nil && e.passesProbes(ctx, other) {
			text := i18n.F("The program passes small cases of problem %s, but you are judging it on %s. "+
				"Check that you chose the right problem.", other.Info().ID, e.Problem.Info().ID)
			return finding.Observed("other-problem", finding.Cause, text)
		}
	}
	return nil
}

func (e Evidence) passesProbes(ctx context.Context, p harness.Problem) bool {
	describer, ok := p.(harness.Describer)
	if !ok {
		return false
	}
	for _, c := range describer.Probes(1, 12) {
		if input, err := c.Input(ctx); err != nil || !e.passes(ctx, e.Runner, p, input, input, time.Second) {
			return false
		}
	}
	return true
}

// readsLineEnds finds a program that stumbles on line ends. What it prints then follows
// no pattern, but its failures pass once those line ends are out of its way.
func readsLineEnds(ctx context.Context, e Evidence) []finding.Finding {
	failures := variedFailures(e.History)
	if len(failures) < leastFailures {
		return nil
	}
	// Some programs skip the line end after the header, and some do not.
	line := lineReadingCharacters(e.Program.Source)
	if line > 0 && (e.passJoined(ctx, failures, "") || e.passJoined(ctx, failures, "\n")) {
		text := i18n.F("The program reads line ends as if they were cells. "+
			"With the line ends removed, it passes all %d failing inputs that were tried. "+
			"Read whole rows, or skip the line end after each row.", len(failures))
		return atLine("reads-line-ends", line, text)
	}
	// A Scanner needs a blank after a number, which would then begin the row.
	// So here the source is changed, and not the input.
	line = lineReadingRestOfLine(e.Program.Source)
	if line > 0 && e.passMended(ctx, failures) {
		text := i18n.F("After you read a number, the end of its line is still unread, so this gets an empty string. " +
			"Skip that line end first, or read a word instead.")
		return atLine("reads-line-ends", line, text)
	}
	return nil
}

// passMended reports whether every failure passes once each read of a line first skips the blanks before it.
func (e Evidence) passMended(ctx context.Context, failures []harness.Run) bool {
	program := e.Program.Changed(ctx, skipBlanksBeforeLines.Replace(e.Program.Source.Text))
	if program == nil {
		return false
	}
	defer program.Close()
	return !slices.ContainsFunc(failures, func(failure harness.Run) bool {
		return !e.passes(ctx, program, e.Problem, failure.Input, failure.Input, e.Limits.Time())
	})
}

var skipBlanksBeforeLines = strings.NewReplacer(
	".nextLine(", `.skip("\\s*").nextLine(`,
	"getline(cin", "getline(cin >> std::ws",
	"getline(std::cin", "getline(std::cin >> std::ws",
)

// variedFailures returns a few small failures, no two with the same right
// output. So a program cannot pass them all by printing one thing.
func variedFailures(runs []harness.Run) []harness.Run {
	const most = 6
	var failures []harness.Run
	taken := map[string]bool{}
	for _, r := range runs {
		isSmallFailure := slices.Contains(wrongOrCrash, r.Verdict) && !r.Forgotten && r.IsSmall()
		if isSmallFailure && !taken[r.Expected] && len(failures) < most {
			taken[r.Expected] = true
			failures = append(failures, r)
		}
	}
	return failures
}

// passJoined reports whether every failure passes with its rows joined,
// and with afterHeader between the header and them.
func (e Evidence) passJoined(ctx context.Context, failures []harness.Run, afterHeader string) bool {
	for _, failure := range failures {
		header, rows, _ := strings.Cut(failure.Input, "\n")
		joinsNumbers := strings.Contains(rows, " ")
		joined := header + afterHeader + strings.ReplaceAll(rows, "\n", "")
		if joinsNumbers || !e.passes(ctx, e.Runner, e.Problem, failure.Input, joined, 200*time.Millisecond) {
			return false
		}
	}
	return true
}

const slowWithID = "slow-with"

// slowWith varies one quantity at a time, and names the first that the time grows with.
func slowWith(ctx context.Context, e Evidence) []finding.Finding {
	describer, ok := e.Problem.(harness.Describer)
	if !ok {
		return nil
	}
	// It always has the time of one run, however long the shrinking took.
	ctx, cancel := context.WithTimeout(ctx, max(time.Until(e.Budget.Deadline), 0)+e.Limits.Time())
	defer cancel()
	const slowStream = 2 << 32
	random := testcase.NewRand(e.Seed, slowStream)
	longest := min(e.Limits.Time(), max(time.Second, 2*e.Cutoff()))
	// flat counts the axes along which the time has been seen not to grow.
	flat := 0
	for i, axis := range describer.Axes() {
		for pair := range axis.Pairs(random, e.Problem.Info().Number) {
			low, err := e.Experiment(ctx, e.Runner, pair.Low.Input(), e.Limits.Within(longest/2))
			if err != nil || low.Verdict != runner.Accepted {
				break // It is slow or crashes even so, and larger pairs can show nothing.
			}
			// The time must grow by more than noise could explain.
			enough := 3*e.Limits.TimeOf(low.Usage) + 150*time.Millisecond
			limits := e.Limits.Within(max(longest, enough))
			high, err := e.Experiment(ctx, e.Runner, pair.High.Input(), limits)
			if err != nil {
				return nil
			}
			sleeps := high.Verdict == runner.TimeLimit && high.Usage.Real >= enough+3*low.Usage.Real
			if limits.TimeOf(high.Usage) >= enough || sleeps {
				if axis.NeedsPyPy && flat == i && e.needsOnlyPyPy(ctx, pair.Low.Input(), longest) {
					axis.Idea = i18n.F("The method looks right, but plain Python is too slow for so large an input. " +
						"Judge and submit it as PyPy.")
				}
				return describeGrowth(axis, pair, limits, low, high)
			}
			if flat == i {
				flat++
			}
		}
	}
	return nil
}

func (e Evidence) needsOnlyPyPy(ctx context.Context, small string, limit time.Duration) bool {
	source := e.Program.Source
	return source != nil && source.Language.Name == "python" && e.passes(ctx, e.Runner, e.Problem, small, small, limit)
}

func describeGrowth(axis testcase.Axis, pair testcase.Pair, limits runner.Limits, low, high runner.Result) []finding.Finding {
	lowTime := runner.Brief(limits.TimeOf(low.Usage))
	growth := i18n.F("The time grows with %v. The program takes %v when that is %d, but %v when it is %d.",
		axis.Name, lowTime, pair.LowValue, runner.Brief(limits.TimeOf(high.Usage)), pair.HighValue)
	if high.Verdict == runner.TimeLimit {
		growth = i18n.F("The time grows with %v. The program takes %v when that is %d, but more than %v when it is %d.",
			axis.Name, lowTime, pair.LowValue, runner.Brief(limits.Time()), pair.HighValue)
	}
	return finding.Observed(slowWithID, finding.Cause, i18n.Join(growth, axis.Idea))
}

func neverEnds(_ context.Context, e Evidence) []finding.Finding {
	if !harness.IsTiny(e.Shown.Input) {
		return nil
	}
	text := i18n.F("It does not finish even on this tiny input, so look for a loop that never ends.")
	// For some problems, even a short input with small numbers is hard.
	if !e.Problem.Info().TinyIsEasy {
		text = i18n.F("It does not finish even on this short input: a loop never ends, or the method is far too slow.")
	}
	return finding.Observed("never-ends", finding.Cause, text)
}
