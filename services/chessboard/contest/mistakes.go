package contest

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/mistake"
)

type (
	knownMistake = mistake.Mistake[puzzle, program]
	variants     = []func(*program)
)

// mistakes are the known ones, likeliest first.
var mistakes = []knownMistake{
	{
		ID:       "corner-colour-only",
		Rule:     i18n.F("The corner cell can be repainted too, but each window was tried only with the colour that its corner has now."),
		Variants: variants{func(p *program) { p.takesWhite = func(w *window) bool { return w.cornerIsWhite } }},
		Example:  missedColouring,
	},
	{
		ID:   "one-colour-only",
		Rule: i18n.F("A window can be repainted with either colour in its corner, but only one colouring was tried."),
		Variants: variants{
			func(p *program) { p.takesWhite = everyCorner(true) },
			func(p *program) { p.takesWhite = everyCorner(false) },
			func(p *program) { p.takesWhite = overlay(true) },
			func(p *program) { p.takesWhite = overlay(false) },
			func(p *program) { p.takesWhite = everyCorner(p.board.At(0, 0)) },
			func(p *program) { p.takesWhite = overlay(p.board.At(0, 0)) },
		},
		Example: missedColouring,
	},
	{
		ID: "last-windows-skipped",
		Rule: i18n.F(
			"A window may touch the bottom or the right edge of the board, " +
				"but the program stops one window too early."),
		Variants: variants{skipping(1, 1), skipping(1, 0), skipping(0, 1)},
		Example:  bestWindow,
	},
	{
		ID:       "whole-board",
		Rule:     i18n.F("Only one window is cut out and repainted, but the whole board was counted."),
		Variants: variants{func(p *program) { p.height, p.width = p.rows, p.cols }},
		Example:  bestWindow,
	},
	{
		ID:   "minimum-overwritten",
		Rule: i18n.F("The minimum must be kept over all the windows, but a later window overwrote it."),
		Variants: variants{
			func(p *program) { p.keep = func(_, repaints int, _ *window) int { return repaints } },
			func(p *program) { p.keep = startAgainInEachRow },
			func(p *program) { p.keep = compareLastInRow },
		},
		Example: bestWindow,
	},
	{
		ID:   "counter-never-reset",
		Rule: i18n.F("The count must start again from 0 for each window, but it went on from the window before."),
		Variants: variants{
			func(p *program) { p.carry = carryBoth },
			carryOne(everyCorner(true)),
			carryOne(everyCorner(false)),
			carryOne(func(w *window) bool { return w.cornerIsWhite }),
			func(p *program) { p.carry = carryAlongRow },
		},
		Example: bestWindow,
	},
	{
		ID:   "first-window-only",
		Rule: i18n.F("Every window must be tried, but only the one at the top left counted."),
		Variants: variants{func(p *program) {
			lastWindow := p.lastWindow
			p.lastWindow = func(top, left int) (int, int) {
				top, left = lastWindow(top, left)
				return min(top, 0), min(left, 0)
			}
		}},
		Example: bestWindow,
	},
	{
		ID:        "minimum-starts-low",
		Rule:      i18n.F("The minimum must start above every possible answer, but it starts so low that no window improves on it."),
		AfterLoop: true,
		Variants: startingFrom(0, 1, 8, 9, 10, 16, 20, 25, 30, 31, 32, 50, 64, 65, 99, 100,
			999, 1000, 2500, 9999, 10_000, 99_999, 100_000, 999_999, 1_000_000),
		Example: func(c puzzle, output string) i18n.Text {
			if output == "0\n" {
				return i18n.F("A minimum that starts at 0 stays 0, " +
					"but a program that counts no cells would print 0 too.")
			}
			return bestWindow(c, output)
		},
	},
	sidesSwapped,
	noAddBack,
}

// everyCorner gives each window's corner one colour.
func everyCorner(white bool) func(*window) bool {
	return func(*window) bool { return white }
}

// overlay lays one chessboard over the whole board.
func overlay(white bool) func(*window) bool {
	return func(w *window) bool { return w.oddPlace() != white }
}

func skipping(rows, cols int) func(*program) {
	return func(p *program) {
		p.lastWindow = func(top, left int) (int, int) { return top - rows, left - cols }
	}
}

func startAgainInEachRow(best, repaints int, w *window) int {
	if w.left == 0 {
		return repaints
	}
	return min(best, repaints)
}

func compareLastInRow(best, repaints int, w *window) int {
	if !w.lastInRow {
		return best
	}
	return min(best, repaints)
}

// carryBoth has one count for each colouring.
func carryBoth(w, carried *window) {
	carried.white += w.white
	carried.black += w.black
	w.white, w.black = carried.white, carried.black
}

func carryAlongRow(w, carried *window) {
	if w.left == 0 {
		*carried = window{}
	}
	carryBoth(w, carried)
}

// carryOne counts against one colouring, and takes the other as the area less that count.
func carryOne(countsWhite func(*window) bool) func(*program) {
	return func(p *program) {
		p.carry = func(w, carried *window) {
			if !countsWhite(w) {
				w.white = w.black
			}
			carried.white += w.white
			w.white, w.black = carried.white, w.height*w.width-carried.white
		}
	}
}

func startingFrom(starts ...int) (all variants) {
	for _, start := range starts {
		all = append(all, func(p *program) { p.start = start })
	}
	return all
}

func missedColouring(c puzzle, output string) i18n.Text {
	best, got := c.best(), strings.TrimSpace(output)
	if best.WhiteCorner {
		return i18n.F("Here that misses the window at row %d, column %d, which with a white corner takes %v, not %s.",
			best.Row+1, best.Column+1, i18n.Count(best.Repaints, "repaint"), got)
	}
	return i18n.F("Here that misses the window at row %d, column %d, which with a black corner takes %v, not %s.",
		best.Row+1, best.Column+1, i18n.Count(best.Repaints, "repaint"), got)
}

func bestWindow(c puzzle, output string) i18n.Text {
	best := c.best()
	return i18n.F("Here that gives %s, while the best window, at row %d, column %d, takes %v.",
		strings.TrimSpace(output), best.Row+1, best.Column+1, i18n.Count(best.Repaints, "repaint"))
}
