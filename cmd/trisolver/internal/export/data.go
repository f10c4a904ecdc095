package export

import (
	"fmt"
	"slices"

	"github.com/trisolver/trisolver/internal/testcase"
)

// seed is fixed, so that a package is the same every time.
const seed = 1

// allData returns every case of the plan, for judges that time each case alone.
func (s source) allData() ([]File, error) { return s.data(s.Contest.Plan(seed, s.number)) }

// fewData returns about 45 cases, for judges that add up their times. Java takes 0.15 s even for the smallest.
// It keeps the quick plan's cases that aim at a mistake, and only the first few of those drawn at random.
func (s source) fewData() ([]File, error) {
	quick, _ := s.Contest.QuickPlan(seed, s.number)
	room := map[string]int{"tiny": 6, "random": 2, "small": 6}
	return s.data(slices.DeleteFunc(quick, func(planned testcase.Planned) bool {
		left, isLimited := room[planned.Group]
		if left > 0 {
			room[planned.Group]--
		}
		return isLimited && left == 0
	}))
}

// data returns the samples and the secret cases, each with its answer.
func (s source) data(secret []testcase.Planned) ([]File, error) {
	samples, err := s.Samples(s.number)
	if err != nil {
		return nil, err
	}
	var files []File
	seen := map[string]bool{}
	add := func(folder, group string, c testcase.Instance) {
		input := c.Input()
		if seen[input] {
			return
		}
		seen[input] = true
		// Judges run cases in the order of their names, so the count comes first.
		name := fmt.Sprintf("data/%s/%03d-%s", folder, len(seen), group)
		files = append(files, File{name + ".in", input}, File{name + ".ans", c.Output()})
	}
	for _, sample := range samples {
		add("sample", "sample", sample)
	}
	for _, planned := range secret {
		add("secret", planned.Group, planned.Make())
	}
	return files, nil
}
