//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// group is a program and all that it starts, as a process group.
type group struct {
	leader *os.Process
	system // what differs between Linux and the others
}

func startGroup(cmd *exec.Cmd, stackBytes int64) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	g := new(group)
	if err := g.prepare(cmd); err != nil {
		return nil, err
	}
	if err := startWithStack(cmd, stackBytes); err != nil {
		g.close()
		return nil, err
	}
	g.leader = cmd.Process
	g.started()
	return g, nil
}

func (g *group) kill() {
	_ = syscall.Kill(-g.leader.Pid, syscall.SIGKILL)
	_ = g.leader.Kill() // It may have moved to another group.
}

// stackLimit guards this process's own limit on the stack. Go cannot set a limit
// for a child alone, but a child inherits it, and Go itself does not use it.
var stackLimit sync.RWMutex

func startWithStack(cmd *exec.Cmd, stackBytes int64) error {
	for {
		stackLimit.RLock()
		limit, wrong := wantedStack(stackBytes)
		if !wrong {
			defer stackLimit.RUnlock()
			return cmd.Start()
		}
		stackLimit.RUnlock()

		stackLimit.Lock()
		err := syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
		stackLimit.Unlock()
		if err != nil {
			stackBytes = 0 // The system does not allow it, so the program gets what there is.
		}
	}
}

// wantedStack returns the limit that gives a stack of that size, or as near as
// the system allows, and whether the present limit is another.
func wantedStack(stackBytes int64) (limit syscall.Rlimit, wrong bool) {
	if stackBytes == 0 || syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) != nil {
		return limit, false
	}
	present := limit.Cur
	limit.Cur = min(uint64(stackBytes), limit.Max)
	return limit, limit.Cur != present
}

// addressSpaceIsLimited reports whether ulimit -v is in force. Systems spell "unlimited" as different huge numbers.
func addressSpaceIsLimited() bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur < 1<<40
}
