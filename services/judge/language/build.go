package language

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// support is copied into every build folder.
//
//go:embed support
var support embed.FS

// buildLimits stop a compiler that a source has sent into a loop.
var buildLimits = runner.Limits{CPU: time.Minute, MemoryBytes: 4 << 30}

// Build compiles a source in a temporary folder. The caller closes the program.
// The error is a *CompileError only if the source is at fault, and not the machine.
func (m *Machine) Build(ctx context.Context, source *Source, stackBytes int64) (*Program, error) {
	t, err := m.Find(ctx, source.Language)
	if err != nil {
		return nil, err
	}
	tempdir.Sweep(os.TempDir())
	return t.buildAndVerify(ctx, source, stackBytes, "")
}

// buildAndVerify builds in a new folder under parent, which is as for tempdir.New.
func (t *Toolchain) buildAndVerify(ctx context.Context, source *Source, stackBytes int64, parent string) (*Program, error) {
	p, err := t.build(ctx, source, stackBytes, parent)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		return nil, cmp.Or(t.Verify(ctx, stackBytes), t.tooOldFor(ctx, failure), err)
	}
	if errors.Is(err, process.ErrCannotRun) {
		return nil, cmp.Or(t.Verify(ctx, stackBytes), err)
	}
	return p, err
}

// ErrOnlyInSandbox marks a toolchain that works, but not in the sandbox.
var ErrOnlyInSandbox = new(i18n.F("it fails only in the sandbox"))

// Verify builds and runs a program that is known to be good. If that fails, it says what the machine lacks.
func (t *Toolchain) Verify(ctx context.Context, stackBytes int64) error {
	err := t.runHello(ctx, stackBytes)
	if err == nil || !t.sandboxed {
		return err
	}
	// This program is our own, so it may run outside the sandbox to show whether that is the cause.
	free := *t
	free.sandboxed = false
	if errFree := free.runHello(ctx, stackBytes); errFree != nil {
		return errFree
	}
	if broken, ok := errors.AsType[*brokenError](err); ok {
		err = i18n.Raw(broken.said)
	}
	return i18n.F("%s is installed, but %v, so your program was not judged. It says: %v", t.Name, ErrOnlyInSandbox, err)
}

func (t *Toolchain) runHello(ctx context.Context, stackBytes int64) error {
	result, err := t.runOwn(ctx, t.hello, stackBytes)
	if err == nil && compare.Normalize(result.Output) != "1\n" {
		return t.broken(said(result))
	}
	return err
}

// measureEmpty returns the memory that an empty program takes, which it measures once.
func (t *Toolchain) measureEmpty(ctx context.Context, stackBytes int64) (int64, error) {
	return t.emptyBytes.Get(func() (int64, error) {
		result, err := t.runOwn(ctx, cmp.Or(t.empty, t.hello), stackBytes)
		return result.Usage.PeakBytes, err
	})
}

// runOwn builds and runs a source of our own. If that fails, the toolchain is broken.
func (t *Toolchain) runOwn(ctx context.Context, text string, stackBytes int64) (runner.Result, error) {
	p, err := t.build(ctx, &Source{Name: t.file, File: t.file, Language: t.Language, Text: text}, stackBytes, "")
	if failure, ok := errors.AsType[*CompileError](err); ok {
		err = t.broken(said(runner.Result{Output: failure.Output, Ending: failure.Stopped}))
	}
	if err != nil {
		return runner.Result{}, err
	}
	defer p.Close()
	result, err := p.Run(ctx, "", runner.Limits{CPU: 10 * time.Second, StackBytes: stackBytes})
	if err == nil && result.Verdict != runner.Accepted {
		err = t.broken(said(result))
	}
	return result, err
}

// VerifyMachine is Verify for the toolchain that built the program, if any did.
func (p *Program) VerifyMachine(ctx context.Context) error {
	if !p.IsBuilt() {
		return nil
	}
	return p.toolchain.Verify(ctx, p.stackBytes)
}

func (t *Toolchain) newProgram(source *Source, stackBytes int64) *Program {
	return &Program{Language: t.Language, Source: source, toolchain: t, stackBytes: stackBytes, space: new(spaceCheck)}
}

func (t *Toolchain) build(ctx context.Context, source *Source, stackBytes int64, parent string) (*Program, error) {
	content, warnings := source.prepared()
	p := t.newProgram(source, stackBytes)
	p.Warnings = slices.Concat(warnings, source.notInContest(strings.HasPrefix(t.system, "windows")))
	if err := p.makeFolder(parent); err != nil {
		return nil, err
	}
	files := []File{{source.File, content}}
	for name, header := range source.Headers {
		files = append(files, File{filepath.Join("include", name), header})
	}
	if err := writeFiles(p.folder.Path, files); err != nil {
		p.Close()
		return nil, err
	}
	p.command = p.runCommand(t.run, "main")
	p.cache = p.cacheFor(ctx, t.cache)

	err := p.compileAsContest(ctx)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		failure.Findings = append(p.explain(ctx, failure), p.Warnings...)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// makeFolder makes the build folder, with the support files in it.
func (p *Program) makeFolder(parent string) (err error) {
	if p.folder, err = tempdir.New(parent); err != nil {
		return err
	}
	files, _ := fs.Sub(support, "support") // It fails only on a malformed name.
	if err := os.CopyFS(p.folder.Path, files); err != nil {
		p.Close()
		return tempdir.WriteError(err)
	}
	return nil
}

// compileAsContest compiles the source, and warns if only this machine would take it.
func (p *Program) compileAsContest(ctx context.Context) error {
	l := p.Language
	if l.contestBuild == nil {
		return p.link(ctx, "main")
	}
	err := p.compile(ctx, [][]string{p.buildCommand(l.contestBuild, "main")})
	refusal, ok := errors.AsType[*CompileError](err)
	if !ok || !refusal.Stopped.IsEmpty() {
		return err
	}
	err = p.compile(ctx, p.buildCommands("main"))
	// An old compiler refuses the stricter flags themselves, and then names no line.
	if err == nil && refusal.Line > 0 {
		p.Warnings = append(p.Warnings, p.Source.warnAt(refusal.Line, l.notInContest))
	}
	return err
}

// link compiles the source into a program with that name.
func (p *Program) link(ctx context.Context, name string, more ...string) error {
	if p.toolchain.cache == &goPackages && p.cache != "" {
		// Go writes to its cache, so it gets a copy. Without one it would only be slower.
		_ = os.CopyFS(filepath.Join(p.folder.Path, goCacheCopy), os.DirFS(p.cache))
		defer os.RemoveAll(filepath.Join(p.folder.Path, goCacheCopy))
	}
	err := p.compile(ctx, p.buildCommands(name, more...))
	// In the sandbox a linker cannot make its output executable. Some languages have no such file.
	_ = os.Chmod(filepath.Join(p.folder.Path, p.executable(name)), 0o700)
	return err
}

// buildCommands returns the commands that build the source into a program with that name.
func (p *Program) buildCommands(name string, more ...string) [][]string {
	var commands [][]string
	for _, command := range p.Language.build {
		commands = append(commands, p.buildCommand(slices.Concat(command, p.Language.link[p.toolchain.system], more), name))
	}
	return commands
}

// buildCommand uses relative paths, since MinGW fails on a Korean user name.
func (p *Program) buildCommand(words []string, name string) []string {
	stack := strconv.FormatInt(p.stackBytes, 10)
	if p.toolchain.system == "darwin" {
		// Its linker wants hexadecimal, and allows no more than this.
		stack = fmt.Sprintf("%#x", min(p.stackBytes, 512<<20))
	}
	return fill(words, strings.NewReplacer(
		"{tool}", p.toolchain.tool,
		"{source}", p.Source.File,
		"{program}", p.executable(name),
		"{cache}", cmp.Or(p.cache, "."),
		"{stack}", stack,
	))
}

// diskFault is how a compiler or a program says that it could not write.
var diskFault = lazy.Regexp(`(?i)No space left on device|not enough space on the disk|Disk quota exceeded|Read-only file system`)

// compile tries each command until one succeeds. Otherwise it reports the errors of the first.
func (p *Program) compile(ctx context.Context, commands [][]string) error {
	var first error
	for _, command := range commands {
		spec, limits := p.confine(command, p.folder.Path, buildLimits)
		result, err := spec.Run(ctx, "", limits)
		output := result.Stderr.Start + result.Output
		fault := diskFault().FindString(output)
		switch {
		case err != nil:
			return err
		case result.Verdict == runner.Accepted:
			return nil
		case result.Verdict != runner.Crash:
			return &CompileError{Stopped: i18n.F("the compiler was stopped: %v", result.Ending)}
		case fault != "" && !strings.Contains(p.Source.Text, fault):
			return tempdir.WriteError(errors.New(fault))
		case first == nil:
			first = p.compileError(output)
		}
	}
	return first
}
