//go:build linux

package sandbox_test

import (
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// The test's binary is also the program that is confined. Its arguments are then an
// action, a folder that is not its own, and the id of a process that the test started.
func TestMain(m *testing.M) {
	sandbox.Main()
	if len(os.Args) == 4 && actions[os.Args[1]] != nil {
		pid, _ := strconv.Atoi(os.Args[3])
		if err := actions[os.Args[1]](os.Args[2], pid); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

func errorOf[T any](_ T, err error) error { return err }

// actions are what a program may not do. Each succeeds with no sandbox.
var actions = map[string]func(other string, pid int) error{
	"read a file":     func(other string, _ int) error { return errorOf(os.ReadFile(other + "/answers")) },
	"list a folder":   func(other string, _ int) error { return errorOf(os.ReadDir(other)) },
	"write a file":    func(other string, _ int) error { return os.WriteFile(other+"/new", nil, 0o600) },
	"remove a file":   func(other string, _ int) error { return os.Remove(other + "/answers") },
	"change a mode":   func(other string, _ int) error { return os.Chmod(other+"/answers", 0o777) },
	"change a time":   func(other string, _ int) error { return os.Chtimes(other+"/answers", time.Now(), time.Now()) },
	"change an owner": func(other string, _ int) error { return os.Chown(other+"/answers", os.Getuid(), -1) },
	"link to a file":  func(other string, _ int) error { return os.Link(other+"/answers", "link") },
	// Landlock itself stops these three only in a later version than is used.
	"truncate a file": func(other string, _ int) error { return os.Truncate(other+"/toolchain", 0) },
	"truncate on opening": func(other string, _ int) error {
		return errorOf(os.OpenFile(other+"/toolchain", os.O_RDONLY|os.O_TRUNC, 0))
	},
	"signal a process": func(_ string, pid int) error { return unix.Kill(pid, unix.SIGCONT) },

	"signal a thread":       func(_ string, pid int) error { return unix.Tgkill(pid, pid, unix.SIGCONT) },
	"signal by a file":      func(_ string, pid int) error { return errorOf(unix.FcntlInt(1, unix.F_SETOWN, pid)) },
	"hold a process":        func(_ string, pid int) error { return errorOf(unix.PidfdOpen(pid, 0)) },
	"limit a process":       func(_ string, pid int) error { return unix.Prlimit(pid, unix.RLIMIT_CORE, new(unix.Rlimit), nil) },
	"slow a process":        func(_ string, pid int) error { return unix.Setpriority(unix.PRIO_PROCESS, pid, 19) },
	"read an environment":   func(_ string, pid int) error { return errorOf(os.ReadFile(fmt.Sprint("/proc/", pid, "/environ"))) },
	"see a command line":    func(_ string, pid int) error { return errorOf(os.ReadFile(fmt.Sprint("/proc/", pid, "/cmdline"))) },
	"reach a Unix socket":   func(other string, _ int) error { return errorOf(net.Dial("unix", other+"/socket")) },
	"reach a TCP socket":    func(string, int) error { return errorOf(net.Dial("tcp", os.Getenv("LISTENER"))) },
	"make a UDP socket":     func(string, int) error { return errorOf(net.ListenPacket("udp", "127.0.0.1:0")) },
	"leave its group":       func(string, int) error { return unix.Setpgid(0, 0) },
	"outlive the judge":     func(string, int) error { return unix.Prctl(unix.PR_SET_PDEATHSIG, 0, 0, 0, 0) },
	"hide memory in a file": func(string, int) error { return errorOf(unix.MemfdCreate("hidden", 0)) },
	"hide shared memory": func(string, int) error {
		return errorOf(unix.Mmap(-1, 0, 4096, unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS))
	},
	"list the connections":        func(string, int) error { return errorOf(os.ReadFile("/proc/self/net/tcp")) },
	"list a thread's connections": func(string, int) error { return errorOf(os.ReadFile("/proc/thread-self/net/tcp")) },
	"make a closed folder":        func(string, int) error { return os.Mkdir("closed", 0o600) },
	"send from a pair of sockets": func(other string, _ int) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
		return errors.Join(err, unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: other + "/datagrams"}))
	},
	"fill the disk with removed files": func(string, int) error { return keepRemovedFiles(func(*os.File) error { return nil }) },
	"fill the disk with mapped files": func(string, int) error {
		return keepRemovedFiles(func(file *os.File) error {
			return errors.Join(errorOf(unix.Mmap(int(file.Fd()), 0, 4096, unix.PROT_READ, unix.MAP_PRIVATE)), file.Close())
		})
	},
	"fill the disk with one file": func(string, int) error { return os.WriteFile("big", make([]byte, 2*limits.DiskBytes), 0o600) },
	"fill the disk with many": func(string, int) (err error) {
		for i := 0; i < 300 && err == nil; i++ {
			err = os.WriteFile(fmt.Sprint(i), nil, 0o600)
		}
		return err
	},
	"start many threads": func(string, int) error {
		for range 2 * limits.Threads {
			go func() {
				runtime.LockOSThread()
				select {}
			}()
		}
		time.Sleep(time.Second)
		return nil
	},

	// The sandbox hides Landlock, as an old kernel or a strict container would.
	"find that a sandbox can be had": func(string, int) error { return sandbox.Check() },

	// A compiler may do this.
	"start a process": func(string, int) error { return exec.Command("/bin/true").Run() },

	"all that is allowed": func(other string, _ int) error {
		return errors.Join(os.WriteFile("own", []byte("x"), 0o600), errorOf(os.ReadFile("own")), errorOf(os.ReadFile("/dev/stdin")),
			errorOf(os.ReadFile(other+"/toolchain")), unix.Kill(os.Getpid(), unix.SIGCONT),
			os.Remove("own"), os.Mkdir("folder", 0o700), os.Remove("folder"), errorOf(os.ReadFile("/proc/self/maps")))
	},
}

// keepRemovedFiles fills four times the limit with files that have no name, and holds each in some way.
func keepRemovedFiles(hold func(*os.File) error) error {
	var files []*os.File
	for range 8 {
		file, err := os.Create("removed")
		err = errors.Join(err, os.Remove("removed"), errorOf(file.Write(make([]byte, limits.DiskBytes/2))), hold(file))
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	time.Sleep(time.Second)
	runtime.KeepAlive(files)
	return nil
}

var limits = runner.Limits{CPU: time.Minute, Threads: 64, DiskBytes: 4 << 20}

// try does an action, aimed at files, sockets and a process that are made for it.
func try(t *testing.T, action string, policy *sandbox.Policy, limits runner.Limits) runner.Result {
	other, own := t.TempDir(), t.TempDir()
	self, errSelf := os.Executable()
	unixSocket, errUnix := net.Listen("unix", other+"/socket")
	tcp, errTCP := net.Listen("tcp", "127.0.0.1:0")
	datagrams, errDatagrams := net.ListenPacket("unixgram", other+"/datagrams")
	err := errors.Join(errSelf, errUnix, errTCP, errDatagrams,
		os.WriteFile(other+"/answers", []byte("11"), 0o600), os.WriteFile(other+"/toolchain", []byte("tool"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	defer unixSocket.Close()
	defer tcp.Close()
	defer datagrams.Close()
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bystander.Wait() }) // The end of the test's context has killed it.
	if policy != nil {
		policy.Read = []string{self, other + "/toolchain"}
	}
	result, err := process.Spec{
		Command: []string{self, action, other, fmt.Sprint(bystander.Process.Pid)},
		Env:     []string{"LISTENER=" + tcp.Addr().String(), "GOMAXPROCS=2", "GORACE=atexit_sleep_ms=0"},
		Dir:     own,
		Sandbox: policy,
	}.Run(t.Context(), "input", limits)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachPromiseHoldsAndIsBrokenWithNoSandbox(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts over a hundred programs")
	}
	if err := sandbox.Check(); err != nil {
		t.Skip(err)
	}
	for action := range actions {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			if free := try(t, action, nil, runner.Limits{}); free.Verdict != runner.Accepted {
				t.Fatalf("with no sandbox: %v, %s", free.Ending, free.Stderr.End)
			}
			for _, compiler := range []bool{false, true} {
				allowed := action == "all that is allowed" || compiler && action == "start a process"
				confined := try(t, action, &sandbox.Policy{Compiler: compiler}, limits)
				if (confined.Verdict == runner.Accepted) != allowed {
					t.Errorf("as a compiler %v: %v, %s", compiler, confined.Ending, confined.Stderr.End)
				}
			}
		})
	}
}

func TestAProgramThatCannotStartGetsNoVerdict(t *testing.T) {
	if err := sandbox.Check(); err != nil {
		t.Skip(err)
	}
	_, err := process.Spec{Command: []string{"/no/such/program"}, Dir: t.TempDir(), Sandbox: new(sandbox.Policy)}.Run(t.Context(), "", limits)
	if !errors.Is(err, process.ErrCannotRun) {
		t.Errorf("got %v", err)
	}
}
