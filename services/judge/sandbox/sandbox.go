// Package sandbox confines a program with Landlock and seccomp, which need no privileges.
//
// A process can confine only itself. So the judge starts a helper,
// which confines itself and then becomes the program. docs/sandbox.md says what is promised.
package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Policy says what a program may do, beyond reading the system's own libraries and programs.
type Policy struct {
	// Read has the files and folders that it may read and run.
	Read []string
	// Folder is where it may write.
	Folder string
	// FileBytes bounds each file that it writes.
	FileBytes int64
	// Compiler lets it start processes.
	Compiler bool
}

// system is what every program may read. It leaves out /usr/src, where containers often keep their own data.
var system = []string{
	"/bin", "/lib", "/lib64", "/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/usr/local/bin", "/usr/local/include", "/usr/local/lib", "/nix/store", "/gnu/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
	"/dev/urandom", "/dev/random", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
}

// IsShared reports whether a path is among the system's files, which every program may read.
func IsShared(path string) bool {
	path, _ = filepath.Abs(path)
	path, _ = filepath.EvalSymlinks(path) // A path that leads nowhere becomes empty, and is not shared.
	return slices.ContainsFunc(system, func(folder string) bool { return strings.HasPrefix(path, folder+"/") })
}

// helperArgument is the first argument of a helper.
const helperArgument = "--confine"

// StatusDescriptor is where a helper says why it failed. It closes unused if the program starts.
const StatusDescriptor = 4

// helper is cmd/judge-sandbox if that lies beside this binary, and otherwise this binary itself.
var helper = sync.OnceValue(func() string {
	self, _ := os.Executable()
	if small, err := exec.LookPath(filepath.Join(filepath.Dir(self), "judge-sandbox")); err == nil {
		return small
	}
	return "/proc/self/exe"
})

// Wrap returns the command that runs another under the policy.
func (p Policy) Wrap(command []string) []string {
	encoded, _ := json.Marshal(p) // It has only plain fields.
	return append([]string{helper(), helperArgument, string(encoded)}, command...)
}

// Main must come first in the main function of any binary that uses the sandbox.
// In a helper it never returns, and otherwise it does nothing.
func Main() {
	if len(os.Args) < 3 || os.Args[1] != helperArgument {
		return
	}
	var p Policy
	err := json.Unmarshal([]byte(os.Args[2]), &p)
	if err == nil {
		err = p.become(os.Args[3:])
	}
	fmt.Fprint(os.NewFile(StatusDescriptor, "status"), err)
	os.Exit(1)
}
