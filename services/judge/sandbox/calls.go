//go:build linux && (amd64 || arm64)

package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// This file says which system calls a program may make, by their names on amd64.

// allowed are the calls that any program may make, some of them only as narrowed says.
const allowed = `
	read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 pipe pipe2
	open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir ftruncate fsync fdatasync fadvise64 umask fcntl ioctl
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 socketpair getsockname sendto recvfrom
	brk mmap munmap mremap mprotect madvise mincore msync membarrier
	clone execve exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl prctl
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall kill tgkill
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
	pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm setitimer getitimer
	sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
	getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getcpu
	getrandom getrusage getrlimit setrlimit prlimit64 sysinfo uname`

// forCompilers are allowed to them too.
const forCompilers = `fork vfork flock fallocate`

// refused are answered with EPERM, so that a program says "Operation not permitted". Any
// call on no list is answered with ENOSYS, which makes libc fall back on an older one.
const refused = `
	fork vfork socket tkill ptrace setsid setpgid setpriority sched_setaffinity unshare mount
	chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat truncate
	link linkat symlink symlinkat mknod mknodat memfd_create shmget semget msgget`

// notOnArm64 are the old calls that arm64 never had. Any other name that it lacks is an error.
const notOnArm64 = `
	dup2 pipe open creat stat lstat access readlink getdents mkdir rmdir unlink rename arch_prctl poll select
	epoll_create epoll_wait pause time alarm getpgrp fork vfork chmod chown lchown utime utimes link symlink mknod`

// namesOnArm64 has the calls that the library's table for arm64 knows by another name.
var namesOnArm64 = map[string]string{"newfstatat": "fstatat"}

// narrowed returns the cases in which an allowed call is refused. pid is that of the confined process.
func (p Policy) narrowed(pid uint32) []rule {
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID
	rules := []rule{
		refuse("clone", has(0, namespaces)),
		refuse("kill", isNoneOf(0, pid)...),
		refuse("tgkill", isNoneOf(0, pid)...),
		refuse("prlimit64", isNoneOf(0, 0)...),
		refuse("prctl", isNoneOf(0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA)...),
		// Shared memory can be kept without being resident, and so without being counted.
		refuse("mmap", has(3, unix.MAP_SHARED), has(3, unix.MAP_ANONYMOUS)),
		// With no address, each of a pair of sockets can reach only the other. Java and asyncio need such a pair.
		refuse("sendto", isNoneOf(5, 0)...),
		// Other commands of these two can have the kernel signal another process.
		refuse("fcntl", isNoneOf(1,
			unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL)...),
		refuse("ioctl", isNoneOf(1,
			unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, ioctlNonBlocking, ioctlInherit, ioctlCloseOnExec)...),
		// The bound on disk counts open files in one table for each process, so threads must share theirs.
		refuse("clone", has(0, unix.CLONE_THREAD), lacks(0, unix.CLONE_FILES)),
		refuse("close_range", has(2, unix.CLOSE_RANGE_UNSHARE)),
		refuse("umask", has(0, unix.S_IRWXU)),
	}
	// The judge must be able to look into every folder, and to empty it afterwards.
	for _, right := range []uint32{unix.S_IRUSR, unix.S_IWUSR, unix.S_IXUSR} {
		rules = append(rules, refuse("mkdir", lacks(1, right)), refuse("mkdirat", lacks(2, right)))
	}
	if !p.Compiler {
		rules = append(rules, refuse("clone", lacks(0, unix.CLONE_THREAD)))
	}
	return slices.Concat(rules, opening("open", 1), opening("openat", 2))
}

// opening refuses to empty a file that is not opened for writing, which this version of Landlock would allow.
func opening(call string, flags uint32) []rule {
	return []rule{
		refuse(call, has(flags, unix.O_TRUNC), lacks(flags, unix.O_ACCMODE)),
		refuse(call, has(flags, unix.O_TRUNC), has(flags, unix.O_WRONLY), has(flags, unix.O_RDWR)),
	}
}

// Package unix lacks FIONBIO, FIONCLEX and FIOCLEX.
const (
	ioctlNonBlocking = 0x5421
	ioctlInherit     = 0x5450
	ioctlCloseOnExec = 0x5451
)
