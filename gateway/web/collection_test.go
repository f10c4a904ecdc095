//go:build browser

package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/trisolver/trisolver/internal/text/markdown"
	"github.com/trisolver/trisolver/tests/testbed"
)

const adds = "print(sum(map(int, input().split())))\n"

// collection writes a problem that works, one that is at fault, and more than a page of others.
// It returns the variable that gives them to a judge.
func collection(t *testing.T) string {
	files := map[string]string{
		"boj/1753/metadata.yaml": "title: Two numbers 두 수의 합\ntimeLimitMs: 3000\nmemoryLimitMb: 128\n" +
			"externalLink: https://example.org/1753\n",
		"boj/1753/correct.py":    adds,
		"boj/1753/sample_1.in":   "20 22\n",
		"boj/1753/sample_1.out":  "42\n",
		"boj/1753/generator.py":  "print(1, 1)\n",
		"boj/1753/minus.in":      "5 -7\n",
		"boj/2178/metadata.yaml": "title: 미로 탐색\nexternalLink: https://example.org/2178\n",
		"boj/2178/generator.py":  "print(4, -9)\n",
		"boj/2178/description.md": "**N(1 ≤ N)**은 `a<b`\n\n2. two\n3. [three](https://example.org)\n\n" +
			"| a | b |\n|---|--:|\n| <b>1 | 2*3*4 |\n",
		"broken/correct.py": "print(1 +)\n",
		"broken/1.in":       "1 2\n",
	}
	for number := 10; number < 35; number++ {
		files[fmt.Sprint("week/", number, "/metadata.yaml")] = fmt.Sprintln("title: Drill", number)
		files[fmt.Sprint("week/", number, "/1.in")] = "1 2\n"
		files[fmt.Sprint("week/", number, "/1.ans")] = "3\n"
	}
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	return "TRISOLVER_PROBLEMS=" + root
}

// search types a query in place of the last one.
func (p *page) search(query string) {
	p.Helper()
	testbed.Eventually(p.T, "the search", func() bool { return p.isShown("#search") })
	p.tabTo("#search input")
	p.eval("document.activeElement.select()")
	p.press(query)
}

func (p *page) isShown(selector string) bool {
	p.Helper()
	return p.eval(`document.querySelector(%s)?.checkVisibility()`, selector) == "true"
}

func (p *page) checkHidden(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		if p.isShown(selector) {
			p.Errorf("%s is shown", selector)
		}
	}
}

// checkFits looks at the page on a phone and on a laptop.
func (p *page) checkFits(name string) {
	p.Helper()
	for screen, size := range map[string][2]int64{"phone": {390, 844}, "laptop": {1366, 768}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.screenshot(name + "-" + screen)
		if p.eval("document.documentElement.scrollWidth > innerWidth") == "true" {
			p.Errorf("%s is too wide for a %s", name, screen)
		}
	}
}

func TestTheSearchGivesMoreOnRequestAndOpensABuiltInTab(t *testing.T) {
	p := open(t, privateJudge(t, collection(t)), "en")
	p.search("no such title")
	p.await(".found", "No problem has")
	p.search("drill")
	p.await(".found li", "Drill 10")
	p.await(".found", "Problems shown: 20")
	p.checkFits("search")
	p.press(strings.Repeat(kb.ArrowDown, 21) + kb.Enter)
	p.await(".found", "Problems shown: 25")
	p.checkHidden(".more")
	p.press(kb.ArrowDown + kb.Enter)
	p.await(".problem h2", "Drill 31")

	p.search("25682")
	p.await(".found li", "25682")
	p.press(kb.Escape)
	p.checkHidden(".found")
	p.press(kb.ArrowDown)
	p.click(".found li button")
	p.await("[aria-selected=true]", "Chessboard")
	p.await(".numbers [aria-pressed=true]", "25682")
	p.await(".modes", "Playground")

	p.eval("history.back()")
	p.await(".problem h2", "Drill 31")
}

func TestALinkOpensAFolderWithItsOwnSource(t *testing.T) {
	public := publicJudge(t, collection(t))
	p := open(t, public+"/#problem?id=boj%2F1753", "en", "404")
	p.await(".problem h2", "Two numbers")
	p.set(".source", "# for the folder")
	p.eval(`localStorage["trisolver.source.16434"] = "# kept"`)
	p.tabTo("#tab-folder")
	p.press(kb.ArrowLeft)
	p.await(".source", "# kept")
	p.press(kb.End)
	p.await(".source", "# for the folder")

	p.visit(public + "/#problem?id=1753")
	p.await("#tab-folder", "Two numbers")
	p.await(".source", "# for the folder")
	p.visit(public + "/#problem?id=16434")
	p.await(".source", "# kept")
	p.visit(public + "/#problem?id=missing")
	p.await(".limits", "no such problem")
}

func TestSourcesThatAnEarlierReleaseKeptForFoldersStillOpen(t *testing.T) {
	clone := testbed.Folder(t, map[string]string{"testcase/boj/1/correct.py": adds, "testcase/boj/2/correct.py": adds})
	address := privateJudge(t, "TRISOLVER_PROBLEMS="+clone)
	p := open(t, address, "en")
	p.await("#judge h2", "Bomberman")
	// These are as af2db96 wrote them, when it was given the top of a clone, and when it was given its folder.
	p.eval(`Object.assign(localStorage, {
		"trisolver.source.folder:testcase/boj/1": "# top", "trisolver.language.folder:testcase/boj/1": "pypy",
		"trisolver.source.folder:boj/2": "# folder", "trisolver.language.folder:boj/2": "",
	})`)
	p.search("boj/2" + kb.Enter)
	p.await(".source", "# folder")
	p.search("boj/1" + kb.Enter)
	p.await(".source", "# top")
	if got := p.eval(`document.querySelector(".language").value`); got != "pypy" {
		t.Errorf("the language is %s", got)
	}
	p.visit(p.eval("location.origin") + "/#problem?id=testcase%2Fboj%2F1")
	p.await(".problem h2", "boj/1")
	p.await(".source", "# top")
}

func TestAProblemWithNoReferenceIsRunAndThenJudgedByAPastedOne(t *testing.T) {
	address := privateJudge(t, collection(t))
	for language, want := range map[string][4]string{
		"en": {"cannot be checked yet", "no answer to compare", "does not build", "the reference that you gave"},
		"ko": {"아직 답을 확인할 수 없습니다", "비교할 정답이 없습니다", "컴파일되지 않습니다", "직접 지정한 정답 코드"},
	} {
		p := open(t, address, language)
		p.search("미로탐색" + kb.Enter)
		p.await("#tab-folder", "미로 탐색")
		p.await(".problem .link", "2178")
		p.await(".reference", want[0])
		p.activate(".problem summary")
		for part, text := range map[string]string{
			"strong": "N(1 ≤ N)", "code": "a<b", "ol[start='2'] a[rel]": "three", "td": "<b>1", "td[align]": "2*3*4",
		} {
			p.await(".problem .text "+part, text)
		}
		p.set(".source", wrongBaseCase)
		p.set(".run .input", "1 2")
		p.activate(".run .start")
		p.await(".run .answer", want[1])
		p.await(".run .yourOutput", "3")
		p.checkHidden(".run .rightOutput")
		p.checkFits("no-reference-" + language)
		p.stepTo("print(answer)")
		p.press(kb.Escape)

		p.set(".reference textarea", "print(")
		p.activate(".submit")
		p.await(".trouble", want[2])
		p.set(".reference textarea", adds)
		p.do(chromedp.Reload())
		p.await(".reference .given", " ")
		p.activate(".submit")
		p.await(".result .rightOutput", "-5")
		p.await(".result", want[3])
		p.checkFits("reference-" + language)
	}
}

func TestAFaultOfTheProblemIsShownWithItsLines(t *testing.T) {
	p := open(t, privateJudge(t, collection(t)), "en", "400")
	p.search("broken")
	p.await(".found li", "broken")
	p.click(".found li button")
	p.await(".problem h2", "broken")
	p.judge(adds)
	p.await(".trouble", "correct.py")
	p.await(".trouble", "\n")
	p.checkHidden(".result .answer")
	p.checkFits("fault")
}

func TestAPublicJudgeShowsOnlyTheVerdictOfAHiddenTest(t *testing.T) {
	p := open(t, publicJudge(t, collection(t))+"/#problem?id=10", "en")
	p.await(".problem h2", "Drill 10")
	p.judge("print(42)\n")
	p.await(".result .answer", "Wrong answer")
	p.await(".result .cause", "a hidden test")
	p.checkHidden(".result .failingInput", ".result .runFailing")
}

func TestWithNoCollectionThePageSaysHowToGetOne(t *testing.T) {
	address := privateJudge(t, "PATH=")
	for _, language := range []string{"en", "ko"} {
		p := open(t, address, language)
		p.activate("#get-problems summary")
		p.await("#get-problems a", ".zip")
		p.await("#get-problems pre", "install g++")
		p.checkHidden("#search", "#tab-folder", ".problem .link")
		p.checkFits("get-problems-" + language)
	}
}

// withHostileJudge serves the page before a judge whose one problem has the text everywhere, and its id as its link.
// A real judge would not pass every link on, but the page must not rely on that.
func withHostileJudge(t *testing.T, text string) string {
	target, _ := url.Parse(testbed.Serve(t).URL)
	statement := fmt.Sprintf("# %[1]s\n%[1]s\n\n- `%[1]s`\n\n```\n%[1]s\n```\n", text)
	const unsafe = `<img src=x><p id=token><b><a href="javascript:alert(1)">go</a></b></p>`
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(target))
	for _, route := range []string{"/healthz", "/v1/judge/"} {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			id := r.FormValue("id")
			// One reply has the fields of every call.
			_ = json.NewEncoder(w).Encode(map[string]any{
				"judge":         true,
				"missing":       []any{},
				"problems":      []any{map[string]string{"id": text, "title": text}},
				"nextPageToken": "",
				"id":            id,
				"link":          id,
				"title":         text,
				"statementHtml": markdown.HTML(statement) + unsafe,
				"samples":       []any{map[string]string{"input": text, "output": text}},
			})
		})
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAProblemsTextStaysTextAndItsLinkIsOnlyToTheWeb(t *testing.T) {
	text := `<img src=x onerror=alert(1)><b>[go](javascript:alert(1))</b>` + strings.Repeat("W", 200)
	address := withHostileJudge(t, text)
	p := open(t, address, "en")
	p.search("img")
	p.await(".found li", text)
	p.press(kb.Enter)
	p.await("#tab-folder", text)
	p.await(".problem summary", "Statement")
	p.click(".problem summary")
	for _, part := range []string{"h2", ".text h3", ".text p", ".text li code", ".text > pre", ".pair pre"} {
		p.await(".problem "+part, text)
	}
	const markup = "body > :not(header) :is(img, b), .text [href], p#token"
	if made := p.eval(`document.querySelectorAll(%s).length`, markup); made != "0" {
		t.Errorf("markup made %s elements", made)
	}
	p.checkFits("hostile")

	for link, want := range map[string]string{
		"https://example.org/1?a=<b>":      "https://example.org/1?a=<b>",
		"javascript:alert(1)//https://a.b": "",
		"data:text/html,hello":             "",
		"//example.org":                    "",
	} {
		p.visit(address + "/#problem?id=" + url.QueryEscape(link))
		p.await(".problem h2", text)
		if got := p.eval(`document.querySelector("a.link[rel~=noopener]").getAttribute("href")`); got != want {
			t.Errorf("the link %q leads to %q", link, got)
		}
		if got := p.text(".problem .link"); got != want {
			t.Errorf("the link %q is shown as %q", link, got)
		}
	}
}
