package language

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Given returns the program that a command runs, with its language and its
// source if the command shows them. The caller closes it.
func Given(command []string) (*Program, error) {
	p := &Program{command: slices.Clone(command), Language: ofTool(command[0])}
	p.command[0] = locate(command[0])
	for _, argument := range command[1:] {
		if OfFile(argument) == nil || p.Language == nil {
			continue
		}
		content, errRead := ReadFile(argument)
		source, err := NewSource(argument, content, p.Language)
		if errRead == nil && err == nil {
			source.File = source.Name
			p.Source, p.Warnings = source, source.notInContest(false)
			break
		}
	}
	// Windows has no /dev/stdin, which most Node programs for the contest read.
	if runtime.GOOS == "windows" && p.Language != nil && p.Language.Name == "node" {
		if err := p.makeFolder(""); err != nil {
			return nil, err
		}
		preload := strconv.Quote(filepath.ToSlash(filepath.Join(p.folder.Path, "preload.cjs")))
		p.env = append(os.Environ(), "NODE_OPTIONS="+os.Getenv("NODE_OPTIONS")+" --require "+preload)
	}
	return p, nil
}

// locate returns ./name for a program that is in the current folder and not on the PATH.
func locate(name string) string {
	if _, err := exec.LookPath(name); err == nil || filepath.Base(name) != name {
		return name
	}
	here := "." + string(filepath.Separator) + name
	if _, err := exec.LookPath(here); err != nil {
		return name
	}
	return here
}

// ofTool returns the language that an interpreter such as python3.12 runs, or nil.
func ofTool(path string) *Language {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	name = strings.TrimRight(name, "0123456789.")
	switch name {
	case "py":
		name = "python"
	case "nodejs":
		name = "node"
	case "c", "c++", "cpp", "rust", "kotlin":
		return nil // A program of that name is the student's own.
	}
	l, _ := Named(name)
	return l
}
