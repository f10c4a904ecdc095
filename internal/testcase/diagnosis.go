package testcase

import (
	"context"
	"iter"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
)

// Diagnosis is what a problem knows of why programs fail. All of it is optional.
type Diagnosis struct {
	// Mistakes has every variant of the known ones, likeliest first.
	Mistakes []*mistake.Variant
	// Probes are shapes for judging programs, beyond those of the profiles. They
	// are small and varied, so that failures can be told apart from passes. Unlike
	// the profiles' shapes they may change, since no seed promises them.
	Probes []Shape
	// Quick has, for Edge and Largest, the indexes of the shapes that are enough to fail every
	// known mistake and every bug of the extremes. A profile that is not here keeps them all.
	Quick map[Profile][]int
	// Fixed are cases for the mistakes that the generated ones show only on most seeds.
	// They are no part of Plan, which graded classes and exported packages rely on.
	Fixed []Shape
	// Axes are the quantities that a slow program's time may grow with, likeliest first.
	Axes []Axis
	// Cells are the characters that a program may print for a cell, if the answer is a grid.
	Cells string
}

// Axis is one quantity of an input that can be varied alone.
type Axis struct {
	// Name is like "the second N".
	Name i18n.Text
	// Idea is what makes the time independent of it.
	Idea i18n.Text
	// NeedsPyPy says that plain Python is too slow on this axis even with the right method.
	NeedsPyPy bool
	// Pairs yields pairs of cases within a problem number's limits, the smallest first.
	Pairs func(r Rand, number int) iter.Seq[Pair]
}

// Pair is two cases that differ in one quantity.
type Pair struct {
	Low, High           Instance
	LowValue, HighValue int
}

// Scale is one way to halve a given input again and again.
type Scale struct {
	// Name is what is halved, like "the first number".
	Name i18n.Text
	// Halvings is how often that can be done.
	Halvings int
	// Sizes shows what is left of it.
	Sizes func(halvings int) string
	// Input fails if the input would not be valid.
	Input func(halvings int) (input string, ok bool)
}

// Traits describe an input as a student would. Every case of a problem has the
// same facts and sizes, in the same order, the simplest first.
type Traits struct {
	Facts []Fact
	Sizes []Size
	// Extreme marks an input that the contest allows, but that its own tests seem to lack.
	Extreme bool
}

// Fact adds a fact. An empty yes or no is never said.
func (t *Traits) Fact(holds bool, yes, no i18n.Text) {
	t.Facts = append(t.Facts, Fact{Holds: holds, Yes: yes, No: no})
}

// Size adds a size.
func (t *Traits) Size(name i18n.Text, value int64) {
	t.Sizes = append(t.Sizes, Size{Name: name, Value: value})
}

// Fact is something that is true of some inputs.
type Fact struct {
	Holds bool
	// Yes and No finish the sentence "Fails only when…".
	Yes, No i18n.Text
}

// Size is a number that describes an input.
type Size struct {
	// Name is like "the number of rows".
	Name  i18n.Text
	Value int64
}

// Unexplained can be embedded in an Instance that has nothing to say of why programs fail.
type Unexplained struct{}

// Simulator returns nil, which is never used while the problem has no known mistakes.
func (Unexplained) Simulator(context.Context) mistake.Simulator { return nil }

// Traits returns none.
func (Unexplained) Traits() Traits { return Traits{} }

// Observe returns nothing.
func (Unexplained) Observe(string) []finding.Finding { return nil }
