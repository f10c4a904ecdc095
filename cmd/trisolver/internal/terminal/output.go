// Package terminal draws all that the command shows to people. Whatever
// it is given may be someone else's text, and so is made safe to print.
package terminal

import (
	"bufio"
	"io"
	"math"
	"os"

	"golang.org/x/term"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
)

// ErrInterrupted ends a command after Ctrl-C.
var ErrInterrupted = command.Exit(command.Interrupted, i18n.F("interrupted"))

// Output is buffered standard output. A failed write is reported by Flush.
type Output struct {
	text.Page
	buffer *bufio.Writer
	stream io.Writer
}

// NewOutput has colour if the stream is a terminal that shows it.
func NewOutput(stream io.Writer, locale i18n.Locale) Output {
	buffer := bufio.NewWriter(stream)
	colour := os.Getenv("NO_COLOR") == "" && UnderstandsEscapes(stream)
	return Output{Page: text.Page{Writer: buffer, Colour: colour, Locale: locale}, buffer: buffer, stream: stream}
}

// Width returns how long a line may be, which has no bound except on a terminal.
func (o Output) Width() int {
	if file, ok := o.stream.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width - 1
		}
	}
	return math.MaxInt
}

// JSON writes a message on one line, as REST does.
func (o Output) JSON(message proto.Message) error {
	line, err := apijson.Append(nil, message)
	if err != nil {
		return err
	}
	_, _ = o.Write(line)
	o.Printf("\n")
	return nil
}

// Flush writes what is buffered.
func (o Output) Flush() error {
	if err := o.buffer.Flush(); err != nil {
		return command.Exit(command.Failure, err)
	}
	return nil
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// UnderstandsEscapes reports whether w is a terminal that can colour and redraw.
func UnderstandsEscapes(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("TERM") != "dumb" && enableEscapes(w.(*os.File))
}
