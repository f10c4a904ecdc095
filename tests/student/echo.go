package student

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// Echo is the least problem that can be shrunk. Its input is a number from 0, which is also its answer.
type Echo struct{}

// Numbers returns cases of Echo.
func Numbers(values ...int) []harness.Case {
	var cases []harness.Case
	for _, value := range values {
		cases = append(cases, harness.Given("", fmt.Sprintln(value)))
	}
	return cases
}

// Info gives it limits.
func (Echo) Info() harness.Info {
	return harness.Info{ID: "echo", Limits: testcase.Limits{Time: time.Second, MemoryMiB: 64}}
}

// Cases are the same for every seed.
func (Echo) Cases(context.Context, int64, harness.Suite) ([]harness.Case, error) {
	return Numbers(5, 90_000, 1000), nil
}

// Validate refuses a negative number.
func (Echo) Validate(_ context.Context, input string) (string, error) {
	if value, ok := compare.Number(input); !ok || value < 0 {
		return "", &harness.InputError{Reason: i18n.Raw(input)}
	}
	return input, nil
}

// Answer is the input.
func (Echo) Answer(_ context.Context, input string) (string, error) { return input, nil }

// Check compares line by line.
func (Echo) Check(_ context.Context, _, answer, output string) (*compare.Difference, error) {
	return compare.Lines(answer, output), nil
}

// Smaller goes towards -1, which is not valid.
func (Echo) Smaller(input string, skip int) iter.Seq[string] {
	return func(yield func(string) bool) {
		value, _ := compare.Number(input)
		for gap := (value + 1) >> skip; gap > 0; gap /= 2 {
			if !yield(fmt.Sprintln(value - gap)) {
				return
			}
		}
	}
}
