package testcase

import (
	"crypto/sha256"
	"iter"
)

// Planned is a case that has not been made yet, since some take megabytes.
type Planned struct {
	// Group is a word for the kind of a generated case, such as "edge".
	Group string
	// Name is what the user calls a case that they gave, if anything.
	Name string
	// Small marks a case that is quick to run and easy to read.
	Small bool
	Make  func() Case
}

// Plan returns the cases on which a program is judged, in order.
func (p Problem) Plan(seed int64, number int) []Planned {
	groups := []struct {
		name   string
		shapes []Shape
		count  int // 0 is each shape once
		small  bool
	}{
		{"edge", p.Shapes[Edge], 0, true},
		{"tiny", p.Shapes[Tiny], 90, true},
		{"random", p.Shapes[Random], 40, false},
		{"largest", p.Shapes[Largest], 0, false},
		{"small", p.Probes, 45, true},
	}
	var plan []Planned
	for g, group := range groups {
		for _, planned := range PlanShapes(group.shapes, group.count, seed, uint64(g)<<16, number) {
			planned.Group, planned.Small = group.name, group.small
			plan = append(plan, planned)
		}
	}
	return plan
}

// PlanShapes returns count cases that take the shapes in turn, or each shape once if
// that is more. Each case has its own stream of the seed's random numbers, from the one given.
func PlanShapes(shapes []Shape, count int, seed int64, stream uint64, number int) []Planned {
	var plan []Planned
	for i := 0; len(shapes) > 0 && i < max(count, len(shapes)); i++ {
		makeCase := func() Case { return shapes[i%len(shapes)](NewRand(seed, stream+uint64(i)), number) }
		plan = append(plan, Planned{Make: makeCase})
	}
	return plan
}

// Given returns a case that is made already as part of a plan.
func Given(name string, c Case) Planned {
	return Planned{Name: name, Make: func() Case { return c }}
}

// Distinct makes the cases of a plan, and yields each input once.
func Distinct(plan []Planned) iter.Seq2[Planned, Case] {
	return func(yield func(Planned, Case) bool) {
		seen := map[Key]bool{}
		for _, planned := range plan {
			c := planned.Make()
			key := KeyOf(c.Input())
			if !seen[key] && !yield(planned, c) {
				return
			}
			seen[key] = true
		}
	}
}

// Key tells inputs apart without keeping them.
type Key [sha256.Size]byte

// KeyOf hashes an input in pieces, since turning a large one into bytes would copy it.
func KeyOf(input string) Key {
	hash := sha256.New()
	var piece [16 << 10]byte
	for len(input) > 0 {
		n := copy(piece[:], input)
		hash.Write(piece[:n])
		input = input[n:]
	}
	return Key(hash.Sum(nil))
}
