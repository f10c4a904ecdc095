//go:build browser

package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/korean"

	"github.com/trisolver/trisolver/tests/testbed"
)

const overheals = `rooms, attack = map(int, input().split())
damage = peak = 0
for _ in range(rooms):
    kind, a, h = map(int, input().split())
    if kind == 1:
        damage += (h - 1) // attack * a
    else:
        attack += a
        damage = damage - h
    peak = max(peak, damage)
print(peak + 1)
`

// judges starts `trisolver open` and a judge-service, and returns the address of the page in front of each.
func judges(t *testing.T) (private, public string) {
	built, err := testbed.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	private, _ = testbed.Launch(t, exec.Command(built.Path("trisolver"), "open", "--no-browser")).OpenedAt(t)
	service := testbed.Launch(t, exec.Command(built.Path("judge-service"), "--listen", testbed.AnyPort))
	return private, testbed.Serve(t, "--judge", service.Address(t, "judge")).URL
}

// tabTo presses Tab until an element has the focus.
func (p *page) tabTo(selector string) {
	p.Helper()
	for range 80 {
		if p.eval(`document.activeElement.matches(%s)`, selector) == "true" {
			return
		}
		p.press(kb.Tab)
	}
	p.Fatalf("the keyboard does not reach %s", selector)
}

// judge replaces the source as a paste would, and presses the button.
func (p *page) judge(source string) {
	p.Helper()
	p.tabTo(".source")
	p.eval(`document.activeElement.select() ?? document.execCommand("insertText", false, %s)`, source)
	p.tabTo(".submit")
	p.press(kb.Enter)
}

func TestFromAWrongProgramToAcceptedByKeyboard(t *testing.T) {
	private, public := judges(t)
	for _, address := range []string{private, public} {
		for language, words := range map[string][]string{
			"en": {"Wrong answer", "overheal", "now passes", "Accepted", "no sandbox"},
			"ko": {"틀렸습니다", "유력한 실수: 포션", "이제 통과", "맞았습니다", "샌드박스"},
		} {
			p := open(t, address, language)
			p.await("#judge h2", map[string]string{"en": "Bomberman", "ko": "봄버맨"}[language])
			p.tabTo("#tab-bomberman")
			p.press(kb.End)
			p.judge(overheals)
			p.await(".result .answer", words[0])
			p.await(".result .cause", words[1])
			p.await(".result .rightOutput", "2")
			p.await(".result .stepThrough", " ")
			if warned := strings.Contains(p.text(".no-sandbox"), words[4]); warned != (address == private) {
				t.Errorf("the note on the sandbox is %q", p.text(".no-sandbox"))
			}
			for name, size := range map[string][2]int64{"phone": {390, 844}, "laptop": {1366, 768}, "projector": {1920, 1080}} {
				p.do(chromedp.EmulateViewport(size[0], size[1]), chromedp.Sleep(100*time.Millisecond))
				p.await(".result .preview", " ")
				if p.screenshot("judge-" + name + "-" + language); p.eval("document.documentElement.scrollWidth > innerWidth") == "true" {
					t.Errorf("the page is too wide for a %s", name)
				}
			}

			p.await(".result .stepThrough", " ")
			p.tabTo(".stepThrough")
			p.press(kb.Enter)
			p.await(shown(".position"), "1 / ")
			if link := p.eval("location.href + document.cookie"); strings.Contains(link, "token") || strings.Contains(link, "peak") {
				t.Errorf("the address is %s", link)
			}
			p.tabTo("#to-judge")
			p.press(kb.Enter)
			p.judge(strings.Replace(overheals, "damage - h", "max(damage - h, 0)", 1))
			p.await(".result .answer", words[3])
			p.await(".result .again", words[2])
			p.do(chromedp.Reload())
			p.await(".source", "max(damage - h, 0)")
		}
	}

	p := open(t, private, "en")
	p.judge("print(int(input()))\n# <img src=x onerror=alert(1)>\n")
	p.await(".result .lit", "print(int(input()))")
	p.await(".result .program", "<img src=x")
	p.await(".result .ruler.down", "1")
	p.screenshot("judge-crash")
	p.judge("while True: pass")
	p.await(".status", "…")
	p.press(kb.Escape)
	p.await(".status", "Cancelled")

	p.click("#tab-chessboard")
	p.judge("import sys\nprint('<b>' + sys.stdin.read()[:1])")
	p.await(".result .yourOutput", "<b>")
	p.await(".result .preview", "best window")
	p.click(".problem summary")
	p.await(".problem .text", "Sample input 2")
	p.screenshot("judge-chessboard")

	encoded, _ := korean.EUCKR.NewEncoder().String("// 봄버맨\nint main() {}")
	path := filepath.Join(t.TempDir(), "풀이.cpp")
	if err := os.WriteFile(path, []byte(encoded), 0o600); err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
	if p.await(".source", "봄버맨"); p.eval(`document.querySelector(".language").value`) != "c++" {
		t.Error("the language was not taken from the file's name")
	}
}

func TestWithNoJudgeThePageSaysHowToGetOne(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#25682", "en")
	p.await(".no-judge", "trisolver open")
	p.await(".limits", "1 s and 256 MiB")
	p.click("#to-playground")
	p.await(shown(".answer"), "Cells to repaint")
}

func TestALessonsProgramCanBeReadOnAnyScreen(t *testing.T) {
	p := open(t, testbed.Serve(t).URL, "ko")
	for name, size := range map[string][3]int64{"phone": {390, 844, 12}, "projector": {1280, 720, 15}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		for _, link := range []string{"chessboard?method=sliding-sums", "dungeon?method=binary-search"} {
			p.visit(p.eval("location.origin") + "/#" + link)
			p.await(shown(".position"), "1 / ")
			p.press(strings.Repeat(kb.ArrowRight, 5))
			p.screenshot("lesson-" + name + "-" + link[:7])
			const readable = `(e => e.scrollWidth <= e.clientWidth && parseFloat(getComputedStyle(e).fontSize) >= %s)(document.querySelector(%s))`
			if p.eval(readable, fmt.Sprint(size[2]), shown(".program")) != "true" {
				t.Errorf("on a %s, the program of %s is cut off or small", name, link)
			}
		}
	}
	// The page's own example takes a few guesses, and not forty.
	p.await(shown(".position"), "6 / 1")
}
