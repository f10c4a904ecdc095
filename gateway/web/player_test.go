//go:build browser

package web_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/trisolver/trisolver/tests/testbed"
)

var note, position = shown(".note"), shown(".position")

// methods has each method, a part of the picture that it needs, and how its last sentence ends on the example.
var methods = []struct{ problem, name, part, ending string }{
	{"bomberman", "closed-form", ".board", "second 5, so it is printed."},
	{"bomberman", "queue", ".queue", "second 5, so it is printed."},
	{"bomberman", "timers", ".board", "second 5, so it is printed."},
	{"chessboard", "sliding-sums", ".sums", "takes 4 repaints."},
	{"chessboard", "brute-force", ".board", "takes 4 repaints."},
	{"dungeon", "greedy", ".bars", "the answer is 31."},
	{"dungeon", "binary-search", ".range", "the answer is 31."},
}

func methodButton(name string) string { return shown(fmt.Sprintf("[data-method=%q]", name)) }

// lastStep waits for a trace, and returns the slider's value at its end.
func (p *page) lastStep() int {
	p.Helper()
	p.await(position, " / ")
	last, err := strconv.Atoi(p.eval(`document.querySelector(%s).max`, shown(".scrub")))
	if err != nil {
		p.Fatal(err)
	}
	return last
}

func TestEveryMethodCanBeSteppedThrough(t *testing.T) {
	p := open(t, testbed.Serve(t).URL, "en")
	for _, method := range methods {
		p.click("#tab-" + method.problem)
		p.click(methodButton(method.name))
		last := p.lastStep()
		if p.box(shown(".picture "+method.part)).height == 0 {
			t.Errorf("%s has no %s", method.name, method.part)
		}
		lines, pictures := map[string]bool{}, map[string]bool{}
		for step := range last + 1 {
			p.await(position, fmt.Sprintf("%d / %d", step+1, last+1))
			if p.text(note) == "" || p.text(shown(".values")) == "" {
				t.Errorf("step %d of %s lacks its sentence or its values", step+1, method.name)
			}
			lines[p.text(shown(".program .lit"))] = true
			picture := p.eval(`(e => e.innerHTML + e.querySelector("canvas").toDataURL())(document.querySelector(%s))`, shown(".picture"))
			pictures[picture] = true
			p.press(kb.ArrowRight)
		}
		p.await(note, method.ending)
		p.await(shown(".program .lit"), "print(")
		if len(lines) < 3 || len(pictures) < 3 {
			t.Errorf("%s lit %d lines and drew %d pictures", method.name, len(lines), len(pictures))
		}
		p.click(shown(".back"))
		p.await(position, fmt.Sprintf("%d / ", last))
	}
}

// This test also takes the picture for the README.
func TestPrefixSumsShowWhatEntersAndLeaves(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#chessboard?method=sliding-sums", "en")
	p.do(chromedp.EmulateViewport(1280, 800))
	p.lastStep()
	p.set(shown(".scrub"), "15")
	p.await(note, "leaves and")
	left, entered := p.text(shown(".sums .leaving")), p.text(shown(".sums .entering"))
	p.await(note, "("+left+" wrong) leaves")
	p.await(note, "("+entered+" wrong) enters")
	p.screenshot("playground")
}

func TestATracePlaysToItsEnd(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#dungeon", "en")
	p.await(answer, "Least maximum HP")
	p.set(shown(".speed"), "0.05s")
	p.click(shown(".play"))
	p.await(note, "so the answer is")
	p.await(shown(".play"), "Play")
	p.set(input, "1 2\n1 5 6")
	p.await(position, "1 / 4")
}

func TestALinkRestoresTheMethod(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, link(s, "dungeon", "1 2\n1 5 6\n"), "en")
	p.click(methodButton("binary-search"))
	p.await(note, "each guess")
	for _, address := range []string{
		p.eval("location.href"),
		s.URL + "/#dungeon?method=binary-search",
		s.URL + "/#dungeon?profile=PROFILE_TINY&variant=16434&seed=7&method=binary-search",
	} {
		p.visit(address)
		p.await(note, "each guess")
		p.await(shown("[aria-pressed=true]"), "Binary search")
	}
	p.visit(link(s, "dungeon", "1 2\n1 5 6\n") + "&method=magic")
	p.await(answer, "Least maximum HP: 11")
}

func TestAnInputTooLargeToTraceStillShowsItsAnswer(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, link(s, "dungeon", "101 1\n"+strings.Repeat("1 1 2\n", 101))+"&method=greedy", "en", "400")
	p.await(shown(".refusal"), "100 rooms")
	p.await(answer, "Least maximum HP: 102")
	if got := p.text(shown(".input-error")) + p.text(shown(".outage")); got != "" {
		t.Errorf("it also says %q", got)
	}
	p.screenshot("refusal")
	p.click(shown(".example"))
	p.await(note, "one walk is enough")
	if got := p.text(shown(".refusal")); got != "" {
		t.Errorf("it still says %q", got)
	}
}

func TestKeysWorkFromTheMomentThePageLoads(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "en")
	p.press(kb.PageDown + kb.ArrowRight + kb.ArrowRight + kb.PageUp)
	p.await(answer, "Second 2")
	p.press(" ")
	p.await(answer, "Second 5: the answer")

	p.visit(s.URL + "/#chessboard")
	p.press(kb.PageDown + kb.PageDown + kb.ArrowRight + kb.ArrowLeft)
	p.await(position, "2 / ")

	p.do(chromedp.Focus(chromedp.CSS(shown(".claimed"))))
	p.press("1 f" + kb.ArrowRight + kb.PageDown)
	p.await(shown(".claimed"), "1 f")
	if got := p.text(position) + p.text(shown(".play")); !strings.HasPrefix(got, "2 / ") || !strings.HasSuffix(got, "Play") {
		t.Errorf("typing drove the player to %q", got)
	}
}

func TestThePlayerFitsPhonesLaptopsAndProjectors(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "en")
	for _, screen := range []struct{ width, height int64 }{{390, 844}, {1280, 600}, {1920, 1080}} {
		p.do(chromedp.EmulateViewport(screen.width, screen.height))
		look := func(name string) {
			p.eval("scrollTo(0, 0)")
			if play := p.box(shown(".play")); play.height == 0 || play.y+play.height > float64(screen.height) {
				t.Errorf("%s at %v has Play at %v", name, screen, play)
			}
			if p.eval("document.documentElement.scrollWidth > innerWidth") != "false" {
				t.Errorf("%s is wider than %v", name, screen)
			}
			p.screenshot(fmt.Sprintf("%s-%dx%d", name, screen.width, screen.height))
		}
		for _, method := range methods {
			p.click("#tab-" + method.problem)
			p.click(methodButton(method.name))
			p.set(shown(".scrub"), fmt.Sprint(p.lastStep()*3/4))
			look(method.name)
			p.click(methodButton(""))
			p.await(answer, " ")
			look(method.problem)
		}
	}
}

func TestThePictureGrowsOnAProjector(t *testing.T) {
	p := open(t, testbed.Serve(t).URL, "en")
	p.do(chromedp.EmulateViewport(1920, 1080))
	p.visit(p.eval("location.href"))
	p.await(answer, "Second 0")
	share := func() float64 {
		grid := p.box(shown(".sheet"))
		if grid.y+grid.height > 1080 {
			t.Errorf("the grid is at %v, partly out of sight", grid)
		}
		return grid.width * grid.height / (1920 * 1080)
	}
	inPage := share()
	p.press("f")
	p.await(shown(".full-screen"), "Exit full screen")
	if full := share(); inPage < 0.25 || full < 0.5 {
		t.Errorf("the grid fills %.2f of the screen, and %.2f in the full-screen view", inPage, full)
	}
	p.click(methodButton("timers"))
	p.set(shown(".scrub"), fmt.Sprint(p.lastStep()-2))
	p.screenshot("full-screen")
	p.click(shown(".full-screen"))
	p.await(shown(".full-screen"), "Full screen")
}

// englishIn returns the places where two English words stand together, outside code and what the user typed.
func englishIn(p *page) []string {
	text := p.eval(`Array.from(document.querySelectorAll("body :not(pre, pre *, code, code *, textarea, noscript)"))
		.filter(e => e.checkVisibility())
		.flatMap(e => [e.title, e.ariaLabel, ...Array.from(e.childNodes, node => node.nodeValue)]).join("\n")`)
	return regexp.MustCompile(`.*[A-Za-z]{2,},? [A-Za-z]{2,}.*`).FindAllString(text, -1)
}

func TestTheKoreanPageHasNoEnglishSentence(t *testing.T) {
	p := open(t, testbed.Serve(t).URL, "ko", "400")
	expectKorean := func(after string) {
		t.Helper()
		if found := englishIn(p); found != nil {
			t.Errorf("after %s the page says %q", after, found)
		}
	}
	for _, method := range methods {
		p.click("#tab-" + method.problem)
		p.click(methodButton(method.name))
		for step := range p.lastStep() + 1 {
			p.set(shown(".scrub"), fmt.Sprint(step))
			expectKorean(fmt.Sprint("step ", step+1, " of ", method.name))
		}
	}
	p.set(input, "101 1\n"+strings.Repeat("1 1 2\n", 101))
	p.await(shown(".refusal"), "100")
	expectKorean("a refusal")
	p.screenshot("korean-refusal")

	p.set(input, "1 2\n1 5 x")
	p.await(shown(".input-error"), "2")
	expectKorean("an error")
	p.screenshot("korean-error")

	p.set(input, "1 2\n1 5 6")
	p.await(position, " / ")
	p.set(shown(".claimed"), "16")
	p.click(shown(".check"))
	p.await(shown(".verdict"), "의심되는 실수")
	p.await(shown(".verdict"), "틀렸습니다")
	expectKorean("a check")
	p.screenshot("korean-check")
}

func TestSwitchingTheLanguageAsksAgain(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, link(s, "dungeon", "1 2\n1 5 6\n")+"&method=greedy", "en", "400")
	p.await(position, "1 / 4")
	p.set(shown(".claimed"), "16")
	p.click(shown(".check"))
	p.await(position, "4 / 4")
	p.click(shown(".back"))
	if englishIn(p) == nil {
		t.Error("the search for English finds none on the English page")
	}
	p.click("#language")
	p.await(note, "니다")
	p.await(shown(".verdict .reason"), "니다")
	p.await(position, "3 / 4")

	// A tab that was closed during the switch asks when it opens.
	p.set(input, "1 2\n1 5 x")
	p.await(shown(".input-error"), "니다")
	p.click("#tab-bomberman")
	p.click("#language")
	p.click("#tab-dungeon")
	p.await(shown(".input-error"), "expected a whole number")
}
