package grade

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/language"
)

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

// isClutter reports whether a system or an editor left a file, and no student did.
func isClutter(path string) bool {
	name := filepath.Base(path)
	// A site may start a student's name with a dot, and students save sources as .py, or in PyCharm's .venv.
	if moodleName().MatchString(name) || stem(name) == "" && language.OfFile(name) != nil || name == ".venv" {
		return false
	}
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}, name)
}

// toolsPath matches what an editor, a compiler or a package manager puts beside a source.
// A file at the top of a venv is not matched, since students save their own there.
var toolsPath = lazy.Regexp(`(?i)(^|/)(\.?venv\d*/[^/]+|site-packages|node_modules|cmake-build-[^/]*|CMakeFiles)/` +
	`|(^|/)(CMakeLists\.txt|Cargo\.(toml|lock)|go\.(mod|sum)|tempCodeRunnerFile\.\w+|(module|package)-info\.java` +
	`|(pch|stdafx)\.(cpp|h)|__init__\.py|activate_this\.py|pyvenv\.cfg|a\.out)$` +
	`|\.(exe|o|obj|class|pyc|pdb|idb|ilk|tlog|sln|vcxproj(\.\w+)?|iml)$`)

// sourceName takes away the .txt that Notepad adds to a source's name.
func sourceName(name string) string {
	if strings.EqualFold(filepath.Ext(name), ".txt") && language.OfFile(stem(name)) != nil {
		return stem(name)
	}
	return name
}

// nameOf returns a folder's own name, even if it is given as a dot.
func nameOf(folder string) string {
	absolute, _ := filepath.Abs(folder) // Without a working folder, no relative path can be read either.
	return filename.Readable(filepath.Base(absolute))
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func readBytes(path string) ([]byte, error) {
	e := fileEntry(path, os.Stat) // It refuses a pipe, which would keep us waiting for ever.
	if e.size > catalog.MaxFileBytes {
		return nil, fault.TooLarge(i18n.F("the input"), catalog.MaxFileBytes)
	}
	return e.read()
}

// withName puts a file's name before an error in it. The name is quoted, since it may hold what a terminal would obey.
func withName(path string, err error) error {
	return i18n.F("%q: %v", filename.Readable(path), filename.Strip(err))
}
