//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/korean"

	"github.com/trisolver/trisolver/tests/testbed"
)

// holdFinalReport keeps a judging's last message from the page, so that a test can look at what comes before it.
func (p *page) holdFinalReport() (release func()) {
	p.Helper()
	p.eval(`((send, released) => window.fetch = async (url, options) => {
		const response = await send(url, options);
		if (!url.endsWith("/judge")) return response;
		const gate = new TransformStream({async transform(text, onward) {
			for (const line of text.split(/^/m)) {
				if (/^data: \{\s*"report"/.test(line)) await released;
				onward.enqueue(line);
			}
		}});
		const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(gate);
		return new Response(text.pipeThrough(new TextEncoderStream()), response);
	})(fetch, new Promise(resolve => window.release = resolve))`)
	return func() { p.eval("release()") }
}

// activate presses a button by keyboard, once it is there.
func (p *page) activate(selector string) {
	p.Helper()
	testbed.Eventually(p.T, selector, func() bool { return p.isShown(selector) })
	p.tabTo(selector)
	p.press(kb.Enter)
}

// checkInSightOnALaptop looks at the page as it is before any scrolling.
func (p *page) checkInSightOnALaptop(selectors ...string) {
	p.Helper()
	p.do(chromedp.EmulateViewport(1366, 768))
	p.eval(`scrollTo(0, 0), dispatchEvent(new Event("resize"))`)
	for _, selector := range selectors {
		if box := p.box(selector); box.height == 0 || box.y+box.height > 768 {
			p.Errorf("%s is out of sight, at %+v", selector, box)
		}
	}
}

var wholeVerdict = []string{".submit", ".result .answer", ".cause", ".failingInput", ".rightOutput", ".yourOutput"}

func TestFromAWrongProgramThroughItsStepsToAcceptedByKeyboard(t *testing.T) {
	p := open(t, privateJudge(t), "en")
	p.await(".no-sandbox", "no sandbox")
	p.tabTo("#tab-bomberman")
	p.press(kb.End)
	p.await(".problem h2", "Dungeon")
	p.activate(".problem summary")
	p.checkInSightOnALaptop(".source", ".submit")

	release := p.holdFinalReport()
	p.judge(overheals)
	p.await(".result .answer", "Wrong answer")
	p.await(".failingInput pre", " ")
	p.checkHidden(".cause")
	p.tabTo("#tab-dungeon")
	p.press(kb.ArrowLeft)
	p.checkHidden(".result .answer")
	release()
	p.press(kb.End)
	p.await(".cause", "overheal")
	p.await(".result .preview", "HP after")
	p.checkInSightOnALaptop(wholeVerdict...)
	p.checkFits("judge-en")

	p.activate(".runFailing")
	p.await(".run .rightOutput", "2")
	p.await(".run .yourOutput", "1")
	p.stepTo("damage = damage - h")
	p.await("#stepper .changed", "damage = -")
	p.press(kb.Escape)

	p.activate("#language")
	p.await(".cause", "유력한 실수: 포션")
	p.await(".result .preview", "생명력")
	p.activate(".stepMine")
	p.await("#stepper .lit", "damage = damage - h")
	p.press(kb.Escape)
	p.checkInSightOnALaptop(wholeVerdict...)
	p.checkFits("judge-ko")

	p.activate(".stepThrough")
	p.await(shown(".position"), "1 / ")
	link := p.eval("location.href + document.cookie")
	if strings.Contains(link, "token") || strings.Contains(link, "peak") {
		t.Errorf("the address is %s", link)
	}
	p.activate("#to-judge")

	release = p.holdFinalReport()
	p.tabTo(".source")
	p.pressWith(ctrl, kb.Home)
	p.press(strings.Repeat(kb.ArrowDown, 8) + kb.End + kb.Enter)
	p.press("damage = max(damage, 0)")
	p.pressWith(ctrl, kb.Enter)
	p.await(".result.old .answer", "틀렸습니다")
	release()
	p.await(".result:not(.old) .answer", "맞았습니다")
	p.await(".result .again", "이제 통과")
	p.do(chromedp.Reload())
	p.await(".source", "\n        damage = max(damage, 0)\n")
}

func TestAFolderIsFoundJudgedAndSteppedThroughByKeyboard(t *testing.T) {
	private, public := privateJudge(t, collection(t)), publicJudge(t, collection(t))
	for _, each := range []struct{ address, language, limits, wrong, accepted string }{
		{private, "en", "3 s and 128 MiB", "Wrong answer", "Accepted"},
		{public, "ko", "3초, 메모리 제한 128 MiB", "틀렸습니다", "맞았습니다"},
	} {
		p := open(t, each.address, each.language)
		p.search("two NUM" + kb.Enter)
		p.await(".problem h2", "Two numbers")
		p.await(".limits", each.limits)
		p.await(".problem .link", "https://example.org/1753")
		p.activate(".problem summary")
		p.await(".problem .text", "20 22")

		release := p.holdFinalReport()
		p.judge("a, b = map(int, input().split())\nb = abs(b)\nprint(a + b)\n")
		p.await(".result .answer", each.wrong)
		p.await(".failingInput", "-")
		p.activate(".runFailing")
		release()
		p.await(".run .rightOutput", "-")
		p.stepTo("abs(b)")
		p.await("#stepper .changed", "b = ")
		p.press(kb.Escape)
		p.checkHidden(".modes", ".found", ".stepThrough", ".preview canvas")
		if warned := p.isShown(".no-sandbox"); warned != (each.address == private) {
			t.Errorf("the note on the sandbox is %q", p.text(".no-sandbox"))
		}
		p.checkFits("folder-" + each.language)
		p.judge(adds)
		p.await(".result .answer", each.accepted)
		p.await(".result .again", "✓")
	}
}

func TestThePageNeverShowsTwoVerdictsThatContradictEachOther(t *testing.T) {
	p := open(t, privateJudge(t, collection(t)), "en")
	p.search("1753" + kb.Enter)
	p.await("#tab-folder", "Two numbers")
	p.set(".source", "print(1 // 0)")
	p.activate(".run .sample")
	p.await(".run .answer", "Crash")
	const passesByLuck = "a, b = map(int, input().split())\nprint(a + b + (a == 123))\n"
	p.judge(passesByLuck)
	p.await(".result .answer", "Accepted")
	p.checkHidden(".run .answer")

	p.activate(".harder")
	testbed.Eventually(t, "the thorough verdict", func() bool { return !p.isShown(".harder") })
	p.await(".result:not(.old) .answer", "Accepted")

	p.set(".run .input", "123 1")
	p.activate(".run .start")
	p.await(".result .answer", "Wrong answer")
	p.await(".result .failingInput", "123 1")
	p.checkFits("own-input")
	p.judge(passesByLuck)
	p.await(".result .again", "still fails")
	p.await(".result .failingInput", "123 1")

	p.judge(strings.Replace(passesByLuck, "123", "456", 1))
	p.await(".result:not(.old) .answer", "Accepted")
	p.set(".run .input", "456 1")
	p.activate(".run .start")
	p.await(".result .answer", "Wrong answer")
	p.set(".source", adds)
	p.activate(".run .start")
	p.await(".run .answer", "Right on this input")
	p.checkHidden(".result .answer")
}

func TestARunShowsGridsStandardErrorACutAndARefusal(t *testing.T) {
	p := open(t, privateJudge(t), "en", "400")
	p.await(".run .sample", "Run sample 1")
	p.set(".source", `import sys
grid = [[0] * 3 for _ in range(2)]
grid[1][2] = "<b>"
print("<i>seen", file=sys.stderr)
for i in range(2000):
    pass
`)
	p.activate(".run .sample")
	p.await(".run .stderr", "<i>seen")
	p.stepTo("grid[1][2]")
	p.await("#stepper .cut", "Only the first")
	p.await("#stepper .changed tr:nth-child(3) td:nth-child(4).current", "<b>")
	p.checkFits("grid")
	p.press(kb.Escape)

	p.set(".run .input", "1 1 x")
	p.activate(".run .start")
	p.await(".run .input-error", "expected a whole number")
	p.set(".source", "print('O')")
	p.set(".run .input", "1 1 1\nO")
	p.tabTo(".run .input")
	p.pressWith(ctrl, kb.Enter)
	p.await(".run .answer", "Right on this input")
	p.checkHidden(".run .input-error", ".result .answer")
	p.stepTo("print")
	p.checkHidden("#stepper .cut")
}

func TestTheLineAtFaultIsMarkedUntilItIsEdited(t *testing.T) {
	p := open(t, privateJudge(t, collection(t)), "en")
	p.search("Drill 10" + kb.Enter)
	p.await(".problem h2", "Drill 10")
	p.judge("a = 1\nprint(int(input())) # <img src=x onerror=alert(1)>\n")
	p.await(".gutter mark", "2")
	p.await(".result .fault", "<img src=x")
	p.checkFits("crash")
	p.activate(".editLine")
	p.press("#")
	p.await(".source", "\n#print")
	p.checkHidden(".gutter mark")

	p.judge("print(“3”)\n")
	p.await(".result .answer", "Compile error")
	p.await(".result .headline + .stderr", "SyntaxError")
	p.await(".result .stderr + .cause", " ")

	release := p.holdFinalReport()
	p.judge("#include <stdio.h>\nint a[2], n = 2;\nint main() {\n    volatile int past = a[n];\n    puts(\"3\");\n}\n")
	p.await(".result:not(.old) .answer", "Accepted")
	release()
	p.await(".gutter mark", "4")
	p.checkFits("sanitized")

	p.judge("while True: pass")
	p.await(".status", "…")
	p.press(kb.Escape)
	p.await(".status", "Cancelled")
}

func TestABoardIsShownWithItsPictureAndAFileKeepsItsKorean(t *testing.T) {
	p := open(t, privateJudge(t), "en")
	p.click("#tab-chessboard")
	p.judge("import sys\nprint('<b>' + sys.stdin.read()[:1])")
	p.await(".result .yourOutput", "<b>")
	p.await(".result .preview", "best window")
	p.checkInSightOnALaptop(wholeVerdict...)
	p.checkFits("judge-chessboard")
	p.click(".problem summary")
	p.await(".problem .text", "Sample input 2")

	encoded, _ := korean.EUCKR.NewEncoder().String("// 봄버맨\nint main() {}")
	p.pick("풀이.cpp", encoded)
	if p.await(".source", "봄버맨"); p.eval(`document.querySelector(".language").value`) != "c++" {
		t.Error("the language was not taken from the file's name")
	}
}
