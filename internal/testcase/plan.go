package testcase

import (
	"slices"
)

// Planned is a case that has not been made yet, since some take megabytes.
type Planned struct {
	// Group is a word for the kind of a generated case, such as "edge".
	Group string
	// Small marks a case that is quick to run and easy to read.
	Small bool
	Make  func() Instance

	quick bool
}

// group is the cases of one kind in a plan.
type group struct {
	name    string
	profile Profile // 0 for the probes
	// count is how many there are, and quick how many of them a quick plan has. 0 is each shape once.
	count, quick int
	small        bool
}

// groups is in the order of the whole plan, which also gives each its stream of random numbers.
var groups = []group{
	{"edge", Edge, 0, 0, true},
	{"tiny", Tiny, 90, 21, true},
	{"random", Random, 40, 3, false},
	{"largest", Largest, 0, 0, false},
	{"small", 0, 45, 18, true},
}

// Plan returns all the cases on which a program is judged, in order.
func (p Contest) Plan(seed int64, number int) []Planned {
	var plan []Planned
	for g, group := range groups {
		shapes := p.Shapes[group.profile]
		if group.profile == 0 {
			shapes = p.Probes
		}
		for i, planned := range PlanShapes(shapes, group.count, seed, uint64(g)<<16, number) {
			planned.Group, planned.Small, planned.quick = group.name, group.small, i < group.quick
			if chosen, ok := p.Quick[group.profile]; group.count == 0 {
				planned.quick = !ok || slices.Contains(chosen, i)
			}
			plan = append(plan, planned)
		}
	}
	return plan
}

// QuickPlan parts the plan into about a third, which is enough to find nearly every bug, and the rest.
func (p Contest) QuickPlan(seed int64, number int) (quick, rest []Planned) {
	var later []Planned
	for _, planned := range p.Plan(seed, number) {
		switch {
		case !planned.quick:
			rest = append(rest, planned)
		case planned.Group == "edge":
			quick = append(quick, planned)
		default:
			later = append(later, planned)
		}
	}
	return slices.Concat(quick, PlanShapes(p.Fixed, 0, 0, 0, number), later), rest
}

// PlanShapes returns count cases that take the shapes in turn, or each shape once if
// that is more. Each case has its own stream of the seed's random numbers, from the one given.
func PlanShapes(shapes []Shape, count int, seed int64, stream uint64, number int) []Planned {
	var plan []Planned
	for i := 0; len(shapes) > 0 && i < max(count, len(shapes)); i++ {
		makeCase := func() Instance { return shapes[i%len(shapes)](NewRand(seed, stream+uint64(i)), number) }
		plan = append(plan, Planned{Make: makeCase})
	}
	return plan
}
