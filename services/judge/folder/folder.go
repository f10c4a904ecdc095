// Package folder gives the judge a problem that is only a folder, in the format of testcase.ac or
// as a package of tests. docs/problems.md describes it. All that is in a folder is other people's.
package folder

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/judge/harness"
	"github.com/trisolver/trisolver/services/judge/language"
)

// The limits of a folder.
const (
	mostFiles     = 10_000
	mostDepth     = 4
	mostTextBytes = 32 << 20
)

// Problem is one folder. It builds each of its programs when that is first needed.
type Problem struct {
	settings
	id, dir string
	shared  *Shared

	// references has the quickest language first.
	references, generators []*helper
	validator, checker     *helper
	// tests has the samples first.
	tests   []test
	headers []string
	// testsByInput reads all the tests, the first time.
	testsByInput lazyResult[map[testcase.Key]test]
}

// test is a fixed input: a file, or what a program prints.
type test struct {
	name string
	// program is nil for a file.
	program *helper
	// answer is the name of the file with its answer, if there is one.
	answer string
}

// Open reads which files a folder has, and refuses a problem that cannot be judged. It runs nothing.
func Open(dir, id string, shared *Shared) (*Problem, error) {
	p := &Problem{id: id, dir: dir, shared: shared}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, i18n.F("there is no folder %q", id)
	}
	if err := shared.checkHidden(dir); err != nil {
		return nil, err
	}
	files, err := p.list()
	if err != nil {
		return nil, err
	}
	if err := p.readSettings(); err != nil {
		return nil, err
	}
	for _, name := range files {
		if err := p.add(name, files); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.references, func(a, b *helper) int { return cmp.Compare(b.language.CauseRuns, a.language.CauseRuns) })
	slices.SortStableFunc(p.tests, func(a, b test) int { return cmp.Compare(a.order(), b.order()) })
	return p, p.checkParts()
}

// list returns the names of the files, with slashes.
func (p *Problem) list() (files []string, err error) {
	err = fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isPassedOver := name != "." && (isClutter(path.Base(name)) || strings.Count(name, "/") >= mostDepth)
		switch {
		case err != nil:
			return p.fault(name, i18n.Of(withoutPath(err)))
		case len(files) >= mostFiles:
			return p.fault(name, i18n.F("a problem may have at most %d files", mostFiles))
		case isPassedOver && entry.IsDir():
			return fs.SkipDir
		case !isPassedOver && !entry.IsDir():
			files = append(files, name)
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

func isClutter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// add gives a file the part that its name says, if any.
func (p *Problem) add(name string, files []string) error {
	firstOf := func(names ...string) string {
		for _, other := range names {
			if _, found := slices.BinarySearch(files, other); found && other != name {
				return other
			}
		}
		return ""
	}
	lower, program := strings.ToLower(name), p.helperFor(name)
	role := strings.TrimSuffix(lower, path.Ext(lower))
	switch {
	case role == "interactor" || strings.HasPrefix(lower, "output_validator"):
		return p.fault(name, notJudgeable())
	case path.Base(lower) == "testdata.yaml" || path.Base(lower) == "test_group.yaml":
		return p.refuseTolerance(name)
	case isInput(name):
		with := func(extension string) string { return inputExtension().ReplaceAllString(name, extension+"$1") }
		p.tests = append(p.tests, test{name: name, answer: firstOf(with(".out"), with(".ans"), with(".OUT"), with(".ANS"))})
	case strings.Contains(name, "/"):
	case path.Ext(lower) == ".h" || path.Ext(lower) == ".hpp":
		p.headers = append(p.headers, name)
	case program == nil && (role == "validator" || role == "checker"):
		return p.fault(name, i18n.F("it is in none of the languages: %s", strings.Join(language.Names(), ", ")))
	case program == nil:
	case strings.HasPrefix(role, "correct"):
		p.references = append(p.references, program)
	case strings.HasPrefix(role, "generator"):
		p.generators = append(p.generators, program)
	case strings.HasPrefix(role, "singlegen"):
		p.tests = append(p.tests, test{name: name, program: program, answer: firstOf(name + ".out")})
	case role == "validator":
		p.validator = cmp.Or(p.validator, program)
	case role == "checker":
		p.checker = cmp.Or(p.checker, program)
	}
	return nil
}

var inputExtension = lazy.Regexp(`(?i)\.in(\.txt)?$`)

// isInput takes NAME.in, NAME.in.txt, and a text whose name begins with testcase.
func isInput(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".txt")
	return path.Ext(name) == ".in" || strings.HasPrefix(name, "testcase") && path.Ext(name) == ""
}

func (t test) isSample() bool {
	return t.program == nil && strings.Contains(strings.ToLower(t.name), "sample")
}

func (t test) order() int {
	switch {
	case t.isSample():
		return 0
	case t.program == nil:
		return 1
	}
	return 2
}

// checkParts refuses a folder that lacks what judging needs.
func (p *Problem) checkParts() error {
	switch {
	case p.isSpecial && p.checker == nil:
		return p.fault("metadata.yaml", i18n.F("it is a special judge, but the folder has no checker"))
	case len(p.tests) == 0 && len(p.references) == 0:
		return p.fault(".", i18n.F("the folder has neither a reference, such as correct.py, nor tests, such as 1.in with 1.out"))
	case len(p.tests) == 0 && len(p.generators) == 0 && !p.hasNoInput:
		return p.fault(".", i18n.F("the folder has neither a generator, such as generator.py, nor tests, such as 1.in"))
	}
	for _, t := range p.tests {
		if t.answer == "" && len(p.references) == 0 {
			return p.fault(t.name, i18n.F("it has no .out or .ans file beside it, and the folder has no reference"))
		}
	}
	return nil
}

func (p *Problem) fault(file string, why i18n.Text) error {
	return &harness.Fault{Reason: i18n.F("problem %q is at fault, in %q: %v", p.id, file, why)}
}

// read returns a file as text with line feeds. A link may not lead out of the folder, since what is read is shown.
func (p *Problem) read(name string) (string, error) {
	content, err := p.readBytes(name)
	decoded := text.WithLineFeeds(text.Decode(content))
	if err == nil {
		err = text.CheckUTF8(decoded)
	}
	if err != nil {
		return "", p.fault(name, i18n.Of(err))
	}
	return decoded, nil
}

func (p *Problem) readBytes(name string) ([]byte, error) {
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer root.Close()
	switch info, err := root.Stat(name); {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular() || info.Size() > mostTextBytes:
		return nil, i18n.F("it is not an ordinary file of at most %d MiB", mostTextBytes>>20)
	}
	content, err := root.ReadFile(name)
	return content, withoutPath(err)
}

// withoutPath keeps where a service's collection lies out of what its callers are told.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// summary returns what a list shows of the problem.
func (p *Problem) summary() *judgev1.ProblemSummary {
	summary := &judgev1.ProblemSummary{Id: p.id, Title: p.title}
	if link, err := url.Parse(p.link); err == nil && (link.Scheme == "http" || link.Scheme == "https") {
		summary.Link = link.String()
	}
	return summary
}

// Describe gives what a student needs. It leaves out a statement or a sample that is too long to read.
func (p *Problem) Describe(i18n.Locale) (*judgev1.GetProblemResponse, error) {
	const mostStatementBytes, mostSampleBytes, mostSamples = 256 << 10, 64 << 10, 10
	summary := p.summary()
	response := &judgev1.GetProblemResponse{
		Id:             summary.Id,
		Title:          summary.Title,
		Link:           summary.Link,
		TimeLimitMs:    int32(p.limits.Time.Milliseconds()),
		MemoryLimitMib: int32(p.limits.MemoryMiB),
	}
	statement, err := p.readIfThere("description.md")
	if len(statement) <= mostStatementBytes {
		response.Statement = statement
	}
	for _, t := range p.tests[:min(len(p.tests), mostSamples)] {
		if !t.isSample() || t.answer == "" {
			continue
		}
		input, errInput := p.read(t.name)
		output, errOutput := p.read(t.answer)
		if err = cmp.Or(err, errInput, errOutput); len(input)+len(output) <= mostSampleBytes {
			response.Samples = append(response.Samples, &judgev1.Sample{Input: input, Output: output})
		}
	}
	return response, err
}

func (p *Problem) readIfThere(name string) (string, error) {
	if _, err := fs.Stat(os.DirFS(p.dir), name); err != nil {
		return "", nil
	}
	return p.read(name)
}
