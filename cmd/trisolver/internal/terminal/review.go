package terminal

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/judge/folder"
)

// This file lays out what verify finds.

// Folder shows how a problem's folder has been understood.
func Folder(out Output, p *folder.Problem) {
	const mostNames = 8
	heading := strings.TrimSpace(p.Info().ID + "  " + p.Info().Title)
	out.lines(out.section(i18n.Raw(Printable(heading)), nil))
	out.lines(out.wrap(p.Rules(), "  "))
	uses, width := p.Uses(), 0
	for _, use := range uses {
		width = max(width, text.Width(out.Localize(use.Purpose)))
	}
	out.lines(out.section(i18n.F("Files"), nil))
	indent := strings.Repeat(" ", width+4)
	for _, use := range uses {
		names := i18n.Raw(strings.Join(use.Files[:min(len(use.Files), mostNames)], ", "))
		if len(use.Files) > mostNames {
			names = i18n.F("%v, and %d more", names, len(use.Files)-mostNames)
		}
		lines := out.wrap(names, indent)
		lines[0] = "  " + text.Pad(out.Localize(use.Purpose), width+2) + strings.TrimPrefix(lines[0], indent)
		out.lines(lines)
	}
}

// Review shows a problem's cases, and what is wrong with it.
func Review(out Output, id string, review folder.Review) {
	list := func(title i18n.Text, items []i18n.Text) {
		if len(items) > 0 {
			out.lines(out.section(title, nil))
		}
		for _, item := range items {
			// What follows the first line is a compiler's output, whose layout must stay.
			first, rest, hasRest := strings.Cut(out.Localize(item), "\n")
			lines := out.wrap(i18n.Raw(first), "    ")
			lines[0] = "  - " + strings.TrimLeft(lines[0], " ")
			out.lines(lines)
			if hasRest {
				out.lines(cropLines(wrapErrors(out, rest), screenLines, false))
			}
		}
	}
	list(i18n.F("Cases"), review.Cases)
	list(i18n.F("Faults"), review.Faults)
	list(i18n.F("Weaknesses"), review.Weaknesses)
	switch id = Printable(id); {
	case review.IsSound():
		out.Println(text.Green, i18n.F("Problem %s is sound.\n", id))
	case len(review.Faults) > 0:
		out.Println(text.Red, i18n.F("Problem %s has faults.\n", id))
	default:
		out.Println(text.Red, i18n.F("Problem %s has weaknesses, but no fault that would stop a grading.\n", id))
	}
}
