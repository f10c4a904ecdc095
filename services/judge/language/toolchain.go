package language

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Machine builds sources with the toolchains that are installed, and looks for each only until it is found.
// The zero Machine is ready to use.
type Machine struct {
	// Sandboxed confines every build and run. Check with sandbox.Check first.
	Sandboxed bool

	found sync.Map // from *Language to *lazy.Result[*Toolchain]
}

// Toolchain is a language's compiler or interpreter on one machine.
type Toolchain struct {
	*Language
	// tool is its path, and java that of the virtual machine, if the language needs one.
	tool, java string
	// system is the key of Language.link that suits it.
	system    string
	sandboxed bool
	// readable is what the sandbox lets it read.
	readable []string
	// said is what it has said of its version, since some take seconds to say it.
	said *lazy.Result[string]
	// emptyBytes is the memory that an empty program takes.
	emptyBytes *lazy.Result[int64]
}

// keptVariable matches the variables that say where things are. Any other, such as
// NODE_OPTIONS or _JAVA_OPTIONS, might change a verdict.
var keptVariable = lazy.Regexp(`(?i)^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_\w+|TMPDIR|TE?MP|LD_LIBRARY_PATH|` +
	`SystemRoot|SystemDrive|windir|ComSpec|Program(Files|Data)[^=]*|LIB|SDKROOT|DEVELOPER_DIR|JAVA_HOME|GOROOT|GOCACHE|CARGO_HOME|` +
	`(RUSTUP|PYENV|ASDF|MISE|VOLTA|NVM|JENV|NIX)_\w+)=`)

// environment returns the variables with which the language's tools and programs run.
func (l *Language) environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !keptVariable().MatchString(variable) })
	return append(kept, l.env...)
}

// Find returns a language's toolchain, or says how to get one. Builds that ask at once share one search.
func (m *Machine) Find(ctx context.Context, l *Language) (*Toolchain, error) {
	result, _ := m.found.LoadOrStore(l, new(lazy.Result[*Toolchain]))
	return result.(*lazy.Result[*Toolchain]).Get(func() (*Toolchain, error) { return m.search(ctx, l) })
}

func (m *Machine) search(ctx context.Context, l *Language) (*Toolchain, error) {
	refreshPath()
	tool, err := l.findTool(ctx)
	if err != nil {
		return nil, err
	}
	t := &Toolchain{Language: l, tool: tool, system: runtime.GOOS, sandboxed: m.Sandboxed}
	t.said = new(lazy.Result[string])
	t.emptyBytes = new(lazy.Result[int64])
	if l.run[0] == "{java}" {
		if t.java, err = l.javaBeside(tool); err != nil {
			return nil, err
		}
	}
	if l.needsThatVersion {
		if version, old := t.isOld(ctx); old {
			return nil, i18n.F("%s %d or later is needed, but this machine has %s. To get it: %s",
				l.Name, l.contestVersion[0], version, l.HowToGet())
		}
	}
	if l.link["windows-msvc"] != nil && t.system == "windows" && strings.Contains(t.about(ctx), "msvc") {
		t.system = "windows-msvc"
	}
	t.readable = t.findReadable()
	return t, nil
}

// javaHome matches the path among Java's settings. The other probes print a path and nothing else.
var javaHome = lazy.Regexp(`java\.home = ([^\r\n]+)`)

func (l *Language) findTool(ctx context.Context) (string, error) {
	failure := l.missing(l.tools[0][0])
	for _, tool := range l.tools {
		path, err := exec.LookPath(tool[0])
		if err != nil {
			continue
		}
		if l.probe == nil {
			return path, nil
		}
		result, err := l.ask(ctx, slices.Concat([]string{path}, tool[1:], l.probe))
		if ctx.Err() != nil || err != nil && !errors.Is(err, process.ErrCannotRun) {
			return "", cmp.Or(ctx.Err(), err)
		}
		if result.Verdict != runner.Accepted {
			failure = l.broken(said(result))
			continue
		}
		printed := strings.TrimSpace(result.Output)
		if home := javaHome().FindStringSubmatch(result.Stderr.Start); home != nil {
			printed = home[1]
		}
		if real, err := exec.LookPath(filepath.Join(printed, l.inPath)); err == nil && filepath.IsAbs(real) {
			return real, nil
		}
		return path, nil
	}
	return "", failure
}

// ask runs a short command.
func (l *Language) ask(ctx context.Context, command []string) (runner.Result, error) {
	return process.Spec{Command: command, Env: l.environment()}.Run(ctx, "", runner.Limits{CPU: 20 * time.Second})
}

// about returns all that the tool says of its version.
func (t *Toolchain) about(ctx context.Context) string {
	// If it cannot be asked, it has said nothing, and is asked again the next time.
	about, _ := t.said.Get(func() (string, error) {
		result, err := t.ask(ctx, append([]string{t.tool}, t.version...))
		return result.Output + result.Stderr.End, err
	})
	return about
}

var versionNumber = lazy.Regexp(`\d+(\.\d+)+`)

// Version returns the tool's version, such as 12.2.0, or "" if it will not say.
func (t *Toolchain) Version(ctx context.Context) string {
	return versionNumber().FindString(t.about(ctx))
}

// isOld reports whether the tool is known to be older than the contest's.
func (t *Toolchain) isOld(ctx context.Context) (version string, old bool) {
	if t.contestVersion == nil {
		return "", false
	}
	version = t.Version(ctx)
	var numbers []int
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return version, version != "" && slices.Compare(numbers, t.contestVersion) < 0
}

// javaBeside returns the java that belongs to a compiler. The first on the PATH may
// be older, and unable to load what that compiles.
func (l *Language) javaBeside(compiler string) (string, error) {
	beside, inHome := filepath.Join(filepath.Dir(compiler), "java"), filepath.Join(os.Getenv("JAVA_HOME"), "bin", "java")
	for _, java := range []string{beside, inHome, "java"} {
		if path, err := exec.LookPath(java); err == nil && filepath.IsAbs(path) {
			return path, nil
		}
	}
	return "", l.missing("java")
}

// HowToGet returns the command or the address by which the language is installed on this system.
func (l *Language) HowToGet() string { return cmp.Or(l.install[runtime.GOOS], l.install["linux"]) }

func (l *Language) missing(tool string) error {
	return i18n.F("%s is needed for %s, but is not on the PATH. To get it: %s", tool, l.Name, l.HowToGet())
}

// brokenError is a tool that is installed, and does not work.
type brokenError struct {
	*Language
	said string
}

func (l *Language) broken(said string) error { return &brokenError{l, said} }

func (e *brokenError) Error() string { return e.Text().String() }

// Text lets the error be translated.
func (e *brokenError) Text() i18n.Text {
	return i18n.F("%s does not work on this machine, even for a program that is known to be good, so yours was not judged. It says: %s\n"+
		"Check that the disk has room, that the home folder is there, and that no ulimit -v is set. To install it: %s",
		e.Name, e.said, e.HowToGet())
}

// said returns the start of what a failed command wrote, or else how it ended.
func said(result runner.Result) string {
	words := strings.Fields(result.Stderr.Start + " " + result.Output)
	return cmp.Or(strings.Join(words[:min(len(words), 40)], " "), result.Ending.String())
}
