package i18n

import (
	"strings"
	"unicode/utf8"

	"github.com/trisolver/trisolver/internal/lazy"
)

// A Korean particle depends on how the word before it ends, which a translation
// cannot know of an argument. So it gives both forms, and one is chosen here.
var bothForms = lazy.Regexp(`([A-Za-z]+|[^\s"')\]…])["')\]…]*(이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로)`)

// particles has the form after a consonant, and then the form after a vowel.
var particles = map[string][2]string{
	"이(가)": {"이", "가"},
	"은(는)": {"은", "는"},
	"을(를)": {"을", "를"},
	"과(와)": {"과", "와"},
	"(으)로": {"으로", "로"},
}

func chooseParticles(sentence string) string {
	return bothForms().ReplaceAllStringFunc(sentence, func(match string) string {
		parts := bothForms().FindStringSubmatch(match)
		before, both := strings.TrimSuffix(match, parts[2]), parts[2]
		// Unicode orders syllables by their 28 endings, of which the first is none.
		const rieul = 8
		ending := (lastSyllable(parts[1]) - '가') % 28
		if ending == 0 || ending == rieul && strings.HasSuffix(both, "로") {
			return before + particles[both][1]
		}
		return before + particles[both][0]
	})
}

// These match English that ends in ㄹ, or in another consonant, when it is read aloud in Korean.
// Capitals, and letters with no vowel among them, are read one by one: N is 엔, and txt is 티엑스티.
var (
	endsInRieul     = lazy.Regexp(`(?:[Ll]|le|R|^[^aeiouy]*r)$`)
	endsInConsonant = lazy.Regexp(`(?:[MNmn]|[aeiou][mn]e|[aeiou]ng|ck|[^aeiou][aeiou][bckpt]|^[aeiou][bckpt])$`)
)

// lastSyllable returns a syllable that ends as a word or a symbol does.
func lastSyllable(word string) rune {
	last, _ := utf8.DecodeLastRuneInString(word)
	switch {
	case last >= '가' && last <= '힣':
		return last
	case last >= '0' && last <= '9':
		return []rune("영일이삼사오육칠팔구")[last-'0']
	case endsInRieul().MatchString(word):
		return '엘'
	case last == '.' || endsInConsonant().MatchString(word):
		return '엔'
	}
	return '이'
}
