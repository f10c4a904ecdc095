//go:build linux && (amd64 || arm64)

package sandbox

import (
	"os"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// landlockABI is what Debian bookworm's kernel has. Nothing newer is used even where
// it is offered, so every kernel enforces the same rules; seccomp covers the rest.
const landlockABI = 2

// restrictFiles applies Landlock to this thread.
func (p Policy) restrictFiles() error {
	// The kernel may drop this folder from its cache, and a new copy would have no rule. Leaving it open prevents that.
	if _, err := syscall.Open("/proc/self", syscall.O_RDONLY, 0); err != nil {
		return err
	}
	own := landlock.PathAccess(ll.AccessFSReadDir|ll.AccessFSReadFile|ll.AccessFSWriteFile|ll.AccessFSMakeReg, p.Folder)
	if p.Compiler {
		own = landlock.PathAccess(ll.AccessFSReadDir|ll.AccessFSReadFile|ll.AccessFSWriteFile|ll.AccessFSMakeReg|
			ll.AccessFSMakeDir|ll.AccessFSRemoveFile|ll.AccessFSRemoveDir|ll.AccessFSRefer, p.Folder)
	}
	rules := []landlock.Rule{own, landlock.RWFiles("/dev/null")}
	// The last of these is the input, which a program may open again as /dev/stdin.
	for _, path := range slices.Concat(system, p.Read, []string{"/proc/self", "/proc/self/fd/0"}) {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	ruleset, flags, err := landlock.V2.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer syscall.Close(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}
