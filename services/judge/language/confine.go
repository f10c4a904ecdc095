package language

import (
	"cmp"
	"path/filepath"
	"strings"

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
	spec.Sandbox = &sandbox.Policy{Read: append([]string{p.folder.Path}, t.readable...)}
	limits.Threads, limits.DiskBytes = mostThreads, runDiskBytes
	if folder == p.folder.Path {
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
