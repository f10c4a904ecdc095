// Package testcase generates the inputs of a built-in problem, and says what else such a problem must
// provide. What is particular to one is in its service's contest package.
package testcase

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text"
)

// Contest is a problem as its contest sets it.
type Contest struct {
	// Numbers are its variants, the default first.
	Numbers []int
	// Limits has what the contest allows a program, for each number.
	Limits map[int]Limits
	// Read reads any input that can be solved. A number of 0 allows any header.
	Read func(r *text.Reader, number int) (Instance, error)
	// Shapes are the generators of each profile, the simplest first.
	// Released seeds depend on them, so they must never change.
	Shapes map[Profile][]Shape
	Diagnosis
}

// Limits are what the contest allows a program in C or C++.
type Limits struct {
	Time      time.Duration
	MemoryMiB int
}

// Shape makes one kind of case, valid for the problem number.
type Shape func(r Rand, number int) Instance

// Instance is one input, in the form in which the problem's own code works on it.
type Instance interface {
	// Input and Output are in the contest's format.
	Input() string
	Output() string
	// CheckLimits says why the contest would not allow the input for a problem
	// number. A solver takes far larger inputs than the contest does.
	CheckLimits(number int) error

	// The rest say why programs fail. Embed Unexplained to do without them.

	// Simulator plays the known mistakes. Once ctx has ended, its outputs mean nothing.
	Simulator(ctx context.Context) mistake.Simulator
	// Traits describe the input.
	Traits() Traits
	// Observe returns what a wrong output shows, beyond faults in its form. The output is normalized.
	Observe(output string) []finding.Finding
}

// Profile is a kind of input.
type Profile int

// The profiles, numbered as in the API.
const (
	Random Profile = iota + 1
	Tiny
	Edge
	Largest
)

// Generate returns the case for a seed. Consecutive seeds take the profile's
// shapes in turn. A profile or number of 0 is the default.
func (p Contest) Generate(seed int64, profile Profile, number int) (Instance, error) {
	profile, number = cmp.Or(profile, Random), cmp.Or(number, p.Numbers[0])
	shapes := p.Shapes[profile]
	if len(shapes) == 0 {
		return nil, fault.Invalid("%d is not a known value", profile).In("profile")
	}
	if !slices.Contains(p.Numbers, number) {
		return nil, fault.Invalid("%d is not a number of this problem, which has %v", number, p.Numbers).In("variant")
	}
	return shapes[uint64(seed)%uint64(len(shapes))](NewRand(seed, uint64(profile)), number), nil
}

// NewSeed picks a seed that is short enough to type, and exact in JavaScript.
func NewSeed() int64 { return rand.Int64N(1e9) }

// Rand gives the same numbers on every platform: it uses whole numbers only.
type Rand struct{ source *rand.PCG }

// NewRand returns one of a seed's independent streams.
func NewRand(seed int64, stream uint64) Rand {
	return Rand{rand.NewPCG(uint64(seed), stream)}
}

// In returns a number from low to high, both included.
func (r Rand) In(low, high int) int {
	return low + int(r.source.Uint64()%uint64(high-low+1))
}

// Spread is In with each order of magnitude about as likely as the next.
func (r Rand) Spread(low, high int) int {
	halvings := 0
	for (high-low)>>halvings > 1 {
		halvings++
	}
	return r.In(low, low+(high-low)>>r.In(0, halvings))
}

// Percent returns true with the given chance in a hundred.
func (r Rand) Percent(chance int) bool { return r.In(1, 100) <= chance }
