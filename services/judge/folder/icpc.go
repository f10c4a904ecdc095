package folder

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

// This file reads a package in the ICPC format, in its legacy version and in that of 2025-09.

// packageFile is problem.yaml.
type packageFile struct {
	// Name is a text, or a text for each language. Type is a word, or a list of them.
	Name           any    `yaml:"name"`
	Type           any    `yaml:"type"`
	Validation     string `yaml:"validation"`
	ValidatorFlags any    `yaml:"validator_flags"`
	Limits         struct {
		Memory    float64 `yaml:"memory"`
		TimeLimit float64 `yaml:"time_limit"`
	} `yaml:"limits"`
}

// testsFile is the YAML file of a group of tests, or of one test.
type testsFile struct {
	// The two versions of the format have different names for the flags.
	OutputValidatorFlags any `yaml:"output_validator_flags"`
	OutputValidatorArgs  any `yaml:"output_validator_args"`
	// We support none of these.
	Args        any    `yaml:"args"`
	Grading     string `yaml:"grading"`
	GraderFlags string `yaml:"grader_flags"`
}

// packageMiB is what contests usually allow, and so what the authors of a package count on if it names no limit.
const packageMiB = 2048

// packageFiles are those that make a folder a package.
var packageFiles = []string{"problem.yaml", "domjudge-problem.ini", ".timelimit"}

// readPackage adds to the settings, if the folder is a package.
func (p *Problem) readPackage() (err error) {
	const file = "problem.yaml"
	if !p.isPackage {
		return nil
	}
	var given packageFile
	if err := p.readYAML(file, &given); err != nil {
		return err
	}
	name, _ := given.Name.(string)
	if names, ok := given.Name.(map[string]any); ok {
		name, _ = names["en"].(string)
	}
	p.title = cmp.Or(p.title, name)
	for _, kind := range wordsOf(given.Type) {
		if kind != "pass-fail" {
			return p.unsupported(file, "type: "+kind)
		}
	}
	if cmp.Or(given.Validation, "default") != "default" {
		return p.unsupported(file, "validation: "+given.Validation)
	}
	p.comparison.Spacing, p.comparison.IgnoreCase = compare.AnySpacing, true
	if p.comparison, err = p.withFlags(p.comparison, file, wordsOf(given.ValidatorFlags)); err != nil {
		return err
	}
	// Of several time limits, the first counts.
	err = cmp.Or(
		p.readDOMjudgeSettings(),
		p.setLimits(file, given.Limits.TimeLimit, cmp.Or(given.Limits.Memory, packageMiB)),
		p.readTimeLimitFile(),
	)
	if err == nil && p.limits.Time == 0 && p.has("submissions/accepted") {
		return p.fault(file, i18n.F("it leaves the time limit to be worked out from its submissions, "+
			"which is not supported; write the seconds in a file called .timelimit"))
	}
	return err
}

var (
	domjudgeTimeLimit = lazy.Regexp(`(?m)^\s*timelimit\s*=\s*["']?([^"'\s]+)`)
	domjudgeProgram   = lazy.Regexp(`(?m)^\s*(special_run|special_compare\w*)[ \t]*=[ \t]*["']?\w`)
)

func (p *Problem) readDOMjudgeSettings() error {
	const file = "domjudge-problem.ini"
	content, err := p.readIfThere(file)
	if found := domjudgeProgram().FindStringSubmatch(content); found != nil {
		return p.unsupported(file, found[1])
	}
	if found := domjudgeTimeLimit().FindStringSubmatch(content); found != nil {
		return p.setSeconds(file, found[1])
	}
	return err
}

func (p *Problem) readTimeLimitFile() error {
	const file = ".timelimit"
	if !p.has(file) {
		return nil
	}
	content, err := p.read(file)
	if err != nil {
		return err
	}
	return p.setSeconds(file, strings.TrimSpace(content))
}

func (p *Problem) setSeconds(file, word string) error {
	seconds, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return p.fault(file, i18n.F("the time limit is %s, but must be a number of seconds, such as 1.5", quote(word)))
	}
	return p.setLimits(file, seconds, 0)
}

// wordsOf reads flags in any of the ways that the format has: as a text, as a list, or under the key flags.
func wordsOf(value any) (words []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			words = append(words, wordsOf(item)...)
		}
	case map[string]any:
		words = wordsOf(value["flags"])
	default:
		words = strings.Fields(fmt.Sprint(value))
	}
	return words
}

var (
	// ownValidator matches a program that would decide in place of the comparison.
	ownValidator = lazy.Regexp(`^output_validator`)
	// otherParts matches programs that grade, code that is added to a submission, and files that it may open.
	otherParts = lazy.Regexp(`^(static_validator|graders|include)/|^data/(sample|secret)/.*\.files/`)
	realTests  = lazy.Regexp(`^data/(sample|secret)/`)
	shownOnly  = lazy.Regexp(`^data/sample/(statement|download)/`)
)

func (p *Problem) isUnsupported(name string) bool {
	return ownValidator().MatchString(name) || p.isPackage && otherParts().MatchString(name)
}

// mayBeTest leaves out a package's other inputs, such as those that are invalid on purpose.
func (p *Problem) mayBeTest(name string) bool {
	if !p.isPackage || !p.has("data/sample") && !p.has("data/secret") {
		return true
	}
	return realTests().MatchString(name) && !shownOnly().MatchString(name)
}

// comparisonInPackage adds to the package's own flags those of the nearest file above a test that has any.
func (p *Problem) comparisonInPackage(test string) (_ compare.Comparison, err error) {
	nearest := p.comparison
	for _, file := range p.settingsAbove(test) {
		var given testsFile
		if err := p.readYAML(file, &given); err != nil {
			return nearest, err
		}
		switch {
		case wordsOf(given.Args) != nil:
			return nearest, p.unsupported(file, "args")
		case given.Grading == "custom":
			return nearest, p.unsupported(file, "grading: custom")
		case forgivingGrader().MatchString(given.GraderFlags):
			return nearest, p.unsupported(file, "grader_flags: "+given.GraderFlags)
		case given.OutputValidatorFlags == nil && given.OutputValidatorArgs == nil:
			continue
		}
		flags := append(wordsOf(given.OutputValidatorFlags), wordsOf(given.OutputValidatorArgs)...)
		if nearest, err = p.withFlags(p.comparison, file, flags); err != nil {
			return nearest, err
		}
	}
	return nearest, nil
}

// forgivingGrader matches the flags with which a program may fail a test and still be accepted.
var forgivingGrader = lazy.Regexp(`always_accept|accept_if_any_accepted|ignore_sample`)

// settingsAbove returns the files that may have settings for a test, the nearest last.
func (p *Problem) settingsAbove(test string) []string {
	files := []string{strings.TrimSuffix(test, path.Ext(test)) + ".yaml"}
	for dir := path.Dir(test); dir != "."; dir = path.Dir(dir) {
		files = append(files, dir+"/test_group.yaml", dir+"/testdata.yaml")
	}
	slices.Reverse(files)
	return slices.DeleteFunc(files, func(file string) bool { return p.firstOf(file) == "" })
}

// withFlags applies the flags of the format's default validator.
func (p *Problem) withFlags(c compare.Comparison, file string, flags []string) (compare.Comparison, error) {
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "default": // The legacy version may name the validator before its flags.
		case "case_sensitive":
			c.IgnoreCase = false
		case "space_change_sensitive":
			c.Spacing = compare.SameBlanks
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			tolerance, err := strconv.ParseFloat(flags[min(i, len(flags)-1)], 64)
			if isAllowed := err == nil && tolerance >= 0; !isAllowed {
				return c, p.fault(file, i18n.F("%s must be followed by a number, such as 1e-6", flag))
			}
			c.HasTolerance = true
			if flag != "float_relative_tolerance" {
				c.Absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				c.Relative = tolerance
			}
		default:
			return c, p.unsupported(file, flag)
		}
	}
	return c, nil
}
