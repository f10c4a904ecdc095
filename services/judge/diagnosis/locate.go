package diagnosis

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

const (
	readsFile     = "reads-file"
	stackOverflow = "stack-overflow"
	unsetVariable = "unset-variable"
)

// faults are the kinds that are worth a sentence, by how the tools word them. The first that fits is taken.
var faults = []struct {
	id      string
	pattern *regexp.Regexp
	cause   i18n.Text
}{
	{"signed-overflow", regexp.MustCompile(`signed integer overflow|outside the range of representable|with overflow|PosOverflow`),
		i18n.F("A number outgrows its type here.")},
	{"overrun", regexp.MustCompile(`(?i)buffer-(over|under)flow|out of (bounds|range)|OutOfBounds|IndexError|out_of_range|` +
		`Assertion '.*(size|empty)\(\)|insufficient space`),
		i18n.F("An index goes outside its array here.")},
	{"division-by-zero", regexp.MustCompile(`(?i)divi\w* (or modulo )?by zero|/ by zero|Sanitizer: FPE`),
		i18n.F("The program divides by zero here.")},
	{stackOverflow, regexp.MustCompile(`(?i)stack.?overflow|overflowed its stack|RecursionError|call stack size`),
		i18n.F("The stack runs out: a recursion never ends or goes very deep, or local arrays are very large.")},
	{"missing-return", regexp.MustCompile(`without returning a value`),
		i18n.F("This function reaches its end without returning a value.")},
	{"bad-read", regexp.MustCompile(`InputMismatch|NumberFormat|NoSuchElement|EOFError|invalid literal|values to unpack|ParseInt`),
		i18n.F("What is read here is not what the input holds, or does not fit its type.")},
	{readsFile, regexp.MustCompile(`ENOENT|FileNotFound|NoSuchFile|No such file`),
		i18n.F("The program opens a file here, but the contest uses only standard input and output.")},
	{unsetVariable, regexp.MustCompile(`NameError|UnboundLocalError|ReferenceError`),
		i18n.F("A variable is used here before it has been given a value.")},
}

// headline matches the line in which a sanitizer or a runtime says what went wrong.
var headline = regexp.MustCompile(`(?m)runtime error: .*|Assertion '.*' failed|what\(\): .*|AddressSanitizer: (?:attempting )?[\w-]+|` +
	`has overflowed its stack|^(?:panic|fatal error): .*|\b\w*(?:Exception|Error)(?: \[\w+\])?(?::.*|\r?$)`)

// rustPanic matches a panic, whose message is before its place in older versions and after it in newer ones.
var rustPanic = regexp.MustCompile(`panicked at (?:'(.*)', |.*:\r?\n(.*))`)

// locate finds what goes wrong in a failure and at which line, if it can: from the
// checked form of the program, or else from the trace that the program left.
func (s Subject) locate(ctx context.Context, failure Failure) (seen testcase.Observation, line int) {
	shown := failure.Shown
	if shown.Verdict == runner.Crash || shown.Verdict == runner.MemoryLimit {
		seen, line = readTrace(s.Source, shown.Result)
	}
	if failure.Checked == nil || line > 0 && shown.Verdict == runner.Crash && !s.Source.IsC() {
		return seen, line
	}
	// The sanitizers make a program slower and larger, and its stack frames too.
	limits := runner.Limits{
		CPU:         max(2*s.Limits.Time(), 10*time.Second),
		MemoryBytes: 2*s.Limits.MemoryBytes + 512<<20,
		StackBytes:  2 * s.Limits.StackBytes,
	}
	// A recursion that ran out of time has filled much memory, unless a compiler turned it into a loop.
	if shown.Verdict == runner.TimeLimit && shown.Usage.PeakBytes < 100<<20 {
		if !s.Source.Language.HasSanitizers() {
			return seen, line
		}
		limits.CPU = 3 * time.Second // This is enough to fill a stack, and an endless loop wastes no more.
	}
	checked, err := failure.Checked.Run(ctx, shown.Case.Input(), limits)
	if err == nil && checked.Verdict == runner.Crash {
		if better, at := readTrace(s.Source, checked); better.ID != "" {
			return better, at
		}
	}
	return seen, line
}

// readTrace finds the student's own line, and what went wrong there, in what a failed run wrote to standard error.
func readTrace(source *language.Source, result runner.Result) (seen testcase.Observation, line int) {
	// Python gives the innermost call and the error last. All the others give them first.
	trace, pick := result.Stderr.Start+"\n"+result.Stderr.End, func(int) int { return 0 }
	if source.IsPython() {
		trace, pick = result.Stderr.End, func(count int) int { return count - 1 }
	}
	if noMain := language.NoMain(trace); noMain != nil {
		return noMain[0], 0
	}
	places := regexp.MustCompile(`(?:^|[^\w])`+regexp.QuoteMeta(source.File)+`(?::|", line )(\d+)`).FindAllStringSubmatch(trace, -1)
	if places != nil {
		line, _ = strconv.Atoi(places[pick(len(places))][1])
	}

	said := ""
	if panicked := rustPanic.FindStringSubmatch(trace); panicked != nil {
		said = panicked[1] + panicked[2]
	} else if lines := headline.FindAllString(trace, -1); lines != nil {
		said = lines[pick(len(lines))]
	}
	said = strings.TrimSpace(strings.TrimPrefix(said, "runtime error: "))

	seen = testcase.Observation{ID: "runtime-error", Kind: testcase.Cause, Text: i18n.F("The program goes wrong here.")}
	for _, fault := range faults {
		// Windows tells of a stack overflow only by how the program ends.
		if fault.pattern.MatchString(cmp.Or(said, result.Ending.String())) {
			seen.ID, seen.Text = fault.id, fault.cause
			break
		}
	}
	if line == 0 && seen.ID != stackOverflow {
		return testcase.Observation{}, 0
	}
	if name := undefinedName.FindStringSubmatch(said); seen.ID == unsetVariable && name != nil && !isAssigned(source, name[1]) {
		seen.ID, seen.Text = "unknown-name", i18n.F("Nothing in the source has the name %s. Check its spelling, or import it.", name[1])
		if modern, ok := python2Names[name[1]]; ok && source.IsPython() {
			seen.Text = i18n.F("Only Python 2 has %s. Write %s in its place.", name[1], modern)
		}
	}
	if said != "" {
		seen.Text = i18n.Join(seen.Text, i18n.Raw("("+shorten(said)+")"))
	}
	return seen, line
}

var (
	undefinedName = regexp.MustCompile(`([\pL\pN_$]+)'? is not defined`)
	python2Names  = map[string]string{"raw_input": "input", "xrange": "range", "long": "int", "unichr": "chr", "unicode": "str"}
)

// isAssigned reports whether the source gives a name a value anywhere.
func isAssigned(source *language.Source, name string) bool {
	word := `(?:^|[^\pL\pN_$.])` + regexp.QuoteMeta(name)
	assignment := `(?m)` + word + `\s*(?:,[\w\s,]*)?\]?\s*(?::?=[^=]|\bin\b)|\b(?:def|class|as|let|const|var)` + word + `\b`
	return regexp.MustCompile(assignment).MatchString(source.Code(false))
}

func shorten(message string) string {
	const most = 140
	if chars := []rune(message); len(chars) > most {
		return string(chars[:most]) + "…"
	}
	return message
}
