package judge

import (
	"context"
	"sync"
	"time"

	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// patienceWithSanitizers is how long a check waits for their build. On some machines it hangs.
const patienceWithSanitizers = 20 * time.Second

// checkedBuild is the building of a program with its sanitizers, which takes a second or more.
type checkedBuild struct {
	// result builds the program unless that has been done. It returns nil if it cannot.
	result   func() runner.Runner
	cancel   context.CancelFunc
	building sync.WaitGroup
}

// startChecked starts that build at once if the checks are sure to need it, and otherwise leaves it until they ask.
func startChecked(ctx context.Context, program program, verdict runner.Verdict) *checkedBuild {
	ctx, cancel := context.WithCancel(ctx)
	b := &checkedBuild{cancel: cancel}
	b.result = sync.OnceValue(func() (checked runner.Runner) {
		_ = harness.Recovering(func() error {
			checked = program.Checked(ctx, verdict)
			return nil
		})
		return checked
	})
	isNeeded := verdict != runner.TimeLimit
	if verdict == runner.Accepted {
		isNeeded = program.IsBuilt() && program.Source.IsC()
	}
	if isNeeded {
		b.building.Go(func() { b.result() })
	}
	return b
}

// wait returns the program, or nil if it cannot be built in good time.
func (b *checkedBuild) wait() runner.Runner {
	timer := time.AfterFunc(patienceWithSanitizers, b.cancel)
	defer timer.Stop()
	return b.result()
}

// stop returns once no compiler uses the program's folder.
func (b *checkedBuild) stop() {
	b.cancel()
	b.building.Wait()
}
