package folder

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// This file lists and reads a folder's files.

// The limits of a folder.
const (
	mostFiles     = 10_000
	mostDepth     = 4
	mostTextBytes = 32 << 20
)

// directory is the files of a problem, or of a tutor's tests.
type directory struct {
	dir location
	// files has every name, with slashes, in order.
	files []string
	// isPackage says that they are laid out in the ICPC format.
	isPackage bool
	// fault words what is wrong with a file.
	fault func(file string, why i18n.Text) *harness.Fault
}

// newDirectory lists nothing yet, since a collection needs only the settings of most problems.
func newDirectory(dir location, fault func(file string, why i18n.Text) *harness.Fault) directory {
	d := directory{dir: dir, fault: fault}
	d.isPackage = slices.ContainsFunc(packageFiles, d.has)
	return d
}

// list finds which files there are, down to a depth.
func (d *directory) list(depth int) error {
	err := fs.WalkDir(d.dir, ".", func(name string, entry fs.DirEntry, err error) error {
		// A package may nest its groups of tests to any depth, and to miss one would change verdicts.
		isTooDeep := strings.Count(name, "/") >= depth && !strings.HasPrefix(name, "data/")
		isPassedOver := name != "." && (isClutter(path.Base(name)) || isTooDeep)
		switch {
		case err != nil:
			return d.fault(name, i18n.Of(filename.Strip(err)))
		case len(d.files) >= mostFiles:
			return d.fault(name, i18n.F("a folder may have at most %d files", mostFiles))
		case isPassedOver && entry.IsDir():
			return fs.SkipDir
		case !isPassedOver && !entry.IsDir():
			d.files = append(d.files, name)
		}
		return nil
	})
	slices.Sort(d.files)
	return err
}

// toolsFolder matches the folders that systems, editors and compilers make.
var toolsFolder = lazy.Regexp(`^(__MACOSX|__pycache__|node_modules|venv|cmake-build-.*|CMakeFiles|.*\.dSYM)$`)

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || toolsFolder().MatchString(name)
}

// firstOf returns the first of some names that the folder has, or nothing.
func (d *directory) firstOf(names ...string) string {
	for _, name := range names {
		if _, found := slices.BinarySearch(d.files, name); found {
			return name
		}
	}
	return ""
}

func (d *directory) has(name string) bool {
	_, err := d.dir.Stat(name)
	return err == nil
}

func (d *directory) readIfThere(name string) (string, error) {
	if !d.has(name) {
		return "", nil
	}
	return d.read(name)
}

// read returns a file as text with line feeds.
func (d *directory) read(name string) (string, error) {
	content, err := d.readBytes(name)
	decoded := text.WithLineFeeds(text.Decode(content))
	if err == nil {
		err = text.CheckUTF8(decoded)
	}
	if err != nil {
		return "", d.fault(name, i18n.Of(err))
	}
	return decoded, nil
}

func (d *directory) readBytes(name string) ([]byte, error) {
	switch info, err := d.dir.Stat(name); {
	case err != nil:
		return nil, filename.Strip(err)
	case !info.Mode().IsRegular() || info.Size() > mostTextBytes:
		return nil, i18n.F("it is not an ordinary file of at most %d MiB", mostTextBytes>>20)
	}
	content, err := fs.ReadFile(d.dir, name)
	return content, filename.Strip(err)
}
