package i18n

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A Korean particle depends on how the word before it ends, which a translation
// cannot know of an argument. So it gives both forms, and one is chosen here.
var bothForms = regexp.MustCompile(`[0-9가-힣](?:이\(가\)|은\(는\)|을\(를\)|\(으\)로)`)

// particles has the form after a consonant, and then the form after a vowel.
var particles = map[string][2]string{
	"이(가)": {"이", "가"},
	"은(는)": {"은", "는"},
	"을(를)": {"을", "를"},
	"(으)로": {"으로", "로"},
}

// chooseParticles leaves both forms after anything but a syllable or a digit.
func chooseParticles(sentence string) string {
	return bothForms.ReplaceAllStringFunc(sentence, func(match string) string {
		last, size := utf8.DecodeRuneInString(match)
		word, both := match[:size], match[size:]
		if last <= '9' {
			last = []rune("영일이삼사오육칠팔구")[last-'0']
		}
		// Unicode orders syllables by their 28 endings, of which the first is none.
		const rieul = 8
		ending := (last - '가') % 28
		if ending == 0 || ending == rieul && strings.HasSuffix(both, "로") {
			return word + particles[both][1]
		}
		return word + particles[both][0]
	})
}
