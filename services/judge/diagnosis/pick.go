package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// A prompt, a debug line or a printed list makes every output wrong, and so hides any
// other mistake. This file finds where the answer is in such outputs.

// Noise is what is known of a program that prints more than its answer.
type Noise struct {
	// Example is a run whose answer was picked out of its output.
	Example harness.Run
	// Failure is the first of the answers alone, or nil if they are all right.
	Failure *harness.Run
}

// HidesWrongAnswer reports whether an answer is wrong even without the noise.
func (n *Noise) HidesWrongAnswer() bool {
	return n.Failure != nil && n.Failure.Verdict == runner.WrongAnswer
}

func picksOf(h *harness.Harness, run harness.Run) compare.Picks {
	return compare.Pick(h.Problem.Info().Cells, run.Expected, compare.Normalize(run.Output))
}

// HidesAnswer reports whether a run is wrong with something like an answer inside its output.
func HidesAnswer(h *harness.Harness, run harness.Run) bool {
	if run.Verdict != runner.WrongAnswer || run.Forgotten {
		return false
	}
	last := picksOf(h, run)[0]
	return last != "" && last != compare.Normalize(run.Output)
}

// Picker returns what picks the answer out of an output, or nil if the runs do not show where that is.
func Picker(ctx context.Context, h *harness.Harness) func(harness.Run) string {
	pickerAt := func(place int) func(harness.Run) string {
		return func(run harness.Run) string { return cmp.Or(picksOf(h, run)[place], run.Output) }
	}
	runs := slices.DeleteFunc(slices.Clone(h.History), func(run harness.Run) bool { return !HidesAnswer(h, run) })
	isAmbiguous := func(run harness.Run) bool { return picksOf(h, run)[0] != picksOf(h, run)[1] }
	// Where the shape of an answer is not known, only outputs that nearly all
	// have more, and are mostly right without it, show this.
	knowsShape := h.Problem.Info().HasPlainAnswer
	if knowsShape && !slices.ContainsFunc(runs, isAmbiguous) {
		return pickerAt(0)
	}
	if !knowsShape && 10*len(runs) < 9*len(h.History) {
		return nil
	}

	var best func(harness.Run) string
	mostRight := -1
	for place := range len(compare.Picks{}) {
		picked := slices.Clone(runs)
		answers := map[string]bool{}
		right := 0
		for i, run := range picked {
			picked[i].Answer, picked[i].Seen = picksOf(h, run)[place], nil
			answers[picked[i].Answer] = true
			if picked[i].Answer == run.Expected {
				right++
			}
		}
		// A number that never changes is right now and then by chance.
		varies := len(answers) >= min(len(runs), 3) || right == len(runs)
		if varies && right > mostRight && (2*right > len(runs) || suspect(ctx, h.Problem, picked).exact) {
			best, mostRight = pickerAt(place), right
		}
	}
	return best
}

// noise says what else is wrong with a program that prints more than its answer.
func noise(_ context.Context, e Evidence) []finding.Finding {
	switch {
	case e.Noise == nil || e.Noise.Failure == nil:
		return nil
	case !e.Noise.HidesWrongAnswer():
		text := i18n.F("Even with that fixed, it fails on another input: %v.", e.Noise.Failure.Ending)
		return finding.Observed("also-fails", finding.Warning, text)
	case compare.DiffersOnlyInBlanks(picksOf(e.Harness, e.Noise.Example)[0], compare.Normalize(e.Noise.Example.Output)):
		text := i18n.F("The output has blanks that the answer should not have. Even without them, the answer is wrong.")
		return finding.Observed("spacing", finding.Presentation, text)
	}
	text := i18n.F("The program prints more than its answer: remove any prompts, debug lines " +
		"and brackets of lists. Even without them, the answer is wrong.")
	return finding.Observed(finding.ExtraOutput, finding.Presentation, text)
}
