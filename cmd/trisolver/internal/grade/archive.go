package grade

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file lists the files in folders and zips. Nothing is ever unpacked to disk, so no name in a zip can lead anywhere.

// These limits are far above any real class. They apply to the class's own zip, and again to all the zips of one student.
const (
	mostFiles    = 100_000
	mostZipBytes = 2 << 30
	// A student's zip is held in memory, and may have zips in it to this depth, counting itself.
	mostHeldBytes = 128 << 20
	mostDepth     = 3
)

// entry is one file in a folder or a zip.
type entry struct {
	// parts are its folders and its name, as people expect to see them.
	parts []string
	// parent is the name of the folder or zip in which those start.
	parent string
	// label is its whole path, through any zips.
	label string
	// path is where it lies on the disk, unless it is in a zip.
	path string
	size int64
	open func() (io.ReadCloser, error)
	// err says why a zip could not be opened.
	err error
}

func (e entry) name() string    { return e.parts[len(e.parts)-1] }
func (e entry) isZip() bool     { return isZip(e.name()) }
func (e entry) isProgram() bool { return language.OfFile(sourceName(e.name())) != nil }

// isAtTop reports whether the entry is a file that lies in no folder.
func (e entry) isAtTop() bool { return len(e.parts) == 1 }

func (e entry) isFromTool() bool { return toolsPath().MatchString(strings.Join(e.parts, "/")) }

// allowance is what is left of the limits.
type allowance struct{ files, zipBytes, heldBytes int64 }

func newAllowance() *allowance { return &allowance{mostFiles, mostZipBytes, mostHeldBytes} }

// read returns an entry's content. A zip's reader fails if there is more than the size that it was promised.
func (e entry) read() ([]byte, error) {
	file, err := e.open()
	if err != nil {
		return nil, filename.Strip(err)
	}
	defer file.Close()
	content := make([]byte, e.size)
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, err
	}
	// A zip's reader checks its sum only at the end.
	_, err = io.Copy(io.Discard, io.LimitReader(file, 1))
	return content, err
}

// openZip reads a student's zip, which lies in so many others, and returns its files.
func (a *allowance) openZip(e entry, depth int) ([]entry, error) {
	switch {
	case depth == mostDepth:
		return nil, i18n.F("zips are nested more than %d deep", mostDepth)
	case e.size > a.heldBytes:
		return nil, i18n.F("it is too large: the limit is %d MiB", mostHeldBytes>>20)
	}
	a.heldBytes -= e.size
	content, err := e.read()
	if err != nil {
		return nil, err
	}
	// A list of files takes several times its size in memory, so it is counted before it is read.
	const startOfListedFile = "PK\x01\x02"
	if bytes.Count(content, []byte(startOfListedFile)) > mostFiles {
		return nil, errTooMuch()
	}
	return a.listZip(bytes.NewReader(content), e.size, e.label)
}

func errTooMuch() error {
	return i18n.F("it is too large: the limit is %d files, and %d MiB once unpacked", mostFiles, mostZipBytes>>20)
}

// listZip returns the files in a zip, which is called label.
func (a *allowance) listZip(content io.ReaderAt, size int64, label string) ([]entry, error) {
	archive, err := zip.NewReader(content, size)
	if archive == nil {
		return nil, i18n.F("it cannot be read as a zip (%v)", err)
	}
	var entries []entry
	for _, file := range archive.File {
		a.files--
		a.zipBytes -= int64(min(file.UncompressedSize64, mostZipBytes+1))
		if a.files < 0 || a.zipBytes < 0 {
			return nil, errTooMuch()
		}
		// Some Windows programs put backslashes between folders.
		parts := strings.FieldsFunc(filename.InZip(file), func(char rune) bool { return char == '/' || char == '\\' })
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
		if len(parts) == 0 || slices.ContainsFunc(parts, isClutter) {
			continue
		}
		e := entry{parts: parts, label: label + "/" + path.Join(parts...), size: int64(file.UncompressedSize64), open: file.Open}
		e.parent = strings.TrimSuffix(filepath.Base(label), filepath.Ext(label))
		const encrypted = 1
		switch {
		case file.Mode().IsDir():
			e.parts = append(e.parts, "")
		case file.Flags&encrypted != 0:
			e.open = func() (io.ReadCloser, error) { return nil, i18n.F("it is locked with a password") }
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// listFolder returns all under a folder but the clutter, by name. A folder itself
// is an entry with an empty name, so that an empty one is not missed.
func listFolder(folder string, skip func(path string) bool) []entry {
	var entries []entry
	// With the separator, a link to a folder is entered too.
	root, parent := folder+string(filepath.Separator), nameOf(folder)
	_ = filepath.WalkDir(root, func(found string, info fs.DirEntry, err error) error {
		isFolder := err == nil && info.IsDir() // One that cannot be listed becomes a file that cannot be read.
		isSkipped := isClutter(found) || skip(found)
		switch {
		case found == root && err == nil:
		case isSkipped && isFolder:
			return filepath.SkipDir
		case !isSkipped:
			relative, _ := filepath.Rel(folder, found) // It cannot fail for a path that was found under the folder.
			e := fileEntry(found, os.Lstat)
			e.parent, e.parts = parent, strings.Split(filepath.ToSlash(filename.Readable(relative)), "/")
			if isFolder {
				e.parts = append(e.parts, "")
			}
			entries = append(entries, e)
		}
		return nil
	})
	return entries
}

// fileEntry returns a file as an entry. With os.Lstat, a link is refused, since it may lead to another student's work.
func fileEntry(found string, stat func(string) (fs.FileInfo, error)) entry {
	e := entry{parts: []string{filename.Readable(filepath.Base(found))}, label: filename.Readable(found), path: found}
	info, err := stat(found)
	if err == nil && !info.Mode().IsRegular() {
		err = i18n.F("it is not an ordinary file")
	}
	if err == nil {
		e.size = info.Size()
	}
	e.open = func() (io.ReadCloser, error) {
		if err != nil {
			return nil, err
		}
		return os.Open(found)
	}
	return e
}

// unzipped returns a student's files, with each zip replaced by what is in it.
// One that cannot be read stays, with its error.
func (a *allowance) unzipped(entries []entry, depth int) (files []entry) {
	for _, e := range entries {
		var inner []entry
		if e.isZip() && !e.isFromTool() {
			inner, e.err = a.openZip(e, depth)
		}
		for i := range inner {
			inner[i].parts = slices.Concat(e.parts, inner[i].parts)
		}
		if inner != nil {
			files = append(files, a.unzipped(inner, depth+1)...)
		} else if e.name() != "" {
			files = append(files, e)
		}
	}
	return files
}
