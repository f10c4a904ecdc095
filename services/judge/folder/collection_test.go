package folder_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/folder"
	"github.com/trisolver/trisolver/services/judge/runner"
	"github.com/trisolver/trisolver/tests/testbed"
)

func under(prefix string, all files) files {
	moved := files{}
	for name, content := range all {
		moved[prefix+name] = content
	}
	return moved
}

func idsIn(c *folder.Collection) string {
	var ids []string
	for _, summary := range c.Summaries() {
		ids = append(ids, summary.GetId())
	}
	return strings.Join(ids, " ")
}

func TestARepositoryHasTheSameIdsHoweverItWasFetched(t *testing.T) {
	repository := under("testcase/boj/7/", sumFolder(files{"validator.py": "", "validator.cpp": `#include "testlib.h"`}))
	repository["third_party/testlib/testlib.h"] = "the header"
	repository["tests/e2e/boj/7/metadata.yaml"] = ""
	clone := testbed.Folder(t, repository)
	for form, name := range map[string]string{
		"the top of a clone":   clone,
		"its folder":           filepath.Join(clone, "testcase"),
		"the zip":              testbed.Zip(t, under("repository-main/", repository)),
		"a zip with no top":    testbed.Zip(t, repository),
		"the zip, unpacked":    testbed.Folder(t, under("repository-main/repository-main/", repository)),
		"a zip made by a tool": testbed.Zip(t, under(`repository-main\`, repository)),
	} {
		shared, _ := sharedWith(map[string]fake{`#include "testlib.h"`: fakes["validate"]})
		c, err := folder.OpenCollection(name, shared)
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		if ids := idsIn(c); ids != "boj/7" {
			t.Errorf("%s has %s", form, ids)
		}
		p, err := c.Open("7")
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		if got := judged(t, judge.Request{Problem: p, Runner: fake(sum)}).GetVerdict(); got != runner.Accepted {
			t.Errorf("%s gives %v", form, got)
		}
	}

	// This is the id that af2db96 gave the problem, and put in its links.
	c, _ := folder.OpenCollection(clone, shared)
	if p, err := c.Open("testcase/boj/7"); err != nil || p.Info().ID != "boj/7" {
		t.Errorf("the earlier id gives %v", err)
	}
}

func TestAZipOfAFolderStandsForThatFolder(t *testing.T) {
	for want, all := range map[string]files{
		"a b":  {"set/a/1.in": "", "set/b/1.in": "", "__MACOSX/set/a/._1.in": ""},
		"only": {"only/1.in": ""},
		"합":    {"set/\xc7\xd5/1.in": ""},
		"x/a":  {"set/x/a/1.in": "", "../../set/x/a/2.in": ""},
	} {
		c, err := folder.OpenCollection(testbed.Zip(t, all), shared)
		if got := idsIn(c); got != want {
			t.Errorf("want %s, got %s, %v", want, got, err)
		}
	}
}

func TestAZipThatCannotBeUsedSaysWhy(t *testing.T) {
	withHeader := func(header zip.FileHeader) string {
		var content strings.Builder
		writer := zip.NewWriter(&content)
		header.Name = "p/1.in"
		if _, err := writer.CreateRaw(&header); err != nil || writer.Close() != nil {
			t.Fatal(err)
		}
		return content.String()
	}
	whole, _ := os.ReadFile(testbed.Zip(t, sumFolder(nil)))
	for want, content := range map[string]string{
		"nor a whole zip":        string(whole[:len(whole)/2]),
		"locked with a password": withHeader(zip.FileHeader{Flags: 1}),
		"2048 MiB once unpacked": withHeader(zip.FileHeader{UncompressedSize64: 1 << 63}),
		"there is no problem":    string(whole),
	} {
		name := filepath.Join(testbed.Folder(t, files{"set.zip": content}), "set.zip")
		if _, err := folder.OpenCollection(name, shared); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
