package process

import (
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// longestStep is the most time that is counted between two looks at a program. If more
// has passed, then we were not running ourselves, as when a laptop's lid is closed.
const longestStep = 500 * time.Millisecond

// watch follows a running program until it ends, and returns what it used. It
// stops the program if that passes a limit, or if ctx ends.
func watch(ctx context.Context, cmd *exec.Cmd, g *group, limits runner.Limits, uncountedBytes int64) runner.Usage {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // The state says how it ended.
	}()

	var usage runner.Usage
	var progressed time.Duration // when the program's CPU time last grew
	looked := time.Now()
	// Short runs need close looks, and long ones should not be slowed by them.
	for pause, running := firstPause, true; running; pause = min(pause+pause/4, longestPause) {
		select {
		case <-ended:
			running = false
		case <-ctx.Done():
			running = false
		case <-time.After(pause):
		}
		step := min(time.Since(looked), longestStep)
		looked = time.Now()
		usage.Real += step
		var namedBytes int64
		if limits.DiskBytes > 0 {
			namedBytes = DiskUsed(cmd.Dir, limits.DiskBytes)
		}
		usage.DiskBytes = max(usage.DiskBytes, namedBytes)
		if !running {
			break
		}

		sample := withoutMemory(g.sample(usage.Real), uncountedBytes)
		sample.DiskBytes += namedBytes
		if sample.CPU > usage.CPU {
			progressed = usage.Real
		}
		if !g.isBusy(usage.Real - progressed) {
			usage.Idle += step
		}
		usage = usage.Max(sample)
		verdict, _ := limits.Check(usage)
		running = verdict == runner.Accepted
	}
	g.kill()
	<-ended
	return usage.Max(withoutMemory(g.finalUsage(cmd.ProcessState), uncountedBytes))
}

// withoutMemory leaves at least a byte of a peak that was measured, since zero means that it was not.
func withoutMemory(usage runner.Usage, bytes int64) runner.Usage {
	if usage.PeakBytes > 0 {
		usage.PeakBytes = max(usage.PeakBytes-bytes, 1)
	}
	return usage
}

// leastFileBytes is what any file counts as, which bounds the number of files too.
const leastFileBytes = 32 << 10

// DiskUsed adds up the files under a folder, until they pass a limit.
func DiskUsed(folder string, limit int64) (total int64) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case err == nil:
			total += max(info.Size(), leastFileBytes)
		case errors.Is(err, syscall.ENAMETOOLONG): // Anything may lie in folders that are nested so deep.
			total += limit
		}
		if total > limit {
			return filepath.SkipAll
		}
		return nil
	})
	return total
}
