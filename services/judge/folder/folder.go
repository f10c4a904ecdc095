// Package folder gives the judge a problem that is only a folder, in the format of testcase.ac or
// as a package of tests. docs/problems.md describes it. All that is in a folder is other people's.
package folder

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/harness"
)

// Problem is one folder. It builds each of its programs when that is first needed.
type Problem struct {
	settings
	directory
	id     string
	shared *Shared

	// references has the quickest language first. rejected are programs that the author knows to be wrong.
	references, generators, rejected []*helper
	validator, checker               *helper
	// given is set if the only reference is a student's. hiddenInputs then has the key of each hidden input so far.
	given        *givenReference
	hiddenInputs sync.Map
	// tests has the samples first.
	tests   []test
	headers []string
	// testsByInput has the tests that come with an answer. Several may have one input.
	testsByInput lazy.Result[map[harness.Key][]test]
	// prepared has a key to the folder's content, once that has passed its checks.
	prepared lazy.Result[string]
	grown    lazy.Result[growth]
	// grownAnswers has the answer to each of those inputs by its key, so that no program of the folder is run for it.
	grownAnswers sync.Map
}

// test is a fixed input: a file, or what a program prints.
type test struct {
	name string
	// program is nil for a file.
	program *helper
	// answer is the name of the file with its answer, if there is one.
	answer     string
	comparison compare.Comparison
}

// newProblem returns a problem of which nothing has been read yet.
func newProblem(dir location, id string, shared *Shared) *Problem {
	fault := func(file string, why i18n.Text) *harness.Fault {
		return &harness.Fault{Reason: i18n.F("problem %q has a fault in its file %q: %v", id, file, why)}
	}
	return &Problem{directory: newDirectory(dir, fault), id: id, shared: shared}
}

// Open reads which files a folder has, and refuses one that it cannot make sense of. It runs nothing.
func Open(dir, id string, shared *Shared) (*Problem, error) {
	if err := shared.checkHidden(dir); err != nil {
		return nil, err
	}
	return open(location{path: dir}, id, shared)
}

func open(dir location, id string, shared *Shared) (*Problem, error) {
	if !dir.isDir() {
		return nil, i18n.F("there is no folder %q", id)
	}
	p := newProblem(dir, id, shared)
	if err := p.list(mostDepth); err != nil {
		return nil, err
	}
	if err := p.readSettings(); err != nil {
		return nil, err
	}
	for _, name := range p.files {
		if err := p.add(name); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.references, func(a, b *helper) int { return cmp.Compare(b.language.CauseRuns, a.language.CauseRuns) })
	slices.SortStableFunc(p.tests, func(a, b test) int { return cmp.Compare(a.order(), b.order()) })
	return p, p.checkFileNames()
}

// add gives a file the part that its name says, if any.
func (p *Problem) add(name string) error {
	lower, program := strings.ToLower(name), p.helperFor(name)
	role := strings.TrimSuffix(lower, path.Ext(lower))
	switch {
	case role == "interactor" && !isLeftover(name), p.isUnsupported(lower):
		return p.unsupported(name, name)
	case isInput(name) && p.mayBeTest(lower):
		return p.addTest(test{name: name, answer: p.answerBeside(name)})
	case strings.Contains(name, "/"):
	case path.Ext(lower) == ".h" || path.Ext(lower) == ".hpp":
		p.headers = append(p.headers, name)
	case program == nil:
	case strings.HasPrefix(role, "correct"):
		p.references = append(p.references, program)
	case strings.HasPrefix(role, "rejected"):
		p.rejected = append(p.rejected, program)
	case strings.HasPrefix(role, "generator"):
		program.isGenerator = true
		p.generators = append(p.generators, program)
	case strings.HasPrefix(role, "singlegen"):
		program.isGenerator = true
		return p.addTest(test{name: name, program: program, answer: p.firstOf(name + ".out")})
	case role == "validator":
		p.validator = cmp.Or(p.validator, program)
	case role == "checker":
		p.checker = cmp.Or(p.checker, program)
	}
	return nil
}

func (p *Problem) addTest(t test) (err error) {
	t.comparison = p.comparison
	if p.isPackage {
		t.comparison, err = p.comparisonInPackage(t.name)
	}
	p.tests = append(p.tests, t)
	return err
}

func (t test) isSample() bool { return t.program == nil && harness.IsSample(t.name) }

func (t test) order() int {
	switch {
	case t.isSample():
		return 0
	case t.program == nil:
		return 1
	}
	return 2
}

// checkParts refuses a folder that lacks what judging needs. A program can still be run on it.
func (p *Problem) checkParts() error {
	if p.isSpecial && p.checker == nil {
		return p.fault("metadata.yaml", i18n.F("it says isSpecialJudge, but the folder has no checker"))
	}
	if len(p.references) > 0 {
		return nil
	}
	unanswered := slices.IndexFunc(p.tests, func(t test) bool { return t.answer == "" })
	goesByFiles := slices.ContainsFunc(p.tests, func(t test) bool { return t.answer != "" && !t.isSample() })
	switch {
	case unanswered >= 0 && goesByFiles:
		return p.fault(p.tests[unanswered].name,
			i18n.F("it has no .out or .ans file beside it, and the folder has no reference"))
	case unanswered >= 0, len(p.tests) == 0:
		return cmp.Or(p.checkHasInputs(), p.lacksReference())
	}
	return nil
}

// checkHasInputs refuses a folder that no reference could make fit for judging.
func (p *Problem) checkHasInputs() error {
	if len(p.tests) > 0 || len(p.generators) > 0 || p.hasNoInput {
		return nil
	}
	reason := i18n.F("problem %q has no tests yet, so no program can be judged on it. "+
		"Its author must add tests or a generator. "+
		"In the page, you can still run a program on an input of your own.", p.id)
	return &harness.Fault{Reason: reason, IsPublic: true}
}

// Info has no number.
func (p *Problem) Info() harness.Info {
	return harness.Info{
		ID:                p.id,
		Title:             p.title,
		Limits:            p.limits,
		OnlyFixedTests:    len(p.generators) == 0 || len(p.references) == 0 || p.given != nil,
		HasGivenReference: p.given != nil,
		AnyJavaClass:      p.isPackage,
	}
}

// isHidden reports whether students may not see a test. What a program prints is no sample, whatever its name.
func (p *Problem) isHidden(t test) bool {
	return p.Info().Hides(t.name) || t.program != nil && p.Info().OnlyFixedTests
}
