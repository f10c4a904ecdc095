package grade

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/language"
)

// Names tell which problem a path speaks of.
type Names struct {
	// graded are the problems that the class was set. known has the built-in ones too.
	graded, known []string
	// words match what students call each problem, apart from its number. A problem that has only a number has none.
	words map[string]*regexp.Regexp
}

// NamesOf returns the names of the problems that are being graded, and of the built-in ones.
func NamesOf(problems []*Problem) (names Names) {
	names.words = map[string]*regexp.Regexp{}
	for number, title := range titles {
		names.words[number] = title()
	}
	for _, p := range problems {
		names.graded = append(names.graded, p.Name)
		spellings := slices.DeleteFunc([]string{p.Title, p.Name}, func(word string) bool {
			return !strings.ContainsFunc(word, unicode.IsLetter)
		})
		if len(spellings) > 0 {
			names.words[p.Name] = patternOf(spellings)
		}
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

// patternOf matches any of some names in any case, with or without spaces and punctuation.
func patternOf(spellings []string) *regexp.Regexp {
	var patterns []string
	for _, spelling := range spellings {
		var parts []string
		for _, char := range strings.Join(strings.Fields(spelling), "") {
			part := regexp.QuoteMeta(string(char))
			if !unicode.IsLetter(char) && !unicode.IsDigit(char) {
				part += "?"
			}
			parts = append(parts, part)
		}
		patterns = append(patterns, strings.Join(parts, `[\s_-]*`))
	}
	return regexp.MustCompile("(?i)" + strings.Join(patterns, "|"))
}

// mention is the part of a name that speaks of a problem.
type mention struct {
	problem  string
	from, to int
}

// in returns the problems that one name speaks of. Part of a longer number, such as a student's id, is none.
func (n Names) in(name string) (problems []string) {
	// Problem C is not in main.c.
	if name = sourceName(name); language.OfFile(name) != nil {
		name = stem(name)
	}
	var numbers, words []mention
	for _, at := range digits().FindAllStringIndex(name, -1) {
		if number := strings.TrimLeft(name[at[0]:at[1]], "0"); slices.Contains(n.known, number) {
			numbers = append(numbers, mention{number, at[0], at[1]})
		}
	}
	for _, known := range n.known {
		if pattern := n.words[known]; pattern != nil {
			all := pattern.FindAllStringIndex(name, -1)
			if at := slices.IndexFunc(all, func(at []int) bool { return standsAlone(name, at[0], at[1]) }); at >= 0 {
				words = append(words, mention{known, all[at][0], all[at][1]})
			}
		}
	}
	// One title may be a part of another, and a number a part of a title.
	isPartOfTitle := func(m mention) bool {
		return slices.ContainsFunc(words, func(title mention) bool {
			return title.from <= m.from && m.to <= title.to && title.to-title.from > m.to-m.from
		})
	}
	mentions := slices.DeleteFunc(numbers, isPartOfTitle)
	if len(mentions) == 0 {
		mentions = slices.DeleteFunc(slices.Clone(words), isPartOfTitle)
	}
	for _, m := range mentions {
		problems = append(problems, m.problem)
	}
	return problems
}

// standsAlone reports whether a part of a name is a word of its own, as A is in hwA and is not in main.
func standsAlone(name string, from, to int) bool {
	// That is three Latin letters, or one Korean syllable. A longer word is seldom there by chance.
	const shortBytes = 3
	word := name[from:to]
	continues := func(before, after string) bool {
		left, _ := utf8.DecodeLastRuneInString(before)
		right, _ := utf8.DecodeRuneInString(after)
		changesScript := (left < utf8.RuneSelf) != (right < utf8.RuneSelf)
		beginsWord := unicode.IsLower(left) && unicode.IsUpper(right) || changesScript
		inWord := unicode.IsLetter(left) && unicode.IsLetter(right) && !beginsWord
		inNumber := unicode.IsDigit(left) && unicode.IsDigit(right)
		return inNumber || inWord && len(word) <= shortBytes
	}
	return !continues(name[:from], word) && !continues(word, name[to:])
}

// isProblem reports whether a name is a problem's number or title, and nothing more.
func (n Names) isProblem(name string) bool {
	return slices.ContainsFunc(n.in(name), func(problem string) bool {
		pattern := n.words[problem]
		return name == problem || pattern != nil && pattern.FindString(name) == name
	})
}

// without returns what is left of a student's name once the problems are taken out.
// It takes as little as it can, since kim1018 and dragon_lee may be other students than kim and lee.
func (n Names) without(name string) string {
	for _, problem := range n.in(name) {
		pattern, isGraded := "0*"+regexp.QuoteMeta(problem), slices.Contains(n.graded, problem)
		if words := n.words[problem]; words != nil && isGraded && len(n.graded) > 1 {
			pattern += "|" + words.String()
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
