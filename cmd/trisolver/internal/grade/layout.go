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
	top := e.parts[0]
	if m := moodleName().FindStringSubmatch(top); m != nil {
		return owner{layout: Moodle, name: m[1], id: m[2], own: slices.Concat(m[3:], e.parts[1:])}
	}
	if m := anonymousName().FindStringSubmatch(top); m != nil && e.isAtTop() {
		return owner{layout: AnonymousCanvas, name: "anon", late: m[1] != "", id: m[2], own: []string{m[4] + m[5]}}
	}
	if m := canvasName().FindStringSubmatch(top); m != nil && e.isAtTop() {
		return owner{layout: Canvas, name: m[1], late: m[2] != "", id: m[3], fileID: m[4], own: []string{m[5] + m[6]}}
	}
	// GitHub Classroom clones each ASSIGNMENT-USER into ASSIGNMENT-submissions.
	assignment, isClone := strings.CutSuffix(e.parent, "-submissions")
	if user, ok := strings.CutPrefix(top, assignment+"-"); ok && isClone && !e.isAtTop() {
		return owner{layout: Classroom, name: user, own: e.parts[1:]}
	}
	return owner{}
}

func isFromSite(e entry) bool { return siteOwner(e).layout != "" }

// plainOwner takes a folder, or a file on its own, to be named after its student and perhaps its problem.
func plainOwner(e entry, names Names) owner {
	if !e.isAtTop() {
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
	isCanvas := isCanvas(entries, names)
	// A tutor may keep a folder for each problem, with the students inside.
	isInOtherFolder := func(e entry) bool { return !e.isAtTop() && !names.isProblem(e.parts[0]) }
	isByProblem := !slices.ContainsFunc(entries, isInOtherFolder)

	var owners []owner
	layout := Plain
	for _, e := range entries {
		o := siteOwner(e)
		onlyLooksLikeCanvas := o.layout == Canvas && !isCanvas
		switch {
		case o.layout != "" && !onlyLooksLikeCanvas:
			layout = o.layout
		case isByProblem && !e.isAtTop():
			o = plainOwner(entry{parts: e.parts[1:]}, names)
			o.own = slices.Concat(e.parts[:1], o.own)
		default:
			o = plainOwner(e, names)
		}
		owners = append(owners, o)
	}
	return owners, layout
}

// isCanvas decides from the whole class, since one name such as hw_1_20260001_ann.c looks just like Canvas's.
func isCanvas(entries []entry, names Names) bool {
	var alike []owner
	tops := map[string]bool{}
	byExtension := map[string]int{}
	mostOfOneKind := 0
	for _, e := range entries {
		tops[e.parts[0]] = true
		if o := siteOwner(e); o.layout == Canvas {
			alike = append(alike, o)
			byExtension[path.Ext(e.name())]++
			mostOfOneKind = max(mostOfOneKind, byExtension[path.Ext(e.name())])
		}
	}
	// A tutor may have added a few files to the download, but not more than it had.
	isMostOfClass := 2*len(alike) >= len(tops)
	if !isMostOfClass || sharesNumbers(alike) {
		return false
	}

	// If the first part of every name is the same, it may be the assignment's and not a student's.
	hasSeveralNames := slices.ContainsFunc(alike, func(o owner) bool { return o.name != alike[0].name })
	// Nobody types the marks that Canvas puts on late work, a text or a link.
	hasCanvasMark := slices.ContainsFunc(alike, func(o owner) bool { return o.late || o.fileID == "" })
	// One student hands in at most one file of a kind for each problem.
	couldBeOneStudent := mostOfOneKind <= len(names.graded)
	return hasSeveralNames || hasCanvasMark || couldBeOneStudent
}

// sharesNumbers finds what Canvas never does: it gives an id to one student, and a file's number to one file.
func sharesNumbers(owners []owner) bool {
	nameByID := map[string]string{}
	idByFile := map[string]string{}
	for _, o := range owners {
		if name, ok := nameByID[o.id]; ok && name != o.name {
			return true
		}
		if id, ok := idByFile[o.fileID]; ok && id != o.id && o.fileID != "" {
			return true
		}
		nameByID[o.id] = o.name
		idByFile[o.fileID] = o.id
	}
	return false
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
			hasOtherID := o.id != "" && o.id != first.id
			// A student's own hw_1_2026_a.c and hw_2_2026_a.c look like Canvas's, but have one name.
			isOwnSeries := o.layout == Canvas && o.name == first.name
			if hasOtherID && !isOwnSeries {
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
		isInOneFolder := !e.isAtTop() && e.parts[0] == entries[0].parts[0]
		// A folder that a site has named is a student's, even if there is only that one.
		if !isInOneFolder || isFromSite(e) {
			return entries
		}
		e.parent = e.parts[0]
		e.parts = e.parts[1:]
		if isFolderItself := e.parts[0] == ""; !isFolderItself {
			inner = append(inner, e)
		}
	}
	// A folder that is named after a problem is kept, since it says what the programs are for.
	if len(inner) == 0 || names.isProblem(inner[0].parent) {
		return entries
	}
	if deeper := withoutWrapper(inner, names); holdsStudents(deeper, names) {
		return deeper
	}
	return entries
}

// holdsStudents tells a class from one student's work, by the names at its top.
func holdsStudents(entries []entry, names Names) bool {
	if slices.ContainsFunc(entries, isFromSite) {
		return true
	}
	people := map[string]bool{}
	forProblems := map[string]bool{}
	hasLooseProgram := false
	for _, e := range entries {
		isDocument := e.isAtTop() && !e.isProgram() && !archiveEnd().MatchString(e.name())
		switch name := plainOwner(e, names).name; {
		case e.isFromTool() || isDocument:
		case names.in(name) != nil:
			forProblems[name] = true
		default:
			people[name] = true
			hasLooseProgram = hasLooseProgram || e.isAtTop() && e.isProgram()
		}
	}
	// One student's work has a name or two, such as main.c and util.c, beside those of the problems.
	hasManyPeople := len(people) > 2
	// Two folders or zips, with nothing else, are two students.
	isPair := len(people) == 2 && !hasLooseProgram && len(forProblems) == 0
	// One student has a name for each problem, and perhaps a spare. More are students' names, such as kim_1018.
	hasTooManyForProblems := len(forProblems) > len(names.graded)+1
	return hasManyPeople || isPair || hasTooManyForProblems
}
