package grade

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// This file tells the students apart in a course site's download.

// Layout is the way in which a class's files are named.
type Layout string

// The layouts.
const (
	Plain           Layout = "plain"
	Moodle          Layout = "Moodle"
	Canvas          Layout = "Canvas"
	AnonymousCanvas Layout = "Canvas (anonymous)"
	Classroom       Layout = "GitHub Classroom"
)

func (l Layout) text() i18n.Text {
	if l == Plain {
		return i18n.F("plain")
	}
	return i18n.Raw(string(l))
}

// owner is what an entry's path says of whose it is.
type owner struct {
	layout   Layout
	name, id string
	late     bool
	// fileID is the number that Canvas gives each file.
	fileID string
	// own are the parts of the path that the student chose.
	own []string
}

var (
	moodleName    = lazy.Regexp(`^(.+?)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)$`)
	canvasName    = lazy.Regexp(`^(.+?)_((?i:late)_)?(\d+)_` + canvasFile)
	anonymousName = lazy.Regexp(`^(LATE_)?anon_(\w{5})_` + canvasFile)
	archiveEnd    = lazy.Regexp(`(?i)\.(zip|7z|egg|alz|rar|tar|tgz|tar\.\w+)$`)
)

const canvasFile = `(?:(\d+)_(.+)|((?:text|link)(?:\.html)?))$`

// siteOwner reads an entry's name as a course site would have meant it. The layout is empty if none could have.
func siteOwner(e entry) owner {
	top, isFile := e.parts[0], len(e.parts) == 1
	if m := moodleName().FindStringSubmatch(top); m != nil {
		return owner{layout: Moodle, name: m[1], id: m[2], own: slices.Concat(m[3:], e.parts[1:])}
	}
	if m := anonymousName().FindStringSubmatch(top); m != nil && isFile {
		return owner{layout: AnonymousCanvas, name: "anon", late: m[1] != "", id: m[2], own: []string{m[4] + m[5]}}
	}
	if m := canvasName().FindStringSubmatch(top); m != nil && isFile {
		return owner{layout: Canvas, name: m[1], late: m[2] != "", id: m[3], fileID: m[4], own: []string{m[5] + m[6]}}
	}
	// GitHub Classroom clones each ASSIGNMENT-USER into ASSIGNMENT-submissions.
	assignment, isClone := strings.CutSuffix(e.parent, "-submissions")
	if user, ok := strings.CutPrefix(top, assignment+"-"); ok && isClone && !isFile {
		return owner{layout: Classroom, name: user, own: e.parts[1:]}
	}
	return owner{}
}

func isFromSite(e entry) bool { return siteOwner(e).layout != "" }

// plainOwner takes a folder, or a file on its own, to be named after its student and perhaps its problem.
func plainOwner(e entry, names Names) owner {
	if len(e.parts) > 1 {
		return owner{layout: Plain, name: e.parts[0], own: e.parts[1:]}
	}
	stem := archiveEnd().ReplaceAllString(e.name(), "")
	if stem == e.name() {
		stem = strings.TrimSuffix(sourceName(stem), path.Ext(sourceName(stem)))
	}
	return owner{layout: Plain, name: cmp.Or(names.without(stem), stem), own: e.parts}
}

// ownersOf returns whose each entry is, and the layout of the class.
func ownersOf(entries []entry, names Names) ([]owner, Layout) {
	owners, layout := make([]owner, len(entries)), Plain
	for i, e := range entries {
		owners[i] = siteOwner(e)
	}
	isCanvas := isCanvas(entries, owners, names)
	// A tutor may keep a folder for each problem, with the students inside.
	isInOtherFolder := func(e entry) bool { return len(e.parts) > 1 && !names.isProblem(e.parts[0]) }
	isByProblem := !slices.ContainsFunc(entries, isInOtherFolder)
	for i, e := range entries {
		switch site := owners[i].layout; {
		case site != "" && (site != Canvas || isCanvas):
			layout = site
		case isByProblem && len(e.parts) > 1:
			owners[i] = plainOwner(entry{parts: e.parts[1:]}, names)
			owners[i].own = slices.Concat(e.parts[:1], owners[i].own)
		default:
			owners[i] = plainOwner(e, names)
		}
	}
	return owners, layout
}

// isCanvas decides from the whole class, since one name such as hw_1_20260001_ann.c looks just like Canvas's.
func isCanvas(entries []entry, owners []owner, names Names) bool {
	tops, people, files, nameOf := map[string]bool{}, map[string]bool{}, map[string]string{}, map[string]string{}
	count, ofKind, mostOfAKind, isMarked := 0, map[string]int{}, 0, false
	for i, o := range owners {
		tops[entries[i].parts[0]] = true
		if o.layout != Canvas {
			continue
		}
		// Canvas gives an id to one student, and a file's number to one file.
		if cmp.Or(nameOf[o.id], o.name) != o.name || o.fileID != "" && cmp.Or(files[o.fileID], o.id) != o.id {
			return false
		}
		people[o.name], nameOf[o.id], files[o.fileID] = true, o.name, o.id
		kind := path.Ext(entries[i].name())
		count, ofKind[kind] = count+1, ofKind[kind]+1
		mostOfAKind = max(mostOfAKind, ofKind[kind])
		isMarked = isMarked || o.late || o.fileID == ""
	}
	// One name on many files of a kind is more likely the assignment's than a student's.
	return 2*count >= len(tops) && (len(people) > 1 || isMarked || mostOfAKind <= len(names.graded))
}

// fromMoodlesNames takes away any folders around Moodle's own, such as one for each section.
func fromMoodlesNames(entries []entry) (inner []entry) {
	var around []string
	for _, e := range entries {
		if at := slices.IndexFunc(e.parts, moodleName().MatchString); at > 0 {
			around, e.parts = append(around, e.parts[0]), e.parts[at:]
		}
		inner = append(inner, e)
	}
	return slices.DeleteFunc(inner, func(e entry) bool { return e.name() == "" && slices.Contains(around, e.parts[0]) })
}

// holdsSiteStudents reports whether what was taken for one student's work is a site's whole download.
func holdsSiteStudents(entries []entry) bool {
	var first owner
	for _, e := range entries {
		for i := range e.parts {
			o := siteOwner(entry{parts: e.parts[i:]})
			if first.id == "" {
				first = o
			}
			// A student's own hw_1_2026_a.c and hw_2_2026_a.c look like Canvas's, but have one name.
			if o.id != "" && o.id != first.id && (o.layout != Canvas || o.name != first.name) {
				return true
			}
		}
	}
	return false
}

// withoutWrapper takes away the one folder around a whole class, which zipping that folder leaves.
func withoutWrapper(entries []entry, names Names) []entry {
	var inner []entry
	for _, e := range entries {
		if isFromSite(e) || len(e.parts) == 1 || e.parts[0] != entries[0].parts[0] {
			return entries
		}
		if e.parent, e.parts = e.parts[0], e.parts[1:]; e.parts[0] != "" {
			inner = append(inner, e)
		}
	}
	if len(inner) > 0 && !names.isProblem(inner[0].parent) {
		if deeper := withoutWrapper(inner, names); holdsStudents(deeper, names) {
			return deeper
		}
	}
	return entries
}

// holdsStudents tells a class from one student's work, which has a folder or
// a file for each problem, or a program or two at its top.
func holdsStudents(entries []entry, names Names) bool {
	people, forProblems, hasProgram := map[string]bool{}, map[string]bool{}, false
	for _, e := range entries {
		isFile, name := len(e.parts) == 1, plainOwner(e, names).name
		switch {
		case isFromSite(e):
			return true
		case e.isFromTool(), isFile && !e.isProgram() && !archiveEnd().MatchString(e.name()):
		case names.in(name) != nil:
			forProblems[name] = true
		default:
			people[name] = true
			hasProgram = hasProgram || isFile && e.isProgram()
		}
	}
	isPair := len(people) == 2 && !hasProgram && len(forProblems) == 0
	return isPair || len(people) > 2 || len(forProblems) > len(names.graded)+1
}
