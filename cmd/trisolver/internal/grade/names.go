package grade

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
)

// Names tell which problem a path speaks of.
type Names struct {
	// graded are the problems that the class was set. known has the built-in ones too.
	graded, known []string
}

// NamesOf returns the names of the problems that are being graded, and of the built-in ones.
func NamesOf(problems []*Problem) (names Names) {
	for _, p := range problems {
		names.graded = append(names.graded, p.Name)
	}
	names.known = slices.Clone(names.graded)
	for _, p := range builtin.All(services.All()) {
		if number := strconv.Itoa(p.Number); !slices.Contains(names.known, number) {
			names.known = append(names.known, number)
		}
	}
	return names
}

// titles match what students call the built-in problems.
var titles = map[string]func() *regexp.Regexp{
	"1018":  chessboard,
	"25682": chessboard,
	"16434": lazy.Regexp(`(?i)dungeon|dragon|던전|드래곤`),
	"16918": bomberman,
	"16919": bomberman,
}

var (
	chessboard = lazy.Regexp(`(?i)chess(?:board)?|체스판?`)
	bomberman  = lazy.Regexp(`(?i)bomberman|봄버맨`)
	digits     = lazy.Regexp(`\d+`)
)

// in returns the problems that one name speaks of. Part of a longer number, such as a student's id, is none.
func (n Names) in(name string) (problems []string) {
	for _, found := range digits().FindAllString(name, -1) {
		if number := strings.TrimLeft(found, "0"); slices.Contains(n.known, number) {
			problems = append(problems, number)
		}
	}
	if problems != nil {
		return problems
	}
	for _, known := range n.known {
		if pattern := wordsFor(known); pattern != nil && pattern.MatchString(name) {
			problems = append(problems, known)
		}
	}
	return problems
}

// wordsFor matches a problem's title, or the name of its folder. It is nil if the problem has only a number.
func wordsFor(problem string) *regexp.Regexp {
	if title, ok := titles[problem]; ok {
		return title()
	}
	if strings.ContainsFunc(problem, unicode.IsLetter) {
		return regexp.MustCompile("(?i)" + regexp.QuoteMeta(problem))
	}
	return nil
}

// isProblem reports whether a name is a problem's number or title, and nothing more.
func (n Names) isProblem(name string) bool {
	return slices.ContainsFunc(n.in(name), func(problem string) bool {
		pattern := wordsFor(problem)
		return name == problem || pattern != nil && pattern.FindString(name) == name
	})
}

// without returns what is left of a student's name once the problems are taken out.
// It takes as little as it can, since kim1018 and dragon_lee may be other students than kim and lee.
func (n Names) without(name string) string {
	for _, problem := range n.in(name) {
		pattern, isGraded := "0*"+regexp.QuoteMeta(problem), slices.Contains(n.graded, problem)
		if title, ok := titles[problem]; ok && isGraded && len(n.graded) > 1 {
			pattern += "|" + title().String()
		}
		if isGraded && !strings.ContainsFunc(problem, unicode.IsLetter) {
			name = regexp.MustCompile(`(^|\D)0*`+regexp.QuoteMeta(problem)+`($|\D)`).ReplaceAllString(name, "$1$2")
		}
		name = regexp.MustCompile(`(^|[ _-])(?:`+pattern+`)($|[ _-])`).ReplaceAllString(name, "$1$2")
	}
	return strings.Trim(name, " _-")
}

// ofPath returns the problem that a file's name and its folders agree on, or nothing.
func (n Names) ofPath(parts []string) string {
	possible, named := slices.Clone(n.known), false
	for _, part := range parts {
		if problems := n.in(part); problems != nil {
			possible = slices.DeleteFunc(possible, func(p string) bool { return !slices.Contains(problems, p) })
			named = true
		}
	}
	// The graded ones come first, and one of them wins over any that are not being graded.
	if !named || len(possible) == 0 || len(possible) > 1 && slices.Contains(n.graded, possible[1]) {
		return ""
	}
	return possible[0]
}
