package judge_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/tests/student"
	"github.com/trisolver/trisolver/tests/testbed"
)

func TestThoroughRunsEveryCase(t *testing.T) {
	options := optionsFor(16434)
	options.Thorough = true
	if report := judgedWith(t, options, student.Program{Number: 16434}); report.Runs < 190 {
		t.Errorf("got %d runs", report.Runs)
	}
}

// The quick plan must catch what the whole one does.
func TestOnEverySeedTheQuickPlanFailsEveryMistakeAndEveryBugOfTheExtremes(t *testing.T) {
	testbed.SkipIfShort(t)
	for number, bugs := range map[int]string{
		16918: "no-left row-0-safe short-array stops-before-200",
		16919: "short-array short-second",
		1018:  "first-column-skipped square-board last-row-skipped",
		25682: "short-sums last-row-skipped",
		16434: "attack-capped short-array int32-attack search-doubles",
	} {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			problem := contestOf(number)
			// In 1018, no input can show a minimum that starts above 32.
			var harmless []*mistake.Variant
			if number == 1018 {
				harmless = slices.Clone(problem.Mistakes)
				for _, planned := range problem.Plan(1, number) {
					c := planned.Make()
					harmless = slices.DeleteFunc(harmless, failsOn(t, c))
				}
			}
			for seed := range *seeds {
				quick, _ := problem.QuickPlan(seed, number)
				slices.SortStableFunc(quick, func(a, b testcase.Planned) int { return strings.Compare(a.Group, b.Group) })
				variants, left := slices.Clone(problem.Mistakes), strings.Fields(bugs)
				for _, planned := range quick {
					c := planned.Make()
					variants = slices.DeleteFunc(variants, failsOn(t, c))
					left = slices.DeleteFunc(left, func(bug string) bool {
						return student.Program{Number: number, Bugs: bug}.Output(c.Input()) != c.Output()
					})
					if len(variants)+len(left) == 0 {
						break
					}
				}
				for _, variant := range variants {
					if !slices.Contains(harmless, variant) {
						left = append(left, fmt.Sprint(variant.ID, " ", slices.Index(problem.Mistakes, variant)))
					}
				}
				if len(left) > 0 {
					t.Errorf("seed %d misses %v", seed, left)
				}
			}
		})
	}
}

var seeds = flag.Int64("seeds", 5, "how many seeds the quick plan is tried with")

func failsOn(t *testing.T, c testcase.Instance) func(*mistake.Variant) bool {
	simulate, right := c.Simulator(t.Context()), c.Output()
	return func(variant *mistake.Variant) bool {
		output := simulate(variant)
		return output != "" && output != right
	}
}
