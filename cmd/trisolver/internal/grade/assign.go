package grade

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Problems are the numbers that are being graded, and all the numbers that there are.
type Problems struct{ Graded, Known []int }

var digits = regexp.MustCompile(`\d+`)

// namedIn returns the known numbers that stand in a name. Part of a longer number, such as a student's id, is none.
func (p Problems) namedIn(name string) (numbers []int) {
	for _, found := range digits.FindAllString(name, -1) {
		if number, _ := strconv.Atoi(found); slices.Contains(p.Known, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (p Problems) without(name string) string {
	return digits.ReplaceAllStringFunc(name, func(found string) string {
		if p.namedIn(found) != nil {
			return ""
		}
		return found
	})
}

// agreed returns the one number that a file's name and its folders agree on, or 0.
func (p Problems) agreed(parts []string) int {
	possible, named := slices.Clone(p.Known), false
	for _, part := range parts {
		if numbers := p.namedIn(part); numbers != nil {
			possible, named = slices.DeleteFunc(possible, func(number int) bool { return !slices.Contains(numbers, number) }), true
		}
	}
	if !named || len(possible) != 1 {
		return 0
	}
	return possible[0]
}

// assign gives each of a student's programs its problem, or else says why it cannot be judged.
func (p Problems) assign(submissions []Submission) {
	// With one problem every program is for it, unless the student has told them apart by their numbers.
	toldApart := slices.ContainsFunc(submissions, func(s Submission) bool { return p.agreed(s.parts) == p.Graded[0] })
	count := map[int]int{}
	for i := range submissions {
		s := &submissions[i]
		switch number := p.agreed(s.parts); {
		case slices.Contains(p.Graded, number):
			s.Problem = number
		case len(p.Graded) == 1 && (number == 0 || !toldApart):
			s.Problem = p.Graded[0]
		case number != 0:
			s.Err = cmp.Or(s.Err, error(i18n.F("it is for problem %d, which is not being graded", number)))
		default:
			s.Err = cmp.Or(s.Err, error(i18n.F("its name and folder do not give the number of one problem")))
		}
		if s.Err == nil {
			count[s.Problem]++
		}
	}
	for i := range submissions {
		if s := &submissions[i]; s.Err == nil && count[s.Problem] > 1 {
			s.Err = i18n.F("there are %d programs for problem %d, so none was chosen", count[s.Problem], s.Problem)
		}
		if submissions[i].Err != nil {
			submissions[i].Read = nil // Its content need not stay in memory.
		}
	}
}
