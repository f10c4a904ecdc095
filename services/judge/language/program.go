package language

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// Program is something that can be run, and what is known of its source.
type Program struct {
	// Language and Source are nil if they are not known.
	Language *Language
	Source   *Source
	// Warnings are about what the contest would not accept, or would run differently.
	Warnings []finding.Finding
	// HashSeed, unless it is 0, fixes the order of Python's sets. Otherwise that differs in each run, as in the contest.
	HashSeed uint32

	// command is what is run. env is set only for a given command that needs more than this process has.
	command, env []string
	// toolchain is nil unless the program was built here.
	toolchain *Toolchain
	// folder is removed by Close.
	folder *tempdir.Dir
	// cache is the build cache, if any.
	cache      string
	stackBytes int64
	space      *spaceCheck
}

// IsBuilt reports whether the program was built here, and not given as a command.
func (p *Program) IsBuilt() bool { return p.toolchain != nil }

// IsSandboxed reports whether the program's runs are confined.
func (p *Program) IsSandboxed() bool { return p.IsBuilt() && p.toolchain.sandboxed }

// Run gives each run of a built program an empty folder. A command keeps the
// user's folder, since its words may be relative paths.
func (p *Program) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	if !p.IsBuilt() {
		return process.Spec{Command: p.command, Env: p.env}.Run(ctx, input, limits)
	}
	return p.Call(ctx, Call{Input: input}, limits)
}

// Call is what a built program is given for one run.
type Call struct {
	Input string
	Args  []string
	// Files are put in its folder.
	Files []File
}

// File is a name and its content.
type File struct{ Name, Content string }

func writeFiles(folder string, files []File) error {
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(folder, file.Name), []byte(file.Content), 0o600); err != nil {
			return tempdir.WriteError(err)
		}
	}
	return nil
}

// ID tells built programs apart. That of a helper stays the same while its content does.
func (p *Program) ID() string { return p.folder.Path }

// Call is Run with arguments and files.
func (p *Program) Call(ctx context.Context, call Call, limits runner.Limits) (runner.Result, error) {
	folder, err := tempdir.New("")
	if err != nil {
		return runner.Result{}, err
	}
	command := slices.Concat(p.command, call.Args)
	if limits.BeyondEmpty {
		command = slices.Insert(command, 1, p.Language.smallMemoryFlags...)
	}
	spec, limits := p.confine(command, folder.Path, limits)
	if p.HashSeed != 0 {
		spec.Env = append(spec.Env, fmt.Sprint("PYTHONHASHSEED=", p.HashSeed))
	}
	for _, file := range call.Files {
		if spec.Sandbox != nil {
			limits.DiskBytes += int64(len(file.Content))
		}
	}
	err = writeFiles(folder.Path, call.Files)
	if err == nil && limits.BeyondEmpty {
		spec.UncountedBytes, err = p.toolchain.measureEmpty(ctx, p.stackBytes)
	}
	var result runner.Result
	if err == nil {
		result, err = spec.Run(ctx, call.Input, limits)
	}
	folder.Remove()
	if err == nil && result.Verdict == runner.Crash {
		err = p.space.afterCrash(result.Stderr.End)
	}
	return result, err
}

// Close removes what was built.
func (p *Program) Close() {
	if p.folder != nil {
		p.folder.Remove()
	}
}

// Tidy puts the student's name for the source in place of the built copy's.
func (p *Program) Tidy(output string) string {
	if !p.IsBuilt() {
		return output
	}
	file, name := p.Source.File, p.Source.Name
	copied := filepath.Join(p.folder.Path, file)
	return strings.NewReplacer(copied, name, filepath.ToSlash(copied), name, "./"+file, name, file, name).Replace(output)
}

// patienceWithSanitizers is many times what their build takes beside other work. On some machines it hangs.
const patienceWithSanitizers = 30 * time.Second

// Checked returns the program in the form that says most about a failure: built with
// sanitizers, or else with a shallow stack. It returns nil if that could not show
// more about the verdict. The result needs no closing of its own.
func (p *Program) Checked(ctx context.Context, verdict runner.Verdict) runner.Runner {
	if !p.IsBuilt() || verdict == runner.OutputLimit {
		return nil
	}
	checked := *p
	if p.Language.HasSanitizers() {
		checked.cache = p.cacheFor(ctx, p.Language.checkedCache)
		limited, cancel := context.WithTimeout(ctx, patienceWithSanitizers)
		defer cancel()
		if checked.link(limited, "checked", p.Language.sanitize...) == nil {
			checked.command = p.runCommand(p.Language.run, "checked")
			return &checked
		}
	}
	switch {
	case verdict == runner.WrongAnswer || verdict == runner.Accepted:
		return nil
	case p.Language.shallowRun != nil:
		checked.command = p.runCommand(p.Language.shallowRun, "main")
	case verdict == runner.Crash: // Otherwise, with more memory and time, the same program may reach the end of its stack.
		return nil
	}
	return &checked
}

// Changed builds the program from another text, or returns nil if it cannot. The caller closes the result.
func (p *Program) Changed(ctx context.Context, text string) *Program {
	if !p.IsBuilt() {
		return nil
	}
	source := *p.Source
	source.Text = text
	changed, _ := p.toolchain.build(ctx, &source, p.stackBytes, "")
	return changed
}

// Stepping returns the program in the form that prints its steps, or nil if its language has none.
func (p *Program) Stepping() runner.Runner {
	if !p.IsBuilt() || p.Language.stepRun == nil {
		return nil
	}
	stepping := *p
	stepping.command = p.runCommand(p.Language.stepRun, "main")
	return &stepping
}

func (p *Program) runCommand(words []string, name string) []string {
	return fill(words, strings.NewReplacer(
		"{tool}", p.toolchain.tool,
		"{java}", p.toolchain.java,
		"{folder}", p.folder.Path,
		"{source}", filepath.Join(p.folder.Path, p.Source.File),
		"{program}", filepath.Join(p.folder.Path, p.executable(name)),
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
