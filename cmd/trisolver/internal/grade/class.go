package grade

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/filename"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file finds a class in the files that a tutor names.

// Student is one row of a class.
type Student struct {
	// ID is the one that the course site gives, if any.
	Name, ID string
	Late     bool
	// Others are the names of the first few files that are neither programs nor zips. Open sets them.
	Others []string

	entries []entry
	// hasPackedWork says that some file may have a program in it, as a .7z or a notebook does.
	hasPackedWork bool
	// file, if set, is all that there is, and is taken for a program whatever its name.
	file *Submission
}

// Open returns a student's programs. They keep that student's zips in memory, so open one student at a time.
func (s *Student) Open() (programs []Submission) {
	if s.file != nil {
		return []Submission{*s.file}
	}
	entries := newAllowance().unzipped(s.entries, 0)
	if holdsSiteStudents(entries) {
		return []Submission{{File: s.Name, Err: i18n.F("it holds several students' work, so grade that download by itself")}}
	}
	// What tools made is passed over, unless it is all that was handed in.
	if own := slices.DeleteFunc(slices.Clone(entries), entry.isFromTool); len(own) > 0 {
		entries = own
	}
	s.Others = nil
	for _, e := range entries {
		s.hasPackedWork = s.hasPackedWork || archiveEnd().MatchString(e.name()) || strings.HasSuffix(e.name(), ".ipynb")
		if e.err == nil && e.isProgram() && e.size > language.MaxSourceBytes {
			e.err = i18n.F("it is too large: the limit is %d MiB", language.MaxSourceBytes>>20)
		}
		if e.err != nil || e.isProgram() {
			programs = append(programs, Submission{File: e.label, Read: e.read, Err: e.err, parts: e.parts})
		} else if len(s.Others) < 5 {
			s.Others = append(s.Others, e.name())
		}
	}
	return programs
}

// Submission is one program, or one file that could not be read.
type Submission struct {
	// File is its path, through any zips.
	File string
	Read func() ([]byte, error)
	// Err says why it cannot be judged.
	Err error

	// parts are the names in its path that the student chose.
	parts []string
}

// Class is the students in a tutor's files.
type Class struct {
	Students []Student
	Layout   Layout
	// Paths are the files on the disk that they come from.
	Paths []string

	zips []io.Closer
}

// Close closes the zips that the students are read from.
func (c *Class) Close() {
	for _, file := range c.zips {
		_ = file.Close() // It was only read.
	}
}

// Find returns the class in the files, folders and patterns that words name. Unless byStudent
// is set, each file is a student of its own. The error is for a class that cannot be read at all.
func Find(words []string, byStudent bool, names Names, own Own) (*Class, error) {
	// A folder that the tutor names is the class's, even if it has the tests too.
	skip := func(path string) bool {
		isNamedFolder := slices.Contains(words, path) && isFolder(path)
		return own.has(path) && !isNamedFolder
	}
	var paths []string
	for _, word := range words {
		paths = append(paths, slices.DeleteFunc(expand(word), skip)...)
	}
	c := new(Class)
	if !byStudent {
		c.addFiles(paths, skip)
	} else if err := c.addStudents(paths, names, skip); err != nil {
		c.Close()
		return nil, err
	}
	if len(c.Students) == 0 || !slices.ContainsFunc(paths, exists) {
		return nil, i18n.F("there is no file to grade in %q", words[0])
	}
	return c, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// addStudents adds the students by name.
func (c *Class) addStudents(paths []string, names Names, skip func(path string) bool) error {
	var all []entry
	for _, found := range paths {
		entries, file, err := list(found, skip)
		if file != nil {
			c.zips = append(c.zips, file)
		}
		c.Paths = append(c.Paths, found)
		// Among several, a broken zip costs only its row. A name that leads nowhere is the tutor's slip.
		if err != nil && (len(paths) == 1 || errors.Is(err, fs.ErrNotExist)) {
			return withName(found, err)
		}
		inner := withoutWrapper(fromMoodlesNames(entries), names)
		// Two paths that end alike, such as ann/main.c and ben/main.c, are two students' work.
		name := nameOf(found)
		hasNamesake := slices.ContainsFunc(paths, func(other string) bool {
			return filepath.Base(other) == filepath.Base(found) && other != found
		})
		if hasNamesake {
			name = filename.Readable(found)
		}
		switch {
		// Of several, each is one student's work, unless a course site has named what is in it.
		case len(paths) == 1 && (file != nil || isFolder(found)), slices.ContainsFunc(inner, isFromSite):
			entries = inner
		case isFolder(found):
			entries = append(entries, entry{parts: []string{""}})
			for i := range entries {
				entries[i].parent = nameOf(filepath.Join(found, ".."))
				entries[i].parts = slices.Concat([]string{name}, entries[i].parts)
			}
		case hasNamesake && !isFromSite(fileEntry(found, os.Stat)):
			entries = []entry{fileEntry(found, os.Stat)}
			entries[0].parts = []string{name, entries[0].name()}
		default:
			entries = []entry{fileEntry(found, os.Stat)}
		}
		all = append(all, entries...)
	}
	var owners []owner
	owners, c.Layout = ownersOf(all, names)
	for i, e := range all {
		c.add(e, owners[i])
	}
	slices.SortFunc(c.Students, func(a, b Student) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// list returns what is in a folder or a zip. The caller closes the zip's file.
func list(found string, skip func(string) bool) ([]entry, io.Closer, error) {
	if isFolder(found) {
		return listFolder(found, skip), nil, nil
	}
	e := fileEntry(found, os.Stat)
	file, err := e.open()
	if err != nil || !e.isZip() {
		if err == nil {
			err = file.Close()
		}
		return nil, nil, err
	}
	entries, err := newAllowance().listZip(file.(io.ReaderAt), e.size, e.label)
	return entries, file, err
}

// add gives an entry to its student, who may be new.
func (c *Class) add(e entry, o owner) {
	if o.name == "" {
		return
	}
	e.parts, c.Paths = o.own, append(c.Paths, e.path)
	// A student's files come together, so the search from the end is short.
	for i := range slices.Backward(c.Students) {
		if s := &c.Students[i]; s.ID == o.id && s.Name == o.name {
			s.entries, s.Late = append(s.entries, e), s.Late || o.late
			return
		}
	}
	c.Students = append(c.Students, Student{Name: o.name, ID: o.id, Late: o.late, entries: []entry{e}})
}

// Summary returns a line that says how the class was read.
func (c *Class) Summary() i18n.Text {
	return i18n.F("The files have the %v layout, "+
		"and hold the work of %v.", c.Layout.text(), i18n.Count(len(c.Students), "student"))
}

// addFiles adds each file in the order given. A path that leads nowhere is kept, so that it gets a row.
func (c *Class) addFiles(paths []string, skip func(path string) bool) {
	for _, found := range paths {
		entries := []entry{fileEntry(found, os.Stat)}
		if isFolder(found) {
			entries = slices.DeleteFunc(listFolder(found, skip), func(e entry) bool { return e.name() == "" || e.isFromTool() })
		}
		for _, e := range entries {
			read := func() ([]byte, error) { return language.ReadFile(e.path) }
			file := &Submission{File: e.path, Read: read, parts: strings.Split(filepath.ToSlash(e.path), "/")}
			if e.isZip() {
				file.Err = i18n.F("it is a zip, which needs --by-student")
			}
			c.Students = append(c.Students, Student{Name: e.label, file: file})
			c.Paths = append(c.Paths, e.path)
		}
	}
}
