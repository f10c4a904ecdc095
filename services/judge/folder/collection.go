package folder

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/language"
)

// Collection is the problems under one folder. A problem's id is its path there. A nil Collection has none.
type Collection struct {
	dir    string
	ids    []string
	shared *Shared
	// summaries reads all the titles, the first time.
	summaries func() []*judgev1.ProblemSummary
}

// mostFolders keeps a collection that is named by mistake, such as a whole disk, from taking minutes.
const mostFolders = 200_000

// OpenCollection finds which problems there are.
// Each is read anew whenever it is opened, so an edit takes effect at once.
func OpenCollection(dir string, shared *Shared) (*Collection, error) {
	c := &Collection{dir: dir, shared: shared}
	if !isDir(dir) {
		return nil, i18n.F("there is no folder %q", dir)
	}
	if err := shared.checkHidden(dir); err != nil {
		return nil, err
	}
	// This takes the folders level by level, and follows no link.
	for folders, i := []string{"."}, 0; i < len(folders); i++ {
		entries, err := os.ReadDir(filepath.Join(dir, folders[i]))
		switch {
		case err != nil:
			return nil, err
		case i == mostFolders:
			return nil, i18n.F("%q has more than %d folders, which is too many for a collection", dir, mostFolders)
		case i > 0 && slices.ContainsFunc(entries, marksProblem):
			c.ids = append(c.ids, folders[i])
			continue
		}
		for _, entry := range entries {
			if entry.IsDir() && !isClutter(entry.Name()) {
				folders = append(folders, path.Join(folders[i], entry.Name()))
			}
		}
	}
	if len(c.ids) == 0 {
		return nil, i18n.F("there is no problem in the folders under %q; a collection is the folder that holds those", dir)
	}
	// With the shorter first, 999 comes before 1000.
	slices.SortFunc(c.ids, func(a, b string) int {
		return cmp.Or(cmp.Compare(path.Dir(a), path.Dir(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	c.summaries = sync.OnceValue(c.readSummaries)
	return c, nil
}

func marksProblem(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	isReference := strings.HasPrefix(name, "correct") && language.OfFile(name) != nil
	return !entry.IsDir() && (name == "metadata.yaml" || name == "problem.yaml" || isReference || isInput(name))
}

func (c *Collection) readSummaries() []*judgev1.ProblemSummary {
	var summaries []*judgev1.ProblemSummary
	for _, id := range c.ids {
		p := newProblem(filepath.Join(c.dir, id), id, c.shared)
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
		found = slices.DeleteFunc(slices.Clone(c.ids), func(whole string) bool { return !EndsIn(whole, id) })
	}
	if slices.Contains(found, id) {
		found = []string{id}
	}
	switch len(found) {
	case 0:
		return nil, fault.New(fault.NotFound, "there is no problem %s", fault.Quote(id))
	case 1:
		return Open(filepath.Join(c.dir, found[0]), found[0], c.shared)
	}
	return nil, fault.Invalid("%s may mean %d problems, such as %q and %q; give the whole id",
		fault.Quote(id), len(found), found[0], found[1])
}

// EndsIn reports whether an id is end, or has that as its last parts.
func EndsIn(id, end string) bool {
	before, found := strings.CutSuffix(id, end)
	return found && (before == "" || strings.HasSuffix(before, "/"))
}
