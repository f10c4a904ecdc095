package testbed

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Main is the TestMain of a package whose tests start servers or the command.
func Main(m *testing.M) {
	remove := useOwnSettings()
	defer remove()
	// Many of these tests only wait for a timeout, so more can run at once than there are cores.
	// A -parallel on the command line is parsed later, and still holds.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	m.Run()
}

// useOwnSettings keeps what the command remembers away from the settings of whoever runs the tests on Linux.
func useOwnSettings() (remove func()) {
	folder, err := os.MkdirTemp("", "trisolver-settings")
	if err != nil {
		panic(err)
	}
	// The go command keeps its own settings there too, and must still find them.
	goSettings, _ := exec.Command("go", "env", "GOENV").Output()
	err = errors.Join(os.Setenv("GOENV", strings.TrimSpace(string(goSettings))), os.Setenv("XDG_CONFIG_HOME", folder),
		os.MkdirAll(folder+"/trisolver", 0o700), os.WriteFile(folder+"/trisolver/grading-seed", []byte("1"), 0o600))
	if err != nil {
		panic(err)
	}
	return func() { _ = os.RemoveAll(folder) }
}

// root returns the folder of the module.
var root = sync.OnceValue(func() string {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(string(module))
})

// DependOnSources is for a test that runs the go command. The cache of test results
// knows only the files that a test itself looks at, so this looks at all of them.
func DependOnSources() error {
	// Opening a folder records the name, size and time of each thing in it.
	return filepath.WalkDir(root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == ".git" || entry.Name() == "bin") {
			return filepath.SkipDir
		}
		return err
	})
}

// Binaries is a folder with the binaries in it.
type Binaries string

// Path returns where one binary is.
func (b Binaries) Path(name string) string { return filepath.Join(string(b), name) }

// Build compiles the binaries into folder.
func Build(folder string) (Binaries, error) {
	if err := DependOnSources(); err != nil {
		return "", err
	}
	// Linking takes about half as long without the information for debuggers.
	build := exec.Command("go", "build", "-ldflags=-s", "-o", folder+"/", "github.com/trisolver/trisolver/cmd/...")
	if log, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building: %w\n%s", err, log)
	}
	return Binaries(folder), nil
}

// buildShared keeps the binaries in one folder, where the go command links only those that are out of date.
var buildShared = sync.OnceValues(func() (Binaries, error) {
	folder := filepath.Join(root(), "bin", "test")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	// Packages are tested side by side, and one must not run a binary that another is still writing.
	turn, err := os.Open(folder)
	if err != nil {
		return "", err
	}
	defer turn.Close()
	if err := lock(turn); err != nil {
		return "", err
	}
	return Build(folder)
})

// SkipIfShort leaves a slow test out of `go test -short`.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is too slow for -short")
	}
}

// Built returns the binaries that all tests share. Linking them takes too long for -short.
func Built(t testing.TB) Binaries {
	t.Helper()
	SkipIfShort(t)
	built, err := buildShared()
	if err != nil {
		t.Fatal(err)
	}
	return built
}
