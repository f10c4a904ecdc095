package grade

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file tells the students apart in a course site's download.

// Student is one row of a class.
type Student struct {
	// ID is the one that the course site gives, if any.
	Name, ID    string
	Submissions []Submission
	// Others are the names of the files that are neither programs nor zips.
	Others []string

	entries []entry
}

// Submission is one program, or one file that could not be read.
type Submission struct {
	// File is its path, through any zips.
	File string
	Read func() ([]byte, error)
	// Problem is the number that it is for, or 0 if that is not known.
	Problem int
	// Err says why it cannot be judged.
	Err error

	// parts are the names in its path that the student chose.
	parts []string
}

// These capture a student's name, their id, and what is left of the name that they chose.
var (
	moodle = regexp.MustCompile(`^(.+?)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)$`)
	canvas = regexp.MustCompile(`^(.+?)_(?:(?i:late)_)?(\d+)_(?:\d+_(.+)|((?:text|link)(?:\.html)?))$`)
)

// Class returns the students in the folders and zips that words name, by name. skip says
// which paths are the tutor's own. The error is for a class that cannot be read at all.
func Class(words []string, problems Problems, skip func(path string) bool) ([]Student, error) {
	var paths []string
	for _, word := range words {
		paths = append(paths, slices.DeleteFunc(expand(word), skip)...)
	}
	var students []Student
	for _, found := range paths {
		entries, file, err := list(found, skip)
		if file != nil {
			defer file.Close()
		}
		// Among several, a broken zip costs only its row. A name that leads nowhere is the tutor's slip.
		if err != nil && (len(paths) == 1 || errors.Is(err, fs.ErrNotExist)) {
			return nil, withName(found, err)
		}
		inner := withoutWrapper(entries, problems)
		switch {
		// Of several, each is one student's work, unless a course site has named what is in it.
		case len(paths) == 1 && (file != nil || isFolder(found)), slices.ContainsFunc(inner, isFromSite):
			entries = inner
		case isFolder(found):
			entries = append(entries, entry{parts: []string{""}})
			for i := range entries {
				entries[i].parts = slices.Concat([]string{Readable(filepath.Base(found))}, entries[i].parts)
			}
		default:
			entries = []entry{fileEntry(found, os.Stat)}
		}
		for _, e := range entries {
			students = addTo(students, e, problems)
		}
	}

	for i := range students {
		s := &students[i]
		s.Submissions, s.Others = newAllowance().programsIn(s.entries, 0)
		problems.assign(s.Submissions)
	}
	slices.SortFunc(students, func(a, b Student) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return students, nil
}

func isFromSite(e entry) bool {
	_, id, _ := owner(e, Problems{})
	return id != ""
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

// holdsStudents tells a class from one student's work, which has its
// programs under the problems' numbers, or a program or two at its top.
func holdsStudents(entries []entry, problems Problems) bool {
	names, hasProgram := map[string]bool{}, false
	for _, e := range entries {
		name, id, _ := owner(e, problems)
		isFile := len(e.parts) == 1
		switch {
		case id != "":
			return true
		case problems.namedIn(name) != nil:
			return false
		case name != "":
			names[name] = true
			hasProgram = hasProgram || isFile && e.isProgram()
		}
	}
	return len(names) > 2 || len(names) == 2 && !hasProgram
}

// withoutWrapper takes away the one folder around a whole class, which zipping that folder leaves.
func withoutWrapper(entries []entry, problems Problems) []entry {
	var inner []entry
	for _, e := range entries {
		if isFromSite(e) || len(e.parts) == 1 || e.parts[0] != entries[0].parts[0] {
			return entries
		}
		if e.parts = e.parts[1:]; e.parts[0] != "" {
			inner = append(inner, e)
		}
	}
	if len(inner) > 0 {
		if deeper := withoutWrapper(inner, problems); holdsStudents(deeper, problems) {
			return deeper
		}
	}
	return entries
}

// owner returns whose an entry is, and the parts of its path that they chose. The name is empty if it is nobody's.
func owner(e entry, problems Problems) (name, id string, own []string) {
	top, isFile := e.parts[0], len(e.parts) == 1
	if site := moodle.FindStringSubmatch(top); site != nil {
		return site[1], site[2], slices.Concat(site[3:], e.parts[1:])
	}
	if site := canvas.FindStringSubmatch(top); site != nil && isFile {
		return site[1], site[2], []string{site[3] + site[4]}
	}
	switch {
	case !isFile:
		return top, "", e.parts[1:]
	case e.isZip() || e.isProgram():
		// A file on its own is named after its student, and perhaps its problem.
		stem := strings.TrimSuffix(top, path.Ext(top))
		return cmp.Or(strings.Trim(problems.without(stem), " _-"), stem), "", e.parts
	}
	return "", "", nil
}

func addTo(students []Student, e entry, problems Problems) []Student {
	name, id, own := owner(e, problems)
	if name == "" {
		return students
	}
	e.parts = own
	// A student's files come together, so the search from the end is short.
	for i := range slices.Backward(students) {
		if students[i].Name == name && students[i].ID == id {
			students[i].entries = append(students[i].entries, e)
			return students
		}
	}
	return append(students, Student{Name: name, ID: id, entries: []entry{e}})
}

// Files returns each file as a student of its own, in the order given.
func Files(paths []string, problems Problems) []Student {
	var students []Student
	for _, path := range paths {
		read := func() ([]byte, error) { return language.ReadFile(path) }
		s := Student{Name: Readable(path), Submissions: []Submission{{File: path, Read: read, parts: strings.Split(filepath.ToSlash(path), "/")}}}
		if strings.EqualFold(filepath.Ext(path), ".zip") {
			s.Submissions[0].Err = i18n.F("it is a zip, which needs --by-student")
		}
		problems.assign(s.Submissions)
		students = append(students, s)
	}
	return students
}
