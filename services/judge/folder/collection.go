package folder

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/language"
)

// Collection is the problems under one folder, or in a zip. A nil Collection has none.
type Collection struct {
	// dir is where the ids start, and top is its path in the folder or the zip that was given.
	dir    location
	top    string
	ids    []string
	shared *Shared
	// summaries reads all the titles, the first time.
	summaries func() []*judgev1.ProblemSummary
}

// mostFolders keeps a collection that is named by mistake, such as a whole disk, from taking minutes.
const mostFolders = 200_000

// OpenCollection finds which problems there are.
// Each is read anew whenever it is opened, so an edit takes effect at once.
func OpenCollection(name string, shared *Shared) (*Collection, error) {
	if err := shared.checkHidden(name); err != nil {
		return nil, err
	}
	given, err := locate(name)
	if err != nil {
		return nil, err
	}
	c := &Collection{top: topOf(given), shared: shared}
	c.dir = given.join(c.top)
	// This takes the folders level by level, and follows no link.
	for folders, i := []string{"."}, 0; i < len(folders); i++ {
		entries, err := c.dir.ReadDir(folders[i])
		switch {
		case err != nil:
			return nil, err
		case i == mostFolders:
			return nil, i18n.F("%q has more than %d folders, which is too many for a collection", name, mostFolders)
		case i > 0 && slices.ContainsFunc(entries, marksProblem):
			c.ids = append(c.ids, folders[i])
			continue
		}
		for _, entry := range entries {
			if isSubfolder(entry) {
				folders = append(folders, path.Join(folders[i], entry.Name()))
			}
		}
	}
	if len(c.ids) == 0 {
		return nil, i18n.F("there is no problem in the folders under %q; a collection is the folder that holds those",
			name)
	}
	// With the shorter first, 999 comes before 1000.
	slices.SortFunc(c.ids, func(a, b string) int {
		return cmp.Or(cmp.Compare(path.Dir(a), path.Dir(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	c.summaries = sync.OnceValue(c.readSummaries)
	return c, nil
}

// locate opens a folder, or a zip.
func locate(name string) (location, error) {
	switch info, err := os.Stat(name); {
	case err != nil:
		return location{}, i18n.F("there is no folder or zip %q", name)
	case info.Mode().IsRegular():
		return openZip(name)
	}
	return location{path: name}, nil
}

// topOf returns the folder in which the ids start, so that they are the same however a collection was fetched.
func topOf(given location) string {
	// The repository of testcase.ac may lie in more folders, since GitHub's zip adds one, and unpacking it another.
	const mostAround = 3
	for around, i := ".", 0; i <= mostAround; i++ {
		if given.join(around).join("testcase/boj").isDir() {
			return path.Join(around, "testcase")
		}
		around = path.Join(around, onlyFolderIn(given.join(around)))
	}
	if given.zip != nil {
		return onlyFolderIn(given) // The zip of a folder stands for that folder.
	}
	return "."
}

// onlyFolderIn returns the one folder that another has, unless that is a problem. Otherwise it returns ".".
func onlyFolderIn(dir location) string {
	entries, _ := dir.ReadDir(".") // The search for the problems reports any trouble.
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !isSubfolder(entry) })
	if len(entries) != 1 {
		return "."
	}
	if inner, _ := dir.ReadDir(entries[0].Name()); slices.ContainsFunc(inner, marksProblem) {
		return "."
	}
	return entries[0].Name()
}

func isSubfolder(entry fs.DirEntry) bool { return entry.IsDir() && !isClutter(entry.Name()) }

func marksProblem(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	isReference := strings.HasPrefix(name, "correct") && language.OfFile(name) != nil
	return !entry.IsDir() && (name == "metadata.yaml" || name == "problem.yaml" || isReference || isInput(name))
}

func (c *Collection) readSummaries() []*judgev1.ProblemSummary {
	var summaries []*judgev1.ProblemSummary
	for _, id := range c.ids {
		p := newProblem(c.dir.join(id), id, c.shared)
		_ = p.readSettings() // A problem that is at fault is still listed, and says why when it is opened.
		summary := p.summary()
		summary.Id = strings.ToValidUTF8(id, "\ufffd")
		summaries = append(summaries, summary)
	}
	return summaries
}

// Summaries lists every problem.
func (c *Collection) Summaries() []*judgev1.ProblemSummary {
	if c == nil {
		return nil
	}
	return c.summaries()
}

// Open returns the problem with an id, or the only one whose id ends so.
// Nothing but an id of the list ever becomes a path.
func (c *Collection) Open(id string) (*Problem, error) {
	var found []string
	if c != nil {
		// A link that an earlier release made may have the folders above the top too.
		isOther := func(whole string) bool { return !EndsIn(c.top+"/"+whole, id) }
		found = slices.DeleteFunc(slices.Clone(c.ids), isOther)
	}
	if slices.Contains(found, id) {
		found = []string{id}
	}
	switch len(found) {
	case 0:
		return nil, fault.New(fault.NotFound, "there is no problem %s", fault.Quote(id))
	case 1:
		return open(c.dir.join(found[0]), found[0], c.shared)
	}
	return nil, fault.Invalid("%s may mean %d problems, such as %q and %q; give the whole id",
		fault.Quote(id), len(found), found[0], found[1])
}

// EndsIn reports whether an id is end, or has that as its last parts.
func EndsIn(id, end string) bool {
	before, found := strings.CutSuffix(id, end)
	return found && (before == "" || strings.HasSuffix(before, "/"))
}
