// Package language turns a student's source into a program, as the contest would.
package language

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

// Language is one row of the table.
//
// In its commands, {tool} is the compiler or interpreter, {source} and {program}
// are files in the build folder, {folder} is that folder, and {stack} is the
// size of the stack in bytes.
type Language struct {
	Name string
	// extensions are those that mean this language. The first names the built copy.
	extensions []string
	// tools are the commands to look for, in order.
	tools [][]string
	// probe, if set, are arguments with which a real tool prints its own path.
	probe []string
	// install says how to get the tool, for each system.
	install map[string]string

	// build has the commands that compile or check a source. If the first fails, the next is tried.
	build [][]string
	// link is added to each of those on a system that fixes the stack when it links.
	link map[string][]string
	// sanitize is added to them for a build that checks itself as it runs.
	sanitize []string
	run      []string
	env      []string

	time   bonus // in seconds
	memory bonus // in MiB
}

// bonus is what the contest adds to a limit for a slower language.
type bonus struct{ times, plus int }

var asGiven = bonus{times: 1}

var (
	gccInstall = map[string]string{
		"linux":   "sudo apt install g++",
		"darwin":  "xcode-select --install",
		"windows": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
	}
	// A static program needs none of MinGW's libraries on the PATH.
	gccLink = map[string][]string{
		"windows": {"-static", "-Wl,--stack,{stack}"},
		"darwin":  {"-Wl,-stack_size,{stack}"},
	}
	gccSanitize = []string{
		"-g", "-O0", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS",
	}
	pythonProbe = []string{"-c", "import sys; assert sys.version_info[0] == 3; sys.stdout.buffer.write(sys.executable.encode())"}
	pythonCheck = [][]string{{"{tool}", "-m", "py_compile", "{source}"}}
	pythonEnv   = []string{"PYTHONUTF8=1", "PYTHONIOENCODING=utf-8", "PYTHON_COLORS=0"}
)

func gcc(standard string) []string {
	return []string{"{tool}", "-std=" + standard, "-O2", "-DONLINE_JUDGE", "-DBOJ", "-w", "-o", "{program}", "{source}", "-lm"}
}

var table = []Language{
	{
		Name:       "c",
		extensions: []string{".c"},
		tools:      [][]string{{"gcc"}, {"clang"}, {"cc"}},
		install:    gccInstall,
		build:      [][]string{gcc("gnu11")},
		link:       gccLink,
		sanitize:   gccSanitize,
		run:        []string{"{program}"},
		time:       asGiven,
		memory:     asGiven,
	},
	{
		Name:       "c++",
		extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
		tools:      [][]string{{"g++"}, {"clang++"}, {"c++"}},
		install:    gccInstall,
		// The contest offers both standards, and each refuses some programs of the other.
		build:    [][]string{gcc("gnu++17"), gcc("gnu++20")},
		link:     gccLink,
		sanitize: gccSanitize,
		run:      []string{"{program}"},
		time:     asGiven,
		memory:   asGiven,
	},
	{
		Name:       "python",
		extensions: []string{".py"},
		// On Windows, python3 is often a stub that opens the Store, which the probe finds out.
		// The probe also sees through a version manager's shim, which is slow to start.
		tools: [][]string{{"python3"}, {"py", "-3"}, {"python"}},
		probe: pythonProbe,
		install: map[string]string{
			"linux":   "sudo apt install python3",
			"darwin":  "brew install python",
			"windows": "winget install Python.Python.3.13",
		},
		build:  pythonCheck,
		run:    []string{"{tool}", "{source}"},
		env:    pythonEnv,
		time:   bonus{times: 3, plus: 2},
		memory: bonus{times: 2, plus: 32},
	},
	{
		Name:       "pypy",
		extensions: []string{".py"},
		tools:      [][]string{{"pypy3"}, {"pypy"}},
		probe:      pythonProbe,
		install: map[string]string{
			"linux":   "sudo apt install pypy3",
			"darwin":  "brew install pypy3",
			"windows": "https://pypy.org/download.html",
		},
		build:  pythonCheck,
		run:    []string{"{tool}", "{source}"},
		env:    pythonEnv,
		time:   bonus{times: 3, plus: 2},
		memory: bonus{times: 2, plus: 128},
	},
	{
		Name:       "java",
		extensions: []string{".java"},
		tools:      [][]string{{"javac"}},
		install: map[string]string{
			"linux":   "sudo apt install default-jdk",
			"darwin":  "brew install openjdk",
			"windows": "winget install Microsoft.OpenJDK.21",
		},
		build: [][]string{{"{tool}", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-nowarn", "{source}"}},
		// Without UsePerfData, a run that is stopped leaves no file behind.
		run: []string{
			"{java}", "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-DBOJ=1",
			"-Dfile.encoding=UTF-8", "-cp", "{folder}", "Main",
		},
		env:    []string{"LC_ALL=C.UTF-8"}, // Classes with Korean names need it for their files.
		time:   bonus{times: 2, plus: 1},
		memory: bonus{times: 2, plus: 16},
	},
	{
		Name:       "node",
		extensions: []string{".js", ".cjs", ".mjs"},
		tools:      [][]string{{"node"}, {"nodejs"}},
		probe:      []string{"-p", "process.execPath"},
		install: map[string]string{
			"linux":   "sudo apt install nodejs",
			"darwin":  "brew install node",
			"windows": "winget install OpenJS.NodeJS.LTS",
		},
		build:  [][]string{{"{tool}", "--check", "{source}"}},
		run:    []string{"{tool}", "--stack-size=65536", "--require", "{preload}", "{source}"},
		env:    []string{"NO_COLOR=1", "FORCE_COLOR=0"},
		time:   bonus{times: 3, plus: 2},
		memory: bonus{times: 2},
	},
	{
		Name:       "go",
		extensions: []string{".go"},
		tools:      [][]string{{"go"}},
		install: map[string]string{
			"linux":   "sudo apt install golang-go",
			"darwin":  "brew install go",
			"windows": "winget install GoLang.Go",
		},
		// With this build mode, a package that is not main is an error.
		build:  [][]string{{"{tool}", "build", "-buildmode=exe", "-o", "{program}", "{source}"}},
		run:    []string{"{program}"},
		env:    []string{"GOPROXY=off", "GOWORK=off", "GOTOOLCHAIN=local"},
		time:   bonus{times: 1, plus: 2},
		memory: bonus{times: 1, plus: 512},
	},
	{
		Name:       "rust",
		extensions: []string{".rs"},
		tools:      [][]string{{"rustc"}},
		install: map[string]string{
			"linux":   "https://rustup.rs",
			"darwin":  "https://rustup.rs",
			"windows": "winget install Rustlang.Rustup",
		},
		build: [][]string{{"{tool}", "-O", "--edition", "2021", "-A", "warnings", "-o", "{program}", "{source}"}},
		link: map[string][]string{
			"windows":      {"-C", "link-arg=-Wl,--stack,{stack}"},
			"windows-msvc": {"-C", "link-arg=/STACK:{stack}"},
			"darwin":       {"-C", "link-arg=-Wl,-stack_size,{stack}"},
		},
		run:    []string{"{program}"},
		time:   asGiven,
		memory: bonus{times: 1, plus: 16},
	},
}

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
	return nil, i18n.F("--language is %q, but must be one of: %s", name, strings.Join(Names(), ", "))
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

// Limits returns a problem's limits with the contest's bonus for this language.
// A nil language gets no bonus.
func (l *Language) Limits(given testcase.Limits) (limit time.Duration, memoryMiB int) {
	if l == nil {
		return given.Time, given.MemoryMiB
	}
	limit = given.Time*time.Duration(l.time.times) + time.Duration(l.time.plus)*time.Second
	return limit, given.MemoryMiB*l.memory.times + l.memory.plus
}
