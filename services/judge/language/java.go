package language

import (
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
)

var (
	// javaPackage matches only at the start. Anywhere else the line is an error, which is left for the compiler to find.
	javaPackage = lazy.Regexp(`\A\s*package\s[^;]*;`)
	publicMain  = lazy.Regexp(`\Apublic\s+(?:final\s+)?class\s+Main\b`)
	// javaTokens matches a name or a single brace.
	javaTokens = lazy.Regexp(`[\pL\pN_$]+|[{}]`)
)

// asJavaMain returns the source with no package line and its main class called
// Main, which is what the contest wants, and a warning if it was not like that.
func asJavaMain(s *Source) (string, i18n.Text) {
	code := s.Code(false)
	tokens := javaTokens().FindAllStringIndex(code, -1)
	mainClass, hasMain := findMainClass(code, tokens)
	packageLine := javaPackage().FindStringIndex(s.Code(true))

	var changed strings.Builder
	copied, depth := 0, 0
	if packageLine != nil {
		changed.WriteString(blank(s.Text[:packageLine[1]]))
		copied = packageLine[1]
	}
	for _, token := range tokens {
		word := code[token[0]:token[1]]
		replacement := word
		switch {
		case token[0] < copied:
			continue
		case word == "{":
			depth++
		case word == "}":
			depth--
		case word == "public" && depth == 0 && (mainClass != "Main" || !publicMain().MatchString(code[token[0]:])):
			// A public class would have to be in a file of its own name.
			replacement = blank(word)
		case hasMain && word == mainClass && !followsDot(code, token[0]) && !isMethod(code, token, mainClass):
			replacement = "Main"
		case hasMain && word == "Main":
			replacement = "Main_"
		}
		changed.WriteString(s.Text[copied:token[0]] + replacement)
		copied = token[1]
	}
	changed.WriteString(s.Text[copied:])

	var warning i18n.Text
	switch renamed := hasMain && mainClass != "Main"; {
	case renamed && packageLine != nil:
		warning = i18n.F("Before you submit, remove the package line and rename the class %s to Main. "+
			"The contest requires both.", mainClass)
	case renamed:
		warning = i18n.F("Before you submit, rename the class %s to Main. The contest requires that name.", mainClass)
	case packageLine != nil:
		warning = i18n.F("Before you submit, remove the package line. The contest does not allow one.")
	}
	return changed.String(), warning
}

// findMainClass returns the outermost class that has a method main, preferring one called Main.
func findMainClass(code string, tokens [][]int) (name string, found bool) {
	depth, class, previous := 0, "", ""
	for _, token := range tokens {
		word := code[token[0]:token[1]]
		switch {
		case word == "{":
			depth++
		case word == "}":
			depth--
		case depth == 0 && (previous == "class" || previous == "interface" || previous == "enum" || previous == "record"):
			class = word
		case depth == 1 && previous == "void" && word == "main" && (!found || class == "Main"):
			name, found = class, true
		}
		previous = word
	}
	return name, found
}

func followsDot(code string, at int) bool {
	return strings.HasSuffix(strings.TrimRight(code[:at], " \t\n"), ".")
}

// isMethod tells the method main from a class that a student has called main too.
func isMethod(code string, token []int, class string) bool {
	before := strings.TrimRight(code[:token[0]], " \t\n")
	return class == "main" && strings.HasSuffix(before, "void")
}
