package text

import (
	"fmt"
	"io"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Page is where text for people is written. The writer is expected to remember
// a failure, as a bufio.Writer does, so the methods return no error.
type Page struct {
	io.Writer
	// Colour says whether the writer is a terminal that shows colour. Colour
	// only ever repeats what the text says.
	Colour bool
	Locale i18n.Locale
}

// Style is a terminal's code for a colour or a weight.
type Style string

// The styles in use.
const (
	Plain  Style = "0"
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "33"
)

// Printf writes to the page.
func (p Page) Printf(format string, args ...any) {
	fmt.Fprintf(p, format, args...)
}

// Localize returns a message in the page's language.
func (p Page) Localize(message i18n.Text) string { return message.In(p.Locale) }

// Println writes a message on a line of its own. An empty style is none.
func (p Page) Println(style Style, message i18n.Text) {
	p.Printf("%s\n", p.Paint(style, p.Localize(message)))
}

// Words returns values as text, with any messages among them in the page's language.
func (p Page) Words(values ...any) []string {
	words := make([]string, len(values))
	for i, value := range values {
		if message, ok := value.(i18n.Text); ok {
			words[i] = p.Localize(message)
		} else {
			words[i] = fmt.Sprint(value)
		}
	}
	return words
}

// Paint returns words in a style, or unchanged if the page has no colour.
func (p Page) Paint(style Style, words string) string {
	if !p.Colour || words == "" || style == "" {
		return words
	}
	return "\x1b[" + string(style) + "m" + words + "\x1b[0m"
}
