package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Process is a running program, which is killed when the test ends.
type Process struct {
	*exec.Cmd
	Out, Log *Log // standard output and error
	ended    chan struct{}
}

// Launch starts cmd. Its output goes to Out and Log, unless cmd has other places for it.
func Launch(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	ended := make(chan struct{})
	p := &Process{Cmd: cmd, Out: &Log{ended: ended}, Log: &Log{ended: ended}, ended: ended}
	if p.Stdout == nil {
		p.Stdout = p.Out
	}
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

// Eventually fails the test unless done comes true before the process ends.
func (p *Process) Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !waitUntil(p.ended, done) {
		t.Fatalf("it never came true that %s; %s wrote:\n%s", what, p.Path, p.Log)
	}
}

// Address waits for a listener of the process, and returns where it is.
func (p *Process) Address(t testing.TB, name string) string {
	t.Helper()
	address, err := p.Log.Address(name)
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
	p.Eventually(t, "the address is printed", func() bool { return pattern.MatchString(p.Out.String()) })
	found := pattern.FindStringSubmatch(p.Out.String())
	return strings.TrimSpace(found[0]), found[1]
}

// RunBinary runs a binary to its end, and returns its status and output.
func RunBinary(t *testing.T, env []string, stdin, name string, args ...string) (int, string) {
	cmd := exec.Command(Built(t).Path(name), args...)
	cmd.Stdin, cmd.Env = strings.NewReader(stdin), append(os.Environ(), env...)
	process := Launch(t, cmd)
	return process.Exit(t), process.Out.String()
}
