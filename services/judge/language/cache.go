package language

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// buildCache is a folder of what many builds of a language share. It is filled once
// for each toolchain, from nothing that a student wrote, and builds only read it.
type buildCache struct {
	// helps reports whether a build would gain by it.
	helps func(p *Program) bool
	// files are put in the folder, and then fill is run there.
	files map[string]string
	fill  []string
	// filling keeps two builds from filling it at once.
	filling sync.Mutex
}

// precompiledHeader saves most of the time that GCC takes to read bits/stdc++.h.
// GCC passes over it in a build whose flags do not match, so the build with sanitizers has its own.
func precompiledHeader(flags ...string) *buildCache {
	compile := []string{"-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch"}
	return &buildCache{
		helps: func(p *Program) bool { return strings.Contains(p.Source.Text, "bits/stdc++.h") },
		files: map[string]string{
			"all.h":         "#include <bits/stdc++.h>\n",
			"bits/stdc++.h": "#include_next <bits/stdc++.h>\n",
		},
		fill: slices.Concat(gccFlags("gnu++17"), flags, compile),
	}
}

// goPackages has the packages that programs commonly use, which take 8 s to compile.
// Outside the sandbox, the user's own cache does that job.
var goPackages = buildCache{
	helps: func(p *Program) bool { return p.toolchain.sandboxed },
	fill: []string{
		"{tool}", "build", "bufio", "container/heap", "container/list", "fmt", "log", "math/big", "regexp", "runtime/debug", "sort",
	},
}

// goCacheCopy is where a build in the sandbox has its own copy of those.
const goCacheCopy = "go-cache"

// FillCaches fills the toolchain's build caches, so that no judging need wait for that.
func (t *Toolchain) FillCaches(ctx context.Context) {
	t.folderOf(ctx, t.cache)
	t.folderOf(ctx, t.checkedCache)
}

// cacheFor returns the folder of a cache if that would help to build the program, and otherwise "".
func (p *Program) cacheFor(ctx context.Context, cache *buildCache) string {
	if cache == nil || !cache.helps(p) {
		return ""
	}
	return p.toolchain.folderOf(ctx, cache)
}

// folderOf fills a cache if need be. It returns "" if it cannot, and builds are then only slower.
func (t *Toolchain) folderOf(ctx context.Context, cache *buildCache) string {
	caches, err := os.UserCacheDir()
	if err != nil || cache == nil {
		return ""
	}
	parent := filepath.Join(caches, "trisolver")
	key := sha256.Sum256(fmt.Append(nil, t.tool, t.about(ctx), cache.fill))
	folder := filepath.Join(parent, fmt.Sprintf("%s-%x", t.Name, key[:8]))
	cache.filling.Lock()
	defer cache.filling.Unlock()
	if isCached(folder) {
		return folder
	}
	if os.MkdirAll(parent, 0o700) != nil || t.fillCache(ctx, cache, folder) != nil {
		return ""
	}
	return folder
}

func (t *Toolchain) fillCache(ctx context.Context, cache *buildCache, folder string) error {
	tempdir.Sweep(filepath.Dir(folder))
	filling, err := tempdir.New(filepath.Dir(folder))
	if err != nil {
		return err
	}
	defer filling.Remove()
	work := filling.Path
	for name, content := range cache.files {
		path := filepath.Join(work, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return err
		}
	}
	command := fill(cache.fill, strings.NewReplacer("{tool}", t.tool))
	result, err := process.Spec{Command: command, Env: append(t.environment(), "GOCACHE="+work), Dir: work}.Run(ctx, "", buildLimits)
	if err != nil || result.Verdict != runner.Accepted {
		return cmp.Or(err, errors.New(said(result)))
	}
	return putInCache(filling, folder)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
