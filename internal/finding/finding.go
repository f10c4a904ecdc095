// Package finding has the type of what is found out about a program, and the findings that several packages make.
package finding

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Finding is a statement about a program: a known mistake, or something that is drawn from what it really did.
type Finding struct {
	// ID never changes, since it is part of the API.
	ID   string
	Kind Kind
	Text i18n.Text
	// Line is the line of the source at fault, or 0.
	Line int
	// Tied marks a known mistake that the runs cannot tell from another.
	Tied bool
}

// Kind says how much a finding tells. Findings are ranked by it alone.
type Kind int

// The kinds, numbered as in the API.
const (
	// Pattern describes the failures, and is worth nothing unless they all bear it out.
	Pattern Kind = iota + 1
	// Cause says what is wrong with the program.
	Cause
	// Presentation is a cause: the answer is missing, or is printed in the wrong form.
	Presentation
	// Malformed says that an output does not have the shape of an answer.
	Malformed
	// Impossible says that an output has the right shape, but a value that no answer has.
	Impossible
	// Frequency says how often the program fails, which helps only if nothing else is known.
	Frequency
	// Warning is worth knowing whatever the cause is, and even if the program passed.
	Warning
	// Grading is about how a program was graded, and not about the program.
	Grading
	// KnownMistake is one of a problem's own. The API has those in a list apart.
	KnownMistake
)

// IsCause reports whether the kind says what is wrong, where others describe the failures.
func (k Kind) IsCause() bool { return k == Cause || k == Presentation }

// IsAboutForm reports whether the kind says that an output is no real attempt at the answer.
func (k Kind) IsAboutForm() bool { return k == Presentation || k == Malformed }

// Observed returns a list of one observation.
func Observed(id string, kind Kind, text i18n.Text) []Finding {
	return []Finding{{ID: id, Kind: kind, Text: text}}
}

// These observations are looked for again once they have been made.
const (
	NoOutput        = "no-output"
	ExtraOutput     = "extra-output"
	WrongCharacters = "wrong-characters"
	CheckerSaid     = "checker-said"
	HiddenTest      = "hidden-test"
	MadeInput       = "made-input"
)

// ExtremeInput is the observation for a failure that needs an extreme input.
func ExtremeInput() Finding {
	return Finding{ID: "extreme-input", Kind: Warning, Text: i18n.F("Only an extreme input shows this bug, " +
		"so the contest's own tests may miss it.")}
}

// NotANumber is the observation for an output that should have been one whole number.
func NotANumber(output string) []Finding {
	advice := i18n.F("The output should be one whole number, and nothing else.")
	if lines := strings.Count(output, "\n"); lines > 1 {
		advice = i18n.F("The output has %d lines, but should be one whole number. Remove any debug lines.", lines)
	}
	return Observed("not-a-number", Malformed, advice)
}

// ImpossibleAnswer is the observation for a number that no input has as its answer.
func ImpossibleAnswer(why i18n.Text) []Finding {
	return Observed("impossible-answer", Impossible, why)
}
