package diagnosis

import (
	"testing"

	"github.com/trisolver/trisolver/services/judge/language"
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
		{"node", "fs.readFileSync(__dirname + '/input.txt')", "/input.txt"},
	} {
		if got, _ := openedFile(sourceIn(t, test.language, test.source)); got != test.want {
			t.Errorf("%s: got %q", test.source, got)
		}
	}
}
