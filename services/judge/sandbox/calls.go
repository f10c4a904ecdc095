//go:build linux && (amd64 || arm64)

package sandbox

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowed are the system calls that any program may make, some of them only as narrowed says.
const allowed = `
	read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 pipe pipe2
	open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir ftruncate fsync fdatasync fadvise64 umask fcntl ioctl
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
	brk mmap munmap mremap mprotect madvise mincore msync membarrier
	clone execve exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl prctl
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall kill tgkill
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
	pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm setitimer getitimer
	sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
	getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getcpu
	getrandom getrusage getrlimit setrlimit prlimit64 sysinfo uname`

// forCompilers are allowed to them too.
const forCompilers = `fork vfork flock fallocate recvfrom`

// refused are answered with EPERM, so that a program says "Operation not permitted". Any
// call on no list is answered with ENOSYS, which makes libc fall back on an older one.
const refused = `
	fork vfork socket socketpair tkill ptrace setsid setpgid setpriority sched_setaffinity unshare mount
	chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat truncate
	link linkat symlink symlinkat mknod mknodat memfd_create shmget semget msgget`

type conditions = seccomp.ArgumentConditions

// narrowed has, for each call whose arguments matter, the cases in which it is refused.
func (p Policy) narrowed() map[string][]conditions {
	has := func(argument uint32, bits uint64) seccomp.Condition {
		return seccomp.Condition{Argument: argument, Operation: seccomp.BitsSet, Value: bits}
	}
	lacks := func(argument uint32, bits uint64) seccomp.Condition {
		return seccomp.Condition{Argument: argument, Operation: seccomp.BitsNotSet, Value: bits}
	}
	unless := func(argument uint32, values ...uint64) []conditions {
		var others conditions
		for _, value := range values {
			others = append(others, seccomp.Condition{Argument: argument, Operation: seccomp.NotEqual, Value: value})
		}
		return []conditions{others}
	}
	// This version of Landlock would let a file that is not opened for writing be emptied.
	// And a file with no name would escape the bound on disk.
	opening := func(flags uint32) []conditions {
		return []conditions{
			{has(flags, unix.O_TRUNC), lacks(flags, unix.O_ACCMODE)},
			{has(flags, unix.O_TRUNC), has(flags, unix.O_WRONLY), has(flags, unix.O_RDWR)},
			{has(flags, unix.O_TMPFILE&^unix.O_DIRECTORY)},
		}
	}
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID
	cloning := []conditions{{has(0, namespaces)}}
	if !p.Compiler {
		cloning = append(cloning, conditions{lacks(0, unix.CLONE_THREAD)})
	}
	self := uint64(os.Getpid())
	return map[string][]conditions{
		"clone":     cloning,
		"open":      opening(1),
		"openat":    opening(2),
		"kill":      unless(0, self),
		"tgkill":    unless(0, self),
		"prlimit64": unless(0, 0),
		// Shared memory can be kept without being resident, and so without being counted.
		"mmap":  {{has(3, unix.MAP_SHARED), has(3, unix.MAP_ANONYMOUS)}},
		"prctl": unless(0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA),
		// Other commands of these two can have the kernel signal another process.
		"fcntl": unless(1, unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL),
		"ioctl": unless(1, unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, ioctlNonBlocking, ioctlInherit, ioctlCloseOnExec),
	}
}

// Package unix lacks FIONBIO, FIONCLEX and FIOCLEX.
const (
	ioctlNonBlocking = 0x5421
	ioctlInherit     = 0x5450
	ioctlCloseOnExec = 0x5451
)

// restrictCalls applies seccomp to this thread.
func (p Policy) restrictCalls() error {
	machine, err := arch.GetInfo(runtime.GOARCH)
	if err != nil {
		return err
	}
	absent := func(name string) bool {
		_, ok := machine.SyscallNames[name]
		return !ok
	}
	var groups []seccomp.SyscallGroup
	for name, cases := range p.narrowed() {
		group := seccomp.SyscallGroup{Action: seccomp.ActionErrno}
		for _, c := range cases {
			group.NamesWithCondtions = append(group.NamesWithCondtions, seccomp.NameWithConditions{Name: name, Conditions: c})
		}
		if !absent(name) {
			groups = append(groups, group)
		}
	}
	names := allowed
	if p.Compiler {
		names += " " + forCompilers
	}
	if p.Compiler || p.SocketPair {
		names += " socketpair"
	}
	groups = append(groups,
		seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: slices.DeleteFunc(strings.Fields(names), absent)},
		seccomp.SyscallGroup{Action: seccomp.ActionErrno, Names: slices.DeleteFunc(strings.Fields(refused), absent)},
	)
	return load(groups)
}

// load installs a filter in which the first group that matches a call decides.
//
// After the library has tested an argument, it goes on to compare that argument as if it
// were the call's number. So each group is assembled alone, which loads the number afresh.
func load(groups []seccomp.SyscallGroup) error {
	var program []bpf.Instruction
	for _, group := range groups {
		policy := seccomp.Policy{DefaultAction: seccomp.ActionKillProcess, Syscalls: []seccomp.SyscallGroup{group}}
		part, err := policy.Assemble()
		if err != nil {
			return err
		}
		// The last instruction is the default action. Without it, the next group follows.
		program = append(program, part[:len(part)-1]...)
	}
	raw, err := bpf.Assemble(append(program, bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}))
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(raw))
	for i, instruction := range raw {
		filter[i] = unix.SockFilter{Code: instruction.Op, Jt: instruction.Jt, Jf: instruction.Jf, K: instruction.K}
	}
	whole := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&whole)))
	if errno != 0 {
		return errno
	}
	return nil
}
