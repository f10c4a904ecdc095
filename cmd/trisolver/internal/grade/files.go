// Package grade handles a tutor's files: it finds the submissions, reads and
// checks the tests, and writes tables that a spreadsheet can open safely.
package grade

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trisolver/trisolver/internal/text/cp949"
)

// Submissions returns the files that words name, in their order. A word is a file,
// a folder or a pattern. One that names nothing is kept, so that it gets a row.
func Submissions(words []string) []string {
	var files []string
	for _, word := range words {
		for _, path := range expand(word) {
			files = append(files, filesIn(path)...)
		}
	}
	return files
}

// expand does what Windows shells leave undone. A name that exists is never a pattern.
func expand(word string) []string {
	if _, err := os.Lstat(word); err == nil {
		return []string{word}
	}
	// Brackets are far more often part of a name than of a pattern.
	matches, _ := filepath.Glob(strings.ReplaceAll(word, "[", "[[]"))
	matches = slices.DeleteFunc(matches, isClutter)
	if len(matches) == 0 {
		return []string{word}
	}
	return matches
}

// filesIn returns the files in a folder and its subfolders, by name, or else path itself.
func filesIn(path string) []string {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}
	}
	var files []string
	walk(path, func(found string, entry fs.DirEntry) bool {
		if !entry.IsDir() {
			files = append(files, found)
		}
		return true
	})
	return files
}

// walk visits all under a folder but the clutter, by name. A subfolder is entered if visit returns true.
func walk(folder string, visit func(path string, entry fs.DirEntry) bool) {
	// With the separator, a link to a folder is entered too.
	root := folder + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(found string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			visit(found, unlisted{entry}) // What cannot be listed must not go missing unseen.
		case found == root:
		case (isClutter(found) || !visit(found, entry)) && entry.IsDir():
			return filepath.SkipDir
		}
		return nil
	})
}

// unlisted is a folder that cannot be listed, and so is taken as a file that cannot be read.
type unlisted struct{ fs.DirEntry }

func (unlisted) IsDir() bool { return false }

// isClutter reports whether a system or an editor left a file, and no student did.
func isClutter(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}, name)
}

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
