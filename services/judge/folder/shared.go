package folder

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// Program is one of a folder's programs, ready to run. With a fake one, a folder's rules are tested with no compiler.
type Program interface {
	// ID is the same for as long as the source and the toolchain are.
	ID() string
	// Call fails only if ctx ends or the program cannot be started. Several calls may go on at once.
	Call(ctx context.Context, call language.Call, limits runner.Limits) (runner.Result, error)
}

// Shared is what all folders share: how their programs are built, and what those have printed.
// So a class is judged on one set of generated cases, with one answer to each.
type Shared struct {
	// Build fails with a *language.CompileError if the source is at fault, and not the machine.
	// BuildSubmission is the same for a student's reference, which is put in no cache.
	Build, BuildSubmission func(ctx context.Context, source *language.Source, stackBytes int64) (Program, error)
	Sandboxed              bool
	// HidesTests says that inputs come from people who may not see hidden tests, even if they guess one.
	HidesTests bool
	// CheckedDir has an empty file for each folder that has passed its checks. If it is not set, nothing is remembered.
	CheckedDir string
	// GrownDir has the inputs that were grown for each folder. If it is not set, they are grown for each opening.
	GrownDir string

	// growing has a channel for each content, which is full while that is being grown.
	growing sync.Map

	mu      sync.Mutex
	results map[harness.Key]runner.Result
	bytes   int
}

// NewShared builds programs on a machine, and remembers its checks in the user's cache.
func NewShared(machine *language.Machine) *Shared {
	s := &Shared{Sandboxed: machine.Sandboxed}
	s.Build = func(ctx context.Context, source *language.Source, stackBytes int64) (Program, error) {
		return machine.BuildHelper(ctx, source, stackBytes)
	}
	s.BuildSubmission = func(ctx context.Context, source *language.Source, stackBytes int64) (Program, error) {
		return machine.Build(ctx, source, stackBytes)
	}
	if caches, err := os.UserCacheDir(); err == nil {
		s.CheckedDir = filepath.Join(caches, "trisolver", "checked")
		s.GrownDir = filepath.Join(caches, "trisolver", "grown")
	}
	return s
}

// mostSharedBytes bounds those results. When it is reached they are all dropped, and made again as needed.
const mostSharedBytes = 128 << 20

// checkHidden refuses a folder that every program in the sandbox could read.
func (s *Shared) checkHidden(dir string) error {
	if s.Sandboxed && sandbox.IsShared(dir) {
		return i18n.F("%q is among the system's files, which the sandbox does not hide: move it elsewhere", dir)
	}
	return nil
}

func (s *Shared) result(key harness.Key) (runner.Result, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, ok := s.results[key]
	return result, ok
}

func (s *Shared) keep(key harness.Key, result runner.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const entryBytes = 512
	size := entryBytes + len(result.Output) + len(result.Stderr.Start) + len(result.Stderr.End)
	if s.results == nil || s.bytes+size > mostSharedBytes {
		s.results, s.bytes = map[harness.Key]runner.Result{}, 0
	}
	s.results[key] = result
	s.bytes += size
}
