package markdown_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/text/markdown"
)

func TestAStatementKeepsItsFormAndItsMarkupStaysText(t *testing.T) {
	for source, want := range map[string]string{
		"| a | b |\n|--:|---|\n| 1 | 2 |":   `<td align="right">1</td>`,
		"3. three\n4. four":                 "<ol start=\"3\">\n<li>three</li>",
		"**N(1 ≤ N)**은 *크다*":                "<strong>N(1 ≤ N)</strong>은 <em>크다</em>",
		"1*2 타일과 2*1 타일, 1~9와 2~8":          "1*2 타일과 2*1 타일, 1~9와 2~8",
		`$a_{i} *b* \{1\,0\}$ and $$x_1$$`:  `$a_{i} *b* \{1\,0\}$ and $$x_1$$`,
		"`<b>` and <b onclick=x>":           "<code>&lt;b&gt;</code> and &lt;b onclick=x&gt;",
		"<script>\nalert(1)\n</script>":     "&lt;script&gt;\nalert(1)\n&lt;/script&gt;",
		"[go](javascript:alert(1))":         "<p>[go](javascript:alert(1))</p>",
		"[go](&#106;avascript:x) <data:ab>": "<p>[go](javascript:x) &lt;data:ab&gt;</p>",
		`[go](https://example.org/?a="b")`:  `<a href="https://example.org/?a=&#34;b&#34;">go</a>`,
		"<https://example.org>":             `<a href="https://example.org">https://example.org</a>`,
		"![](https://example.org/a.png)":    `<a href="https://example.org/a.png"> https://example.org/a.png</a>`,
		"![a maze](maze.png)":               "<p>[a maze](maze.png)</p>",
	} {
		if got := markdown.HTML(source); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestNoMixtureOfMarkupGivesAnUnsafeTag(t *testing.T) {
	pieces := strings.Split("<|>|<img src=x>|<!--|[|](|)|![|]: |javascript:|https://a.b|"+
		"\"|`|```|$|*|\n|\n\n|a| |&lt;|@a.b", "|")
	const plain = `</?(p|pre|code|em|strong|ul|ol|li|h\d|blockquote|hr|br|a)>`
	safe := regexp.MustCompile(plain + `|<code class="[^"<>]*">|<a href="https://[^"<>]*">`)
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		var source string
		for range 8 {
			source += pieces[random.IntN(len(pieces))]
		}
		if got := markdown.HTML(source); strings.Contains(safe.ReplaceAllString(got, ""), "<") {
			t.Fatalf("%q gives %q", source, got)
		}
	}
}
