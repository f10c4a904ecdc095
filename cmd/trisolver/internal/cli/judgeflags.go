package cli

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/builtin"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// judgeFlags are the flags of the commands that run programs.
type judgeFlags struct {
	remote
	language              string
	timeLimit, shrinkTime seconds
	memoryMiB, jobs       int
	problems              string
	// collection is opened when it is first needed.
	collection *folder.Collection
	noSandbox  bool
}

// add adds the flags. defaultSeed says what the seed is if none is given.
func (f *judgeFlags) add(cmd *cobra.Command, defaultSeed string) {
	addSeedFlag(cmd, defaultSeed)
	f.shrinkTime = seconds(judge.DefaultShrinkTime)
	flags := cmd.Flags()
	f.flags(flags)
	flags.StringVar(&f.language, "language", "",
		"the `language` of the source (default by the file's extension):\n"+strings.Join(language.Names(), ", "))
	flags.Var(&f.timeLimit, "time-limit", "time allowed for each run, like 2 or 500ms (default the problem's)")
	flags.IntVar(&f.memoryMiB, "memory-limit", 0, "`MiB` allowed for each run (default the problem's)")
	flags.IntVar(&f.jobs, "jobs", min(runtime.GOMAXPROCS(0), judge.MostJobs), "how many inputs to run at the same time")
	flags.Var(&f.shrinkTime, "shrink-time", "how long to look for a smaller input and the cause")
	addProblemsFlag(cmd, &f.problems)
	flags.BoolVar(&f.noSandbox, "no-sandbox", false, noSandboxHelp)
	_ = cmd.RegisterFlagCompletionFunc("language", cobra.FixedCompletions(language.Names(), cobra.ShellCompDirectiveNoFileComp))
}

// engine checks the flags, and returns the engine that they describe, and the language if they name one.
func (f *judgeFlags) engine(cmd *cobra.Command) (engine judge.Engine, l *language.Language, err error) {
	// No run is ever left for a day, and holding to that keeps sums of times from overflowing.
	const longest = seconds(24 * time.Hour)
	engine = judge.Engine{
		Machine:    &language.Machine{Sandboxed: usesSandbox(f.noSandbox)},
		TimeLimit:  time.Duration(min(f.timeLimit, longest)),
		ShrinkTime: time.Duration(min(f.shrinkTime, longest)),
		MemoryMiB:  f.memoryMiB,
		Others:     builtin.Others(services.All()),
		Jobs:       f.jobs,
	}
	given := cmd.Flags().Changed
	switch {
	case f.address != "" && slices.ContainsFunc([]string{"time-limit", "memory-limit", "shrink-time", "jobs"}, given):
		err = i18n.F("with --addr the service sets the limits, so leave out --time-limit, --memory-limit, --shrink-time and --jobs")
	case f.address != "" && f.noSandbox:
		err = i18n.F("--no-sandbox cannot be used with --addr, since a service always uses its sandbox")
	case given("time-limit") && f.timeLimit <= 0:
		err = i18n.F("--time-limit must be more than 0s")
	case f.shrinkTime < 0:
		err = i18n.F("--shrink-time must be at least 0s")
	case given("memory-limit") && (f.memoryMiB < 1 || f.memoryMiB > 1<<20):
		err = i18n.F("--memory-limit must be from 1 to %d MiB", 1<<20)
	case f.jobs < 1 || f.jobs > 256:
		err = i18n.F("--jobs must be from 1 to 256")
	case f.language != "":
		l, err = language.Named(f.language)
	}
	return engine, l, err
}

const noSandboxHelp = "run programs with your own rights, even where there is a sandbox"

// usesSandbox is the one rule for all commands: a source runs in the sandbox wherever there is one.
func usesSandbox(noSandbox bool) bool { return !noSandbox && sandbox.Check() == nil }

func addProblemsFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "problems", os.Getenv("TRISOLVER_PROBLEMS"),
		"a `folder` or a zip with more problems (or set $TRISOLVER_PROBLEMS)")
}

const folderHelp = `PROBLEM may also be a folder, such as ./my-problem, or a problem of
--problems, such as 1753. With --addr, it may be any problem that the service has.`

// needSandbox refuses to run other people's programs with no sandbox, unless it is told to.
func needSandbox(noSandbox bool) error {
	if err := sandbox.Check(); err != nil && !noSandbox {
		return i18n.F("there is no sandbox here (%v), so other people's programs could read and change your files. "+
			"If you trust them, add --no-sandbox. If not, send them to a judge-service with --addr", err)
	}
	return nil
}

// problem returns the problem that a word names, and its id. The problem is nil if only the service can have it.
func (f *judgeFlags) problem(word string, shared *folder.Shared) (id string, p harness.Problem, err error) {
	_, _, isBuiltIn := services.Find(word)
	if f.address != "" && !isBuiltIn && !isFolder(word) {
		return word, nil, nil
	}
	if p, err = f.localProblem(word, shared); err != nil {
		return "", nil, err
	}
	return p.Info().ID, p, nil
}

// localProblem returns a built-in problem, a folder, or one of a collection.
func (f *judgeFlags) localProblem(word string, shared *folder.Shared) (harness.Problem, error) {
	p, number, err := findProblem(word)
	switch {
	case err == nil:
		return builtin.Problem{Description: p, Number: cmp.Or(number, p.Contest.Numbers[0])}, nil
	case f.address != "":
		return nil, i18n.F("a service judges only the problems that it was given, so with --addr name one by its id, and not by a path")
	case isFolder(word):
		if err := needSandbox(f.noSandbox); err != nil {
			return nil, err
		}
		return folder.Open(word, filename.Readable(word), shared)
	case f.problems == "":
		err = i18n.F("%v. For a folder write ./NAME. For a problem from a zip, add --problems FILE.zip.", err)
		return nil, orSuggestFolder(word, err)
	}
	if err := needSandbox(f.noSandbox || isAllowed(f.problems)); err != nil {
		return nil, err
	}
	if f.collection == nil {
		if f.collection, err = folder.OpenCollection(f.problems, shared); err != nil {
			return nil, err
		}
	}
	found, err := f.collection.Open(word)
	if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Reason == fault.NotFound {
		return nil, orSuggestFolder(word, err)
	}
	return found, err
}

// orSuggestFolder replaces the error for an unknown problem if there is a folder of that name.
func orSuggestFolder(word string, unknown error) error {
	if info, err := os.Stat(word); err != nil || !info.IsDir() {
		return unknown
	}
	return i18n.F("there is no problem %q, but there is such a folder. Did you mean %s?", word, shellWord("./"+word))
}

// seconds is a flag's duration, in which a bare number means seconds.
type seconds time.Duration

func (s *seconds) Set(value string) error {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	d, err := time.ParseDuration(value)
	if err != nil {
		return i18n.F("write a number of seconds, or a time such as 500ms or 2m")
	}
	*s = seconds(d)
	return nil
}

func (s *seconds) String() string {
	if *s == 0 {
		return "0" // Help then shows no default.
	}
	return time.Duration(*s).String()
}

func (*seconds) Type() string { return "duration" }
