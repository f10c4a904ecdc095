package i18n_test

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/i18n"
)

const root = "../.."

// formatAt says, for each function that takes a message, which argument is its format.
var formatAt = map[string]int{"i18n.F": 0, "fault.New": 1, "fault.Invalid": 0, "fault.OverLimit": 2}

// literal returns the text of a string literal, or of several that are added together.
func literal(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(expr.X)
		right, rightOK := literal(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// formatsOf returns the formats that a call uses.
func formatsOf(t *testing.T, files *token.FileSet, pkg string, call *ast.CallExpr) []string {
	name := ""
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		name = pkg + "." + fun.Name
	case *ast.SelectorExpr:
		if x, ok := fun.X.(*ast.Ident); ok {
			name = x.Name + "." + fun.Sel.Name
		}
	}
	at, takesFormat := formatAt[name]
	if name == "i18n.Count" {
		at, takesFormat = 1, true
	}
	// A call that passes its own arguments on is checked where those come from.
	if !takesFormat || call.Ellipsis.IsValid() {
		return nil
	}
	format, ok := literal(call.Args[at])
	if !ok {
		t.Errorf("%s: the format is not a literal, so it cannot be translated", files.Position(call.Pos()))
		return nil
	}
	if name == "i18n.Count" {
		return []string{"%d " + format, "%d " + format + "s"}
	}
	return []string{format}
}

var (
	verb   = regexp.MustCompile(`%(?:\[(\d+)\])?([-+#0-9.]*)(?:\[(\d+)\])?([a-zA-Z%])`)
	word   = regexp.MustCompile(`[a-zA-Z]{2}| s$`) // The unit of seconds counts as a word.
	hangul = regexp.MustCompile(`\p{Hangul}`)
)

// messagesByFolder returns every format with a word in it, by the folder that says it.
func messagesByFolder(t *testing.T) map[string][]string {
	found := map[string][]string{}
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				for _, format := range formatsOf(t, files, file.Name.Name, call) {
					if word.MatchString(verb.ReplaceAllString(format, " ")) {
						found[filepath.Dir(path)] = append(found[filepath.Dir(path)], format)
					}
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// catalogOf returns the translations that serve a folder. Each problem has its
// own, the command has its own, and the shared code has this package's.
func catalogOf(t *testing.T, folder string) (string, map[string]string) {
	parts := strings.Split(strings.TrimPrefix(filepath.ToSlash(folder), root+"/"), "/")
	path := "internal/i18n/ko.json"
	switch {
	case parts[0] == "services" && len(parts) > 1:
		path = "services/" + parts[1] + "/ko.json"
	case parts[0] == "cmd":
		path = "cmd/trisolver/internal/cli/ko.json"
	}
	path = root + "/" + path
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	var translations map[string]string
	if err := errors.Join(err, json.Unmarshal(content, &translations)); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return path, translations
}

// argumentsOf returns how a format prints each of its arguments, by position.
func argumentsOf(format string) map[int]string {
	arguments := map[int]string{}
	next := 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[4] == "%" {
			continue
		}
		if index := match[1] + match[3]; index != "" {
			next, _ = strconv.Atoi(index)
		}
		arguments[next] = match[2] + match[4]
		next++
	}
	return arguments
}

func TestEveryMessageHasItsKorean(t *testing.T) {
	used := map[string][]string{}
	catalogs := map[string]map[string]string{}
	for folder, formats := range messagesByFolder(t) {
		path, translations := catalogOf(t, folder)
		catalogs[path] = translations
		used[path] = append(used[path], formats...)
		for _, format := range formats {
			if _, ok := translations[format]; !ok {
				t.Errorf("%s says %q, which is not in %s", folder, format, path)
			}
		}
	}
	if len(catalogs) == 0 {
		t.Fatal("no messages were found")
	}
	everywhere := map[string]string{}
	for path, translations := range catalogs {
		for english, korean := range translations {
			switch other, seen := everywhere[english]; {
			case !slices.Contains(used[path], english):
				t.Errorf("%s translates %q, which nothing says", path, english)
			case !hangul.MatchString(korean):
				t.Errorf("%s: %q is not Korean", path, korean)
			case !maps.Equal(argumentsOf(english), argumentsOf(korean)):
				t.Errorf("%s: %q does not print the arguments of %q", path, korean, english)
			case seen && other != korean:
				t.Errorf("%q is both %q and %q, and only one can be used", english, korean, other)
			}
			everywhere[english] = korean
		}
	}
}

func TestKorean(t *testing.T) {
	for want, message := range map[string]i18n.Text{
		"12345칸":           i18n.Count(12345, "cell"),
		"3번째 줄: 내부 오류":     i18n.F("line %d: %v", 3, i18n.F("internal error")),
		"3번째 줄: 100%d.txt": i18n.F("line %d: %v", 3, i18n.Raw("100%d.txt")),
		"입력 1칸":            i18n.Join(i18n.F("the input"), i18n.Text{}, i18n.Count(1, "cell")),
		`줄(N M의 M)에는 정수가 와야 하는데, x가 있습니다`: i18n.F(
			"expected a whole number for %v (%s in %v), but found %s", i18n.F("the line"), "M", "N M", "x"),
	} {
		if got := message.In(i18n.Korean); got != want {
			t.Errorf("%q is %q in Korean, want %q", message, got, want)
		}
	}
}

func TestParticlesFollowTheWordBefore(t *testing.T) {
	for both, want := range map[string]string{
		"6을(를) 2을(를)": "6을 2를", "11이(가) 수이(가)": "11이 수가", "방은(는) x은(는)": "방은 x는",
		`"main.py"은(는) 'N'이(가) file을(를) input이(가) txt이(가) R(으)로 python이(가) "."을(를)`: `"main.py"는 'N'이 file을 input이 txt가 R로 python이 "."을`,
		"1(으)로 3(으)로 4(으)로": "1로 3으로 4로",
	} {
		if got := i18n.Raw(both).In(i18n.Korean); got != want {
			t.Errorf("%q became %q, want %q", both, got, want)
		}
	}
}

func TestPreferred(t *testing.T) {
	for header, want := range map[string]i18n.Locale{
		"": i18n.English, "ko-KR,ko;q=0.9,en;q=0.8": i18n.Korean, "en,ko;q=0.5": i18n.English, "fr,ko;q=0.5": i18n.Korean, ";;": i18n.English,
	} {
		if got := i18n.Preferred(header); got != want {
			t.Errorf("Preferred(%q) = %v, want %v", header, got, want)
		}
	}
}
