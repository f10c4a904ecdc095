package diagnosis

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/excerpt"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

const (
	readsFile     = "reads-file"
	runtimeError  = "runtime-error"
	stackOverflow = "stack-overflow"
	unsetVariable = "unset-variable"
)

// faults are the kinds that are worth a sentence, by how the tools word them. The first that fits is taken.
var faults = []struct {
	id      string
	pattern func() *regexp.Regexp
	cause   i18n.Text
}{
	{"signed-overflow", lazy.Regexp(`signed integer overflow|outside the range of representable|` +
		`with overflow|PosOverflow`),
		i18n.F("A number here is too large for its type.")},
	{"overrun", lazy.Regexp(`(?i)buffer-(over|under)flow|out of (bounds|range)|OutOfBounds|IndexError|out_of_range|` +
		`Assertion '.*(size|empty)\(\)|insufficient space`),
		i18n.F("An index goes outside its array here.")},
	{"division-by-zero", lazy.Regexp(`(?i)divi\w* (or modulo )?by zero|/ by zero|Sanitizer: FPE`),
		i18n.F("The program divides by zero here.")},
	{stackOverflow, lazy.Regexp(`(?i)stack.?overflow|overflowed its stack|RecursionError|call stack size`),
		i18n.F("The stack overflows. " +
			"Look for a recursion that never ends or goes very deep, or for a very large local array.")},
	{"missing-return", lazy.Regexp(`without returning a value`),
		i18n.F("This function reaches its end without returning a value.")},
	{"bad-read", lazy.Regexp(`InputMismatch|NumberFormat|NoSuchElement|EOFError|` +
		`invalid literal|values to unpack|ParseInt`),
		i18n.F("What this line tries to read does not match the input, or is too large for its type.")},
	{readsFile, lazy.Regexp(`ENOENT|FileNotFound|NoSuchFile|No such file`),
		i18n.F("The program opens a file here, but the contest uses only standard input and output.")},
	{unsetVariable, lazy.Regexp(`NameError|UnboundLocalError|ReferenceError`),
		i18n.F("A variable is used here before it has been given a value.")},
}

// headline matches the line in which a sanitizer or a runtime says what went wrong.
var headline = lazy.Regexp(`(?m)runtime error: .*|Assertion '.*' failed|what\(\): .*|` +
	`AddressSanitizer: (?:attempting )?[\w-]+|has overflowed its stack|` +
	`^(?:panic|fatal error): .*|\b\w*(?:Exception|Error)(?: \[\w+\])?(?::.*|\r?$)`)

// rustPanic matches a panic, whose message is before its place in older versions and after it in newer ones.
var rustPanic = lazy.Regexp(`panicked at (?:'(.*)', |.*:\r?\n(.*))`)

// lineAtFault finds what goes wrong in a failure and at which line, if it can: from the
// checked form of the program, or else from the trace that the program left.
func lineAtFault(ctx context.Context, e Evidence) []finding.Finding {
	var found []finding.Finding
	if e.Shown.Verdict == runner.Crash || e.Shown.Verdict == runner.MemoryLimit {
		found = readTrace(e.Program.Source, e.Shown.Result)
	}
	traceIsEnough := e.Shown.Verdict == runner.Crash && found != nil && found[0].Line > 0 && !e.Program.Source.IsC()
	if !traceIsEnough {
		if better := e.runChecked(ctx); better != nil {
			found = better
		}
	}
	line := lineWithRefusedCall(e.Program.Source)
	namesRefusal := refusedByName(ctx, e) != nil
	if !e.Program.IsSandboxed() || line == 0 || namesRefusal {
		return found
	}
	text := i18n.Join(i18n.F("Line %d has a call that the sandbox refuses.", line), sandboxRule())
	// A program goes on to use what a refused call did not give it, so it crashes at an innocent line.
	if found != nil && found[0].ID == runtimeError {
		return atLine(refused, line, text)
	}
	return append(found, finding.Observed(refused, finding.Warning, text)...)
}

// runChecked runs the shown input through the program that checks itself, and returns what that crashes of.
func (e Evidence) runChecked(ctx context.Context) []finding.Finding {
	limits := e.checkedLimits()
	// A compiler may have turned an endless recursion into an endless loop.
	// Otherwise that would have filled much memory.
	isSlow := e.Shown.Verdict == runner.TimeLimit
	loops := isSlow && e.Shown.Usage.PeakBytes < 100<<20
	mayBeOnlySlow := isSlow && !harness.IsTiny(e.Shown.Input)
	if e.Checked == nil || mayBeOnlySlow || loops && !e.Program.Source.Language.HasSanitizers() {
		return nil
	}
	if loops {
		limits.CPU = 3 * time.Second // This is enough to fill a stack, and an endless loop wastes no more.
	}
	checked := e.Checked()
	if checked == nil {
		return nil
	}
	result, err := e.Experiment(ctx, checked, e.Shown.Input, limits)
	if err != nil || result.Verdict != runner.Crash {
		return nil
	}
	return readTrace(e.Program.Source, result)
}

// readTrace finds the student's own line, and what went wrong there, in what a failed run wrote to standard error.
func readTrace(source *language.Source, result runner.Result) []finding.Finding {
	// Python gives the innermost call and the error last. All the others give them first.
	trace, pick := result.Stderr.Start+"\n"+result.Stderr.End, func(int) int { return 0 }
	if source.IsPython() {
		trace, pick = result.Stderr.End, func(count int) int { return count - 1 }
	}
	if noMain := language.NoMain(trace); noMain != nil {
		return noMain
	}
	places := regexp.MustCompile(`(?:^|[^\w])`+regexp.QuoteMeta(source.File)+`(?::|", line )(\d+)`).FindAllStringSubmatch(trace, -1)
	line := 0
	if places != nil {
		line, _ = strconv.Atoi(places[pick(len(places))][1])
	}

	said := ""
	if panicked := rustPanic().FindStringSubmatch(trace); panicked != nil {
		said = panicked[1] + panicked[2]
	} else if lines := headline().FindAllString(trace, -1); lines != nil {
		said = lines[pick(len(lines))]
	}
	said = strings.TrimSpace(strings.TrimPrefix(said, "runtime error: "))

	seen := finding.Finding{
		ID:   runtimeError,
		Kind: finding.Cause,
		Text: i18n.F("The program goes wrong here."),
		Line: line,
	}
	for _, fault := range faults {
		// Windows tells of a stack overflow only by how the program ends.
		if fault.pattern().MatchString(cmp.Or(said, result.Ending.String())) {
			seen.ID, seen.Text = fault.id, fault.cause
			break
		}
	}
	if line == 0 && seen.ID != stackOverflow {
		return nil
	}
	if seen.ID == stackOverflow && source.IsPython() {
		seen.Text = tooDeepInPython(source)
	}
	name := undefinedName().FindStringSubmatch(said)
	if seen.ID == unsetVariable && name != nil && !isAssigned(source, name[1]) {
		seen.ID, seen.Text = "unknown-name", i18n.F("Nothing in the source has the name %s. Check its spelling, or import it.", name[1])
		if modern, ok := python2Names[name[1]]; ok && source.IsPython() {
			seen.Text = i18n.F("Only Python 2 has %s. Write %s in its place.", name[1], modern)
		}
	}
	if said != "" {
		seen.Text = i18n.Join(seen.Text, i18n.Raw("("+excerpt.Start(said, 140)+")"))
	}
	return []finding.Finding{seen}
}

func tooDeepInPython(source *language.Source) i18n.Text {
	if strings.Contains(source.Code(false), "setrecursionlimit") {
		return i18n.F("You have changed Python's limit of 1,000 calls, but the recursion still goes too deep. " +
			"Either it never ends, or the limit that you set is too low.")
	}
	return i18n.F("The recursion exceeds Python's limit of 1,000 calls. " +
		"If it is meant to go so deep, call sys.setrecursionlimit(10**6) first. If not, it never ends.")
}

var (
	undefinedName = lazy.Regexp(`([\pL\pN_$]+)'? is not defined`)
	python2Names  = map[string]string{"raw_input": "input", "xrange": "range", "long": "int", "unichr": "chr", "unicode": "str"}
)

// isAssigned reports whether the source gives a name a value anywhere.
func isAssigned(source *language.Source, name string) bool {
	word := `(?:^|[^\pL\pN_$.])` + regexp.QuoteMeta(name)
	assignment := `(?m)` + word + `\s*(?:,[\w\s,]*)?\]?\s*(?::?=[^=]|\bin\b)|\b(?:def|class|as|let|const|var)` + word + `\b`
	return regexp.MustCompile(assignment).MatchString(source.Code(false))
}

func compilerWarnings(ctx context.Context, e Evidence) []finding.Finding {
	return e.Program.CompilerWarnings(ctx, finding.Cause)
}

// passesByLuck runs the sanitizers on C or C++ that passed, since what is harmless here may fail in the contest.
func passesByLuck(ctx context.Context, e Evidence) []finding.Finding {
	if !e.Program.Source.IsC() || e.Checked == nil {
		return nil
	}
	warnings := e.Program.CompilerWarnings(ctx, finding.Warning)
	checked := e.Checked()
	if checked == nil {
		return warnings
	}
	// A grown input may take long with the sanitizers, and nearly every overrun shows while it is being read.
	grownTime := time.Second
	for _, run := range runsToCheck(e.History) {
		limits := e.checkedLimits()
		if run.Group == harness.GrownGroup {
			limits.CPU = max(grownTime/2, 50*time.Millisecond)
		}
		result, err := e.Experiment(ctx, checked, run.Input, limits)
		if run.Group == harness.GrownGroup {
			grownTime -= result.Usage.CPU
		}
		if err != nil || result.Verdict != runner.Crash {
			continue
		}
		found := readTrace(e.Program.Source, result)
		// The sanitizers' larger frames may overflow a stack that was enough.
		if found != nil && found[0].Line > 0 && found[0].ID != stackOverflow {
			found[0].Kind = finding.Warning
			found[0].Text = i18n.Join(i18n.F("It passed here, but may not in the contest."), found[0].Text)
			return append(found, warnings...)
		}
	}
	return warnings
}

// runsToCheck picks those at the extremes, where overruns and overflows show. Of the grown inputs, these are the
// largest and all the small ones. Of the others, they are the two smallest, the three largest, and some between.
func runsToCheck(history []harness.Run) (picked []harness.Run) {
	runs := slices.DeleteFunc(slices.Clone(history), func(run harness.Run) bool { return run.Forgotten })
	slices.SortStableFunc(runs, func(a, b harness.Run) int { return a.Size - b.Size })
	isGrown := func(run harness.Run) bool { return run.Group == harness.GrownGroup }
	others := slices.DeleteFunc(slices.Clone(runs), isGrown)
	const between = 5
	for i, run := range others {
		if isExtreme := i < 2 || i >= len(others)-3; isExtreme || i%(len(others)/between+1) == 0 {
			picked = append(picked, run)
		}
	}
	isLargest := true
	for _, run := range slices.Backward(runs) {
		if isGrown(run) && (isLargest || run.IsSmall()) {
			picked, isLargest = append(picked, run), false
		}
	}
	return picked
}

// checkedLimits allow for the sanitizers, which make a program slower and larger, and its stack frames too.
func (e Evidence) checkedLimits() runner.Limits {
	return runner.Limits{
		CPU:         max(2*e.Limits.Time(), 10*time.Second),
		MemoryBytes: 2*e.Limits.MemoryBytes + 512<<20,
		StackBytes:  2 * e.Limits.StackBytes,
	}
}
