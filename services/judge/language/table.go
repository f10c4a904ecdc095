package language

import (
	"slices"

	"github.com/trisolver/trisolver/internal/i18n"
)

// These are values of CauseRuns.
const (
	QuickStart  = 600
	mediumStart = 150
	slowStart   = 70
)

func installWith(linux, darwin, windows string) map[string]string {
	return map[string]string{"linux": linux, "darwin": darwin, "windows": windows}
}

// gcc returns the command that builds to one standard. A recent Clang would otherwise refuse 1 < a < 3.
func gcc(standard string, more ...string) []string {
	return slices.Concat(gccFlags(standard), more, []string{"-Wno-parentheses", "-o", "{program}", "{source}", "-lm"})
}

func gccFlags(standard string) []string {
	return []string{"{tool}", "-std=" + standard, "-O2", "-DONLINE_JUDGE", "-DBOJ", "-w"}
}

// gxx lets Clang take what GCC only warns of. The folder include has bits/stdc++.h, for a compiler that lacks it.
func gxx(standard string) []string {
	return gcc(standard, "-Wno-register", "-Wno-narrowing", "-I", "{cache}", "-idirafter", "include")
}

// emptyInC runs for 50 ms, since memory is sampled and a program in C can end before the first look.
const emptyInC = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 20) {} return 0; }\n"

// sanitizers are the flags of a build that checks itself. Of debugging information it needs only the lines.
var sanitizers = []string{
	"-g1", "-O0", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all",
	"-D_GLIBCXX_ASSERTIONS",
}

// likeC fills in what C and C++ share.
func likeC(l Language) Language {
	l.CauseRuns = QuickStart
	l.hello = "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }\n"
	l.probe, l.version = []string{"--version"}, []string{"--version"}
	l.parts = []string{"bin", "lib", "lib64", "libexec", "include", "*-linux-*"}
	l.install = installWith("sudo apt install g++", "xcode-select --install", "winget install BrechtSanders.WinLibs.POSIX.UCRT")
	l.link = map[string][]string{
		// A static program needs none of MinGW's libraries on the PATH. MinGW fails on a temporary
		// folder with a Korean name, and -save-temps keeps its files in the working folder instead.
		"windows": {"-static", "-save-temps", "-fpch-preprocess", "-Wl,--stack,{stack}"},
		// Apple's compiler does not look where Homebrew puts Boost.
		"darwin": {"-Wl,-stack_size,{stack}", "-idirafter", "/opt/homebrew/include"},
	}
	l.sanitize = sanitizers
	l.run, l.profileRun = []string{"{program}"}, []string{"{program}"}
	// This sanitizer changes none of the program's code, and brings in the library that the profiler needs.
	l.profileBuild = []string{"-g1", "-fsanitize=leak", "profile-lines.c"}
	l.env = []string{
		"TMPDIR=.", "TMP=.", "TEMP=.", "CCACHE_DISABLE=1",
		"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:color=never", "UBSAN_OPTIONS=print_stacktrace=1:color=never",
	}
	l.time, l.memory = bonus{times: 1}, bonus{times: 1}
	return l
}

// likePython fills in what Python and PyPy share.
func likePython(l Language) Language {
	l.CauseRuns = mediumStart
	l.extensions = []string{".py"}
	l.file = "main.py"
	l.hello = "print(1)\n"
	// On Windows, python3 is often a stub that opens the Store, which this finds out.
	l.probe = []string{"-c", "import sys; assert sys.version_info[0] == 3; sys.stdout.buffer.write(sys.executable.encode())"}
	l.version, l.contestVersion = []string{"--version"}, []int{3, 9}
	l.parts = []string{"lib", "lib64", "lib_pypy", "lib-python", "bin/*.so", "pyvenv.cfg"}
	l.settings = []string{"/etc/python3*", "/etc/pypy3*"}
	// With -I and -S, Python sees only its own library.
	l.contestBuild = []string{"{tool}", "-I", "-S", "tools.py", "check", "{source}"}
	l.notInContest = i18n.F("The contest has only Python's standard library for Linux, so you cannot use this module.")
	l.build = [][]string{{"{tool}", "-m", "py_compile", "{source}"}}
	l.run = []string{"{tool}", "{source}"}
	l.shallowRun = []string{"{tool}", "{folder}/tools.py", "run", "{source}"}
	l.helperRun = []string{"{tool}", "-S", "{folder}/run-helper.py", "{source}"}
	l.stepRun = []string{"{tool}", "{folder}/steps.py", "{source}"}
	l.profileRun = []string{"{tool}", "{folder}/profile-lines.py", "{source}"}
	l.env = []string{"PYTHONUTF8=1", "PYTHONIOENCODING=utf-8", "PYTHON_COLORS=0"}
	l.time = bonus{times: 3, plus: 2}
	return l
}

// likeJava fills in what Java and Kotlin share. start names what the virtual machine runs.
func likeJava(l Language, start ...string) Language {
	// Without UsePerfData, a run that is stopped leaves no file behind.
	flags := []string{"-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-DBOJ=1", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=."}
	l.CauseRuns = slowStart
	l.version = []string{"-version"}
	l.parts, l.settings = []string{"bin", "lib", "jre", "conf", "release", "build.txt"}, []string{"/etc/java*"}
	l.run = slices.Concat([]string{"{java}", "-Xss512m"}, flags, start)
	l.shallowRun = slices.Concat([]string{"{java}", "-Xss64m"}, flags, start)
	if l.Name == "java" {
		// The quicker compiler lets a sample be taken within any loop.
		profiler := []string{"-XX:TieredStopAtLevel=1", "-cp", "{folder}", "{folder}/profile-lines.java"}
		l.profileRun = slices.Concat([]string{"{java}", "-Xss512m"}, flags, profiler)
	}
	l.smallMemoryFlags = []string{"-Xmn2m"}
	// Classes with Korean names need the locale for their files. Only kotlinc reads JAVA_OPTS.
	l.env = []string{"LC_ALL=C.UTF-8", "JAVA_OPTS=-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=."}
	l.time, l.memory = bonus{times: 2, plus: 1}, bonus{times: 2, plus: 16}
	return l
}

// javac runs for so short a time that its quicker compiler and simpler collector suit it best.
func javac(more ...string) []string {
	return slices.Concat([]string{
		"{tool}", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
		"-J-Duser.language=en", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-nowarn",
	}, more, []string{"{source}"})
}

var table = []Language{
	likeC(Language{
		Name:       "c",
		extensions: []string{".c"},
		file:       "main.c",
		empty:      emptyInC,
		tools:      [][]string{{"gcc"}, {"clang"}, {"cc"}},
		// GCC 11 only warns of old C. The first flag makes GCC 14 do the same, and the others Clang 16.
		build: [][]string{gcc("gnu11", "-fpermissive", "-Wno-implicit-function-declaration", "-Wno-implicit-int",
			"-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-type", "-idirafter", "include")},
	}),
	likeC(Language{
		Name:       "c++",
		extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
		file:       "main.cpp",
		empty:      "#include <iostream>\n" + emptyInC,
		tools:      [][]string{{"g++"}, {"clang++"}, {"c++"}},
		// The contest offers all four standards, and each refuses some programs of the others.
		build:        [][]string{gxx("gnu++17"), gxx("gnu++20"), gxx("gnu++2b"), gxx("gnu++14")},
		cache:        precompiledHeader(),
		checkedCache: precompiledHeader(sanitizers...),
		// Clang has the same libraries from about the same version on.
		contestVersion: []int{11},
		unknownName:    `is not a member of .std.|no member named`,
	}),
	likePython(Language{
		Name:    "python",
		tools:   [][]string{{"python3"}, {"py", "-3"}, {"python"}},
		install: installWith("sudo apt install python3", "brew install python", "winget install Python.Python.3.13"),
		memory:  bonus{times: 2, plus: 32},
	}),
	likePython(Language{
		Name:    "pypy",
		tools:   [][]string{{"pypy3"}, {"pypy"}},
		install: installWith("sudo apt install pypy3", "brew install pypy3", "https://pypy.org/download.html"),
		memory:  bonus{times: 2, plus: 128},
	}),
	likeJava(Language{
		Name:           "java",
		extensions:     []string{".java"},
		file:           "Main.java",
		hello:          "public class Main { public static void main(String[] args) { System.out.println(1); } }\n",
		tools:          [][]string{{"javac"}},
		probe:          []string{"-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-version"},
		inPath:         "bin/javac",
		install:        installWith("sudo apt install default-jdk", "brew install openjdk", "winget install Microsoft.OpenJDK.21"),
		contestVersion: []int{11},
		unknownName:    `cannot find symbol`,
		contestBuild:   javac("--release", "11"),
		notInContest:   i18n.F("The contest has Java 11. Write this the older way, such as with a plain class, switch or loop."),
		build:          [][]string{javac()},
	}, "-cp", "{folder}", "Main"),
	likeJava(Language{
		Name:           "kotlin",
		extensions:     []string{".kt"},
		file:           "Main.kt",
		hello:          "fun main(args: Array<String>) { println(1) }\n",
		tools:          [][]string{{"kotlinc-jvm"}, {"kotlinc"}},
		install:        installWith("sudo apt install kotlin", "brew install kotlin", "https://kotlinlang.org/docs/command-line.html"),
		contestVersion: []int{1, 6},
		unknownName:    `unresolved reference`,
		build: [][]string{
			{"{tool}", "-nowarn", "-include-runtime", "-d", "main.jar", "{source}"},
			{"{tool}", "-nowarn", "-include-runtime", "-d", "main.jar", "{source}", "Newer.kt"},
		},
	}, "-jar", "{folder}/main.jar"),
	{
		Name:       "node",
		CauseRuns:  slowStart,
		extensions: []string{".js", ".cjs", ".mjs"},
		file:       "main.js",
		hello:      "console.log(1);\n",
		tools:      [][]string{{"node"}, {"nodejs"}},
		probe:      []string{"-p", "process.execPath"},
		version:    []string{"--version"},
		parts:      []string{"lib"},
		// An older one would refuse programs that the contest takes.
		contestVersion:   []int{16},
		needsThatVersion: true,
		install:          installWith("https://nodejs.org", "brew install node", "winget install OpenJS.NodeJS.LTS"),
		build:            [][]string{{"{tool}", "--check", "{source}"}},
		run:              []string{"{tool}", "--stack-size=65536", "--require", "{folder}/preload.cjs", "{source}"},
		smallMemoryFlags: []string{"--max-semi-space-size=1", "--no-opt"},
		env:              []string{"NO_COLOR=1", "FORCE_COLOR=0"},
		time:             bonus{times: 3, plus: 2},
		memory:           bonus{times: 2},
	},
	{
		Name:         "go",
		CauseRuns:    QuickStart,
		extensions:   []string{".go"},
		file:         "main.go",
		hello:        "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(1) }\n",
		tools:        [][]string{{"go"}},
		probe:        []string{"env", "GOROOT"},
		inPath:       "bin/go",
		version:      []string{"version"},
		parts:        []string{"."}, // GOROOT holds nothing else.
		cache:        &goPackages,
		checkedCache: &goPackages,
		install:      installWith("sudo apt install golang-go", "brew install go", "winget install GoLang.Go"),
		// With this build mode, a package that is not main is an error.
		build:    [][]string{{"{tool}", "build", "-buildmode=exe", "-o", "{program}", "{source}"}},
		sanitize: []string{"shallow.go"},
		run:      []string{"{program}"},
		env:      []string{"GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local"},
		time:     bonus{times: 1, plus: 2},
		memory:   bonus{times: 1, plus: 512},
	},
	{
		Name:       "rust",
		CauseRuns:  QuickStart,
		extensions: []string{".rs"},
		file:       "main.rs",
		hello:      "fn main() { println!(\"1\"); }\n",
		tools:      [][]string{{"rustc"}},
		probe:      []string{"--print", "sysroot"},
		inPath:     "bin/rustc",
		version:    []string{"-vV"},
		parts:      []string{"lib"},
		// The contest keeps up with Rust, and this is the version that added div_ceil.
		contestVersion: []int{1, 73},
		unknownName:    `E0425|E0432|E0599|E0658`,
		install:        installWith("https://rustup.rs", "https://rustup.rs", "winget install Rustlang.Rustup"),
		build:          [][]string{{"{tool}", "-C", "opt-level=3", "--edition", "2021", "-A", "warnings", "-o", "{program}", "{source}"}},
		link: map[string][]string{
			"windows":      {"-C", "link-arg=-Wl,--stack,{stack}"},
			"windows-msvc": {"-C", "link-arg=/STACK:{stack}"},
			"darwin":       {"-C", "link-arg=-Wl,-stack_size,{stack}"},
		},
		sanitize: []string{"-C", "opt-level=0"}, // This turns on the checks for overflow.
		run:      []string{"{program}"},
		time:     bonus{times: 1},
		memory:   bonus{times: 1, plus: 16},
	},
}
