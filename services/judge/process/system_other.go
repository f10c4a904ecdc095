//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// Each look starts ps, so they are far apart.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = 100 * time.Millisecond
)

type system struct{}

func (*group) prepare(*exec.Cmd) error { return nil }
func (*group) started()                {}
func (*group) close()                  {}

func (g *group) sample(time.Duration) runner.Usage {
	listing, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=").Output()
	return usageIn(string(listing), g.leader.Pid)
}

func (*group) finalUsage(state *os.ProcessState) runner.Usage {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10 // Only macOS counts it in bytes.
	}
	return runner.Usage{CPU: state.UserTime() + state.SystemTime(), PeakBytes: peak}
}

// isBusy goes by how long ago the program last got CPU time, which even a busy machine gives every second.
func (*group) isBusy(sinceProgress time.Duration) bool { return sinceProgress < time.Second }
