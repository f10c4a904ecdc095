package folder

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// This file builds and runs a folder's own programs.

// helper is one program of a folder.
type helper struct {
	problem     *Problem
	name        string
	language    *language.Language
	isGenerator bool
	built       lazy.Result[Program]
	// accidents has the results that may be the machine's doing, by their keys. Other judgings try those runs again.
	accidents sync.Map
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

const (
	// mostOutputBytes is what testcase.ac allows.
	mostOutputBytes = 80 << 20
	// generatorTime is real time, so that a generator that hangs is reported within a minute,
	// whether it sleeps or loops.
	generatorTime = 40 * time.Second
)

// ownLimits are those that a student's program in the same language would have.
func (h *helper) ownLimits() runner.Limits { return h.language.Limits(h.problem.limits) }

// limits are generous, since a helper is not what is being judged.
func (h *helper) limits() runner.Limits {
	own := h.ownLimits()
	limits := runner.Limits{
		MemoryBytes: max(own.MemoryBytes, 1<<30),
		BeyondEmpty: own.BeyondEmpty,
		StackBytes:  language.StackFor(own.MemoryBytes),
		OutputBytes: mostOutputBytes,
	}
	if h.isGenerator {
		limits.Real = generatorTime
	} else {
		limits.CPU = max(3*own.CPU, 10*time.Second)
	}
	return limits
}

// ErrMachine marks a program of a folder that this machine cannot build, whatever its source is like.
var ErrMachine = new(i18n.F("they cannot be built on this machine"))

func (h *helper) build(ctx context.Context) (Program, error) {
	p := h.problem
	return h.built.Get(func() (Program, error) {
		if h.name == givenName {
			return p.given.build(ctx, p.shared, h.limits().StackBytes)
		}
		source, err := h.source()
		if err != nil {
			return nil, p.fault(h.name, i18n.Of(err))
		}
		program, err := p.shared.Build(ctx, source, h.limits().StackBytes)
		// A compiler that names no line may have been killed.
		failure, isRefused := errors.AsType[*language.CompileError](err)
		if isRefused && failure.Line == 0 && failure.Stopped.IsEmpty() {
			program, err = p.shared.Build(ctx, source, h.limits().StackBytes)
		}
		if failure, ok := errors.AsType[*language.CompileError](err); ok {
			return nil, p.fault(h.name, i18n.F("it does not build:\n%s", failure.Error()))
		}
		if err != nil && ctx.Err() == nil {
			// It is a fault all the same, since no student can be judged without the program.
			reason := i18n.F("problem %q makes its tests with programs in %s, but %v: %v",
				p.id, h.language.Name, ErrMachine, err)
			return nil, &harness.Fault{Reason: reason}
		}
		return program, err
	})
}

// buildAll builds several programs at once, and returns the error of each that fails.
func buildAll(ctx context.Context, helpers []*helper) []error {
	errs := make([]error, len(helpers))
	var building sync.WaitGroup
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), 3))
	for i, h := range helpers {
		building.Go(func() {
			turns <- struct{}{}
			errs[i] = harness.Recovering(func() error {
				_, err := h.build(ctx)
				return err
			})
			<-turns
		})
	}
	building.Wait()
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (h *helper) source() (*language.Source, error) {
	content, err := h.problem.readBytes(h.name)
	if err != nil {
		return nil, err
	}
	source, err := language.NewSource(h.name, content, h.language)
	if err == nil && source.IsC() {
		source.Headers, err = h.problem.headersFor(source)
	}
	return source, err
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
	if headers[testlib] == "" {
		headers[testlib] = text.Decode(p.dir.readNearest(testlib, "third_party/testlib/"+testlib))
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
	parts := fmt.Sprint(program.ID(), h.limits(), call.Args, harness.KeyOf(call.Input))
	for _, file := range call.Files {
		parts += fmt.Sprint(harness.KeyOf(file.Content))
	}
	key := harness.KeyOf(parts)
	if result, ok := h.problem.shared.result(key); ok {
		return result, nil
	}
	if result, ok := h.accidents.Load(key); ok {
		return result.(runner.Result), nil
	}
	result, err := h.runAfresh(ctx, call)
	switch {
	case err != nil:
	case isAccident(result):
		h.accidents.Store(key, result)
	default:
		h.problem.shared.keep(key, result)
	}
	return result, err
}

// isAccident reports whether a run was stopped before the program could say anything of its input.
func isAccident(result runner.Result) bool {
	return result.Killed || result.Verdict == runner.TimeLimit || result.Verdict == runner.MemoryLimit
}

// runAfresh runs the helper whatever is known, and once more if something kills it.
func (h *helper) runAfresh(ctx context.Context, call language.Call) (runner.Result, error) {
	return h.runWithin(ctx, call, h.limits())
}

func (h *helper) runWithin(ctx context.Context, call language.Call, limits runner.Limits) (runner.Result, error) {
	program, err := h.build(ctx)
	if err != nil {
		return runner.Result{}, err
	}
	result, err := program.Call(ctx, call, limits)
	if err == nil && result.Killed {
		result, err = program.Call(ctx, call, limits)
	}
	result.Output = text.WithLineFeeds(result.Output)
	return result, err
}
