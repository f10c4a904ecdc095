package language

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/process"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// findTool returns the path of the language's compiler or interpreter.
func (l *Language) findTool(ctx context.Context) (string, error) {
	for _, tool := range l.tools {
		path, err := exec.LookPath(tool[0])
		if err != nil {
			continue
		}
		if l.probe == nil {
			return path, nil
		}
		real, ok := ask(ctx, slices.Concat([]string{path}, tool[1:], l.probe))
		if ok && real != "" {
			return real, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	return "", l.missing(l.tools[0][0])
}

func (l *Language) missing(tool string) error {
	how, ok := l.install[runtime.GOOS]
	if !ok {
		how = l.install["linux"]
	}
	return i18n.F("%s is needed for %s, but is not on the PATH. To get it: %s", tool, l.Name, how)
}

// ask runs a short command, and returns what it printed and whether it succeeded.
func ask(ctx context.Context, command []string) (string, bool) {
	result, err := process.Spec{Command: command}.Run(ctx, "", runner.Limits{Real: 30 * time.Second})
	return strings.TrimSpace(result.Output), err == nil && result.Verdict == runner.Accepted
}

// javaBeside returns the java that belongs to a javac. The first on the PATH may
// be older, and unable to load what that compiles.
func (l *Language) javaBeside(javac string) (string, error) {
	real, err := filepath.EvalSymlinks(javac)
	if err == nil {
		java := filepath.Join(filepath.Dir(real), "java"+filepath.Ext(real))
		if _, err := os.Stat(java); err == nil {
			return java, nil
		}
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return "", l.missing("java")
	}
	return java, nil
}

// systemOf returns the key of Language.link that suits a tool on this machine.
func (l *Language) systemOf(ctx context.Context, tool string) string {
	if l.link["windows-msvc"] != nil && runtime.GOOS == "windows" {
		version, _ := ask(ctx, []string{tool, "-vV"})
		if strings.Contains(version, "msvc") {
			return "windows-msvc"
		}
	}
	return runtime.GOOS
}
