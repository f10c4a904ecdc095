package testbed

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Binaries is a folder with the binaries in it.
type Binaries string

// DependOnSources is for a test that runs the go command. The cache of test results
// knows only the files that a test itself looks at, so this looks at all of them.
func DependOnSources() error {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return err
	}
	// Opening a folder records the name, size and time of each thing in it.
	return filepath.WalkDir(filepath.Dir(string(module)), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return filepath.SkipDir
		}
		return err
	})
}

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

// Path returns where one binary is.
func (b Binaries) Path(name string) string { return filepath.Join(string(b), name) }

// Process is a running program, which is killed when the test ends.
type Process struct {
	*exec.Cmd
	Out, Log *Log // standard output and error
	ended    chan struct{}
}

// Launch starts cmd. Its standard error goes to Log, unless cmd has another place for it.
func Launch(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, Out: new(Log), Log: new(Log), ended: make(chan struct{})}
	p.Stdout = p.Out
	if p.Stderr == nil {
		p.Stderr = p.Log
	}
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // Exit reads the state
		close(p.ended)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Kill ends the process at once.
func (p *Process) Kill() {
	_ = p.Process.Kill() // it may have ended already
	<-p.ended
}

// Signal sends a signal.
func (p *Process) Signal(t testing.TB, signal os.Signal) {
	t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

// Exit waits for the process to end, and returns its status.
func (p *Process) Exit(t testing.TB) int {
	t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		t.Fatalf("%s is still running after %v:\n%s", p.Path, patience, p.Log)
	}
	return p.ProcessState.ExitCode()
}

// Address waits for a listener of the process, and returns where it is.
func (p *Process) Address(t testing.TB, name string) string {
	t.Helper()
	address, err := p.Log.address(name, p.ended)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// PeakMiB returns the most memory that the process has had resident. It needs Linux.
func (p *Process) PeakMiB(t testing.TB) int {
	t.Helper()
	state, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	match := regexp.MustCompile(`VmHWM:\s+(\d+) kB`).FindSubmatch(state)
	if match == nil {
		t.Fatalf("no peak memory for %s: %v\n%s", p.Path, err, p.Log)
	}
	kib, _ := strconv.Atoi(string(match[1]))
	return kib >> 10
}

// Cluster is the system as four processes.
type Cluster struct {
	System
	Processes map[string]*Process
	binaries  Binaries
	flags     []string
}

// Cluster starts the four processes. flags go to all, and gatewayFlags to the gateway too.
func (b Binaries) Cluster(t testing.TB, flags []string, gatewayFlags ...string) *Cluster {
	t.Helper()
	c := &Cluster{System: System{Addresses: map[string]string{}}, Processes: map[string]*Process{}, binaries: b, flags: flags}
	for _, name := range Names {
		c.Addresses[name] = Unused(t)
		c.Restart(t, name)
	}
	gateway := Launch(t, exec.Command(b.Path("gateway"), c.Flags(slices.Concat(gatewayFlags, flags)...)...))
	c.Processes["gateway"], c.Addresses["gateway"] = gateway, gateway.Address(t, "gateway")
	c.URL, c.Log = "http://"+c.Addresses["gateway"], gateway.Log
	return c
}

// Restart starts a service on the address it had.
func (c *Cluster) Restart(t testing.TB, name string) {
	t.Helper()
	flags := append([]string{"--listen", c.Addresses[name]}, c.flags...)
	c.Processes[name] = Launch(t, exec.Command(c.binaries.Path(name+"-service"), flags...))
	c.Processes[name].Address(t, name)
}

// OpenedAt waits for `trisolver open` to print its address, and returns that with the token in it.
func (p *Process) OpenedAt(t testing.TB) (address, token string) {
	t.Helper()
	pattern := regexp.MustCompile(`http://\S+token=(\w{20,})\s`)
	Eventually(t, "the address is printed", func() bool { return pattern.MatchString(p.Out.String()) })
	found := pattern.FindStringSubmatch(p.Out.String())
	return strings.TrimSpace(found[0]), found[1]
}
