package folder

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/language"
)

// location is a folder on the disk or in a zip, as an fs.FS.
// Unlike os.DirFS, it takes names that are not UTF-8, which Korean Windows leaves behind.
type location struct {
	// zip is nil for a folder on the disk.
	zip  *zip.Reader
	path string
}

// Open follows no link out of the folder, since what is read is shown.
func (l location) Open(name string) (fs.File, error) {
	if l.zip != nil {
		return l.zip.Open(l.join(name).path)
	}
	return os.OpenInRoot(l.path, name)
}

// Stat opens nothing on the disk, since opening a named pipe would hang.
func (l location) Stat(name string) (fs.FileInfo, error) {
	if l.zip != nil {
		return fs.Stat(l.zip, l.join(name).path)
	}
	return os.Stat(l.join(name).path)
}

func (l location) ReadDir(name string) ([]fs.DirEntry, error) {
	if l.zip != nil {
		return fs.ReadDir(l.zip, l.join(name).path)
	}
	return os.ReadDir(l.join(name).path)
}

func (l location) join(name string) location {
	if l.zip != nil {
		return location{l.zip, path.Join(l.path, name)}
	}
	return location{path: filepath.Join(l.path, name)}
}

func (l location) isDir() bool {
	info, err := l.Stat(".")
	return l.path != "" && err == nil && info.IsDir()
}

// readNearest returns the first of some files that this folder has, or the nearest above it. It may be nil.
func (l location) readNearest(names ...string) []byte {
	read, parentOf := func(path string) ([]byte, error) { return fs.ReadFile(l.zip, path) }, path.Dir
	if l.zip == nil {
		read, parentOf = language.ReadFile, filepath.Dir
		l.path, _ = filepath.Abs(l.path) // Without a working folder, no relative path can be read either.
	}
	for below := ""; l.path != below; below, l.path = l.path, parentOf(l.path) {
		for _, name := range names {
			if info, err := l.Stat(name); err == nil && info.Size() <= mostTextBytes {
				content, _ := read(l.join(name).path) // One that cannot be read is as good as none.
				return content
			}
		}
	}
	return nil
}

// The limits of a zip. That of testcase.ac has about 70,000 files and folders.
const (
	mostZipEntries = 200_000
	mostZipBytes   = 2 << 30
)

// openZip unpacks nothing to the disk, so no name in a zip can lead anywhere.
// The file stays open for as long as the location is in use.
func openZip(name string) (location, error) {
	archive, err := zip.OpenReader(name)
	if archive == nil {
		return location{}, i18n.F("%q is neither a folder nor a whole zip (%v)", name, filename.Strip(err))
	}
	if err := checkZip(archive.File); err != nil {
		_ = archive.Close()
		return location{}, i18n.F("%q: %v", name, err)
	}
	for _, file := range archive.File {
		file.Name = filename.InZip(file)
	}
	return location{zip: &archive.Reader, path: "."}, nil
}

func checkZip(files []*zip.File) error {
	const encrypted = 1
	var total uint64
	for _, file := range files {
		total += min(file.UncompressedSize64, mostZipBytes+1)
		if file.Flags&encrypted != 0 {
			return i18n.F("it is locked with a password")
		}
	}
	if len(files) > mostZipEntries || total > mostZipBytes {
		return i18n.F("it is too large: the limit is %d files, and %d MiB once unpacked",
			mostZipEntries, mostZipBytes>>20)
	}
	return nil
}
