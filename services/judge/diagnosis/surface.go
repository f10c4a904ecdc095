package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// A prompt, a debug line or a printed list makes every output wrong, and so hides any
// other mistake. This file finds where the answer is in such outputs.

// HidesAnswer reports whether a run is wrong with something like an answer inside its output.
func HidesAnswer(run runner.Run) bool {
	if run.Verdict != runner.WrongAnswer || run.Case == nil {
		return false
	}
	output := testcase.Normalize(run.Output)
	last := testcase.Pick(run.Case, run.Expected, output)[0]
	return last != "" && last != output
}

// Unwrapped returns the program with only its answer left in each output, or nil
// if the runs do not show where that is.
func (s Subject) Unwrapped(ctx context.Context, runs []runner.Run) *Unwrapped {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run runner.Run) bool { return !HidesAnswer(run) })
	var picks []testcase.Picks
	ambiguous := false
	for _, run := range runs {
		found := testcase.Pick(run.Case, run.Expected, testcase.Normalize(run.Output))
		picks = append(picks, found)
		ambiguous = ambiguous || found[0] != found[1]
	}
	if !ambiguous {
		return &Unwrapped{Subject: s}
	}

	var best *Unwrapped
	mostRight := -1
	for place := range len(testcase.Picks{}) {
		picked, right, answers := slices.Clone(runs), 0, map[string]bool{}
		for i := range picked {
			picked[i].Output, picked[i].Seen = picks[i][place], nil
			answers[picked[i].Output] = true
			if picked[i].Output == picked[i].Expected {
				right++
			}
		}
		// A number that never changes is right now and then by chance.
		varies := len(answers) >= min(len(runs), 3)
		if varies && right > mostRight && (2*right > len(runs) || Suspect(ctx, s.Problem.Mistakes, picked).Exact) {
			best, mostRight = &Unwrapped{Subject: s, place: place}, right
		}
	}
	return best
}

// Unwrapped is a runner that leaves only the answer in each output of a program.
type Unwrapped struct {
	Subject
	place int // among testcase.Picks
}

// Run keeps the whole output if it has no answer in it.
func (u *Unwrapped) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	result, err := u.Program.Run(ctx, input, limits)
	if c, errRead := u.Problem.Read(text.FromString(ctx, input), u.Number); errRead == nil {
		result.Output = cmp.Or(testcase.Pick(c, c.Output(), testcase.Normalize(result.Output))[u.place], result.Output)
	}
	return result, err
}
