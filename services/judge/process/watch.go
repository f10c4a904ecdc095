package process

import (
	"context"
	"os/exec"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// watch follows a running program until it ends, and returns what it used. It
// stops the program if that passes a limit, or if ctx ends.
func watch(ctx context.Context, cmd *exec.Cmd, g *group, limits runner.Limits, started time.Time) runner.Usage {
	var took time.Duration
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // The state says how it ended.
		took = time.Since(started)
	}()

	var usage runner.Usage
	// Short runs need close looks, and long ones should not be slowed by them.
	for pause, running := firstPause, true; running; pause = min(pause+pause/4, longestPause) {
		select {
		case <-ended:
			running = false
		case <-ctx.Done():
			running = false
		case <-time.After(pause):
			usage.Real = time.Since(started)
			usage = usage.Max(g.sample(usage.Real))
			verdict, _ := limits.Check(usage)
			running = verdict == runner.Accepted
		}
	}
	g.kill()
	<-ended
	usage.Real = took
	return usage.Max(g.finalUsage(cmd.ProcessState))
}
