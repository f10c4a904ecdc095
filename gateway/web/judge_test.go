//go:build browser

package web_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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

func launch(t *testing.T, env []string, name string, args ...string) *testbed.Process {
	cmd := exec.Command(testbed.Built(t).Path(name), args...)
	// `open` remembers its port in the folder for settings.
	cmd.Env = append(append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir()), env...)
	return testbed.Launch(t, cmd)
}

// privateJudge starts `trisolver open` with the variables in env, and returns the address of its page.
func privateJudge(t *testing.T, env ...string) string {
	address, _ := launch(t, env, "trisolver", "open", "--no-browser", "--no-sandbox").OpenedAt(t)
	return address
}

// publicJudge does the same with a judge-service, which is slow to start, since it tries every language.
func publicJudge(t *testing.T, env ...string) string {
	service := launch(t, env, "judge-service", "--listen", testbed.AnyPort)
	return testbed.Serve(t, "--judge", service.Address(t, "judge")).URL
}

func (p *page) hasFocus(selector string) bool {
	p.Helper()
	return p.eval(`document.activeElement.matches(%s)`, selector) == "true"
}

// tabTo presses Tab until an element has the focus.
func (p *page) tabTo(selector string) {
	p.Helper()
	for range 80 {
		if p.hasFocus(selector) {
			return
		}
		if p.hasFocus(".source") {
			p.press(kb.Escape)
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

// pick opens a file as the button does.
func (p *page) pick(name, content string) {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
}

// drop lets go of a file over the page, and waits for it to be read.
func (p *page) drop(name, content string) {
	p.Helper()
	p.eval(`(dataTransfer => { dataTransfer.items.add(new File([%s], %s));
		dispatchEvent(new DragEvent("drop", {dataTransfer})); })(new DataTransfer())`, content, name)
	p.await(".source", content)
}

func TestOpeningAFileCanBeUndone(t *testing.T) {
	s := testbed.Serve(t)
	for language, label := range map[string]string{"en": "Undo", "ko": "되돌리기"} {
		p := open(t, s.URL+"/#16434", language)
		checkNoUndo := func(when string) {
			t.Helper()
			if got := p.text(".replaced"); got != "" {
				t.Errorf("%s, the page says %q", when, got)
			}
		}
		undoTo := func(source, language string) {
			t.Helper()
			p.await(".undo", label)
			p.click(".undo")
			p.await(".source", source)
			if got := p.eval(`document.querySelector(".language").value`); got != language {
				t.Errorf("%q came back as %s, want %s", source, got, language)
			}
		}
		p.await(".no-judge", "trisolver open")
		p.drop("first.py", "# first")
		checkNoUndo("with nothing typed")

		p.set(".source", "# typed")
		p.set(".language", "pypy")
		p.pick("picked.c", "// picked")
		p.await(".source", "// picked")
		p.screenshot("undo-" + language)
		for i := range 20 {
			p.drop("again.go", fmt.Sprint("// version ", i))
		}
		p.click("#tab-chessboard")
		checkNoUndo("in another problem")
		p.click("#tab-dungeon")
		p.do(chromedp.Reload())
		undoTo("# typed", "pypy")
		checkNoUndo("with the typed code back")

		// What was typed after opening a file is not lost by undoing either.
		p.drop("edited.rs", "// a file")
		p.set(".source", "// edited")
		undoTo("# typed", "pypy")
		undoTo("// edited", "rust")
	}
}

func TestCodeKeptByAnEarlierReleaseStillOpens(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#16434", "en")
	p.await(".no-judge", "trisolver open")
	// These are all the keys that 7f50c24 wrote for a problem.
	p.eval(`localStorage.clear(),
		Object.assign(localStorage, {"trisolver.source.16434": "# kept\n", "trisolver.language.16434": "pypy"})`)
	p.do(chromedp.Reload())
	p.await(".source", "# kept")
	p.await(".gutter", "2")
	if got := p.eval(`document.querySelector(".language").value`); got != "pypy" {
		t.Errorf("the language is %s", got)
	}
	p.drop("other.py", "# other")
	p.click(".undo")
	p.await(".source", "# kept")
}

func TestOnlyThePageOfOpenAdvisesInstallingALanguageAndThenFindsIt(t *testing.T) {
	// What the PATH has may be a script that needs the rest of the PATH.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	onlyPython := t.TempDir()
	if err := errors.Join(err, os.Symlink(string(python), filepath.Join(onlyPython, "python3"))); err != nil {
		t.Fatal(err)
	}
	private, public := privateJudge(t, "PATH="+onlyPython), publicJudge(t, "PATH="+onlyPython)
	for address, advice := range map[string]string{private: "Rust is not installed", public: "server cannot run Rust"} {
		p := open(t, address, "en")
		p.await("#judge h2", "Bomberman")
		p.set(".source", "fn main() {}")
		p.await(".trouble", advice)
		p.do(chromedp.Reload())
		p.await(".trouble", advice)
	}

	p := open(t, private, "en")
	p.await("#judge h2", "Bomberman")
	p.set(".source", "fn main() {}")
	p.await(".trouble", "Rust is not installed")
	if err := os.WriteFile(filepath.Join(onlyPython, "rustc"), []byte("#!/bin/sh\necho 1.80.0\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	p.eval(`dispatchEvent(new Event("focus"))`)
	testbed.Eventually(t, "the advice to go", func() bool { return !p.isShown(".trouble") })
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
