package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
)

// This file lists and reads a folder's files.

// The limits of a folder.
const (
	mostFiles     = 10_000
	mostDepth     = 4
	mostTextBytes = 32 << 20
)

// list returns the names of the files, with slashes.
func (p *Problem) list() (files []string, err error) {
	err = fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		// A package may nest its groups of tests to any depth, and to miss one would change verdicts.
		isTooDeep := strings.Count(name, "/") >= mostDepth && !strings.HasPrefix(name, "data/")
		isPassedOver := name != "." && (isClutter(path.Base(name)) || isTooDeep)
		switch {
		case err != nil:
			return p.fault(name, i18n.Of(withoutPath(err)))
		case len(files) >= mostFiles:
			return p.fault(name, i18n.F("a problem may have at most %d files", mostFiles))
		case isPassedOver && entry.IsDir():
			return fs.SkipDir
		case !isPassedOver && !entry.IsDir():
			files = append(files, name)
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// toolsFolder matches the folders that systems, editors and compilers make.
var toolsFolder = lazy.Regexp(`^(__MACOSX|__pycache__|node_modules|venv|cmake-build-.*|CMakeFiles|.*\.dSYM)$`)

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || toolsFolder().MatchString(name)
}

// firstOf returns the first of some names that the folder has, or nothing.
func (p *Problem) firstOf(names ...string) string {
	for _, name := range names {
		if _, found := slices.BinarySearch(p.files, name); found {
			return name
		}
	}
	return ""
}

func (p *Problem) has(name string) bool {
	_, err := fs.Stat(os.DirFS(p.dir), name)
	return err == nil
}

func (p *Problem) readIfThere(name string) (string, error) {
	if !p.has(name) {
		return "", nil
	}
	return p.read(name)
}

// read returns a file as text with line feeds. A link may not lead out of the folder, since what is read is shown.
func (p *Problem) read(name string) (string, error) {
	content, err := p.readBytes(name)
	decoded := text.WithLineFeeds(text.Decode(content))
	if err == nil {
		err = text.CheckUTF8(decoded)
	}
	if err != nil {
		return "", p.fault(name, i18n.Of(err))
	}
	return decoded, nil
}

func (p *Problem) readBytes(name string) ([]byte, error) {
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer root.Close()
	switch info, err := root.Stat(name); {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular() || info.Size() > mostTextBytes:
		return nil, i18n.F("it is not an ordinary file of at most %d MiB", mostTextBytes>>20)
	}
	content, err := root.ReadFile(name)
	return content, withoutPath(err)
}

// withoutPath keeps where a service's collection lies out of what its callers are told.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
