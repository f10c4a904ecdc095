//go:build linux && (amd64 || arm64)

package sandbox

import (
	"os"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// aboutItself is what runtimes and the sanitizers read of their own process.
// The rest of that folder stays closed, since it also lists the machine's connections and mounts.
var aboutItself = []string{
	"/proc/self/auxv", "/proc/self/cmdline", "/proc/self/environ", "/proc/self/fd",
	"/proc/self/maps", "/proc/self/stat", "/proc/self/statm", "/proc/self/status",
}

// ownFolder is what a program may do in its own folder.
const ownFolder = ll.AccessFSReadDir | ll.AccessFSMakeDir | ll.AccessFSRemoveDir |
	ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSMakeReg | ll.AccessFSRemoveFile

// input is where a program may open its standard input again, as /dev/stdin does.
const input = "/proc/self/fd/0"

// restrictFiles applies Landlock to this thread.
func (p Policy) restrictFiles() error {
	for _, path := range aboutItself {
		// The kernel may drop such a file from its cache, and a new copy would have no rule.
		// Leaving it open prevents that.
		if _, err := syscall.Open(path, unix.O_PATH, 0); err != nil {
			return &os.PathError{Op: "open", Path: path, Err: err}
		}
	}
	rules := []landlock.Rule{landlock.PathAccess(ownFolder, p.Folder), landlock.RWFiles("/dev/null")}
	for _, path := range slices.Concat(system, p.Read, aboutItself, []string{input}) {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// Version 1 is what Ubuntu 22.04's kernel has. Nothing newer is used even where it is offered,
	// so every kernel enforces the same rules, and every test tests those. Seccomp covers the rest.
	ruleset, flags, err := landlock.V1.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer syscall.Close(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}
