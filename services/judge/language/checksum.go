package language

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trisolver/trisolver/services/judge/tempdir"
)

// This file keeps folders in the cache, and finds those that have been damaged since, as by a power cut or
// a cleaning tool. An empty checker would take every output, and an empty header would fail every program.

const checksumFile = "checksum"

// isCached reports whether a folder of the cache is there, and as it was made. It removes one that is not.
func isCached(folder string) bool {
	if !exists(folder) {
		return false
	}
	wanted, errWanted := os.ReadFile(filepath.Join(folder, checksumFile))
	got, errGot := checksumOf(folder)
	if errWanted == nil && errGot == nil && got == string(wanted) {
		return true
	}
	_ = os.RemoveAll(folder) // If it stays, putInCache will fail.
	return false
}

// putInCache renames a finished folder, so that nobody ever sees half of one.
func putInCache(finished *tempdir.Dir, folder string) error {
	finished.Unlock()
	checksum, err := checksumOf(finished.Path)
	if err == nil {
		err = os.WriteFile(filepath.Join(finished.Path, checksumFile), []byte(checksum), 0o600)
	}
	if err == nil {
		err = os.Rename(finished.Path, folder)
	}
	if err != nil && isCached(folder) {
		return nil // Another process has made it meanwhile.
	}
	return err
}

// checksumOf covers the names, modes and sizes of the files, and the start of
// each. Reading all of a precompiled header would slow every build of C++.
func checksumOf(folder string) (string, error) {
	const mostReadBytes = 4 << 20
	files, checksum := os.DirFS(folder), crc32.NewIEEE()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == checksumFile {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		fmt.Fprintln(checksum, name, info.Mode(), info.Size())
		_, err = io.Copy(checksum, io.LimitReader(file, mostReadBytes))
		return err
	})
	return fmt.Sprint(checksum.Sum32()), err
}
