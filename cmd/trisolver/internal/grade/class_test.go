package grade

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/unicode/norm"
)

// zipOf takes names and contents in turn.
func zipOf(files ...string) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for file := range slices.Chunk(files, 2) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: file[0], Method: zip.Deflate, NonUTF8: !utf8.ValidString(file[0])})
		_, _ = io.WriteString(w, file[1])
	}
	_ = archive.Close()
	return content.String()
}

func inCP949(name string) string {
	encoded, _ := korean.EUCKR.NewEncoder().String(name)
	return encoded
}

func problemsNamed(names ...string) (problems []*Problem) {
	for _, name := range names {
		problems = append(problems, &Problem{Name: name})
	}
	return problems
}

// rowsOf describes a class in one line for each student. A program's content stands for it, after the problem that its path names.
func rowsOf(graded []string, words ...string) string {
	names := NamesOf(problemsNamed(graded...))
	class, err := Find(words, true, names, Own{})
	if err != nil {
		return err.Error()
	}
	defer class.Close()
	rows := []string{string(class.Layout)}
	for _, s := range class.Students {
		row := s.Name + "#" + s.ID
		if s.Late {
			row += " late"
		}
		for _, submission := range s.Open() {
			if submission.Err != nil {
				row += fmt.Sprintf(" !%.18s", submission.Err)
			} else {
				content, _ := submission.Read()
				row += fmt.Sprintf(" %s=%s", names.ofPath(submission.parts), content)
			}
		}
		rows = append(rows, strings.Join(append([]string{row}, s.Others...), " ?"))
	}
	return strings.Join(rows, "\n")
}

func write(t *testing.T, name, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestEachLayoutGivesTheRightRows(t *testing.T) {
	one, two := []string{"16434"}, []string{"16434", "25682"}
	for name, test := range map[string]struct {
		graded []string
		files  []string
		want   string
	}{
		"Moodle": {two, []string{
			"김철수_16434_assignsubmission_file/25682.py", "a",
			"김철수_102_assignsubmission_file_/boj16434/Main.java", "b",
			"김철수_102_assignsubmission_onlinetext_/onlinetext.html", "c",
			"Ann Lee_7_assignsubmission_onlinetext/onlinetext.html", "d",
			"Bo_Kim_8_assignsubmission_file_16434.c", "e",
		}, "Moodle\nAnn Lee#7 ?onlinetext.html\nBo_Kim#8 16434=e\n김철수#102 16434=b ?onlinetext.html\n김철수#16434 25682=a"},
		"Canvas": {two, []string{
			"leeann_25682_16434_main.py", "a",
			"kimbo_LATE_12_345_25682-1.cpp", "b",
			"kimbo_LATE_12_346_p16434.cpp", "c",
			"parkcy_13_text.html", "d",
			"oh_14_9_work.zip", zipOf("16434/main.c", "e", "__MACOSX/16434/._main.c", "x"),
		}, "Canvas\nkimbo#12 late 25682=b 16434=c\nleeann#25682 =a\noh#14 16434=e\nparkcy#13 ?text.html"},
		"Canvas with no names": {one, []string{"anon_aB3xZ_1_a.c", "a", "anon_aB3xZ_2_b.c", "b", "LATE_anon_12345_3_a.c", "c"},
			"Canvas (anonymous)\nanon#12345 late =c\nanon#aB3xZ =a =b"},
		"Canvas with one student": {one, []string{"leeann_101_9001_a.c", "a", "leeann_101_9002_a.pdf", ""}, "Canvas\nleeann#101 =a ?a.pdf"},
		"one prefix that looks like Canvas's": {one, []string{"hw_1_2001_ann.c", "a", "hw_1_2002_bo.c", "b"},
			"plain\nhw_1_2001_ann# =a\nhw_1_2002_bo# =b"},
		"two such prefixes": {two, []string{"hw_1_2001_ann.c", "a", "과제_1_2002_bo.c", "b"}, "plain\nhw_1_2001_ann# =a\n과제_1_2002_bo# =b"},
		"GitHub Classroom": {one, []string{"boj-16434-submissions/boj-16434-ann/a.c", "a", "boj-16434-submissions/boj-16434-b-o/a.c", "b"},
			"GitHub Classroom\nann# =a\nb-o# =b"},
		"what cannot be judged": {one, []string{"hw/ann.c.txt", "a", "hw/bo.7z", "", "hw/cy.tar.gz", "", "hw/dee.ipynb", "", "hw/eun/a.exe", ""},
			"plain\nann# =a\nbo# ?bo.7z\ncy# ?cy.tar.gz\ndee# ?dee.ipynb\neun# ?a.exe"},
		"what tools made": {one, []string{
			"ann/a.c", "a", "ann/a.exe", "", "ann/cmake-build-debug/id.c", "x", "ann/tempCodeRunnerFile.c", "x",
			"bo.zip", zipOf("a.py", "b", "venv/Lib/site-packages/pip/main.py", "x", "venv/Scripts/python.zip", "x", ".venv/own.py", "c", ".py", "d"),
		}, "plain\nann# =a\nbo# =b =c =d"},
		"names with a problem in them": {one, []string{"kim.c", "a", "kim1018.c", "b", "kim16434.c", "c", "lee.c", "d", "dragon_lee.c", "e"},
			"plain\ndragon_lee# 16434=e\nkim# =a 16434=c\nkim1018# 1018=b\nlee# =d"},
		"Moodle in sections": {one, []string{"A/. Ann_1_assignsubmission_file/a.c", "a", "B/x/Bo_2_assignsubmission_file/a.c", "b", "roster.txt", ""},
			"Moodle\n. Ann#1 =a\nBo#2 =b\nroster# ?roster.txt"},
		"one student with a download inside": {one, []string{"hw.zip", zipOf("ann_1_8_a.c", "a", "bo_2_9_a.c", "b"), "cy.c", "c"},
			"plain\ncy# =c\nhw# !it holds several s"},
		"titles": {two, []string{"hw/ann_Dungeon.c", "a", "hw/ann 체스판.c", "b", "hw/dragonfly/봄버맨.c", "c", "hw/bo/던전.py", "d", "hw/cy/a.c", "e"},
			"plain\nann# 16434=a 25682=b\nbo# 16434=d\ncy# =e\ndragonfly# 16918=c"},
		"folders that name the problem, in a wrapper": {one, []string{"hw/a_16434/x.c", "a", "hw/b_16434/x.c", "b", "hw/c_16434/x.c", "c"},
			"plain\na_16434# =a\nb_16434# =b\nc_16434# =c"},
		"a folder for each, in a wrapper": {one, []string{
			"3주차/" + norm.NFD.String("한글") + "/a.py", "a",
			"3주차/empty/", "",
			"3주차/two/a.py", "b", "3주차/two/b.py", "c",
			"3주차/both/1018.py", "d", "3주차/both/16434.py", "e",
			"3주차/notes.txt", "",
		}, "plain\nboth# 1018=d 16434=e\nempty#\nnotes# ?notes.txt\ntwo# =b =c\n한글# =a"},
		"a file or a zip for each": {two, []string{
			"ann_16434.py", "a", "ann_25682.py", "b",
			"bo.zip", zipOf(inCP949(`과제\25682번.c`), "c", "inner.zip", zipOf("../../16434.c", "d")),
			"broken.zip", "PK\x03\x04",
			"deep.zip", zipOf("2.zip", zipOf("3.zip", zipOf("4.zip", zipOf("16434.c", "e")))),
		}, "plain\nann# 16434=a 25682=b\nbo# 25682=c 16434=d\nbroken# !it cannot be read \ndeep# !zips are nested mo"},
		"numbers that disagree": {two, []string{"ann/16434/25682.py", "a", "bo/16434_25682/25682.py", "b", "cy/2016434.py", "c"},
			"plain\nann# =a\nbo# 25682=b\ncy# =c"},
		"files and folders, in a wrapper": {two, []string{"hw/ann_16434.c", "a", "hw/bo_16434.c", "b", "hw/cy/25682.c", "c"},
			"plain\nann# 16434=a\nbo# 16434=b\ncy# 25682=c"},
		"one student with two programs": {one, []string{"ann/a.py", "a", "ann/b.py", "b"}, "plain\nann# =a =b"},
		"a folder for each problem": {two, []string{"16434/ann.c", "a", "16434/bo/x.c", "b", "체스판/ann.c", "c", "notes.txt", ""},
			"plain\nann# 16434=a 25682=c\nbo# 16434=b\nnotes# ?notes.txt"},
		"one student": {two, []string{"ann/16434/a.py", "a", "ann/25682/a.py", "b"}, "plain\nann# 16434=a 25682=b"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			write(t, "class.ZIP", zipOf(test.files...))
			for file := range slices.Chunk(test.files, 2) {
				if strings.HasSuffix(file[0], "/") {
					file = []string{file[0] + ".keep", ""}
				}
				write(t, "class/"+file[0], file[1])
			}
			sorted := func(rows string) []string { return slices.Sorted(strings.FieldsSeq(rows)) }
			if got := rowsOf(test.graded, "class.ZIP"); got != test.want {
				t.Errorf("the zip gives\n%s", got)
			}
			for _, word := range []string{"class", "class/*"} {
				if got := rowsOf(test.graded, word); !slices.Equal(sorted(got), sorted(test.want)) && !strings.HasPrefix(name, "one student") {
					t.Errorf("%s gives\n%s", word, got)
				}
			}
		})
	}
}

func TestAnArchivePastTheLimitsIsRefusedAndAStudentsCostsOneRow(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes large zips")
	}
	t.Chdir(t.TempDir())
	var bomb strings.Builder
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "ann/16434.py", Method: zip.Deflate, UncompressedSize64: 1 << 63})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	write(t, "large.zip", bomb.String())
	write(t, "many.zip", zipOf(slices.Repeat([]string{"a/", ""}, mostFiles+1)...))
	write(t, "source.zip", zipOf("ann.zip", zipOf("a.py", strings.Repeat("#", 5<<20)), "bo.c", "b"))
	write(t, "class.zip", zipOf("ann.zip", bomb.String(), "bo.c", "b"))
	for name, want := range map[string]string{
		"large.zip": `"large.zip": it is too large`, "many.zip": `"many.zip": it is too large`, "class.zip": "plain\nann# !it is too large: t\nbo# =b",
		"source.zip": "plain\nann# !it is too large: t\nbo# =b",
	} {
		if got := rowsOf([]string{"16434"}, name); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestPathsThatEndAlikeAreDifferentStudents(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a/kim/main.c", "a")
	write(t, "b/kim/main.c", "b")
	for word, want := range map[string]string{"*/kim": "plain\na/kim# =a\nb/kim# =b", "*/kim/*.c": "plain\na/kim/main.c# =a\nb/kim/main.c# =b"} {
		if got := filepath.ToSlash(rowsOf([]string{"16434"}, word)); got != want {
			t.Errorf("%s gives\n%s", word, got)
		}
	}
}

func TestAPageThatWasHandedInIsNotTakenForFeedback(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "ann.html", feedbackHTML)
	write(t, "bo.html", "<p>My answer")
	if own := (Own{Feedback: "."}); !own.has("ann.html") || own.has("bo.html") {
		t.Error("the pages were not told apart")
	}
}

func TestAPathThatLeadsNowhereIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "ann/a.py", "a")
	for _, missing := range []string{"25682", "late.zip", "bo.py", "*.c"} {
		if got := rowsOf([]string{"16434"}, "ann", missing); !strings.HasPrefix(got, `"`+missing+`": `) {
			t.Errorf("%s gives %s", missing, got)
		}
	}
}

func TestPageNamesAreSafeAndDiffer(t *testing.T) {
	got := pageNames([]Student{{Name: "김철수", ID: "1"}, {Name: "../a\n"}, {Name: "con"}, {Name: "Ann"}, {Name: "ann"}})
	if want := "김철수_1.html _._a_.html _con.html Ann.html ann (2).html"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}
