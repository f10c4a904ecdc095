// Package export writes a problem in the legacy version of the ICPC problem
// package format, and as the single files that DOMjudge, HUSTOJ and QingdaoU's judge import.
package export

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text"
)

// The contest's limits are for C, and it gives other languages more. The judges that import a package give them
// little or nothing more, so a package has limits of its own. docs/export.md has the times that they lie between.
const (
	secondsPerCase = 10
	// HUSTOJ holds the sum of all cases to the limit of an FPS file, but QingdaoU's judge allows it for each case.
	secondsInAll = 15
	// DOMjudge keeps 128 MiB from Java's heap, and QingdaoU's judge leaves the heap only a quarter.
	memoryMiB = 1024
)

// problemtools has no Korean font, and leaves out what it cannot set. So a package brings its own. tools/korean-font makes it.
var (
	//go:embed korean.otf
	koreanFont string
	//go:embed korean.license.txt
	koreanFontLicence string
)

// useKoreanFont goes before the Korean statement. Only LuaLaTeX can load the font, and making HTML needs none.
const useKoreanFont = `\ifplastex\else\ifdefined\directlua
\edef\koreanfont{[Path=\csname import@path\endcsname, BoldFont=korean.otf, BoldFeatures={FakeBold=2}]{korean.otf}}
\expandafter\setmainfont\koreanfont
\expandafter\setsansfont\koreanfont
\fi\fi
`

// strict is what the validators of all problems share.
//
//go:embed strict.py
var strict string

// File is one file of a package.
type File struct {
	// Path is within the package, and has forward slashes on every system.
	Path    string
	Content string
}

// source is what one package is made from.
type source struct {
	problem.Description
	number int
}

// Files returns the package for one of a problem's numbers. It is the same every time.
func Files(p problem.Description, number int) ([]File, error) {
	s := source{p, number}
	if samples, err := p.Samples(number); err == nil && len(samples) == 0 {
		return nil, i18n.F("problem %d cannot be exported, since it has no statement and samples yet", number)
	}
	var files []File
	// The metadata comes last, so that no judge takes a half-written folder for a package.
	for _, part := range []func() ([]File, error){s.statements, s.allData, s.validator, s.solutions, s.metadata} {
		more, err := part()
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

// validator joins what all validators share with the problem's own rules. A
// single file with no arguments is what every judge knows how to run.
func (s source) validator() ([]File, error) {
	own, err := s.File("statement/validate.py")
	if err != nil {
		return nil, err
	}
	_, rules, found := strings.Cut(own, "from strict import Lines\n")
	if !found {
		return nil, fmt.Errorf("the validate.py of %s does not import Lines from strict", s.Name)
	}
	joined := fmt.Sprintf("%s%s\n\nrun(validate, %d)\n", text.WithLineFeeds(strict), rules, s.number)
	return []File{{"input_validators/validate.py", joined}}, nil
}

// solutions returns the traced programs that are fast enough for this number.
func (s source) solutions() ([]File, error) {
	var files []File
	names := s.Methods.Spellings()
	for i, method := range s.Traces {
		if slices.Contains(method.Numbers, s.number) {
			program, err := s.File("programs/" + method.Program)
			if err != nil {
				return nil, err
			}
			name := strings.ReplaceAll(names[i], "-", "_")
			files = append(files, File{"submissions/accepted/" + name + ".py", program})
		}
	}
	if len(files) == 0 {
		return nil, i18n.F("problem %d cannot be exported, since no traced program solves it", s.number)
	}
	return files, nil
}

// statements returns the statement in each language.
func (s source) statements() ([]File, error) {
	english, errEnglish := s.Statement(s.number, i18n.English)
	korean, errKorean := s.Statement(s.number, i18n.Korean)
	files := []File{
		{"problem_statement/problem.en.tex", english},
		{"problem_statement/problem.ko.tex", useKoreanFont + korean},
		{"problem_statement/korean.otf", koreanFont},
		{"problem_statement/korean.license.txt", text.WithLineFeeds(koreanFontLicence)},
	}
	return files, errors.Join(errEnglish, errKorean)
}

// problemYAML names no licence, since that is not ours to choose. Without
// case_sensitive, a judge would accept o in place of O.
const problemYAML = `name: %q
source: "Restated from problem %d of Baekjoon Online Judge"
validation: default
validator_flags: case_sensitive
limits:
  memory: %d
`

// metadata returns the title and the limits. The legacy format has no key for
// the time limit, so that goes into a file of DOMjudge's own.
func (s source) metadata() ([]File, error) {
	english, err := s.Statement(s.number, i18n.English)
	return []File{
		{"domjudge-problem.ini", fmt.Sprintf("timelimit = %d\n", secondsPerCase)},
		{"problem.yaml", fmt.Sprintf(problemYAML, problem.Title(english), s.number, memoryMiB)},
	}, err
}
