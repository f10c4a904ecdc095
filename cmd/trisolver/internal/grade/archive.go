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
	// label is its whole path, through any zips.
	label string
	size  int64
	open  func() (io.ReadCloser, error)
}

func (e entry) name() string    { return e.parts[len(e.parts)-1] }
func (e entry) isZip() bool     { return strings.EqualFold(path.Ext(e.name()), ".zip") }
func (e entry) isProgram() bool { return language.OfFile(e.name()) != nil }

// allowance is what is left of the limits.
type allowance struct{ files, zipBytes, heldBytes int64 }

func newAllowance() *allowance { return &allowance{mostFiles, mostZipBytes, mostHeldBytes} }

// read returns an entry's content. A zip's reader fails if there is more than the size that it was promised.
func (a *allowance) read(e entry) ([]byte, error) {
	if e.size > a.heldBytes {
		return nil, i18n.F("it is too large: the limit is %d MiB", mostHeldBytes>>20)
	}
	a.heldBytes -= e.size
	file, err := e.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, e.size+1))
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
			return nil, i18n.F("it is too large: the limit is %d files, and %d MiB once unpacked", mostFiles, mostZipBytes>>20)
		}
		// Some Windows programs put backslashes between folders.
		parts := strings.FieldsFunc(Readable(file.Name), func(char rune) bool { return char == '/' || char == '\\' })
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
		if len(parts) == 0 || slices.ContainsFunc(parts, isClutter) {
			continue
		}
		e := entry{parts: parts, label: label + "/" + path.Join(parts...), size: int64(file.UncompressedSize64), open: file.Open}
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

// listFolder returns the files in a folder. A folder itself is an entry with an empty name, so that an empty one is not missed.
func listFolder(folder string, skip func(path string) bool) []entry {
	var entries []entry
	walk(folder, func(found string, info fs.DirEntry) bool {
		if skip(found) {
			return false
		}
		relative, _ := filepath.Rel(folder, found) // It cannot fail for a path that was found under the folder.
		e := fileEntry(found, os.Lstat)
		e.parts = strings.Split(filepath.ToSlash(Readable(relative)), "/")
		if info.IsDir() {
			e.parts = append(e.parts, "")
		}
		entries = append(entries, e)
		return true
	})
	return entries
}

// fileEntry returns a file as an entry. With os.Lstat, a link is refused, since it may lead to another student's work.
func fileEntry(found string, stat func(string) (fs.FileInfo, error)) entry {
	e := entry{parts: []string{Readable(filepath.Base(found))}, label: Readable(found)}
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

// programsIn returns the programs among a student's files and in their zips, the names of the other
// files, and a submission with an error for each thing that cannot be read.
func (a *allowance) programsIn(entries []entry, depth int) (programs []Submission, others []string) {
	for _, e := range entries {
		if !e.isZip() && !e.isProgram() {
			if e.name() != "" {
				others = append(others, e.name())
			}
			continue
		}
		content, err := a.read(e)
		var inner []entry
		switch {
		case err != nil || e.isProgram():
		case depth == mostDepth:
			err = i18n.F("zips are nested more than %d deep", mostDepth)
		default:
			inner, err = a.listZip(bytes.NewReader(content), int64(len(content)), e.label)
		}
		if err != nil || e.isProgram() {
			read := func() ([]byte, error) { return content, nil }
			programs = append(programs, Submission{File: e.label, Read: read, Err: withoutName(err), parts: e.parts})
			continue
		}
		for i := range inner {
			inner[i].parts = slices.Concat(e.parts, inner[i].parts)
		}
		morePrograms, moreOthers := a.programsIn(inner, depth+1)
		programs, others = append(programs, morePrograms...), append(others, moreOthers...)
	}
	return programs, others
}
