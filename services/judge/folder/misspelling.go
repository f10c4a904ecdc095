package folder

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/services/judge/language"
)

// This file finds keys and files that were meant to be ours. To pass over one would change verdicts without a word.

// otherNames has what authors write for some of our names, beyond slips of one letter. Each is in lower case.
var otherNames = map[string]string{
	"timeLimitMs":     "time timems timeout timelimit timelimitsec timelimitseconds limits",
	"memoryLimitMb":   "memory memorymb memlimit memorylimit",
	"tolerance":       "eps epsilon precision floattolerance",
	"isSpecialJudge":  "specialjudge spj",
	"isInteractive":   "interactive",
	"limits":          "timelimit timelimitms memory memorylimit",
	"validator_flags": "tolerance floattolerance",
	"time_limit":      "time timelimitms",
	"memory":          "memorylimit memorylimitmb",
	"metadata":        "meta",
	"checker":         "check chk",
	"validator":       "validate valid",
	"generator":       "generate",
}

// isNearMiss reports whether a name was most likely meant to be one of ours.
func isNearMiss(name, ours string) bool {
	letters := lettersOf(name)
	isLike := func(other string) bool {
		const longName = 8 // Many words are one slip away from a shorter one.
		return letters == other || len(other) >= longName && differByOneSlip(letters, other)
	}
	return differByOneSlip(letters, lettersOf(ours)) || slices.ContainsFunc(strings.Fields(otherNames[ours]), isLike)
}

func lettersOf(name string) string {
	return strings.ToLower(strings.Join(wordsIn(name), ""))
}

func wordsIn(name string) []string {
	return strings.FieldsFunc(name, func(char rune) bool { return !unicode.IsLetter(char) })
}

// differByOneSlip allows a letter that is added, dropped or changed, or two that have changed places.
func differByOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isSwap := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return len(a) <= 1 && len(b) <= 1 || isSwap
}

// checkKeys refuses a mapping that lacks one of a struct's keys, and has a near miss of it.
func (p *Problem) checkKeys(file string, mapping *yaml.Node, into reflect.Type) error {
	// The content of a mapping is its keys and their values, in turn.
	entries := slices.Collect(slices.Chunk(mapping.Content, 2))
	for field := range into.Fields() {
		ours := field.Tag.Get("yaml")
		at := slices.IndexFunc(entries, func(entry []*yaml.Node) bool { return entry[0].Value == ours })
		if at >= 0 && field.Type.Kind() == reflect.Struct {
			if err := p.checkKeys(file, entries[at][1], field.Type); err != nil {
				return err
			}
		}
		for _, entry := range entries {
			// A key such as "code: A1" is not meant for our map of codes.
			key, couldBeMeant := entry[0], field.Type.Kind() != reflect.Map || entry[1].Kind == yaml.MappingNode
			if at < 0 && couldBeMeant && isNearMiss(key.Value, ours) {
				return p.fault(file, i18n.F("line %d has the key %s, which is not read. Did you mean %s?",
					key.Line, quote(key.Value), ours))
			}
		}
	}
	return nil
}

// leftover matches what compilers and editors leave beside a source.
// On Linux and macOS a built program has no extension.
var leftover = lazy.Regexp(`(?i)^[^.]*$|[~#]$|\.(exe|out|o|obj|class|jar|pyc|pdb|ilk|d|gch|bak|orig|old|swp|tmp|log)$`)

func isLeftover(name string) bool { return leftover().MatchString(name) }

// checkFileNames refuses a folder that lacks one of our files, and has a near miss of it.
func (p *Problem) checkFileNames() error {
	_, unused := p.usesAndUnused()
	for _, name := range unused {
		if strings.Contains(name, "/") {
			continue
		}
		// Notepad adds .txt to a name, and Windows then hides that.
		saved := strings.TrimSuffix(strings.ToLower(name), ".txt")
		extension := path.Ext(saved)
		stem := strings.TrimSuffix(saved, extension)
		if meant := cmp.Or(p.textMeantBy(stem, extension), p.programMeantBy(stem, extension)); meant != "" {
			return p.fault(name, i18n.F("a file with this name is not used. Did you mean %s?", meant))
		}
		// A reference in another language can be done without, but these two decide verdicts.
		isNeeded := stem == "checker" && p.checker == nil || stem == "validator" && p.validator == nil
		if isNeeded && !isLeftover(saved) && extension != ".md" {
			return p.fault(name, i18n.F("it is in none of the languages: %s", strings.Join(language.Names(), ", ")))
		}
	}
	return nil
}

// textMeantBy returns the settings or the statement that the folder lacks, and that a name is a near miss of.
// It may be nothing.
func (p *Problem) textMeantBy(stem, extension string) (meant string) {
	isYAML := extension == ".yaml" || extension == ".yml"
	switch {
	case isYAML && isNearMiss(stem, "metadata"), stem == "metadata" && (extension == "" || extension == ".json"):
		meant = "metadata.yaml"
	case isYAML && isNearMiss(stem, "problem"):
		meant = "problem.yaml"
	case extension == ".md" && isNearMiss(stem, "description"):
		meant = "description.md"
	case extension == "" && lettersOf(stem) == "timelimit":
		meant = ".timelimit"
	}
	if meant != "" && p.has(meant) {
		return ""
	}
	return meant
}

// programMeantBy is the same for a program.
func (p *Problem) programMeantBy(stem, extension string) string {
	// The scripts at the top of a package are its authors' own tools.
	if language.OfFile(extension) == nil || p.isPackage {
		return ""
	}
	for ours, isLacking := range map[string]bool{
		"correct":   len(p.references) == 0,
		"generator": len(p.generators) == 0,
		"validator": p.validator == nil,
		"checker":   p.checker == nil,
	} {
		hasOurWord := slices.ContainsFunc(wordsIn(stem), func(word string) bool { return differByOneSlip(word, ours) })
		if isLacking && (isNearMiss(stem, ours) || hasOurWord) {
			return ours + extension
		}
	}
	return ""
}
