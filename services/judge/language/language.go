// Package language turns a student's source into a program, as the contest would.
package language

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Language is one row of the table.
//
// In its commands, {tool} is the compiler or interpreter, {source} and {program}
// are files in the build folder, {folder} is that folder, {cache} is the language's
// build cache, and {stack} is the size of the stack in bytes.
type Language struct {
	Name string
	// CauseRuns scales how many runs the search for a cause may take. It is lower
	// where a run is slow to start, and is the same on every machine.
	CauseRuns int
	// extensions are those that mean this language.
	extensions []string
	// file names the copy that is built.
	file string
	// hello is a program that is known to be good. It prints 1.
	hello string
	// empty, if set, takes the place of hello in measuring the memory that any program needs.
	empty string

	// tools are the commands to look for, in order.
	tools [][]string
	// probe are arguments that only a real tool accepts. If it then prints a path, the
	// tool itself is at inPath under that, and what was found was a slower stand-in for it.
	probe  []string
	inPath string
	// version are the arguments with which it prints its version.
	version []string
	// contestVersion, if set, is a version that the contest has at least. An older
	// tool is refused if needsThatVersion is set, and otherwise is pointed out at a compile error.
	contestVersion   []int
	needsThatVersion bool
	// unknownName matches a compile error that may only mean that the tool's library is too old.
	unknownName string
	// parts are what the sandbox lets it read of the folder that it is installed in, and settings what else. Both are patterns.
	parts, settings []string
	// install says how to get the tool, for each system.
	install map[string]string

	// contestBuild, if set, accepts only what the contest would. It is tried before build.
	contestBuild []string
	// notInContest says what to do about a source that only build accepts.
	notInContest i18n.Text
	// build has the commands that compile or check a source. If the first fails, the next is tried.
	build [][]string
	// link is added to each of those on some systems, mostly to fix the size of the stack.
	link map[string][]string
	// cache, if set, makes builds quicker. checkedCache does the same for those with sanitize.
	cache, checkedCache *buildCache
	// sanitize is added to them for a build that checks itself as it runs.
	sanitize []string
	run      []string
	// shallowRun, if set, is run with so little stack that endless recursion fails before it fills the memory.
	shallowRun []string
	// smallMemoryFlags are flags for a small memory limit,
	// without which a runtime would fill that with its garbage or its own code.
	smallMemoryFlags []string
	// helperRun, if set, starts sooner than run. A student's program never uses it, since the contest does not.
	helperRun []string
	// stepRun, if set, prints the steps that the program takes.
	stepRun []string
	// profileRun, if set, says which line takes the most time. profileBuild is added to build for it, if need be.
	profileRun, profileBuild []string
	env                      []string

	time   bonus // in seconds
	memory bonus // in MiB
}

// bonus is what the contest adds to a limit for a slower language.
type bonus struct{ times, plus int }

// Names returns the languages as --language spells them.
func Names() []string {
	var names []string
	for _, l := range table {
		names = append(names, l.Name)
	}
	return names
}

// Named returns the language with a name.
func Named(name string) (*Language, error) {
	wanted := strings.ToLower(name)
	if wanted == "cpp" {
		wanted = "c++"
	}
	for i := range table {
		if table[i].Name == wanted {
			return &table[i], nil
		}
	}
	return nil, i18n.F("the language is %q, but must be one of: %s", name, strings.Join(Names(), ", "))
}

// OfFile returns the language that a file's extension means, or nil.
func OfFile(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	for i := range table {
		if slices.Contains(table[i].extensions, extension) {
			return &table[i]
		}
	}
	return nil
}

// HasSanitizers reports whether a checked program is built apart.
func (l *Language) HasSanitizers() bool { return l.sanitize != nil }

// File returns the name that the contest gives a source.
func (l *Language) File() string { return l.file }

// Limits returns a problem's limits with the contest's bonus for this language.
// A nil language gets no bonus.
func (l *Language) Limits(given testcase.Limits) runner.Limits {
	isSmall := given.MemoryMiB < smallMemoryMiB
	if l != nil {
		given.Time = given.Time*time.Duration(l.time.times) + time.Duration(l.time.plus)*time.Second
		given.MemoryMiB = given.MemoryMiB*l.memory.times + l.memory.plus
	}
	return runner.Limits{CPU: given.Time, MemoryBytes: int64(given.MemoryMiB) << 20, BeyondEmpty: isSmall}
}

// smallMemoryMiB is the limit below which a language's own runtime would take much of the memory, or all of it.
const smallMemoryMiB = 32

// StackFor returns a stack as large as a memory limit, within what runtimes can
// start with: Node needs 64 MiB, and Windows reserves the size for every thread.
func StackFor(memoryBytes int64) int64 { return min(max(memoryBytes, 96<<20), 2000<<20) }
