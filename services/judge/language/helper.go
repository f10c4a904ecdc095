package language

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// This file keeps the built programs of problems, since one with testlib.h takes seconds to compile.

// mostHelperBytes bounds their cache. Those that were used longest ago make room.
const mostHelperBytes = 256 << 20

// BuildHelper is Build for a program that is run again and again, and that may include some headers.
// It is built once for each content and toolchain. The sandbox lets no other program see it. It needs no closing.
func (m *Machine) BuildHelper(ctx context.Context, source *Source, stackBytes int64) (*Program, error) {
	t, err := m.Find(ctx, source.Language)
	if err != nil {
		return nil, err
	}
	caches, err := os.UserCacheDir()
	parent := filepath.Join(caches, "trisolver", "helpers")
	if err == nil {
		err = os.MkdirAll(parent, 0o700)
	}
	if err != nil {
		return nil, i18n.F("there is no folder for the cache of built programs (%v)", err)
	}
	// The folder has a copy of run-helper.py, which must be this version's.
	launcher, _ := support.ReadFile("support/run-helper.py") // It is embedded, so this cannot fail.
	inputs := []any{
		t.tool, t.about(ctx), t.Language.build, launcher, fmt.Sprint(stackBytes), source.Text, source.Headers,
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%q", inputs))
	folder := filepath.Join(parent, fmt.Sprintf("%x", key[:16]))
	if !isCached(folder) {
		tempdir.Sweep(parent)
		built, err := t.buildAndVerify(ctx, source, stackBytes, parent)
		if failure, ok := errors.AsType[*CompileError](err); ok && lacksBoost().MatchString(failure.Output) {
			return nil, i18n.F("the library Boost is not installed. To get it: %v", t.howToGetBoost())
		}
		if err != nil {
			return nil, err
		}
		defer built.Close()
		if err := putInCache(built.folder, folder); err != nil {
			return nil, err
		}
		defer TrimCache(parent, mostHelperBytes)
	}
	_ = os.Chtimes(folder, time.Time{}, time.Now()) // If this fails, it is only built again sooner.
	p := t.newProgram(source, stackBytes)
	p.folder = &tempdir.Dir{Path: folder}
	p.command = p.runCommand(t.run, "main")
	if t.helperRun != nil {
		p.command = p.runCommand(t.helperRun, "main")
	}
	return p, nil
}

// lacksBoost matches how GCC and Clang say that they cannot find one of Boost's headers.
var lacksBoost = lazy.Regexp(`boost/\S+(: No such file|' file not found)`)

func (t *Toolchain) howToGetBoost() i18n.Text {
	switch runtime.GOOS {
	case "windows":
		// What winget puts on the PATH may be only a link.
		tool, _ := filepath.EvalSymlinks(t.tool)
		return i18n.F("download it from https://www.boost.org, and copy the folder boost from inside it into %s",
			filepath.Join(cmp.Or(tool, t.tool), "..", "..", "include"))
	case "darwin":
		return i18n.Raw("brew install boost")
	}
	return i18n.Raw("sudo apt install libboost-dev")
}

// TrimCache keeps the files and folders in a cache that were used last, as far as they fit.
func TrimCache(parent string, mostBytes int64) {
	var kept []fs.FileInfo
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !tempdir.Is(entry.Name()) {
			kept = append(kept, info)
		}
	}
	slices.SortFunc(kept, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, info := range kept {
		path := filepath.Join(parent, info.Name())
		if total += process.DiskUsed(path, mostBytes); total > mostBytes && i > 0 {
			_ = os.RemoveAll(path) // What is in use on Windows goes the next time.
		}
	}
}
