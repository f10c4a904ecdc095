// Package filename makes the names of files fit to show in a message.
package filename

import (
	"errors"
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

// Strip takes the path out of a system's error, for a message that names the file in its own way.
// That also keeps where a service's files lie out of what its callers are told.
func Strip(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
