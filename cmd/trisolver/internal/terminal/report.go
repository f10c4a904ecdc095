package terminal

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/api/apireport"
	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file lays out the report of judge. The verdict and the cause come first. The
// evidence below them gets the room that is left on a screen of 24 lines, so they never scroll away.

// screenLines leaves one line for the prompt.
const screenLines = 23

// VerdictName returns a verdict as people say it.
func VerdictName(verdict runner.Verdict) i18n.Text {
	return map[runner.Verdict]i18n.Text{
		runner.Accepted:     i18n.F("Accepted"),
		runner.WrongAnswer:  i18n.F("Wrong answer"),
		runner.Crash:        i18n.F("Crash"),
		runner.TimeLimit:    i18n.F("Time limit"),
		runner.OutputLimit:  i18n.F("Output limit"),
		runner.MemoryLimit:  i18n.F("Memory limit"),
		runner.CompileError: i18n.F("Compile error"),
	}[verdict]
}

// reportView is a report as people read it.
type reportView struct{ *judgev1.Report }

// Report shows the judge's report, and the command that gives it again.
func Report(out Output, report *judgev1.Report, repeat string) {
	r := reportView{report}
	verdict, causes := r.verdictLines(out), r.causeLines(out)
	start := slices.Concat(verdict, causes, []string{""})
	end := slices.Concat(out.wrap(r.subject(), ""), out.wrap(r.figures(), ""))
	end = append(end, out.Localize(i18n.F("Repeat: %s", Printable(repeat))))

	var evidence []string
	room := screenLines - len(start) - len(end) - 1
	switch {
	case r.Verdict == runner.CompileError:
		// The compiler's own words come before any advice.
		start = slices.Concat(verdict, cropLines(wrapErrors(out, r.Stderr), room, false), []string{""})
		evidence = causes
	case r.Verdict != runner.Accepted && !apireport.Has(report, finding.HiddenTest):
		evidence = r.evidenceLines(out, room)
	}
	if len(evidence) > 0 {
		evidence = append(evidence, "")
	}
	out.lines(slices.Concat(start, evidence, end))
}

// pointer matches the line with which a compiler points into the line above it.
var pointer = lazy.Regexp(`^[ |]*~*\^`)

// wrapErrors fits a compiler's or a runtime's errors to the page's width. It wraps a long
// message, and shows a long line of the source around the place that is pointed at.
func wrapErrors(out Output, errors string) string {
	var shown []string
	lines := strings.Split(errors, "\n")
	for i := 0; i < len(lines); i++ {
		if i+1 == len(lines) || !pointer().MatchString(lines[i+1]) {
			if fits(lines[i], 1) {
				shown = append(shown, lines[i])
			} else {
				shown = append(shown, out.wrap(i18n.Raw(Crop(lines[i], 3*pageWidth)), "  ")...)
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

// subject says what was judged.
func (r reportView) subject() i18n.Text {
	if r.Language == "" {
		return i18n.F("Problem %s", r.ProblemId)
	}
	return i18n.F("Problem %s, %s", r.ProblemId, r.Language)
}

// figures gives the limits, and what the program used.
func (r reportView) figures() i18n.Text {
	limit := runner.Brief(time.Duration(r.TimeLimitMs) * time.Millisecond)
	if r.Verdict == runner.CompileError || apireport.Has(r.Report, finding.HiddenTest) {
		return i18n.F("The limits are %v and %d MiB.", limit, r.MemoryLimitMib)
	}
	return i18n.F("Slowest run %v (limit %v), memory %v (limit %d MiB).",
		r.slowest(), limit, r.peak(), r.MemoryLimitMib)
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

func (r reportView) verdictLines(out Output) []string {
	name := out.Localize(VerdictName(r.Verdict))
	style, head, detail := text.Red, name+".", i18n.Text{}
	switch {
	case r.Verdict == runner.Accepted:
		style, detail = text.Green, i18n.F("The program passed all %d cases.", r.Runs)
	case r.Difference != nil && !apireport.Has(r.Report, finding.CheckerSaid): // With a checker, to differ is no fault.
		detail = whereItDiffers(r.Expected, r.Difference)
	case r.Ending != "":
		head, detail = name+":", i18n.Raw(r.Ending+".")
	}
	lines := out.wrap(i18n.Join(i18n.Raw(head), detail), "")
	lines[0] = strings.Replace(lines[0], head, out.Paint(text.Bold, out.Paint(style, head)), 1)
	return lines
}

// whereItDiffers says nothing of a single number, which has no line or column worth naming.
func whereItDiffers(expected string, d *judgev1.Difference) i18n.Text {
	if _, isNumber := compare.Number(expected); isNumber {
		return i18n.Text{}
	}
	return i18n.F("The output first differs at line %d, column %d.", d.GetLine(), d.GetColumn())
}

func (r reportView) causeLines(out Output) []string {
	var lines []string
	if r.Location != "" {
		// The fault may be anywhere in a long line, so several lines of it are shown.
		lines = out.wrap(i18n.Raw(Crop(r.Location+": "+r.Code, 4*pageWidth)), "  ")
	}
	for _, cause := range r.Causes {
		lines = append(lines, out.wrap(i18n.Raw(cause), "  ")...)
	}
	return lines
}

// evidenceLines shows the failing input, and as much else as there is room for.
func (r reportView) evidenceLines(out Output, room int) []string {
	lines := inputLines(out, r.Input)
	isAboutForm := func(seen *judgev1.Observation) bool { return finding.Kind(seen.GetKind()).IsAboutForm() }

	var more []string
	switch {
	case r.Verdict == runner.WrongAnswer:
		var whose []string
		if r.ExpectedFrom != "" {
			whose = out.wrap(i18n.Raw(r.ExpectedFrom), "")
		}
		outputs := out.sideBySide(r.Expected, r.Actual, r.Difference, max(room-len(lines)-len(whose), 3))
		lines = slices.Concat(lines, outputs, whose)
		if !slices.ContainsFunc(r.Observations, isAboutForm) {
			more = whyLines(out, r.Explanation, room-len(lines))
		}
	case strings.TrimSpace(r.Stderr) != "":
		end := cropLines(wrapErrors(out, r.Stderr), min(room-len(lines)-1, 8), true)
		more = out.section(i18n.F("The last error messages"), end)
	}
	return append(lines, more...)
}

// inputLines shows an input whole, or else saves it and shows its start, since
// the header is often the whole clue.
func inputLines(out Output, input string) []string {
	if fits(input, screenLines/2) {
		return out.section(i18n.F("Input"), cropLines(input, screenLines, false))
	}
	count := i18n.Count(strings.Count(input, "\n"), "line")
	lines := out.section(i18n.F("Input"), cropLines(input, 4, false))
	path, err := save(input)
	if err != nil {
		return append(lines, out.wrap(i18n.F("It has %v, and could not be saved to a file (%s). "+
			"Add --json to get all of it.", count, err.Error()), "  ")...)
	}
	return append(lines, "  "+out.Localize(i18n.F("%v, saved as %s", count, Printable(path))))
}

func save(input string) (string, error) {
	file, err := os.CreateTemp("", "trisolver-*.in")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(input)
	return file.Name(), cmp.Or(err, file.Close())
}

// whyLines gives the account of the right answer: all of it, its summary or nothing, as room allows.
func whyLines(out Output, why string, room int) []string {
	if why == "" {
		return nil
	}
	if fits(why, room-1) {
		return out.section(i18n.F("Why"), cropLines(why, room, false))
	}
	summary, _, _ := strings.Cut(why, "\n\n")
	lines := append(out.section(i18n.F("Why"), nil), out.wrap(i18n.Raw(summary), "  ")...)
	if len(lines) > room {
		return nil
	}
	return lines
}

// Check shows the verdict on one claimed output.
func Check(out Output, result *judgev1.CheckResponse, claimed string) {
	if result.GetDifference() == nil {
		out.Printf("%s\n", out.Paint(text.Green, out.Localize(VerdictName(runner.Accepted))+"."))
		return
	}
	verdict := out.Paint(text.Red, out.Localize(VerdictName(runner.WrongAnswer))+".")
	out.lines([]string{verdict + " " + out.Localize(whereItDiffers(result.GetExpected(), result.GetDifference())), ""})
	out.lines(out.sideBySide(result.GetExpected(), claimed, result.GetDifference(), screenLines))
	for _, mistake := range result.GetMistakes() {
		title := strings.TrimSpace(out.Localize(i18n.F("Possible mistake: %s", out.Locale.IfEnglish(mistake.GetId()))))
		out.lines(append([]string{"", out.Paint(text.Bold, title)}, out.wrap(i18n.Raw(mistake.GetExplanation()), "  ")...))
	}
	for _, seen := range result.GetObservations() {
		if len(result.GetMistakes()) == 0 || finding.Kind(seen.GetKind()) == finding.Warning {
			out.lines(append([]string{""}, out.wrap(i18n.Raw(seen.GetText()), "")...))
		}
	}
}
