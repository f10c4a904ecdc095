package harness

import (
	"context"
	"iter"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Problem is all that the judge needs of a problem. Several calls may go on at once.
type Problem interface {
	Info() Info
	// Cases returns the inputs on which a program is judged, in order. A seed always gives the same.
	Cases(ctx context.Context, seed int64, suite Suite) ([]Case, error)
	// Validate returns an input as a program should get it, or an InputError if the problem does not allow it.
	Validate(ctx context.Context, input string) (string, error)
	// Answer returns a right output for a valid input.
	Answer(ctx context.Context, input string) (string, error)
	// Check returns where an output goes wrong, or nil if it is right. It fails with a CheckerError if it cannot tell.
	Check(ctx context.Context, input, answer, output string) (*compare.Difference, error)
}

// Info names a problem, and says what the judge may assume of it. The zero value of each fact assumes the least.
type Info struct {
	ID string
	// Title is empty if the problem has none of its own.
	Title string
	// Number is the one that a report gives, or 0 if the problem has only an id.
	Number int
	testcase.Limits
	// OnlyFixedTests says that the problem cannot generate cases,
	// so whoever has seen its tests can pass with a table of them.
	OnlyFixedTests bool
	// HasGivenReference says that the answers come from a program that came with the submission.
	HasGivenReference bool
	// AnyJavaClass says that the problem's own judge does not ask for a class called Main.
	AnyJavaClass bool

	// TinyIsEasy says that even a slow method finishes a tiny input at once. IsTiny says which those are.
	TinyIsEasy bool
	// HasTraits says that inputs can be told apart by their traits, so many runs can show what the failures share.
	HasTraits bool
	// ValidatesAtOnce says that Validate starts no program, so a service may call it before a submission's turn.
	ValidatesAtOnce bool
	// HasPlainAnswer says that every answer is one number, or else one grid.
	HasPlainAnswer bool
	// Cells are the characters that a program may print for a cell, if that is a grid.
	Cells string
}

// Hides reports whether students may not see a fixed test. Its name is its path, with slashes.
func (i Info) Hides(test string) bool { return IsSecret(test) || i.OnlyFixedTests && !IsSample(test) }

// IsSecret reports whether a test lies under a folder called secret.
func IsSecret(test string) bool { return strings.Contains("/"+strings.ToLower(test), "/secret/") }

// IsSample reports whether a test is one that the statement shows.
func IsSample(test string) bool {
	return strings.Contains(strings.ToLower(test), "sample") && !IsSecret(test)
}

// Suite is a choice of cases.
type Suite int

// The suites.
const (
	// Quick is enough to find nearly every bug.
	Quick Suite = iota
	// Thorough begins as Quick does, and goes on for rarer bugs.
	Thorough
	// Grading is what a whole class is run on.
	Grading
)

// Case is an input that may not have been made yet, since some take megabytes.
type Case struct {
	// Name is what the user calls the case, if anything.
	Name string
	// Group is a word for its kind, such as "edge".
	Group string
	// Small marks a case that is quick to run and easy to read.
	Small bool
	// Large marks one that is known to be at the problem's bounds, without its being made.
	Large bool
	// Derived marks an input that the judge made from another. It is validated
	// before it is run, and is dropped if the problem has trouble with it.
	Derived bool
	// Hidden marks a test that students may not see, and any input that is made from one.
	Hidden bool
	// Input may fail with ErrNoInput.
	Input func(context.Context) (string, error)
}

// Given returns a case whose input is made already.
func Given(name, input string) Case {
	return Case{Name: name, Input: func(context.Context) (string, error) { return input, nil }}
}

// Split parts cases into those that lack a property and those that have it, and keeps their order.
func Split(cases []Case, has func(Case) bool) (without, with []Case) {
	for _, c := range cases {
		if has(c) {
			with = append(with, c)
		} else {
			without = append(without, c)
		}
	}
	return without, with
}

// SplitMade parts cases into the problem's own and those that the judge made.
func SplitMade(cases []Case) (own, made []Case) {
	return Split(cases, func(c Case) bool { return c.Derived })
}

// The rest are abilities that a problem may add. They are given only valid inputs.

// Shrinker can make an input smaller.
type Shrinker interface {
	// Smaller yields simpler inputs, the largest steps first, and leaves out the first few. They need not be valid.
	Smaller(input string, skip int) iter.Seq[string]
}

// Grower can make inputs at its bounds, which its cases may be far from.
type Grower interface {
	// Grow takes a while the first time, and then tells onRun, unless that is nil, how many inputs it has tried.
	Grow(ctx context.Context, onRun func(runs int)) (Grown, error)
	// Scales returns the ways to make smaller forms of an input, likeliest first.
	Scales(ctx context.Context, input string) []testcase.Scale
}

// Grown are inputs that the judge made. They are the same for every seed.
type Grown struct {
	// Extremes are short, but have numbers at their least or greatest.
	Extremes, Largest []Case
	// ReachesBounds says that no input is larger than those, as far as we can tell.
	ReachesBounds bool
}

// GrownGroup is the group of all those cases.
const GrownGroup = "grown"

// Confirmer is a problem that may itself be wrong, and so checks itself before a verdict is given.
type Confirmer interface {
	// Prepare returns a fault that would make every verdict doubtful.
	Prepare(ctx context.Context) error
	// ConfirmPass returns a fault if passing all the problem's cases shows nothing.
	ConfirmPass() error
	// Confirm returns an InputError if a failure may be the problem's own. Otherwise it says whose the answer is.
	Confirm(ctx context.Context, input, answer string, verdict runner.Verdict) (whose i18n.Text, err error)
}

// Describer knows the traits of its inputs, and what a wrong output shows.
type Describer interface {
	Traits(input string) testcase.Traits
	// Probes returns new small cases, which are varied enough to show what failures share.
	Probes(seed int64, count int) []Case
	// Observe returns what a wrong output shows, beyond faults in its form.
	Observe(input, output string) []finding.Finding
	// Axes returns the quantities that a slow program's time may grow with, likeliest first.
	Axes() []testcase.Axis
}

// Simulator knows the mistakes that programs often make.
type Simulator interface {
	// Mistakes returns every variant of those, likeliest first.
	Mistakes() []*mistake.Variant
	// Model returns an input in the form on which they are played.
	Model(input string) testcase.Instance
}

// Explainer can say why an answer is right.
type Explainer interface {
	// Explain returns lines of text, whose first paragraph is a summary.
	Explain(ctx context.Context, input string, locale i18n.Locale) (string, error)
}
