// Package filename makes the names of files fit to show in a message.
package filename

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trisolver/trisolver/internal/text/cp949"
)

// Readable returns a path as people expect to see it. A zip file from Korean Windows
// leaves names in CP949, and macOS splits syllables into letters, which Excel shows apart.
func Readable(path string) string {
	parts := strings.Split(path, string(filepath.Separator))
	for i, part := range parts {
		if !utf8.ValidString(part) {
			parts[i] = cp949.Decode([]byte(part))
		}
	}
	return norm.NFC.String(strings.Join(parts, string(filepath.Separator)))
}

// InZip is Readable for a file in a zip.
func InZip(file *zip.File) string { return Readable(unicodeName(file)) }

// unicodeName returns the name from a zip's Unicode Path field, which some archivers add
// because the main name cannot hold every letter. Its checksum is that of the main name.
func unicodeName(file *zip.File) string {
	const fieldID, version = "\x75\x70", "\x01"
	start := binary.LittleEndian.AppendUint32([]byte(version), crc32.ChecksumIEEE([]byte(file.Name)))
	for extra := file.Extra; len(extra) >= 4; {
		end := min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if name, ok := bytes.CutPrefix(extra[4:end], start); ok && string(extra[:2]) == fieldID && len(name) > 0 {
			return string(name)
		}
		extra = extra[end:]
	}
	return file.Name
}

// Strip takes the path out of a system's error, for a message that names the file in its own way.
// That also keeps where a service's files lie out of what its callers are told.
func Strip(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
