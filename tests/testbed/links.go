package testbed

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	codePattern    = regexp.MustCompile("(?s)```.*?```")
	linkPattern    = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	headingPattern = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor matches what GitHub leaves out when it makes an anchor of a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// Pages returns the paths of the manual's pages, in a clone or in an unpacked archive.
func Pages(t testing.TB, folder string) []string {
	t.Helper()
	pages := []string{filepath.Join(folder, "README.md"), filepath.Join(folder, "CHANGELOG.md")}
	err := filepath.WalkDir(filepath.Join(folder, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// CheckLinks fails the test for each link of the manual whose file or heading is missing. It follows none to the web.
func CheckLinks(t testing.TB, folder string) {
	t.Helper()
	for _, page := range Pages(t, folder) {
		for _, link := range linkPattern.FindAllStringSubmatch(proseOf(t, page), -1) {
			path, anchor, target := link[1], link[2], page
			if strings.Contains(path, "://") {
				continue
			}
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is missing", page, path)
			} else if anchor != "" && !hasAnchor(proseOf(t, target), anchor) {
				t.Errorf("%s links to %s#%s, but there is no such heading", page, path, anchor)
			}
		}
	}
}

// proseOf returns a page without its blocks of code.
func proseOf(t testing.TB, page string) string {
	t.Helper()
	content, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return codePattern.ReplaceAllString(string(content), "")
}

func hasAnchor(prose, anchor string) bool {
	for _, heading := range headingPattern.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return true
		}
	}
	return false
}
