package diagnosis

import (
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

const readsFile = "reads-file"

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
	{"stack-overflow", regexp.MustCompile(`(?i)stack.?overflow|RecursionError|call stack size`),
		i18n.F("The stack runs out here, through deep recursion or very large local arrays.")},
	{"missing-return", regexp.MustCompile(`without returning a value`),
		i18n.F("This function reaches its end without returning a value.")},
	{"bad-read", regexp.MustCompile(`InputMismatch|NumberFormat|NoSuchElement|EOFError|invalid literal|values to unpack|ParseInt`),
		i18n.F("What is read here is not what the input holds, or does not fit its type.")},
	{readsFile, regexp.MustCompile(`ENOENT|FileNotFound|NoSuchFile|No such file`),
		i18n.F("The program opens a file here, but the contest uses only standard input and output.")},
	{"unset-variable", regexp.MustCompile(`NameError|UnboundLocalError|ReferenceError`),
		i18n.F("A variable is used here before it has been given a value.")},
}

// headline matches the line in which a sanitizer or a runtime says what went wrong.
var headline = regexp.MustCompile(`(?m)runtime error: .*|Assertion '.*' failed|what\(\): .*|AddressSanitizer: (?:attempting )?[\w-]+|` +
	`^(?:panic|fatal error): .*|\b\w*(?:Exception|Error)(?: \[\w+\])?(?::.*|\r?$)`)

// rustPanic matches a panic, whose message is before its place in older versions and after it in newer ones.
var rustPanic = regexp.MustCompile(`panicked at (?:'(.*)', |.*:\r?\n(.*))`)

// locate finds the line at which a failure goes wrong, or 0: by the sanitizers if there
// are any, and otherwise from the trace that the program left.
func (s Subject) locate(ctx context.Context, failure Failure) (testcase.Observation, int) {
	shown := failure.Shown
	if failure.Sanitized != nil {
		// The sanitizers make a program slower and larger, and its stack frames too.
		limits := runner.Limits{
			Real:        max(2*s.Limits.Time(), 5*time.Second),
			MemoryBytes: 4*s.Limits.MemoryBytes + 512<<20,
			StackBytes:  2 * s.Limits.StackBytes,
		}
		checked, err := failure.Sanitized.Run(ctx, shown.Case.Input(), limits)
		if err == nil && checked.Verdict == runner.Crash {
			return readTrace(s.Source, checked.Stderr)
		}
	}
	if shown.Verdict != runner.Crash && shown.Verdict != runner.MemoryLimit {
		return testcase.Observation{}, 0
	}
	return readTrace(s.Source, shown.Stderr)
}

// readTrace finds the student's own line in what a failed run wrote to standard error.
func readTrace(source *language.Source, stderr runner.Excerpt) (seen testcase.Observation, line int) {
	// Python gives the innermost call and the error last. All the others give them first.
	trace, pick := stderr.Start+"\n"+stderr.End, func(int) int { return 0 }
	if source.IsPython() {
		trace, pick = stderr.End, func(count int) int { return count - 1 }
	}
	places := regexp.MustCompile(`(?:^|[^\w])`+regexp.QuoteMeta(source.File)+`(?::|", line )(\d+)`).FindAllStringSubmatch(trace, -1)
	if places == nil {
		return seen, 0
	}
	line, _ = strconv.Atoi(places[pick(len(places))][1])

	said := ""
	if panicked := rustPanic.FindStringSubmatch(trace); panicked != nil {
		said = panicked[1] + panicked[2]
	} else if lines := headline.FindAllString(trace, -1); lines != nil {
		said = lines[pick(len(lines))]
	}
	said = strings.TrimSpace(strings.TrimPrefix(said, "runtime error: "))

	seen = testcase.Observation{ID: "runtime-error", Kind: testcase.Cause, Text: i18n.F("The program goes wrong here.")}
	for _, fault := range faults {
		if fault.pattern.MatchString(said) {
			seen.ID, seen.Text = fault.id, fault.cause
			break
		}
	}
	if said != "" {
		seen.Text = i18n.Join(seen.Text, i18n.Raw("("+shorten(said)+")"))
	}
	return seen, line
}

func shorten(message string) string {
	const most = 140
	if chars := []rune(message); len(chars) > most {
		return string(chars[:most]) + "…"
	}
	return message
}
