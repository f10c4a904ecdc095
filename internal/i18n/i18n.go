// Package i18n holds what is said to people until it is known in which language.
package i18n

import (
	"fmt"
	"strings"
)

// Text is a message that is not yet in any one language. The zero Text is empty.
type Text struct {
	format string
	args   []any
}

// F returns a message. format is as for fmt, in English, and is also the key by
// which translations are found, so it must be a constant. An argument that is
// itself a Text is translated too.
func F(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // This makes go vet check the formats that callers pass.
	}
	return Text{format: format, args: args}
}

// Raw returns words that are the same in every language, such as a file's name.
func Raw(words string) Text { return F("%s", words) }

// Count returns a number with its noun, as in "1 row" and "2 rows".
func Count[N ~int | ~int32 | ~int64](n N, noun string) Text {
	if n == 1 {
		return Text{format: "%d " + noun, args: []any{n}}
	}
	return Text{format: "%d " + noun + "s", args: []any{n}}
}

// Join returns sentences one after another, leaving out the empty ones.
func Join(sentences ...Text) Text {
	var args []any
	for _, sentence := range sentences {
		if !sentence.IsEmpty() {
			args = append(args, sentence)
		}
	}
	return Text{format: strings.TrimSpace(strings.Repeat("%v ", len(args))), args: args}
}

// IsEmpty reports whether there is nothing to say.
func (t Text) IsEmpty() bool { return t.format == "" }

// String returns the message in English.
func (t Text) String() string { return fmt.Sprintf(t.format, t.args...) }

// Error lets a message serve as an error that can still be translated.
func (t Text) Error() string { return t.String() }
