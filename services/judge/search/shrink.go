package search

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Shrinking takes a failure to the smallest that it can find. The runs on the way are the evidence for a diagnosis.
type Shrinking struct {
	*harness.Harness
	Seed int64
	// Cases are those that may be sampled.
	Cases []harness.Case
	// MostRuns bounds the sampling, and twice that the shrinking.
	MostRuns int
	// Deadline ends both. They are bounded by runs, so it matters only on a very slow machine.
	Deadline time.Time
	// OnSmaller, if set, hears of each smaller failure. Another may still take its place.
	OnSmaller func(harness.Run)

	// OutOfTime says that the deadline came before the smallest input had been found.
	OutOfTime bool
	// Unrepeatable says that an input has both failed and passed, each time alone.
	Unrepeatable bool
}

// until runs a step that may stop early. It notes that the time ran out, which is no error.
func (s *Shrinking) until(ctx context.Context, end time.Time, step func(context.Context) error) error {
	limited, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	if err := step(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.OutOfTime = true
	return ctx.Err()
}

// Shrink returns the smallest failure with the same verdict as the first.
func (s *Shrinking) Shrink(ctx context.Context, first harness.Run) (harness.Run, error) {
	if first.Verdict == runner.TimeLimit {
		return s.shrinkSlow(ctx, first)
	}
	for {
		smallest, err := s.findSmallest(ctx, first)
		if err != nil {
			return first, err
		}
		repeats, err := s.repeats(ctx, first, &smallest)
		switch {
		case err != nil:
			return first, err
		case repeats:
			return smallest, nil
		case first.Verdict == runner.MemoryLimit:
			return first, nil // What is near that limit may pass it only sometimes, which is no fault of its own.
		case s.Jobs == 1:
			s.Unrepeatable = true
			return first, nil
		}
		// Some failures came from runs disturbing one another, so none of them can be trusted.
		s.Restart(first)
	}
}

// Sample runs small cases, and the others of a failure's group. They tell look-alike
// mistakes apart, show what the failures share, and may fail more simply.
func (s *Shrinking) Sample(ctx context.Context, failure harness.Run, limits runner.Limits, mostRuns int) error {
	// With no traits or known mistakes to tell apart, a few are enough.
	if !s.Problem.Info().HasTraits {
		mostRuns = min(mostRuns, 12)
	}
	var small, large []harness.Case
	for _, c := range s.Cases {
		if c.Small {
			small = append(small, c)
		} else if c.Group == failure.Group {
			large = append(large, c)
		}
	}
	// If they are not all run, those that are should still be a fair mix.
	const sampleStream = 1 << 32
	random := testcase.NewRand(s.Seed, sampleStream)
	for i := range small {
		other := random.In(0, i)
		small[i], small[other] = small[other], small[i]
	}
	return s.until(ctx, s.Deadline, func(ctx context.Context) error {
		if err := s.RecordAll(ctx, small, limits, mostRuns); err != nil {
			return err
		}
		return s.RecordAll(ctx, large, limits, mostRuns/4)
	})
}

func (s *Shrinking) findSmallest(ctx context.Context, first harness.Run) (harness.Run, error) {
	limits := s.LimitsAfter(first)
	// If the problem has trouble with one of the other cases, the failure can still be shrunk.
	if err := s.Sample(ctx, first, limits, s.MostRuns); err != nil && !harness.IsProblemsFault(err) {
		return first, err
	}
	failsAlike := func(run harness.Run) bool { return run.Verdict == first.Verdict }
	smallest := first
	for _, run := range s.History {
		if !run.Forgotten && run.Size < smallest.Size && failsAlike(run) {
			smallest = run
		}
	}
	s.announce(smallest)
	err := s.until(ctx, s.Deadline, func(ctx context.Context) error {
		return s.minimize(ctx, smallest, limits, s.Jobs, 2*s.MostRuns, failsAlike, func(run harness.Run) {
			smallest = run
			s.announce(run)
		})
	})
	return smallest, err
}

func (s *Shrinking) announce(run harness.Run) {
	if s.OnSmaller != nil {
		s.OnSmaller(run)
	}
}

// minimize passes each smaller failure to take, until no smaller one is found or mostRuns are spent.
func (s *Shrinking) minimize(
	ctx context.Context, start harness.Run, limits runner.Limits, jobs, mostRuns int,
	fails func(harness.Run) bool, take func(harness.Run),
) (err error) {
	shrinker, ok := s.Problem.(harness.Shrinker)
	if !ok {
		return nil
	}
	isSpent := s.Budget(mostRuns)
	Minimize(start.Input, shrinker.Smaller, func(candidates iter.Seq[string]) (failing string, index int) {
		if err != nil || isSpent() {
			return "", -1
		}
		index = -1
		tried := 0
		err = s.Each(ctx, derived(candidates), limits, jobs, func(run harness.Run) bool {
			s.Record(run)
			if fails(run) {
				failing, index = run.Input, tried
				take(run)
			}
			tried++
			return index < 0 && !isSpent()
		})
		return failing, index
	})
	return err
}

func derived(inputs iter.Seq[string]) iter.Seq[harness.Case] {
	return func(yield func(harness.Case) bool) {
		for input := range inputs {
			c := harness.Given("", input)
			c.Derived = true
			if !yield(c) {
				return
			}
		}
	}
}

// repeats runs the smallest failure again alone, since shrinking takes any failure at its word, and then two more.
// A program that fails at random may well fail twice on one input, but seldom on all of four.
func (s *Shrinking) repeats(ctx context.Context, first harness.Run, smallest *harness.Run) (_ bool, err error) {
	if smallest.Key != first.Key {
		if *smallest, err = s.RunAgain(ctx, *smallest); err != nil || smallest.Verdict != first.Verdict {
			return false, err
		}
	}
	everPasses := slices.ContainsFunc(s.History, func(run harness.Run) bool { return !run.Failed() })
	if first.Verdict == runner.MemoryLimit || !everPasses || time.Now().After(s.Deadline) {
		return true, nil
	}
	left := 2
	for _, run := range s.History {
		isChecked := run.Key == first.Key || run.Key == smallest.Key
		if left == 0 || run.Verdict != first.Verdict || run.Forgotten || isChecked {
			continue
		}
		left--
		if again, err := s.RunAgain(ctx, run); err != nil || !again.Failed() {
			return false, err
		}
	}
	return true, nil
}

// slowShrinkTime is how long a slow input is shrunk, beyond one run. Each try takes the whole
// time limit, and a slightly smaller input that is just as slow would tell nobody more.
const slowShrinkTime = 8 * time.Second

// shrinkSlow shrinks a run that passed the time limit. Each such run takes that long, so it first shrinks
// as if the limit were far lower, which for an endless loop leads straight to the smallest input.
func (s *Shrinking) shrinkSlow(ctx context.Context, first harness.Run) (harness.Run, error) {
	// The other half of the time is left for finding what makes it slow.
	allowed := min(time.Until(s.Deadline)/2, slowShrinkTime)
	if allowed <= 0 {
		s.OutOfTime = true
		return first, nil
	}
	start, cutoff := time.Now(), s.Cutoff()
	isSlow := func(run harness.Run) bool { return run.Verdict == runner.TimeLimit }
	isOverCutoff := func(run harness.Run) bool { return isSlow(run) || s.Limits.TimeOf(run.Usage) > cutoff }
	chain := []harness.Run{first}
	err := s.until(ctx, start.Add(allowed/2), func(ctx context.Context) error {
		take := func(run harness.Run) { chain = append(chain, run) }
		return s.minimize(ctx, first, s.Limits.Within(cutoff), s.Jobs, math.MaxInt32, isOverCutoff, take)
	})

	// From here on runs count against the real limit, so each has the machine to itself.
	smallest := first
	take := func(run harness.Run) {
		smallest = run
		s.announce(run)
	}
	hangs := false
	err = cmp.Or(err, s.until(ctx, start.Add(allowed+s.Limits.Time()), func(ctx context.Context) error {
		if err := s.bisect(ctx, chain, take); err != nil {
			return err
		}
		if hangs = smallest.Key == chain[len(chain)-1].Key; hangs {
			return nil
		}
		return s.minimize(ctx, smallest, s.Limits, 1, math.MaxInt32, isSlow, take)
	}))
	if err == nil && hangs && harness.IsTiny(smallest.Input) {
		// It hangs on some inputs however small they are, so find out which.
		err = s.Sample(ctx, first, s.Limits.Within(s.Cutoff()), min(s.MostRuns, 100))
	}
	return smallest, err
}

// bisect takes ever smaller runs of a chain that pass the real limit, the smallest last.
func (s *Shrinking) bisect(ctx context.Context, chain []harness.Run, take func(harness.Run)) error {
	// The run at over is known to pass the limit, and the one at under not to.
	over, under := 0, len(chain)
	for try := under - 1; try > over; try = (over + under) / 2 {
		run, err := s.Run(ctx, harness.Given("", chain[try].Input), s.Limits)
		if err != nil {
			return err
		}
		run.Derived = true
		s.Record(run)
		if run.Verdict == runner.TimeLimit {
			over = try
			take(run)
		} else {
			under = try
		}
	}
	return nil
}
