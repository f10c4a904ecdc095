package terminal

import (
	"fmt"
	"io"

	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Progress is a line on a terminal that is written over.
type Progress struct {
	w      io.Writer
	locale i18n.Locale
	active bool
}

// NewProgress returns a line that is shown only if w is a terminal.
func NewProgress(w io.Writer, locale i18n.Locale) Progress {
	return Progress{w: w, locale: locale, active: UnderstandsEscapes(w)}
}

// Show replaces the line.
func (p Progress) Show(words i18n.Text) {
	if p.active {
		fmt.Fprintf(p.w, "\r%s\x1b[K", Crop(Printable(words.In(p.locale)), pageWidth))
	}
}

// Clear empties the line.
func (p Progress) Clear() { p.Show(i18n.Text{}) }

// Log writes a line that stays, for a log or a pipe. A terminal has Show for that.
func (p Progress) Log(words i18n.Text) {
	if !p.active {
		fmt.Fprintln(p.w, words.In(p.locale))
	}
}

// Describe says how far a judging has got.
func Describe(update *judgev1.JudgeResponse) i18n.Text {
	switch p := update.GetProgress(); {
	case update.GetQueued() != nil:
		return i18n.F("Waiting: number %d in the queue…", update.GetQueued().GetPosition())
	case p.GetBoundSearchRuns() > 0:
		return boundSearch(int(p.GetBoundSearchRuns()))
	case p.GetTotal() == 0:
		return i18n.F("Building…")
	case p.GetVerdict() == 0 && p.GetReport() != nil:
		return i18n.F("Accepted. Looking for bugs that did not show in the output…")
	case p.GetVerdict() == 0:
		return i18n.F("Running case %d of %d…", min(p.GetRuns()+1, p.GetTotal()), p.GetTotal())
	default:
		return i18n.F("%v. Looking for a smaller input and the cause: %v…", VerdictName(p.GetVerdict()), i18n.Count(p.GetRuns(), "run"))
	}
}

// ShowBoundSearch says how far the search for a folder's bounds has got.
func (p Progress) ShowBoundSearch(runs int) { p.Show(boundSearch(runs)) }

func boundSearch(runs int) i18n.Text {
	return i18n.F("Looking for the problem's largest inputs, only this once: %d tried…", runs)
}
