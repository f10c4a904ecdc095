package language

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Program is something that can be run, and what is known of its source.
type Program struct {
	// Language and Source are nil if they are not known.
	Language *Language
	Source   *Source
	// Warnings are about what the contest would not accept, or would run differently.
	Warnings []testcase.Observation

	// command is what is run. env is set only for a given command that needs more than this process has.
	command, env []string
	// toolchain is nil unless the program was built here.
	toolchain *Toolchain
	// folder is removed by Close. cache is the build cache, if any.
	folder, cache string
	stackBytes    int64
}

// IsBuilt reports whether the program was built here, and not given as a command.
func (p *Program) IsBuilt() bool { return p.toolchain != nil }

// Run gives each run of a built program an empty folder. A command keeps the
// user's folder, since its words may be relative paths.
func (p *Program) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	if !p.IsBuilt() {
		return process.Spec{Command: p.command, Env: p.env}.Run(ctx, input, limits)
	}
	folder, err := newFolder("trisolver-run-")
	if err != nil {
		return runner.Result{}, err
	}
	defer os.RemoveAll(folder)
	spec, limits := p.confine(p.command, folder, limits)
	return spec.Run(ctx, input, limits)
}

// newFolder makes a temporary folder, and returns its whole path.
func newFolder(prefix string) (string, error) {
	folder, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", process.TemporaryFolderError(err)
	}
	return filepath.Abs(folder)
}

// Close removes what was built.
func (p *Program) Close() {
	if p.folder != "" {
		_ = os.RemoveAll(p.folder) // What cannot be removed is left to the system.
	}
}

// Tidy puts the student's name for the source in place of the built copy's.
func (p *Program) Tidy(output string) string {
	if !p.IsBuilt() {
		return output
	}
	file, name := p.Source.File, p.Source.Name
	copied := filepath.Join(p.folder, file)
	return strings.NewReplacer(copied, name, filepath.ToSlash(copied), name, "./"+file, name, file, name).Replace(output)
}

// Checked returns the program in the form that says most about a failure: built with
// sanitizers, or else with a shallow stack. It returns nil if that could not show
// more about the verdict. The result needs no closing of its own.
func (p *Program) Checked(ctx context.Context, verdict runner.Verdict) runner.Runner {
	if !p.IsBuilt() || verdict == runner.OutputLimit {
		return nil
	}
	checked := *p
	if p.Language.HasSanitizers() {
		if p.link(ctx, "checked", p.Language.sanitize...) == nil {
			checked.command = p.runCommand(p.Language.run, "checked")
			return &checked
		}
	}
	switch {
	case verdict == runner.WrongAnswer:
		return nil
	case p.Language.shallowRun != nil:
		checked.command = p.runCommand(p.Language.shallowRun, "main")
	case verdict == runner.Crash: // Otherwise, with more memory and time, the same program may reach the end of its stack.
		return nil
	}
	return &checked
}

func (p *Program) runCommand(words []string, name string) []string {
	return fill(words, strings.NewReplacer(
		"{tool}", p.toolchain.tool,
		"{java}", p.toolchain.java,
		"{folder}", p.folder,
		"{source}", filepath.Join(p.folder, p.Source.File),
		"{program}", filepath.Join(p.folder, p.executable(name)),
	))
}

func (p *Program) executable(name string) string {
	if strings.HasPrefix(p.toolchain.system, "windows") {
		return name + ".exe"
	}
	return name
}

func fill(words []string, values *strings.Replacer) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = values.Replace(word)
	}
	return filled
}
