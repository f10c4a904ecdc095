package language

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

//go:embed preload.cjs
var nodePreload []byte

// buildLimits stop a compiler that a source has sent into a loop.
var buildLimits = runner.Limits{Real: 3 * time.Minute, MemoryBytes: 4 << 30}

// Program is something that can be run, and what is known of its source.
type Program struct {
	process.Spec
	// Language and Source are nil if they are not known.
	Language *Language
	Source   *Source
	// Warning is anything about the source that the contest would not accept.
	Warning i18n.Text

	// plan is nil unless the program was built here.
	plan *plan
	// folder is removed by Close.
	folder string
}

// plan is what a language's commands need filled in.
type plan struct {
	system, tool, java string
	folder, file       string
	stackBytes         int64
}

// CompileError is a source that does not compile.
type CompileError struct {
	// Output is the compiler's first errors.
	Output string
	// Line is where the first one is, or 0.
	Line int
	// Stopped says why the compiler was stopped, if it was. It then has no Output.
	Stopped i18n.Text
}

func (e *CompileError) Error() string { return e.Output + e.Stopped.String() }

// Build compiles a source in a temporary folder. The caller closes the program.
func Build(ctx context.Context, source *Source, stackBytes int64) (*Program, error) {
	l := source.Language
	tool, err := l.findTool(ctx)
	if err != nil {
		return nil, err
	}
	content, warning := source.prepared()
	plan := &plan{system: l.systemOf(ctx, tool), tool: tool, file: source.File, stackBytes: stackBytes}
	if l.Name == "java" {
		plan.java, err = l.javaBeside(tool)
		if err != nil {
			return nil, err
		}
	}
	plan.folder, err = newFolder()
	if err != nil {
		return nil, err
	}

	p := &Program{
		Spec:     process.Spec{Command: plan.runCommand(l, "main"), Env: l.env},
		Language: l,
		Source:   source,
		Warning:  warning,
		plan:     plan,
		folder:   plan.folder,
	}
	err = os.WriteFile(filepath.Join(p.folder, source.File), []byte(content), 0o600)
	if err == nil {
		err = p.compile(ctx, plan.buildCommands(l, "main"))
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// newFolder makes a build folder, with what Node needs in it.
func newFolder() (string, error) {
	folder, err := os.MkdirTemp("", "trisolver-build-")
	if err != nil {
		return "", err
	}
	folder, errPath := filepath.Abs(folder)
	return folder, errors.Join(errPath, os.WriteFile(filepath.Join(folder, "preload.cjs"), nodePreload, 0o600))
}

// Run gives each run of a built program an empty folder. A command keeps the
// user's folder, since its words may be relative paths.
func (p *Program) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	spec := p.Spec
	if p.IsBuilt() {
		folder, err := os.MkdirTemp("", "trisolver-run-")
		if err != nil {
			return runner.Result{}, err
		}
		defer os.RemoveAll(folder)
		spec.Dir = folder
	}
	return spec.Run(ctx, input, limits)
}

// Close removes what was built.
func (p *Program) Close() {
	if p.folder != "" {
		_ = os.RemoveAll(p.folder) // What cannot be removed is left to the system.
	}
}

// IsBuilt reports whether the program was built here, and not given as a command.
func (p *Program) IsBuilt() bool { return p.plan != nil }

// buildCommands returns the commands that build the source into a program with
// that name. They use relative paths, since MinGW fails on a Korean user name.
func (p *plan) buildCommands(l *Language, name string, more ...string) [][]string {
	stack := strconv.FormatInt(p.stackBytes, 10)
	if p.system == "darwin" {
		// Its linker wants hexadecimal, and allows no more than this.
		stack = fmt.Sprintf("%#x", min(p.stackBytes, 512<<20))
	}
	values := strings.NewReplacer("{tool}", p.tool, "{source}", p.file, "{program}", p.executable(name), "{stack}", stack)
	var commands [][]string
	for _, command := range l.build {
		commands = append(commands, fill(slices.Concat(command, l.link[p.system], more), values))
	}
	return commands
}

func (p *plan) runCommand(l *Language, name string) []string {
	return fill(l.run, strings.NewReplacer(
		"{tool}", p.tool,
		"{java}", p.java,
		"{folder}", p.folder,
		"{source}", filepath.Join(p.folder, p.file),
		"{program}", filepath.Join(p.folder, p.executable(name)),
		"{preload}", filepath.Join(p.folder, "preload.cjs"),
	))
}

func (p *plan) executable(name string) string {
	if strings.HasPrefix(p.system, "windows") {
		return name + ".exe"
	}
	return name
}

func fill(words []string, values *strings.Replacer) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = values.Replace(word)
	}
	return filled
}

// compile tries each command until one succeeds. Otherwise it reports the errors of the first.
func (p *Program) compile(ctx context.Context, commands [][]string) error {
	var first error
	for _, command := range commands {
		result, err := process.Spec{Command: command, Env: p.Env, Dir: p.folder}.Run(ctx, "", buildLimits)
		switch {
		case err != nil:
			return err
		case result.Verdict == runner.Accepted:
			return nil
		case result.Verdict != runner.Crash:
			return &CompileError{Stopped: i18n.F("the compiler used too much time or memory")}
		case first == nil:
			first = p.compileError(result.Stderr.Start + result.Output)
		}
	}
	return first
}

func (p *Program) compileError(output string) *CompileError {
	const mostLines = 14
	var lines []string
	for line := range strings.Lines(output) {
		// Node adds its own stack, and Go a heading, neither of which is about the source.
		noise := strings.HasPrefix(line, "    at ") || strings.HasPrefix(line, "Node.js v") || strings.HasPrefix(line, "# command-line")
		if !noise && strings.TrimSpace(line) != "" && len(lines) < mostLines {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	failure := &CompileError{Output: p.Tidy(strings.Join(lines, "\n"))}
	place := regexp.MustCompile(regexp.QuoteMeta(p.Source.File) + `(?::|", line |, line )(\d+)`).FindStringSubmatch(output)
	if place != nil {
		failure.Line, _ = strconv.Atoi(place[1])
	}
	return failure
}

// Tidy puts the student's name for the source in place of the built copy's.
func (p *Program) Tidy(output string) string {
	if !p.IsBuilt() {
		return output
	}
	file, name := p.Source.File, p.Source.Name
	copied := filepath.Join(p.folder, file)
	return strings.NewReplacer(copied, name, filepath.ToSlash(copied), name, "./"+file, name, file, name).Replace(output)
}

// Sanitized builds the source again with the sanitizers. It returns nil if the
// language or the compiler has none. The result needs no closing of its own.
func (p *Program) Sanitized(ctx context.Context) runner.Runner {
	if !p.IsBuilt() || p.Language.sanitize == nil {
		return nil
	}
	if err := p.compile(ctx, p.plan.buildCommands(p.Language, "checked", p.Language.sanitize...)); err != nil {
		return nil
	}
	checked := *p
	checked.Command = p.plan.runCommand(p.Language, "checked")
	checked.Env = []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:color=never", "UBSAN_OPTIONS=print_stacktrace=1:color=never"}
	return &checked
}
