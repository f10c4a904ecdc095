package process

import (
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// Windows keeps the peak itself, so looks are needed only to stop a program.
const (
	firstPause   = 20 * time.Millisecond
	longestPause = 20 * time.Millisecond
)

// group is a program and all that it starts, as a job object. The job's
// processes end when it is closed, and so also when this process ends.
type group struct {
	leader *os.Process
	job    windows.Handle
	// handle is a second handle of the leader, which outlasts waiting for it.
	handle windows.Handle
}

// startGroup ignores the stack, which Windows fixes when a program is linked.
func startGroup(cmd *exec.Cmd, _ int64) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// Without the second flag, a crash would open a dialog and wait for a click.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		g.close()
		return nil, err
	}
	g.leader = cmd.Process
	_ = cmd.Process.WithHandle(func(process uintptr) {
		// This fails if the program has ended already, and then there is nothing to kill.
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
		self := windows.CurrentProcess()
		_ = windows.DuplicateHandle(self, windows.Handle(process), self, &g.handle, 0, false, windows.DUPLICATE_SAME_ACCESS)
	})
	return g, nil
}

func (g *group) kill() {
	_ = windows.TerminateJobObject(g.job, 1)
	_ = g.leader.Kill()
}

func (g *group) close() {
	_ = windows.CloseHandle(g.job)
	if g.handle != 0 {
		_ = windows.CloseHandle(g.handle)
	}
}

// sample adds up the processes of the job, since a launcher such as py starts
// the real program as its child.
func (g *group) sample(time.Duration) runner.Usage {
	var list struct {
		assigned, listed uint32
		pids             [64]uintptr
	}
	_ = windows.QueryInformationJobObject(g.job, windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	peak := peakOf(g.handle)
	for _, pid := range list.pids[:min(int(list.listed), len(list.pids))] {
		if int(pid) == g.leader.Pid {
			continue
		}
		child, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
		if err == nil {
			peak += peakOf(child)
			_ = windows.CloseHandle(child)
		}
	}
	return runner.Usage{CPU: g.cpu(), PeakBytes: peak}
}

func (g *group) finalUsage(*os.ProcessState) runner.Usage {
	return runner.Usage{CPU: g.cpu(), PeakBytes: peakOf(g.handle)}
}

// cpu returns the time that all the job's processes have used, or 0 if the system will not tell.
func (g *group) cpu() time.Duration {
	// This is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, whose times count 100 ns.
	var account struct {
		user, kernel int64
		_            [2]int64
		_            [4]uint32
	}
	_ = windows.QueryInformationJobObject(g.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&account)), uint32(unsafe.Sizeof(account)), nil)
	return time.Duration(account.user+account.kernel) * 100 * time.Nanosecond
}

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// peakOf returns the most memory that a process has had resident, or 0 if the system will not tell.
func peakOf(process windows.Handle) int64 {
	// This is PROCESS_MEMORY_COUNTERS.
	var memory struct {
		size, pageFaults uint32
		peakWorkingSet   uintptr
		_                [7]uintptr
	}
	memory.size = uint32(unsafe.Sizeof(memory))
	if getProcessMemoryInfo.Find() == nil {
		_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), uintptr(memory.size))
	}
	return int64(memory.peakWorkingSet)
}

// isBusy goes by how long ago the program last got CPU time, which even a busy machine gives every second.
func (*group) isBusy(sinceProgress time.Duration) bool { return sinceProgress < time.Second }

// addressSpaceIsLimited is false, since Windows has no ulimit.
func addressSpaceIsLimited() bool { return false }
