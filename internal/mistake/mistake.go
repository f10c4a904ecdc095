// Package mistake plays the mistakes that programs are known to make, to see which of them gives an output.
package mistake

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
)

// Mistake is a mistake that programs are known to make. C is the problem's type of
// case, and P is its model of a program, whose fields are the steps that go wrong.
type Mistake[C, P any] struct {
	// ID never changes, since it is part of the API.
	ID string
	// Rule says in one sentence what the mistake gets wrong.
	Rule i18n.Text
	// Example says in one sentence how the mistake turns a case into a wrong output.
	Example func(c C, output string) i18n.Text
	// Variants are the forms that it takes. Each puts the mistake into a right program.
	Variants []func(*P)
	// AfterLoop says that the variants leave the program's main loop alone, so
	// that they can share one simulation of it.
	AfterLoop bool
	// IsPossible, if set, says whether a program with this code and this output can have the mistake at all.
	IsPossible func(code, output string) bool
}

// Variant is one form of a known mistake, of any problem.
type Variant struct {
	// ID, Rule and IsPossible are those of the mistake.
	ID         string
	Rule       i18n.Text
	IsPossible func(code, output string) bool

	example   func(c any, output string) i18n.Text
	apply     func(program any)
	afterLoop bool
}

// Finding names the mistake, with a sentence on how it shows.
func (v *Variant) Finding(how i18n.Text) finding.Finding {
	return finding.Finding{ID: v.ID, Kind: finding.KnownMistake, Text: i18n.Join(v.Rule, how)}
}

// Variants returns every form of every mistake, in the order given.
func Variants[C, P any](mistakes []Mistake[C, P]) []*Variant {
	var variants []*Variant
	for _, mistake := range mistakes {
		for _, apply := range mistake.Variants {
			variants = append(variants, &Variant{
				ID:         mistake.ID,
				Rule:       mistake.Rule,
				IsPossible: mistake.IsPossible,
				example:    func(c any, output string) i18n.Text { return mistake.Example(c.(C), output) },
				apply:      func(program any) { apply(program.(*P)) },
				afterLoop:  mistake.AfterLoop,
			})
		}
	}
	return variants
}

// Simulator returns what a program with one or two mistakes prints for one case.
// It returns Crashes if the program would crash, and "" if there is no telling.
type Simulator func(variants ...*Variant) string

// Crashes stands for the output of a program that does not get as far as an
// answer. No normalized output equals it, since that would end in a line feed.
const Crashes = "\x00"

// NewSimulator returns a simulator that puts mistakes into a copy of a right
// program. It then runs the program's main loop, and finishes with the result.
func NewSimulator[P, R any](ctx context.Context, right P, loop func(*P) R, finish func(*P, R) string) Simulator {
	results := map[[2]*Variant]R{} // by the variants that change the loop
	return func(variants ...*Variant) string {
		if ctx.Err() != nil {
			return ""
		}
		program := right
		var inLoop [2]*Variant
		for _, variant := range variants {
			variant.apply(&program)
			if !variant.afterLoop {
				inLoop = [2]*Variant{inLoop[1], variant}
			}
		}
		result, known := results[inLoop]
		if !known {
			result = loop(&program)
			results[inLoop] = result
		}
		return finish(&program, result)
	}
}

// Explain lists the mistakes that alone give exactly a wrong output for a case,
// each once. c has the type of the mistakes' cases. output is normalized, or is Crashes.
func Explain(c any, simulate Simulator, variants []*Variant, output string) []finding.Finding {
	var all []finding.Finding
	for _, variant := range variants {
		listed := slices.ContainsFunc(all, func(e finding.Finding) bool { return e.ID == variant.ID })
		if !listed && output != "" && simulate(variant) == output {
			all = append(all, variant.Finding(variant.example(c, output)))
		}
	}
	return all
}
