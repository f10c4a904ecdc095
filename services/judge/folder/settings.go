package folder

import (
	"cmp"
	"reflect"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/trisolver/trisolver/internal/compare"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/testcase"
)

// settings are what a folder says of itself.
type settings struct {
	title, link string
	limits      testcase.Limits
	// comparison is for all outputs, unless a package has other flags for some of its tests.
	comparison compare.Comparison
	// languages overrides the extensions of some files.
	languages             map[string]string
	isSpecial, hasNoInput bool
}

// metadataFile is metadata.yaml, of testcase.ac. The tolerance is our own addition.
type metadataFile struct {
	Title          string            `yaml:"title"`
	ExternalLink   string            `yaml:"externalLink"`
	TimeLimitMs    float64           `yaml:"timeLimitMs"`
	MemoryLimitMb  float64           `yaml:"memoryLimitMb"`
	Tolerance      *float64          `yaml:"tolerance"`
	IsSpecialJudge bool              `yaml:"isSpecialJudge"`
	IsInteractive  bool              `yaml:"isInteractive"`
	OutputOnly     bool              `yaml:"outputOnly"`
	Codes          map[string]string `yaml:"codes"`
}

// The limits that a folder gets if it names none, and those that it may name.
const (
	defaultSeconds, mostSeconds = 2, 300
	defaultMiB, mostMiB         = 256, 2048
)

// readSettings sets the title first, since a list shows that even of a problem that is at fault.
func (p *Problem) readSettings() error {
	const file = "metadata.yaml"
	var m metadataFile
	err := p.readYAML(file, &m)
	p.settings = settings{title: m.Title, link: m.ExternalLink, languages: m.Codes}
	p.isSpecial, p.hasNoInput = m.IsSpecialJudge, m.OutputOnly
	switch {
	case err != nil:
		return err
	case m.IsInteractive:
		return p.unsupported(file, "isInteractive")
	case m.Tolerance == nil:
	case *m.Tolerance >= 0 && *m.Tolerance < 1:
		p.comparison = compare.Comparison{HasTolerance: true, Absolute: *m.Tolerance, Relative: *m.Tolerance}
	default:
		return p.fault(file, i18n.F("the tolerance must be at least 0 and less than 1, such as 1e-6"))
	}
	p.comparison.Spacing = compare.SpaceForLineEnd
	if err := p.setLimits(file, m.TimeLimitMs/1000, m.MemoryLimitMb); err != nil {
		return err
	}
	if err := p.readPackage(); err != nil {
		return err
	}
	return p.setLimits(file, defaultSeconds, defaultMiB)
}

// setLimits sets those that no file has set before. A zero sets nothing.
func (p *Problem) setLimits(file string, seconds, memoryMiB float64) error {
	isTimeAllowed := seconds == 0 || seconds >= 0.01 && seconds <= mostSeconds
	isMemoryAllowed := memoryMiB == 0 || memoryMiB >= 1 && memoryMiB <= mostMiB
	if !isTimeAllowed || !isMemoryAllowed {
		return p.fault(file, i18n.F("the limits must be from 10 ms to %d s, and from 1 to %d MiB",
			mostSeconds, mostMiB))
	}
	// Without the rounding, 2.01 s would be shown as 2009 ms.
	timeLimit := time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
	p.limits.Time = cmp.Or(p.limits.Time, timeLimit)
	p.limits.MemoryMiB = cmp.Or(p.limits.MemoryMiB, int(memoryMiB))
	return nil
}

// unsupported refuses a problem that we would judge otherwise than its own judge does.
func (p *Problem) unsupported(file, what string) error {
	return p.fault(file, i18n.F("%s changes how programs are judged, and is not supported", quote(what)))
}

// readYAML reads a file, if it is there. It passes over a key that it does not know, unless that is nearly one of ours.
func (p *Problem) readYAML(name string, into any) error {
	content, err := p.readIfThere(name)
	if err != nil {
		return err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		return p.fault(name, i18n.Of(err))
	}
	if len(document.Content) == 0 {
		return nil
	}
	if err := document.Decode(into); err != nil {
		return p.fault(name, i18n.Of(err))
	}
	return p.checkKeys(name, document.Content[0], reflect.TypeOf(into).Elem())
}
