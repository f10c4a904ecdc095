package i18n

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// Locale is a language for people. The zero Locale is English.
type Locale int

// The locales. Messages are written in English.
const (
	English Locale = iota
	Korean
)

// String returns the locale as flags and requests spell it.
func (l Locale) String() string { return [...]string{"en", "ko"}[l] }

// IfEnglish returns words that help only a reader of English, such as an id, and otherwise nothing.
func (l Locale) IfEnglish(words string) string {
	if l != English {
		return ""
	}
	return words
}

// Parse returns the locale that a flag or a request names. Empty is English.
func Parse(name string) (Locale, bool) {
	if name == "" {
		return English, true
	}
	tag, err := language.Parse(name)
	if err != nil {
		return English, false
	}
	return localeOf(tag)
}

func localeOf(tag language.Tag) (Locale, bool) {
	base, _, _ := tag.Raw()
	switch base.String() {
	case "en":
		return English, true
	case "ko":
		return Korean, true
	}
	return English, false
}

// Preferred returns the locale that an Accept-Language header likes best.
func Preferred(header string) Locale {
	const longest = 1 << 10 // No browser sends more, and parsing is not cheap.
	tags, _, _ := language.ParseAcceptLanguage(header[:min(len(header), longest)])
	for _, tag := range tags {
		if locale, ok := localeOf(tag); ok {
			return locale
		}
	}
	return English
}

// koreanFiles are parsed only when Korean is first needed, to keep start-up quick.
var koreanFiles = [][]byte{sharedKorean}

// sharedKorean has the messages of the code that the problems share.
//
//go:embed ko.json
var sharedKorean []byte

// AddKorean adds translations, as a JSON object from English formats to Korean
// ones. Each problem keeps its own ko.json and adds it in init, as does the command.
func AddKorean(file []byte) { koreanFiles = append(koreanFiles, file) }

var koreanPrinter = sync.OnceValue(func() *message.Printer {
	messages := catalog.NewBuilder()
	for _, file := range koreanFiles {
		var translations map[string]string
		if err := json.Unmarshal(file, &translations); err != nil {
			panic(err) // The files are built in, so the build is broken.
		}
		for english, korean := range translations {
			if err := messages.SetString(language.Korean, english, korean); err != nil {
				panic(err)
			}
		}
	}
	return message.NewPrinter(language.Korean, message.Catalog(messages))
})

// In returns the message in a language.
func (t Text) In(locale Locale) string {
	if locale == English || t.IsEmpty() {
		return t.String()
	}
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		if err, ok := arg.(error); ok {
			args[i] = Of(err).In(locale)
		} else {
			args[i] = verbatim{arg}
		}
	}
	return chooseParticles(koreanPrinter().Sprintf(t.format, args...))
}

// verbatim is formatted as fmt would. The printer would group a number's digits,
// and then an answer or a problem number would no longer be the one to type.
type verbatim struct{ value any }

func (v verbatim) Format(state fmt.State, verb rune) {
	fmt.Fprintf(state, fmt.FormatString(state, verb), v.value)
}

// Of returns what an error says, translatable if the error allows that.
func Of(err error) Text {
	if translatable, ok := err.(interface{ Text() Text }); ok {
		return translatable.Text()
	}
	return Raw(err.Error())
}

// Text lets a message serve as an error that can be translated.
func (t Text) Text() Text { return t }

// Unwrap returns the errors among the message's arguments, as %w would.
func (t Text) Unwrap() []error {
	var wrapped []error
	for _, arg := range t.args {
		if err, ok := arg.(error); ok {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}
