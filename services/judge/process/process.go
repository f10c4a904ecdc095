// Package process runs a program once, within limits, and measures it. Unless
// it is given a sandbox policy, the program has all the rights of the user.
package process

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

// keptBytes is how much is kept of the output of a program that was stopped.
const keptBytes = 2 << 10

// ErrCannotRun is a program that could not be started.
var ErrCannotRun = new(i18n.F("cannot run the program"))

// Spec is what to run. No shell sees it.
type Spec struct {
	Command []string
	// Env is the whole environment. If it is nil, the program gets this process's.
	Env []string
	// Dir is the working folder. Empty is the current one.
	Dir string
	// Sandbox, if set, confines the program, which may then write only in Dir.
	Sandbox *sandbox.Policy
	// UncountedBytes is memory that is left out of what the program is found to use.
	UncountedBytes int64
}

// Run makes a Spec a runner.Runner. When it returns, all that the program started has been ended too.
func (spec Spec) Run(ctx context.Context, input string, limits runner.Limits) (runner.Result, error) {
	if err := ctx.Err(); err != nil {
		return runner.Result{}, err
	}
	streams, err := openStreams(input)
	if err != nil {
		return runner.Result{}, err
	}
	defer streams.close()

	cmd := spec.command(limits)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.stdin, streams.stdout.writer, streams.stderr.writer
	g, err := spec.start(cmd, limits)
	if err != nil {
		return runner.Result{}, i18n.F("%v: %v", ErrCannotRun, err)
	}
	defer g.close()
	streams.closeWriters()

	maxOutputBytes := cmp.Or(limits.OutputBytes, runner.DefaultOutputBytes)
	var result runner.Result
	var output []byte
	var reading sync.WaitGroup
	watching, stop := context.WithCancel(ctx)
	defer stop()
	reading.Go(func() {
		output, _ = io.ReadAll(io.LimitReader(streams.stdout.reader, int64(maxOutputBytes)+1))
		if len(output) > maxOutputBytes {
			stop()
		}
	})
	reading.Go(func() { result.Stderr = readExcerpt(streams.stderr.reader) })
	result.Usage = watch(watching, cmd, g, limits, spec.UncountedBytes)

	// Only a child that left the group on purpose can keep the pipes open now.
	timer := time.AfterFunc(time.Second, streams.closeReaders)
	defer timer.Stop()
	reading.Wait()

	result.Verdict, result.Ending = limits.Check(result.Usage)
	if len(output) > maxOutputBytes {
		result.Verdict, result.Ending = runner.OutputLimit, i18n.F("more than %d MiB of output", maxOutputBytes>>20)
	}
	if result.Verdict == runner.Accepted {
		result.Verdict, result.Ending = ending(cmd.ProcessState, result.Stderr)
		result.Killed = wasKilled(cmd.ProcessState)
		if result.Verdict == runner.MemoryLimit && addressSpaceIsLimited() {
			return runner.Result{}, i18n.F("memory was refused under ulimit -v, which the contest does not set: judge in a shell without it")
		}
	} else if !limits.KeepsOutput {
		output = withoutCutCharacters(output[:min(len(output), keptBytes)])
	}
	result.Status, result.Unread = cmd.ProcessState.ExitCode(), streams.isUnread()
	result.Output = decode(output)
	return result, ctx.Err()
}

func (spec Spec) command(limits runner.Limits) *exec.Cmd {
	words := spec.Command
	if spec.Sandbox != nil {
		policy := *spec.Sandbox
		// One byte more lets a single file show that the limit has been passed.
		policy.Folder, policy.FileBytes = spec.Dir, limits.DiskBytes+1
		words = policy.Wrap(words)
	}
	cmd := exec.Command(words[0], words[1:]...)
	// Whoever names a program in the current folder means to run it, as cmd.exe would.
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil
	}
	cmd.Dir, cmd.Env = spec.Dir, spec.Env
	return cmd
}

// start returns once the program itself runs, so that the sandbox's helper is never taken for it.
func (spec Spec) start(cmd *exec.Cmd, limits runner.Limits) (*group, error) {
	if spec.Sandbox == nil {
		return startGroup(cmd, limits.StackBytes)
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	cmd.ExtraFiles = []*os.File{writer} // The lifeline goes before it, which makes it sandbox.StatusDescriptor.
	g, err := startGroup(cmd, limits.StackBytes)
	_ = writer.Close()
	if err != nil {
		return nil, err
	}
	if failure, _ := io.ReadAll(reader); len(failure) > 0 {
		_ = cmd.Wait()
		g.close()
		return nil, errors.New(string(failure))
	}
	return g, nil
}

// ending returns the verdict on a program that ended by itself.
func ending(state *os.ProcessState, stderr runner.Excerpt) (runner.Verdict, i18n.Text) {
	switch {
	case state.Success():
		return runner.Accepted, i18n.Text{}
	case outOfMemory().MatchString(stderr.Start + stderr.End):
		return runner.MemoryLimit, i18n.F("it asked for more memory than it could get")
	case state.Exited() && windowsFaults[uint32(state.ExitCode())] != "":
		return runner.Crash, i18n.Raw(windowsFaults[uint32(state.ExitCode())])
	case state.Exited():
		return runner.Crash, i18n.F("exit status %d", state.ExitCode())
	}
	return runner.Crash, i18n.Raw(strings.TrimSuffix(state.String(), " (core dumped)"))
}

// wasKilled reports whether a program was ended by a signal that people and the kernel send, and that no bug raises.
func wasKilled(state *os.ProcessState) bool {
	signal := state.Sys().(syscall.WaitStatus).Signal()
	return slices.Contains([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, signal)
}

// outOfMemory is what a runtime says when it is refused memory before our own limit is reached.
var outOfMemory = lazy.Regexp(`\bMemoryError\b|OutOfMemoryError|std::bad_alloc|out of memory|memory allocation of \d+ bytes failed`)

// windowsFaults are the statuses with which Windows ends a program where other systems send a signal.
var windowsFaults = map[uint32]string{
	0xC0000005: "access violation",
	0xC0000094: "integer division by zero",
	0xC00000FD: "stack overflow",
}
