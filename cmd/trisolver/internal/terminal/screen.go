package terminal

import (
	"os"

	"golang.org/x/term"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
)

// screen is a terminal on which each frame is drawn over the one before.
type screen struct {
	Output
	terminal *os.File
	drawn    int // lines in the frame before
}

// newScreen is for a command whose standard output understands escapes.
func newScreen(out Output) *screen {
	return &screen{Output: out, terminal: out.stream.(*os.File)}
}

func (s *screen) size() (width, height int) {
	width, height, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width < 2 || height < 5 {
		return 80, 24
	}
	return width, height
}

// redraw shows lines, and a footer if that is not empty. It crops to the window,
// since the cursor cannot go back over lines that have wrapped or scrolled away.
func (s *screen) redraw(lines []string, footer string) error {
	width, height := s.size()
	room := height - 1
	if footer != "" {
		room--
	}
	cropped := len(lines) > room
	var shown []string
	for _, line := range lines[:min(len(lines), room)] {
		fitted := cropPainted(line, width-1)
		cropped = cropped || fitted != line
		shown = append(shown, fitted)
	}
	if cropped {
		notice := s.Localize(i18n.F("(cropped to the window; pipe the output to get it all)"))
		shown = append(shown[:min(len(shown), room-1)], cropPainted(notice, width-1))
	}
	if footer != "" {
		shown = append(shown, cropPainted(footer, width-1))
	}

	if s.drawn > 0 {
		s.Printf("\x1b[%dA", s.drawn) // This moves the cursor up.
	}
	for _, line := range shown {
		// The code clears the rest of the line. While keys are read, a line feed alone does not return.
		s.Printf("%s\x1b[K\r\n", line)
	}
	s.Printf("\x1b[J") // This clears the rest of the screen.
	s.drawn = len(shown)
	return s.Flush()
}

// cropPainted cuts a line to a width, which its colour codes do not count towards.
func cropPainted(line string, width int) string {
	inCode, painted := false, false
	for i, char := range line {
		switch {
		case char == '\x1b':
			inCode, painted = true, true
		case inCode:
			inCode = char != 'm'
		default:
			width -= text.Width(string(char))
		}
		if width < 0 && painted {
			return line[:i] + "\x1b[0m"
		}
		if width < 0 {
			return line[:i]
		}
	}
	return line
}
