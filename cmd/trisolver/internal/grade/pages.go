package grade

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// Pages puts the students' feedback pages into a folder or a zip.
type Pages struct {
	path  string
	names []string
	write func(path string, content []byte) error
	// archive is nil for a folder.
	archive *zip.Writer
	zipped  bytes.Buffer
}

// zipComment tells our own zip from a student's.
const zipComment = "trisolver feedback"

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// NewPages makes sure that pages can be written at a path. It later has write make each file.
func NewPages(path string, class *Class, write func(path string, content []byte) error) (*Pages, error) {
	p := &Pages{path: path, names: pageNames(class.Students), write: write}
	if !isZip(path) {
		return p, os.MkdirAll(path, 0o777)
	}
	if old, err := zip.OpenReader(path); !errors.Is(err, fs.ErrNotExist) {
		if err != nil || old.Close() != nil || old.Comment != zipComment {
			return nil, i18n.F("--feedback names %q, which is not a zip of pages; choose another name", path)
		}
	}
	for i, s := range class.Students {
		// Moodle splits a name at its underscores to find the id, and skips one that starts with a tilde.
		if class.Layout == Moodle && s.ID != "" {
			name := strings.NewReplacer("_", " ", "~", "").Replace(safeName(s.Name))
			p.names[i] = name + "_" + s.ID + "_assignsubmission_file_feedback.html"
		}
	}
	p.archive = zip.NewWriter(&p.zipped)
	return p, cmp.Or(checkOut(path, nil), p.archive.SetComment(zipComment))
}

func (p *Pages) add(student int, content []byte) error {
	if p.archive == nil {
		return p.write(filepath.Join(p.path, p.names[student]), content)
	}
	file, err := p.archive.Create(p.names[student])
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

// Close writes the zip, if there is one.
func (p *Pages) Close() error {
	if p == nil || p.archive == nil {
		return nil
	}
	if err := p.archive.Close(); err != nil {
		return err
	}
	return p.write(p.path, p.zipped.Bytes())
}

// unsafeInName matches what some system refuses in a file's name, or gives a meaning to.
var unsafeInName = lazy.Regexp(`[<>:"/\\|?*\p{C}]|^[-. ]|[. ]$|(?i)^(con|prn|aux|nul|com\d|lpt\d)\b`)

func safeName(name string) string {
	short := []rune(name)
	return unsafeInName().ReplaceAllString(string(short[:min(len(short), 50)]), "_${1}")
}

// pageNames returns a file's name for each student, which is safe on every system and differs from all the others.
func pageNames(students []Student) []string {
	var names []string
	taken := map[string]bool{}
	for _, s := range students {
		stem := safeName(s.Name)
		if s.ID != "" {
			stem += "_" + s.ID[:min(len(s.ID), 20)]
		}
		name := stem
		for copies := 2; taken[strings.ToLower(name)]; copies++ {
			name = fmt.Sprintf("%s (%d)", stem, copies)
		}
		taken[strings.ToLower(name)] = true
		names = append(names, name+".html")
	}
	return names
}
