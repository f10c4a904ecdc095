package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/testbed"
)

// A flag that changes nothing sends the same command the long way round.
func TestTheShortcutChangesNothingButSpeed(t *testing.T) {
	t.Parallel()
	run := func(stdin string, args ...string) (result string, startedUp bool) {
		cmd := exec.Command(binaries(t).Path("trisolver"), append([]string{"solve"}, args...)...)
		cmd.Stdin, cmd.Env = strings.NewReader(stdin), append(os.Environ(), "GODEBUG=inittrace=1")
		process := testbed.Launch(t, cmd)
		result = fmt.Sprintln(process.Exit(t, time.Minute), process.Out)
		for line := range strings.Lines(process.Log.String()) {
			if !strings.HasPrefix(line, "init ") {
				result += line
			}
		}
		return result, strings.Contains(process.Log.String(), "init google.golang.org/grpc ")
	}
	for name, sample := range samples {
		for _, input := range []string{sample.input, sample.input + "more"} {
			for _, args := range [][]string{{name}, {name, writeFile(t, input)}, {name, t.TempDir()}} {
				short, shortStartedUp := run(input, args...)
				long, longStartedUp := run(input, append(args, "--json=false")...)
				if short != long || shortStartedUp || !longStartedUp {
					t.Errorf("%q: got %q and %q; gRPC started up: %v and %v", args, short, long, shortStartedUp, longStartedUp)
				}
			}
		}
	}
}
