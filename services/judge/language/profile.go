package language

import (
	"context"
	"strconv"
	"time"

	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// profileResult is what each of the profilers in support writes to standard error, after it has watched for a while.
var profileResult = lazy.Regexp(`line (\d+) takes (\d+)%\s*$`)

// Profile returns the line of the source that takes the most time on an input, and its share in percent.
// The line is 0 if the language has no profiler, or if that fails.
func (p *Program) Profile(ctx context.Context, input string, limits runner.Limits) (line, percent int) {
	if !p.IsBuilt() || p.Language.profileRun == nil {
		return 0, 0
	}
	ctx, cancel := context.WithTimeout(ctx, patienceWithSanitizers)
	defer cancel()
	if flags := p.Language.profileBuild; flags != nil {
		if p.toolchain.system != "linux" || p.link(ctx, "profiled", flags...) != nil {
			return 0, 0
		}
	}
	profiled := *p
	profiled.command = p.runCommand(p.Language.profileRun, "profiled")
	limits.OutputBytes = 8 * runner.DefaultOutputBytes
	result, _ := profiled.Run(ctx, input, limits.Within(8*time.Second)) // After trouble, nothing matches below.
	if match := profileResult().FindStringSubmatch(result.Stderr.End); match != nil {
		line, _ = strconv.Atoi(match[1])
		percent, _ = strconv.Atoi(match[2])
	}
	if p.Source.Line(line) == "" {
		return 0, 0
	}
	return line, min(percent, 100)
}
