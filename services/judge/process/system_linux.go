package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/trisolver/trisolver/services/judge/runner"
)

const (
	firstPause   = time.Millisecond
	longestPause = 5 * time.Millisecond
	// walkPause is the time between two looks at the whole tree of processes.
	walkPause = 40 * time.Millisecond
)

type system struct {
	// lifeline is a pipe that the program inherits and nobody uses. When our end
	// closes, even because we were killed, the kernel kills the program's group.
	lifeline pipe
	walked   time.Duration // when the tree was last looked at
	busy     bool          // whether any thread in it was then running, or waiting for a core or a disk
	folder   string        // the program's own, if it has one, with no links in its path
}

func (g *group) prepare(cmd *exec.Cmd) error {
	// This covers the program itself until the lifeline is tied.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if cmd.Dir != "" {
		g.folder, _ = filepath.EvalSymlinks(cmd.Dir) // If it is not there, the program will not start.
	}
	var err error
	g.lifeline.reader, g.lifeline.writer, err = os.Pipe()
	cmd.ExtraFiles = append([]*os.File{g.lifeline.reader}, cmd.ExtraFiles...)
	return err
}

// started ties the lifeline: any event on the pipe sends SIGKILL to the group.
func (g *group) started() {
	end := g.lifeline.reader.Fd()
	_, _ = unix.FcntlInt(end, unix.F_SETOWN, -g.leader.Pid)
	_, _ = unix.FcntlInt(end, unix.F_SETSIG, int(unix.SIGKILL))
	_, _ = unix.FcntlInt(end, unix.F_SETFL, unix.O_ASYNC)
}

func (g *group) close() {
	_ = g.lifeline.reader.Close()
	_ = g.lifeline.writer.Close()
}

// sample returns what the program has used after running for so long.
func (g *group) sample(age time.Duration) runner.Usage {
	leader, _ := statusOf(g.leader.Pid)
	usage := runner.Usage{PeakBytes: leader.memory("VmHWM:"), Threads: leader.number("Threads:")}
	if age-g.walked < walkPause {
		return usage
	}
	g.walked = age
	var all runner.Usage
	g.busy = false
	for _, pid := range family(g.leader.Pid) {
		g.busy = g.busy || hasBusyThread(pid)
		member, thread := statusOf(pid)
		all.DiskBytes += removedBytes(thread, g.folder)
		all.PeakBytes += member.memory("VmRSS:")
		all.Threads += member.number("Threads:")
		all.CPU += cpuOf(pid)
	}
	return usage.Max(all)
}

func (g *group) isBusy(time.Duration) bool { return g.busy }

func (g *group) finalUsage(state *os.ProcessState) runner.Usage {
	usage := runner.Usage{CPU: state.UserTime() + state.SystemTime()}
	// A child's recorded peak starts from its parent's, so it says something about
	// the child only above that. Below it, the samples are all that there is.
	var own syscall.Rusage
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	const slackKiB = 4 << 10 // The kernel adds up these counts lazily.
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) == nil && peak > own.Maxrss+slackKiB {
		usage.PeakBytes = int64(peak) << 10 //nolint:unconvert // It has 32 bits on some machines.
	}
	return usage
}

// family returns a process and its descendants.
func family(root int) []int {
	const most = 256 // This ends the walk even if the program forks without end.
	pids := []int{root}
	for i := 0; i < min(len(pids), most); i++ {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pids[i]))
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// status is the content of a process's status file. It is empty if the process has ended.
type status []byte

// statusOf also returns the folder in /proc of the thread that told it.
func statusOf(pid int) (s status, thread string) {
	process := fmt.Sprint("/proc/", pid)
	content, _ := os.ReadFile(process + "/status")
	if !bytes.Contains(content, []byte("\nVmRSS:")) {
		// The first thread has ended, so only another can tell of the memory and the files.
		threads, _ := filepath.Glob(process + "/task/*")
		for _, thread := range threads {
			if other, _ := os.ReadFile(thread + "/status"); bytes.Contains(other, []byte("\nVmRSS:")) {
				return other, thread
			}
		}
	}
	return content, process
}

// removedBytes adds up the files under a folder that a thread has removed and still holds, since those take disk too.
func removedBytes(thread, folder string) (total int64) {
	if folder == "" {
		return 0
	}
	counted := map[string]bool{} // by inode
	descriptors, _ := filepath.Glob(thread + "/fd/*")
	for _, path := range descriptors {
		var file unix.Stat_t
		isRemoved := unix.Stat(path, &file) == nil && file.Nlink == 0
		if isRemoved && !counted[fmt.Sprint(file.Ino)] {
			counted[fmt.Sprint(file.Ino)] = true
			total += max(file.Size, leastFileBytes)
		}
	}
	maps, _ := os.ReadFile(thread + "/maps")
	for line := range strings.Lines(string(maps)) {
		const inode, anyLimit = 4, 1 << 40
		isRemoved := strings.HasSuffix(line, " (deleted)\n") && strings.Contains(line, folder)
		// Only root may ask the size of a file that is mapped and no longer open, so that passes any limit.
		if isRemoved && !counted[strings.Fields(line)[inode]] {
			return anyLimit
		}
	}
	return total
}

// number returns a field. The line's start is matched too, since a program chooses its own name, which comes first.
func (s status) number(field string) int {
	_, rest, _ := bytes.Cut(s, []byte("\n"+field))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	value, _ := strconv.Atoi(string(bytes.Trim(line, " \tkB")))
	return value
}

// memory returns a field in bytes, with the page tables added. A program can make those huge while little is resident.
func (s status) memory(field string) int64 { return int64(s.number(field)+s.number("VmPTE:")) << 10 }

// cpuOf returns the CPU time of a process and of the children that it has waited for.
func cpuOf(pid int) (total time.Duration) {
	// The four times are fields 12 to 15 after the name.
	fields := statFields(fmt.Sprintf("/proc/%d/stat", pid))
	if len(fields) < 15 {
		return 0
	}
	for _, field := range fields[11:15] {
		ticks, _ := strconv.Atoi(string(field))
		total += time.Duration(ticks) * 10 * time.Millisecond
	}
	return total
}

func hasBusyThread(pid int) bool {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))
	return slices.ContainsFunc(threads, func(path string) bool {
		fields := statFields(path)
		return len(fields) > 0 && bytes.ContainsAny(fields[0], "RD")
	})
}

// statFields returns the fields of a stat file after the name, which is in brackets and may hold anything.
func statFields(path string) [][]byte {
	stat, _ := os.ReadFile(path)
	return bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
}
