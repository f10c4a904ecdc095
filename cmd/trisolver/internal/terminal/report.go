package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
)

// This file lays out the report of judge. The verdict and the cause come first. The
// evidence below them gets the room that is left on a screen of 24 lines, so they never scroll away.

// screenLines leaves one line for the prompt.
const screenLines = 23

var verdictNames = map[runner.Verdict]i18n.Text{
	runner.Accepted:     i18n.F("Accepted"),
	runner.WrongAnswer:  i18n.F("Wrong answer"),
	runner.Crash:        i18n.F("Crash"),
	runner.TimeLimit:    i18n.F("Time limit"),
	runner.OutputLimit:  i18n.F("Output limit"),
	runner.MemoryLimit:  i18n.F("Memory limit"),
	runner.CompileError: i18n.F("Compile error"),
}

// reportView is a report as people read it.
type reportView struct{ *judgev1.Report }

func (r reportView) show(ctx context.Context, out output, repeat string) error {
	start := slices.Concat(r.verdictLines(out), r.causeLines(out), []string{""})
	end := append(out.wrap(r.figures(), ""), out.Localize(i18n.F("Repeat: %s", printable(repeat))))

	var evidence []string
	room := screenLines - len(start) - len(end) - 1
	switch {
	case r.Verdict == runner.CompileError:
		evidence = cropLines(wrapErrors(out, r.Stderr), room, false)
	case r.Verdict != runner.Accepted:
		var err error
		evidence, err = r.evidenceLines(ctx, out, room)
		if err != nil {
			return err
		}
	}
	if len(evidence) > 0 {
		evidence = append(evidence, "")
	}
	out.lines(slices.Concat(start, evidence, end))
	return nil
}

// pointer matches the line with which a compiler points into the line above it.
var pointer = regexp.MustCompile(`^[ |]*~*\^`)

// wrapErrors fits a compiler's or a runtime's errors to the page's width. It wraps a long
// message, and shows a long line of the source around the place that is pointed at.
func wrapErrors(out output, errors string) string {
	var shown []string
	lines := strings.Split(errors, "\n")
	for i := 0; i < len(lines); i++ {
		if i+1 == len(lines) || !pointer.MatchString(lines[i+1]) {
			if fits(lines[i], 1) {
				shown = append(shown, lines[i])
			} else {
				shown = append(shown, out.wrap(i18n.Raw(crop(lines[i], 3*pageWidth)), "  ")...)
			}
			continue
		}
		skipped := strings.Index(lines[i+1], "^") - pageWidth/2
		for _, line := range lines[i : i+2] {
			if chars := []rune(line); skipped > 0 && !fits(lines[i], 1) {
				line = "…" + string(chars[min(skipped, len(chars)):])
			}
			shown = append(shown, line)
		}
		i++
	}
	return strings.Join(shown, "\n")
}

// figures says what was judged, within which limits, and what it used.
func (r reportView) figures() i18n.Text {
	what := i18n.F("Problem %d", r.Problem)
	if r.Language != "" {
		what = i18n.F("Problem %d, %s", r.Problem, r.Language)
	}
	limit := runner.Brief(time.Duration(r.TimeLimitMs) * time.Millisecond)
	if r.Verdict == runner.CompileError {
		return i18n.F("%v. The limits are %v and %d MiB.", what, limit, r.MemoryLimitMib)
	}
	return i18n.F("%v. Slowest %v of %v, memory %v of %d MiB.", what, r.slowest(), limit, r.peak(), r.MemoryLimitMib)
}

func (r reportView) slowest() i18n.Text {
	if r.SlowestMs == nil {
		return i18n.F("unknown")
	}
	return runner.Brief(time.Duration(r.GetSlowestMs()) * time.Millisecond)
}

func (r reportView) peak() i18n.Text {
	if r.PeakMib == nil {
		return i18n.F("unknown")
	}
	return i18n.Raw(fmt.Sprint(r.GetPeakMib(), " MiB"))
}

func (r reportView) verdictLines(out output) []string {
	name := out.Localize(verdictNames[r.Verdict])
	style, head, detail := text.Red, name+".", i18n.Text{}
	switch {
	case r.Verdict == runner.Accepted:
		style, detail = text.Green, i18n.F("The program passed all %d cases.", r.Runs)
	case r.Verdict == runner.WrongAnswer:
		detail = whereItDiffers(r.Expected, testcase.Compare(r.Expected, r.Actual))
	case r.Ending != "":
		head, detail = name+":", i18n.Raw(r.Ending+".")
	}
	lines := out.wrap(i18n.Join(i18n.Raw(head), detail), "")
	lines[0] = strings.Replace(lines[0], head, out.Paint(text.Bold, out.Paint(style, head)), 1)
	return lines
}

// whereItDiffers says nothing of a single number, which has no line or column worth naming.
func whereItDiffers(expected string, d *testcase.Difference) i18n.Text {
	if _, isNumber := testcase.Number(expected); isNumber {
		return i18n.Text{}
	}
	return i18n.F("The first difference is at line %d, column %d.", d.Line, d.Column)
}

func (r reportView) causeLines(out output) []string {
	var lines []string
	if r.Location != "" {
		// The fault may be anywhere in a long line, so several lines of it are shown.
		lines = out.wrap(i18n.Raw(crop(r.Location+": "+r.Code, 4*pageWidth)), "  ")
	}
	for _, cause := range r.Causes {
		lines = append(lines, out.wrap(i18n.Raw(cause), "  ")...)
	}
	return lines
}

// evidenceLines shows the failing input, and as much else as there is room for.
func (r reportView) evidenceLines(ctx context.Context, out output, room int) ([]string, error) {
	p, _, err := findProblem(fmt.Sprint(r.Problem))
	if err != nil {
		return nil, err
	}
	lines := inputLines(out, p.Name, r.Input)
	isAboutForm := func(seen *judgev1.Observation) bool { return testcase.Kind(seen.GetKind()).IsAboutForm() }

	var more []string
	switch {
	case r.Verdict == runner.WrongAnswer:
		lines = append(lines, out.sideBySide(r.Expected, r.Actual, max(room-len(lines), 3))...)
		if !slices.ContainsFunc(r.Observations, isAboutForm) {
			more, err = whyLines(ctx, out, p, r.Input, room-len(lines))
		}
	case strings.TrimSpace(r.Stderr) != "":
		end := cropLines(wrapErrors(out, r.Stderr), min(room-len(lines)-1, 8), true)
		more = out.section(i18n.F("The end of its standard error"), end)
	}
	return append(lines, more...), err
}

// inputLines shows an input whole, or else saves it and shows its start, since
// the header is often the whole clue.
func inputLines(out output, problemName, input string) []string {
	if fits(input, screenLines/2) {
		return out.section(i18n.F("Input"), cropLines(input, screenLines, false))
	}
	count := i18n.Count(strings.Count(input, "\n"), "line")
	lines := out.section(i18n.F("Input"), cropLines(input, 4, false))
	path, err := save(problemName, input)
	if err != nil {
		return append(lines, out.wrap(i18n.F("%v in all, which could not be saved (%s); --json gives them.", count, err.Error()), "  ")...)
	}
	return append(lines, "  "+out.Localize(i18n.F("%v, saved as %s", count, printable(path))))
}

func save(name, input string) (string, error) {
	file, err := os.CreateTemp("", "trisolver-"+name+"-*.in")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(input)
	return file.Name(), cmp.Or(err, file.Close())
}

// whyLines gives the account of the right answer: all of it, its summary or nothing, as room allows.
func whyLines(ctx context.Context, out output, p problem.Description, input string, room int) ([]string, error) {
	puzzle, err := p.Read(text.FromString(ctx, input), 0)
	if err != nil {
		return nil, err
	}
	response, err := puzzle.Solve(ctx, problem.Options{Explain: true})
	if err != nil {
		return nil, err
	}
	// Colour codes would count as width, so the plain text decides what fits.
	explain := func(colour bool) string {
		var why strings.Builder
		puzzle.Explain(text.Page{Writer: &why, Colour: colour, Locale: out.Locale}, response)
		return why.String()
	}
	why := explain(false)
	if fits(why, room-1) {
		return out.section(i18n.F("Why"), strings.Split(strings.TrimSuffix(explain(out.Colour), "\n"), "\n")), nil
	}
	summary, _, _ := strings.Cut(why, "\n\n")
	lines := append([]string{out.Paint(text.Bold, out.Localize(i18n.F("Why")))}, out.wrap(i18n.Raw(summary), "  ")...)
	if len(lines) > room {
		return nil, nil
	}
	return lines, nil
}
