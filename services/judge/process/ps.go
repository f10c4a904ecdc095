//go:build unix

package process

import (
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/services/judge/runner"
)

// usageIn returns what a process group is using, from lines of ps that have a
// group, a resident size and a time. That is for systems that have no /proc.
func usageIn(listing string, group int) runner.Usage {
	var usage runner.Usage
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		if len(fields) != 3 || fields[0] != strconv.Itoa(group) {
			continue
		}
		kib, _ := strconv.ParseInt(fields[1], 10, 64)
		usage.PeakBytes += kib << 10
		// The time is like 1:02.50 or 00:01:02.
		seconds := 0.0
		for part := range strings.SplitSeq(fields[2], ":") {
			value, _ := strconv.ParseFloat(part, 64)
			seconds = seconds*60 + value
		}
		usage.CPU += time.Duration(seconds * float64(time.Second))
	}
	return usage
}
