package folder

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// This file builds and runs a folder's own programs.

// Shared is what all folders share: the machine, and what their programs have printed.
// So a class is judged on one set of generated cases, with one answer to each.
type Shared struct {
	Machine *language.Machine

	mu      sync.Mutex
	results map[testcase.Key]runner.Result
	bytes   int
}

// mostSharedBytes bounds those results. When it is reached they are all dropped, and made again as needed.
const mostSharedBytes = 128 << 20

// checkHidden refuses a folder that every program in the sandbox could read.
func (s *Shared) checkHidden(dir string) error {
	if s.Machine.Sandboxed && sandbox.IsShared(dir) {
		return i18n.F("%q is among the system's files, which the sandbox does not hide: move it elsewhere", dir)
	}
	return nil
}

func (s *Shared) result(key testcase.Key) (runner.Result, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, ok := s.results[key]
	return result, ok
}

func (s *Shared) keep(key testcase.Key, result runner.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const entryBytes = 512
	size := entryBytes + len(result.Output) + len(result.Stderr.Start) + len(result.Stderr.End)
	if s.results == nil || s.bytes+size > mostSharedBytes {
		s.results, s.bytes = map[testcase.Key]runner.Result{}, 0
	}
	s.results[key] = result
	s.bytes += size
}

// lazyResult is a value that is made once. A try that was cancelled does not count.
type lazyResult[T any] struct {
	mu    sync.Mutex
	done  bool
	value T
	err   error
}

func (l *lazyResult[T]) get(ctx context.Context, create func() (T, error)) (T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.done {
		l.value, l.err = create()
		l.done = ctx.Err() == nil
	}
	return l.value, l.err
}

// helper is one program of a folder.
type helper struct {
	problem  *Problem
	name     string
	language *language.Language
	built    lazyResult[*language.Program]
}

// helperFor returns nil unless a file is in one of our languages.
func (p *Problem) helperFor(name string) *helper {
	l := language.OfFile(name)
	if l == nil {
		return nil
	}
	// Of the other tags, each means what the extension does, in some version.
	if strings.HasPrefix(p.languages[name], "pypy") {
		l, _ = language.Named("pypy")
	}
	return &helper{problem: p, name: name, language: l}
}

// limits are generous, since a helper is not what is being judged.
func (h *helper) limits() runner.Limits {
	own := h.language.Limits(h.problem.limits)
	return runner.Limits{
		CPU:         max(3*own.CPU, 10*time.Second),
		MemoryBytes: max(own.MemoryBytes, 1<<30),
		StackBytes:  language.StackFor(own.MemoryBytes),
		OutputBytes: mostTextBytes,
	}
}

func (h *helper) build(ctx context.Context) (*language.Program, error) {
	p := h.problem
	return h.built.get(ctx, func() (*language.Program, error) {
		content, err := p.readBytes(h.name)
		var source *language.Source
		if err == nil {
			source, err = language.NewSource(h.name, content, h.language)
		}
		if err == nil && source.IsC() {
			source.Headers, err = p.headersFor(source)
		}
		if err != nil {
			return nil, p.fault(h.name, i18n.Of(err))
		}
		program, err := p.shared.Machine.BuildHelper(ctx, source, h.limits().StackBytes)
		if failure, ok := errors.AsType[*language.CompileError](err); ok {
			return nil, p.fault(h.name, i18n.F("it does not build:\n%s", failure.Error()))
		}
		if err != nil && ctx.Err() == nil {
			// No student can be judged without it, whatever the reason is.
			return nil, p.fault(h.name, i18n.F("%v", err))
		}
		return program, err
	})
}

var includesTestlib = lazy.Regexp(`#\s*include\s*["<]testlib\.h`)

// headersFor returns the folder's own headers, and testlib.h if the source wants it.
func (p *Problem) headersFor(source *language.Source) (map[string]string, error) {
	const testlib = "testlib.h"
	headers := map[string]string{}
	for _, name := range p.headers {
		content, err := p.readBytes(name)
		if err != nil {
			return nil, i18n.F("%s: %v", name, err)
		}
		headers[name] = cp949.Decode(content)
	}
	if !includesTestlib().MatchString(source.Code(true)) {
		return headers, nil
	}
	dir, _ := filepath.Abs(p.dir)
	for below := ""; headers[testlib] == "" && dir != below; below, dir = dir, filepath.Dir(dir) {
		for _, place := range []string{testlib, "third_party/testlib/" + testlib} {
			if content, err := language.ReadFile(filepath.Join(dir, place)); err == nil {
				headers[testlib] = text.Decode(content)
			}
		}
	}
	if headers[testlib] == "" {
		return nil, i18n.F("it needs testlib.h. Get that from https://github.com/MikeMirzayanov/testlib, " +
			"and put it in the problem's folder or in one above it")
	}
	// On Windows it would otherwise want inputs with CR LF.
	headers[testlib] = "#define FOR_LINUX\n" + headers[testlib]
	return headers, nil
}

// run runs the helper, unless the result is known. That may be any verdict.
func (h *helper) run(ctx context.Context, call language.Call) (runner.Result, error) {
	program, err := h.build(ctx)
	if err != nil {
		return runner.Result{}, err
	}
	parts := fmt.Sprint(program.ID(), h.limits(), call.Args, testcase.KeyOf(call.Input))
	for _, file := range call.Files {
		parts += fmt.Sprint(testcase.KeyOf(file.Content))
	}
	key := testcase.KeyOf(parts)
	if result, ok := h.problem.shared.result(key); ok {
		return result, nil
	}
	result, err := program.Call(ctx, call, h.limits())
	if err == nil {
		result.Output = text.WithLineFeeds(result.Output)
		h.problem.shared.keep(key, result)
	}
	return result, err
}

// ending says how a helper failed, with the last line of its errors.
func ending(result runner.Result) i18n.Text {
	lines := strings.Split(strings.TrimSpace(result.Stderr.End), "\n")
	last := lines[len(lines)-1]
	if last == "" {
		return result.Ending
	}
	return i18n.F("%v, %s", result.Ending, quote(last))
}

// quote shows the start of a text on one line.
func quote(content string) string {
	const most = 200
	if len(content) > most {
		content = strings.ToValidUTF8(content[:most], "") + "…"
	}
	return strconv.Quote(content)
}
