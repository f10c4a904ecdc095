package language

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// CompileError is a source that does not compile.
type CompileError struct {
	// Output is the compiler's first errors.
	Output string
	// Line is the line to change, or 0.
	Line int
	// Stopped says why the compiler was stopped, if it was. It then has no Output.
	Stopped i18n.Text
	// Findings say what the compiler leaves unsaid.
	Findings []finding.Finding

	// first is the first error's own line of Output.
	first string
}

func (e *CompileError) Error() string { return e.Output + e.Stopped.String() }

// noise matches what tools add that is not about the source: Node's own stack, Go's
// heading, the Java machine's warnings, and GCC's notes on flags that are for Clang.
var noise = lazy.Regexp(`^    at |^Node\.js v|^# command-line|^# _/| VM warning: |^cc1\w*: (note|warning): |^\s*$`)

func (p *Program) compileError(output string) *CompileError {
	const mostLines = 14
	var lines []string
	for line := range strings.Lines(output) {
		if !noise().MatchString(line) && len(lines) < mostLines {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	failure := &CompileError{Output: p.Tidy(strings.Join(lines, "\n"))}
	// The source's own first error is better than "In file included from", which is better than nothing.
	file := regexp.QuoteMeta(p.Source.File)
	for _, pattern := range []string{`:(\d+):(?:\d+:)? +(?:(?:fatal )?error|required from here).*`, `(?::|", line |, line )(\d+).*`} {
		if place := regexp.MustCompile(file + pattern).FindStringSubmatch(output); place != nil && failure.Line == 0 {
			failure.Line, _ = strconv.Atoi(place[1])
			failure.first = place[0]
		}
	}
	// An empty block is noticed only after it, but the line that opens it is the one to change.
	if strings.Contains(output, "expected an indented block") && p.Source.IsPython() {
		failure.Line--
	}
	code := strings.Split(p.Source.Code(true), "\n")
	for failure.Line > 1 && (failure.Line > len(code) || strings.TrimSpace(code[failure.Line-1]) == "") {
		failure.Line--
	}
	return failure
}

// noMain matches how linkers and the Java machine say that a program has nowhere to start.
var noMain = lazy.Regexp("undefined (reference to|symbol:) [`'‘]?w?(WinMain|main)\\b|\"_main\", referenced|" +
	"[Mm]ain method (not found|is not static)|Could not find or load main class|no main manifest attribute")

// NoMain returns the observation for a tool's output, if that says that the program has no main.
func NoMain(output string) []finding.Finding {
	if !noMain().MatchString(output) {
		return nil
	}
	return finding.Observed("no-main", finding.Cause, i18n.F("The source has no function main, where a program starts. "+
		"Check its spelling, and in Java that it is public static void main(String[] args)."))
}

// headers has the names that students most often use without their header.
var headers = map[string]string{
	"algorithm": "sort min max min_element max_element reverse fill find count",
	"array":     "array",
	"climits":   "INT_MAX INT_MIN LLONG_MAX LONG_MAX LLONG_MIN",
	"cmath":     "ceil floor pow sqrt",
	"cstdint":   "int64_t uint64_t",
	"cstdio":    "scanf printf puts getchar",
	"cstring":   "memset memcpy strlen strcmp strcpy",
	"deque":     "deque",
	"iostream":  "cin cout endl",
	"limits":    "numeric_limits",
	"limits.h":  "INT_MAX INT_MIN LLONG_MAX LONG_MAX LLONG_MIN",
	"map":       "map",
	"queue":     "queue priority_queue",
	"set":       "set",
	"stack":     "stack",
	"stdbool.h": "bool true false",
	"string":    "string getline stoi to_string",
	"tuple":     "tuple make_tuple tie",
	"vector":    "vector",
}

var identifier = lazy.Regexp(`\w+`)

// tooOldFor returns an error if a source may be right, and fail only
// because the toolchain lacks a name that the contest has.
func (t *Toolchain) tooOldFor(ctx context.Context, failure *CompileError) error {
	isCause := func(seen finding.Finding) bool { return seen.Kind.IsCause() }
	// Compilers report errors of syntax before any other.
	first := firstError().FindString(failure.Output)
	if t.unknownName == "" || !regexp.MustCompile(t.unknownName).MatchString(first) {
		return nil
	}
	version, old := t.isOld(ctx)
	if !old || slices.ContainsFunc(failure.Findings, isCause) {
		return nil
	}
	return i18n.F("your program was not judged. "+
		"This machine has %s %s, which is older than the contest's, and it does not know a name in your source. "+
		"It says: %s\nCheck the spelling, or install a newer version.", t.Name, version, first)
}

var firstError = lazy.Regexp(`.*\berror\b.*`)

// explain says what the compiler leaves unsaid.
func (p *Program) explain(ctx context.Context, failure *CompileError) []finding.Finding {
	seen := slices.Concat(p.Source.pastedCharacter(), p.Source.unclosedBrace(), NoMain(failure.Output))
	if seen == nil && p.Source.IsC() {
		seen = p.missingHeader(ctx, failure)
	}
	if version, old := p.toolchain.isOld(ctx); old && seen == nil {
		text := i18n.F("This machine has %s %s, which is older than the contest's. "+
			"It may refuse code that the contest accepts.",
			p.Language.Name, version)
		return finding.Observed("old-compiler", finding.Warning, text)
	}
	return seen
}

// missingHeader names a header only if including it ends the first error.
func (p *Program) missingHeader(ctx context.Context, failure *CompileError) []finding.Finding {
	words := identifier().FindAllString(failure.first, -1)
	for _, header := range slices.Sorted(maps.Keys(headers)) {
		isUsed := slices.ContainsFunc(strings.Fields(headers[header]), func(name string) bool { return slices.Contains(words, name) })
		if !isUsed || strings.HasSuffix(header, ".h") != (p.Language.Name == "c") {
			continue
		}
		err := p.compile(ctx, p.buildCommands("main", "-fsyntax-only", "-include", header)[:1])
		if next, ok := errors.AsType[*CompileError](err); err == nil || ok && next.Line > failure.Line {
			return finding.Observed("missing-header", finding.Cause, i18n.F("A header is missing: add #include <%s> at the top.", header))
		}
	}
	return nil
}
