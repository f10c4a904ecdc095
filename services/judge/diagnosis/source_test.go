package diagnosis

import (
	"strings"
	"testing"

	"github.com/trisolver/trisolver/services/judge/language"
	"github.com/trisolver/trisolver/services/judge/runner"
)

func sourceIn(t *testing.T, name, text string) *language.Source {
	l, err := language.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	source, err := language.NewSource("answer", []byte(text), l)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestOnlyRealOpensOfLocalFilesAreFound(t *testing.T) {
	for _, test := range []struct{ language, source, want string }{
		{"c++", "int main() {\n freopen(\"input.txt\", \"r\", stdin); }", "input.txt"},
		{"c++", "ifstream in(\"data/in\");", "data/in"},
		{"c++", "// freopen(\"input.txt\", \"r\", stdin);", ""},
		{"c++", "#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif", ""},
		{"python", "sys.stdin = open('입력.txt')", "입력.txt"},
		{"python", "data = open(0).read() # open('x')", ""},
		{"java", `System.setIn(new FileInputStream("src/input.txt"));`, "src/input.txt"},
		{"node", "fs.readFileSync('/dev/stdin')", ""},
		{"c", `freopen("output.txt", "w", stdout);`, ""},
		{"node", "fs.readFileSync(__dirname + '/input.txt')", "/input.txt"},
	} {
		if got, _ := openedFile(sourceIn(t, test.language, test.source), false); got != test.want {
			t.Errorf("%s: got %q", test.source, got)
		}
	}
}

func TestScanfIntoAStringIsFound(t *testing.T) {
	for source, want := range map[string]int{
		"string s;\nscanf(\"%s\", &s);":                           2,
		"std::string a, rows[50];\nscanf(\"%s\", rows[i]);":       2,
		"vector<string> v(9);\nscanf(\" %s\", v[i].c_str());":     2,
		"string s(99, 0);\nscanf(\"%s\", &s[0]);":                 0,
		"string s;\nint main() { char s[9];\nscanf(\"%s\", s); }": 0,
		"char rows[50][51];\nscanf(\"%s\", rows[i]);":             0,
	} {
		if got := lineScanningIntoString(sourceIn(t, "c++", source)); got != want {
			t.Errorf("%s: got line %d", source, got)
		}
	}
}

func TestANameThatIsNowhereIsNotAnUnsetVariable(t *testing.T) {
	source := sourceIn(t, "python", "if n:\n    low, best = 1, 2\nprint(best == bset)\n")
	for name, want := range map[string]string{
		"best": "unset-variable A variable", "bset": "unknown-name Nothing in", "raw_input": "unknown-name Only Python 2",
	} {
		trace := "File \"main.py\", line 3\nNameError: name '" + name + "' is not defined\n"
		seen := readTrace(source, runner.Result{Stderr: runner.Excerpt{End: trace}})[0]
		if got := seen.ID + " " + seen.Text.String(); seen.Line != 3 || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
