//go:build linux && (amd64 || arm64)

package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/internal/i18n"
)

// Check says what this kernel lacks for the sandbox, if anything.
func Check() error {
	switch _, err := ll.LandlockGetABIVersion(); {
	case err != nil:
		return i18n.F("the sandbox needs Landlock, which this kernel or container does not offer (%v): "+
			"use Linux 5.13 or later, with landlock in its lsm= list", err)
	case !seccomp.Supported():
		return i18n.F("the sandbox needs seccomp, which this kernel or container does not offer")
	}
	return nil
}

const (
	mostOpenFiles = 256
	// niceness keeps programs from slowing the servers, and the judge's own watch on them.
	niceness = 10
)

// become confines this thread, and replaces the process with a command. It returns only if it fails.
func (p Policy) become(command []string) error {
	// Most of what follows applies to one thread, and the thread that calls exec is the one that is kept.
	runtime.LockOSThread()
	if len(command) == 0 {
		return errors.New("no command")
	}
	syscall.CloseOnExec(StatusDescriptor)
	// If memory runs out after all, the kernel should end a program and not the judge. Not every container allows this.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	_ = unix.Setpriority(unix.PRIO_PROCESS, 0, niceness) // It fails only if we are nicer already.

	// With no new privileges, not even root gets its capabilities back from exec.
	var none [2]unix.CapUserData
	err := errors.Join(
		unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0),
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		p.restrictFiles(),
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]),
		lower(unix.RLIMIT_CORE, 0),
		lower(unix.RLIMIT_FSIZE, uint64(p.FileBytes)),
		lower(unix.RLIMIT_NOFILE, mostOpenFiles),
	)
	if err = cmp.Or(err, p.restrictCalls()); err != nil {
		return fmt.Errorf("setting up the sandbox: %w", err)
	}
	return fmt.Errorf("%s: %w", command[0], syscall.Exec(command[0], command, os.Environ()))
}

// lower sets a limit that the program cannot raise again.
func lower(resource int, most uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	most = min(most, limit.Max)
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most})
}
