package folder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/testcase"
)

// settings are what a folder says of itself.
type settings struct {
	title, link string
	limits      testcase.Limits
	// languages overrides the extensions of some files.
	languages                          map[string]string
	isSpecial, hasNoInput, ignoresCase bool
}

// metadataFile is metadata.yaml, of testcase.ac.
type metadataFile struct {
	Title          string            `yaml:"title"`
	ExternalLink   string            `yaml:"externalLink"`
	TimeLimitMs    float64           `yaml:"timeLimitMs"`
	MemoryLimitMb  int               `yaml:"memoryLimitMb"`
	IsSpecialJudge bool              `yaml:"isSpecialJudge"`
	IsInteractive  bool              `yaml:"isInteractive"`
	OutputOnly     bool              `yaml:"outputOnly"`
	Codes          map[string]string `yaml:"codes"`
}

// packageFile is problem.yaml, of the ICPC problem package format.
type packageFile struct {
	// Name is a text, or a text for each language. Type is a word, or a list of them.
	Name           any    `yaml:"name"`
	Type           any    `yaml:"type"`
	Validation     string `yaml:"validation"`
	ValidatorFlags string `yaml:"validator_flags"`
	Limits         struct {
		Memory    int     `yaml:"memory"`
		TimeLimit float64 `yaml:"time_limit"`
	} `yaml:"limits"`
}

// The limits that a folder gets if it names none, and those that it may name.
const (
	defaultSeconds, mostSeconds = 2, 300
	defaultMiB, mostMiB         = 256, 2048
	// leastMiB is for contests that leave out what a runtime itself takes, which we count.
	leastMiB = 32
)

var domjudgeTimeLimit = lazy.Regexp(`(?m)^\s*timelimit\s*=\s*["']?([\d.]+)`)

func (p *Problem) readSettings() error {
	var m metadataFile
	var icpc packageFile
	_, errMetadata := p.readYAML("metadata.yaml", &m)
	isPackage, errPackage := p.readYAML("problem.yaml", &icpc)
	ini, errINI := p.readIfThere("domjudge-problem.ini")
	if err := cmp.Or(errMetadata, errPackage, errINI); err != nil {
		return err
	}
	name, _ := icpc.Name.(string)
	if names, ok := icpc.Name.(map[string]any); ok {
		name, _ = names["en"].(string)
	}
	p.settings = settings{title: cmp.Or(m.Title, name), link: m.ExternalLink, languages: m.Codes}
	p.isSpecial, p.hasNoInput = m.IsSpecialJudge, m.OutputOnly

	file := "metadata.yaml"
	if isPackage {
		file, p.ignoresCase = "problem.yaml", !strings.Contains(icpc.ValidatorFlags, "case_sensitive")
	}
	if found := domjudgeTimeLimit().FindStringSubmatch(ini); found != nil {
		icpc.Limits.TimeLimit, _ = strconv.ParseFloat(found[1], 64)
	}
	seconds := cmp.Or(m.TimeLimitMs/1000, icpc.Limits.TimeLimit, defaultSeconds)
	memory := cmp.Or(m.MemoryLimitMb, icpc.Limits.Memory, defaultMiB)
	// Without the rounding, 2.01 s would be shown as 2009 ms.
	timeLimit := time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
	p.limits = testcase.Limits{Time: timeLimit, MemoryMiB: max(memory, leastMiB)}
	isTimeAllowed := seconds >= 0.01 && seconds <= mostSeconds
	isInteractive := m.IsInteractive || strings.Contains(fmt.Sprint(icpc.Type), "interactive")
	switch {
	case !isTimeAllowed || memory < 1 || memory > mostMiB:
		return p.fault(file, i18n.F("the limits must be from 10 ms to %d s, and at most %d MiB", mostSeconds, mostMiB))
	case isInteractive || strings.Contains(icpc.Validation, "custom"):
		return p.fault(file, notJudgeable())
	}
	return p.refuseTolerance("problem.yaml")
}

func notJudgeable() i18n.Text {
	return i18n.F("an interactive problem, or a package with its own validator of outputs, cannot be judged")
}

func (p *Problem) readYAML(name string, into any) (found bool, err error) {
	content, err := p.readIfThere(name)
	if err != nil {
		return false, err
	}
	if err := yaml.Unmarshal([]byte(content), into); err != nil {
		return false, p.fault(name, i18n.Of(err))
	}
	return content != "", nil
}

// A comment may mention a flag that is not in force.
var toleranceFlag = lazy.Regexp(`(?m)^[^#\n]*float_(\w+_)?tolerance`)

// refuseTolerance refuses a package whose numbers need only be near the
// answer, since comparing words would fail right programs.
func (p *Problem) refuseTolerance(name string) error {
	content, err := p.readIfThere(name)
	if toleranceFlag().MatchString(content) {
		return p.fault(name, i18n.F("it needs a tolerance for numbers, which only a checker can give"))
	}
	return err
}
