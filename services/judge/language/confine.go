package language

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// This file says what builds and runs may do in the sandbox.

// The bounds that the sandbox adds to a problem's own limits.
const (
	mostThreads      = 256
	runDiskBytes     = 32 << 20
	buildDiskBytes   = 256 << 20
	buildMemoryBytes = 1 << 30
)

// confine returns the spec and the limits for a build or a run in a folder.
func (p *Program) confine(command []string, folder string, limits runner.Limits) (process.Spec, runner.Limits) {
	t := p.toolchain
	spec := process.Spec{Command: command, Env: t.environment(), Dir: folder}
	if !t.sandboxed {
		return spec, limits
	}
	path := []string{filepath.Dir(cmp.Or(t.java, t.tool)), "/usr/local/bin", "/usr/bin", "/bin"}
	spec.Env = append([]string{"PATH=" + strings.Join(path, ":"), "TMPDIR=" + folder}, t.env...)
	spec.Sandbox = &sandbox.Policy{Read: append([]string{p.folder}, t.readable...), SocketPair: t.java != ""}
	limits.Threads, limits.DiskBytes = mostThreads, runDiskBytes
	if folder == p.folder {
		spec.Env = append(spec.Env, "GOCACHE="+filepath.Join(folder, goCacheCopy))
		spec.Sandbox.Read, spec.Sandbox.Compiler = append(spec.Sandbox.Read, p.cache), true
		limits.DiskBytes, limits.MemoryBytes = buildDiskBytes, buildMemoryBytes
	}
	return spec, limits
}

// findReadable returns the parts of the toolchain. A tool is in the folder bin of its
// home, which may be a user's whole home folder, so only some parts of that are taken.
func (t *Toolchain) findReadable() []string {
	var paths []string
	add := func(pattern string) {
		found, _ := filepath.Glob(pattern)
		paths = append(paths, found...)
	}
	for _, tool := range []string{t.tool, t.java} {
		real, err := filepath.EvalSymlinks(tool)
		if tool == "" || err != nil {
			continue
		}
		paths = append(paths, real)
		// A virtual environment has one home where its link is, and another where that leads.
		for _, bin := range []string{filepath.Dir(tool), filepath.Dir(real)} {
			for _, part := range t.parts {
				add(filepath.Join(bin, "..", part))
			}
		}
	}
	for _, pattern := range t.settings {
		add(pattern)
	}
	return paths
}

var (
	denied = regexp.MustCompile(`Operation not permitted|operation not permitted|[Pp]ermission denied|\bE(PERM|ACCES)\b|AccessDenied`)
	// forbidden matches the calls that C lets fail without a word.
	forbidden = regexp.MustCompile(`\b(?:v?fork|socket|system|popen|posix_spawnp?|kill|ptrace|mkdir|chmod|unlink)\s*\(|` +
		`open\s*\(\s*"(?:/[^d]|\.\./)`)
)

// Refusal returns an observation if the sandbox seems to have refused something to a
// program or its compiler, which wrote output to standard error.
func (m *Machine) Refusal(source *Source, output string) []testcase.Observation {
	if !m.Sandboxed {
		return nil
	}
	rule := i18n.F("A program may not use the network, start or signal a process, or touch any file outside its own folder.")
	if denied.MatchString(output) {
		return testcase.Observed("refused", testcase.Cause, i18n.Join(i18n.F("The sandbox refused something that the program tried."), rule))
	}
	code := source.Code(true)
	if call := forbidden.FindStringIndex(code); call != nil && source.IsC() {
		where := i18n.F("Line %d has a call that the sandbox refuses.", LineAt(code, call[0]))
		return testcase.Observed("refused", testcase.Warning, i18n.Join(where, rule))
	}
	return nil
}
