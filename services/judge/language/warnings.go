package language

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/i18n"
)

// This file picks the warnings of GCC and Clang that are nearly always bugs.

// warningFlags turn on those that are not on by default.
var warningFlags = []string{
	"-fsyntax-only", "-Wparentheses", "-Wempty-body", "-Wformat", "-Wreturn-type", "-Wunused-value", "-Waddress",
}

// likelyBugs has the warnings by their option's name, since their wording differs between compilers and languages.
// Some options also warn of style. Then a pattern says which are bugs. It sees the message, a line end and the code.
var likelyBugs = map[string]string{
	// A loop may assign in its condition on purpose.
	"parentheses": `assignment.*\n.*\bif\b|comparison.*\n|lower precedence`,
	"empty-body":  `\b(if|else)\b.*\n`,
	// The first part is a scanf that lacks its &. A size in the place of an int nearly always prints as it should.
	"format": `\*.,? but.* has type .[\w ]+.\n|type .(int|float) ?\*?.,? but.* has type .(double|long( long)?( int)?) ?\*?.\n`,
	// Where only some paths lack a return, those are often never taken.
	"return-type": `no return statement|return a value\n`,
	// A comma or a missing header may leave a part with no effect.
	"unused-value":      `\n.*==`,
	"unused-comparison": ``,
	"address":           `string literal`,
	"string-compare":    ``,
	"overflow":          `in expression`,
	"integer-overflow":  ``,
	// This is how Clang tells of 1 < a < 3.
	"tautological-constant-out-of-range-compare": `bool`,
}

// CompilerWarnings returns the first few warnings of a C or C++ compiler that are nearly always bugs.
func (p *Program) CompilerWarnings(ctx context.Context, kind finding.Kind) []finding.Finding {
	if !p.IsBuilt() || !p.Source.IsC() {
		return nil
	}
	command := p.buildCommands("main", warningFlags...)[0]
	command = slices.DeleteFunc(command, func(word string) bool { return word == "-w" })
	spec, limits := p.confine(command, p.folder.Path, buildLimits)
	result, _ := spec.Run(ctx, "", limits) // If it cannot be run, it says nothing.
	return p.Source.likelyBugsIn(result.Stderr.Start, kind)
}

func (s *Source) likelyBugsIn(output string, kind finding.Kind) (found []finding.Finding) {
	const most = 2
	warning := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(s.File) + `:(\d+):\d+: \w+: (.*) \[-W([\w-]+)=?\]\r?$`)
	for _, match := range warning.FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[1])
		message := match[2]
		pattern, isListed := likelyBugs[match[3]]
		if isListed && regexp.MustCompile(pattern).MatchString(message+"\n"+s.Line(line)) && len(found) < most {
			text := i18n.F("The compiler warns about line %d: %s.", line, message)
			found = append(found, finding.Finding{ID: "compiler-warning", Kind: kind, Text: text, Line: line})
		}
	}
	return found
}
