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
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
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
	p, err := t.build(ctx, source, stackBytes)
	if _, ok := errors.AsType[*CompileError](err); ok {
		err = cmp.Or(t.Verify(ctx, stackBytes), err)
	}
	return p, err
}

// Verify builds and runs a program that is known to be good. If that fails, it says what the machine lacks.
func (t *Toolchain) Verify(ctx context.Context, stackBytes int64) error {
	p, err := t.build(ctx, &Source{Name: t.file, File: t.file, Language: t.Language, Text: t.hello}, stackBytes)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		return t.broken(said(runner.Result{Output: failure.Output, Ending: failure.Stopped}))
	}
	if err != nil {
		return err
	}
	defer p.Close()
	result, err := p.Run(ctx, "", runner.Limits{CPU: 10 * time.Second, StackBytes: stackBytes})
	if err == nil && (result.Verdict != runner.Accepted || testcase.Normalize(result.Output) != "1\n") {
		return t.broken(said(result))
	}
	return err
}

// VerifyMachine is Verify for the toolchain that built the program, if any did.
func (p *Program) VerifyMachine(ctx context.Context) error {
	if !p.IsBuilt() {
		return nil
	}
	return p.toolchain.Verify(ctx, p.stackBytes)
}

func (t *Toolchain) build(ctx context.Context, source *Source, stackBytes int64) (*Program, error) {
	content, warnings := source.prepared()
	p := &Program{Language: t.Language, Source: source, toolchain: t, stackBytes: stackBytes}
	p.Warnings = slices.Concat(warnings, source.notInContest(strings.HasPrefix(t.system, "windows")))
	if err := p.makeFolder(); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(p.folder, source.File), []byte(content), 0o600); err != nil {
		p.Close()
		return nil, process.TemporaryFolderError(err)
	}
	p.command = p.runCommand(t.run, "main")
	p.cache = p.cacheFolder(ctx)

	err := p.compileAsContest(ctx)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		failure.Observations = append(p.explain(ctx, failure), p.Warnings...)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// makeFolder makes the build folder, with the support files in it.
func (p *Program) makeFolder() (err error) {
	if p.folder, err = newFolder("trisolver-build-"); err != nil {
		return err
	}
	files, _ := fs.Sub(support, "support") // It fails only on a malformed name.
	if err := os.CopyFS(p.folder, files); err != nil {
		p.Close()
		return process.TemporaryFolderError(err)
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
		_ = os.CopyFS(filepath.Join(p.folder, goCacheCopy), os.DirFS(p.cache))
		defer os.RemoveAll(filepath.Join(p.folder, goCacheCopy))
	}
	err := p.compile(ctx, p.buildCommands(name, more...))
	// In the sandbox a linker cannot make its output executable. Some languages have no such file.
	_ = os.Chmod(filepath.Join(p.folder, p.executable(name)), 0o700)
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

// diskFault is how a compiler says that it could not write.
var diskFault = regexp.MustCompile(`(?i)No space left on device|not enough space on the disk|Disk quota exceeded|Read-only file system`)

// compile tries each command until one succeeds. Otherwise it reports the errors of the first.
func (p *Program) compile(ctx context.Context, commands [][]string) error {
	var first error
	for _, command := range commands {
		spec, limits := p.confine(command, p.folder, buildLimits)
		result, err := spec.Run(ctx, "", limits)
		output := result.Stderr.Start + result.Output
		fault := diskFault.FindString(output)
		switch {
		case err != nil:
			return err
		case result.Verdict == runner.Accepted:
			return nil
		case result.Verdict != runner.Crash:
			return &CompileError{Stopped: i18n.F("the compiler was stopped: %v", result.Ending)}
		case fault != "" && !strings.Contains(p.Source.Text, fault):
			return process.TemporaryFolderError(errors.New(fault))
		case first == nil:
			first = p.compileError(output)
		}
	}
	return first
}
