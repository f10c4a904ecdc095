package export

import (
	"fmt"

	"github.com/trisolver/trisolver/internal/testcase"
)

// Seed is the seed with which grade runs the same cases as a package has.
const Seed = 1

// data returns the samples and the secret cases, each with its answer.
func (s source) data() ([]File, error) {
	samples, err := s.Samples(s.number)
	if err != nil {
		return nil, err
	}
	var plan []testcase.Planned
	for _, c := range samples {
		plan = append(plan, testcase.Given("", c))
	}
	// These are the cases of grade, so a package fails whatever that fails.
	plan = append(plan, s.Contest.Plan(Seed, s.number)...)

	var files []File
	for planned, c := range testcase.Distinct(plan) {
		// Judges run cases in the order of their names, so the count comes first.
		count := len(files)/2 + 1
		name := fmt.Sprintf("data/secret/%03d-%s", count, planned.Group)
		if count <= len(samples) {
			name = fmt.Sprintf("data/sample/%03d-sample", count)
		}
		files = append(files, File{name + ".in", c.Input()}, File{name + ".ans", c.Output()})
	}
	return files, nil
}
