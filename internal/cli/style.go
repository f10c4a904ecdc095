package cli

import (
	"io"
	"os"
)

// style colours text on a terminal. Colour only ever repeats what the text says.
type style struct{ colour bool }

// The terminal's codes.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "33"
)

// understandsEscapes reports whether w is a terminal that can colour and redraw.
func understandsEscapes(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("TERM") != "dumb" && enableEscapes(w.(*os.File))
}

func styleFor(w io.Writer) style {
	return style{os.Getenv("NO_COLOR") == "" && understandsEscapes(w)}
}

func (s style) paint(code, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
