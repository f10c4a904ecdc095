//go:build browser

package web_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services/dungeon"
	"github.com/trisolver/trisolver/tests/testbed"
)

var answer, reason, input = shown(".answer"), shown(".reason"), shown(".input")

func link(s *testbed.System, problem, text string) string {
	return s.URL + "/#" + problem + "?input=" + url.QueryEscape(text)
}

func TestBomberman(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "en")
	p.await(answer, "Second 0")
	picture := func() string { return p.eval(`document.querySelector(%s).toDataURL()`, shown("canvas")) }
	before := picture()

	p.click(shown(".play"))
	p.await(answer, "Second 2")
	p.await(answer, "Second 3")
	p.click(shown(".play"))
	paused := p.text(answer)
	if time.Sleep(1200 * time.Millisecond); p.text(answer) != paused || picture() == before {
		t.Errorf("paused at %q, and now at %q; or the picture has not changed", paused, p.text(answer))
	}
	p.set(shown(".scrub"), "3")
	p.await(reason, "Bombs left: 33")
	p.set(shown(".claimed"), ".........\n..O......\n......O..\n.....O...\n.O.......\nO.O......")
	p.click(shown(".check"))
	p.await(shown(".verdict"), "second-5-is-start")
	p.await(answer, "Second 5: the answer")
	p.screenshot("wrong-answer")
	p.set(shown(".scrub"), "6")
	p.await(answer, "Second 6")
	p.click(shown(".back"))
	p.await(answer, "Second 5: the answer")
	p.click(shown(".step"))
	p.await(reason, "Every empty cell gets a bomb. Bombs: 54")

	p.clickCell(0, 8, 6, 9)
	p.await(input, "6 9 5\n........O\n")
	p.await(reason, "The given grid. Bombs: 7")

	p.set(input, "제목\r\n1, 2, 9223372036854775805\r\n0 .")
	p.await(reason, "Bombs: 1")
	p.set(shown(".scrub"), "12")
	p.await(answer, "Second 9223372036854775805: the answer")
	p.await(reason, "Bombs left: 2")

	p.set(input, "200 200 40\n"+strings.Repeat(strings.Repeat("O......O..", 20)+"\n", 200))
	p.await(reason, "Bombs: 8000")
	p.set(shown(".speed"), "0.05s")
	watchForFreezes(p)
	p.click(shown(".play"))
	p.await(answer, "Second 40")
	p.await(shown(".play"), "Play")
	t.Logf("the longest task in 40 frames of 200×200 took %s ms", p.eval("longest"))
}

// watchForFreezes keeps the length of the longest task over 50 ms in the variable longest.
func watchForFreezes(p *page) {
	p.eval(`window.longest = 0, new PerformanceObserver(list =>
		list.getEntries().forEach(task => longest = Math.max(longest, task.duration))).observe({type: "longtask"})`)
}

func TestChessboard(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, link(s, "chessboard", "3 4 3\nBBWB\nBWBB\nWBWB\n"), "en")
	p.await(answer, "Cells to repaint: 1")
	p.clickCell(0, 0, 3, 4)
	p.await(answer, "Cells to repaint: 0")

	p.do(chromedp.Focus(chromedp.CSS(shown("canvas"))), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowRight+" "))
	p.await(input, "WBWB\nBBBB\nWBWB")
	p.await(answer, "Cells to repaint: 1")
	p.set(shown(".size"), "1")
	p.await(answer, "Cells to repaint: 0")
	p.await(input, "3 4 1\n")

	p.set(shown(".variant"), "25682")
	p.set(shown(".profile"), "PROFILE_LARGEST")
	p.click(shown(".random"))
	p.await(shown(".large"), "2001 lines")
	p.screenshot("largest-board")
}

func TestDungeon(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, link(s, "dungeon", "1 2\n1 5 6\n"), "en")
	p.await(answer, "Least maximum HP: 11")
	p.do(chromedp.Focus(chromedp.CSS(shown("tbody .h"))), chromedp.KeyEvent(kb.End+"00"))
	p.await(answer, "Least maximum HP: 1496")
	p.click(shown(".add"))
	p.await(answer, "Least maximum HP: 1523")
	p.await(shown("tr.critical"), "2 ▼")
	p.click(shown("tbody button"))
	p.await(input, "1 2\n1 3 20\n")

	watchForFreezes(p)
	paste := func(rooms int) {
		p.eval(`((clipboardData, rooms) => { clipboardData.setData("text", rooms + " 1\n" + "1 1000000 1000000\n".repeat(rooms));
			document.querySelector(%s).dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
		})(new DataTransfer(), %s)`, input, fmt.Sprint(rooms))
	}
	paste(123_456)
	p.await(answer, "Least maximum HP: 123455876544000001")
	p.click(shown(".to-critical"))
	p.await(shown("tr.critical"), "123456 ▼")
	if size, rows := len(p.text(input)), p.eval(`document.querySelectorAll("tr").length`); size > 3000 || rows != "9" {
		t.Errorf("the page holds %d bytes of the input and %s table rows", size, rows)
	}
	t.Logf("the longest task on the largest dungeon took %s ms", p.eval("longest"))
	p.screenshot("largest-dungeon")

	paste(800_000) // too many to explain, and too large as JSON
	p.await(answer, "Least maximum HP: 799999200000000001")
}

func TestAWindowWithNoRoomDoesNotHangThePage(t *testing.T) {
	p := open(t, testbed.Serve(t).URL, "en")
	for i, want := range []string{"Second 0", "Cells to repaint", "Least maximum HP"} {
		p.click("#tab-" + testbed.Names[i])
		p.await(answer, want)
		p.do(chromedp.EmulateViewport(10, 10))
		p.eval(`dispatchEvent(new Event("resize"))`)
		p.do(chromedp.EmulateViewport(1280, 900))
	}
}

func TestErrorsChecksAndMarkup(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><b>bold</b>`
	s := testbed.Serve(t)
	p := open(t, link(s, "dungeon", "1 2\n1 5 "+markup), "en", "400")
	p.await(shown(".input-error"), "Line 2, column 5: expected a whole number")
	p.await(shown(".input-error pre"), "<img src=x")
	p.screenshot("input-error")

	p.set(input, "A title "+markup+"\n1 2\n1 5 6")
	p.await(answer, "11")
	for output, want := range map[string]string{"11": "Accepted", "16": "Possible mistake: extra-hit", markup: "<img src=x"} {
		p.set(shown(".claimed"), output)
		p.click(shown(".check"))
		p.await(shown(".verdict"), want)
		if made := p.eval(`document.querySelectorAll("main img, main b").length`); made != "0" {
			t.Errorf("markup made %s elements", made)
		}
	}
	if p.set(shown(".claimed"), "999"); p.text(shown(".verdict")) != "" {
		t.Error("the verdict outlived the output that it was for")
	}

	// The picture is of the last valid input, so it must not be able to replace a newer one.
	const halfTyped = "2 9\n1 7 70\n1 5 x"
	p.set(input, halfTyped)
	p.await(shown(".input-error"), "Line 3")
	if p.click(shown(".add")); p.text(input) != halfTyped {
		t.Errorf("the input became %q", p.text(input))
	}
}

func TestLinksAndCommandsGiveTheSameCase(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "en")
	for _, name := range []string{"bomberman", "chessboard", "dungeon"} { // A problem need not have a tab.
		fields := map[string]string{"PROFILE_TINY": "input=", "PROFILE_LARGEST": "seed="}
		if name == "chessboard" {
			fields["PROFILE_LARGEST"] = "input=" // The largest board of 1018 fits in a link.
		}
		for profile, inLink := range fields {
			p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(s.URL+"/#"+name))
			p.awaitCurl("/v1/" + name + "/solve")
			example := p.eval("location.href")
			p.set(shown(".profile"), profile)
			p.click(shown(".random"))
			testbed.Eventually(t, "a new link", func() bool { return p.eval("location.href") != example })
			address, text, command := p.eval("location.href"), p.text(input), p.text(shown(".curl"))
			testbed.Contains(t, address, inLink)
			if profile == "PROFILE_TINY" {
				if reply, err := exec.Command("sh", "-c", command+" --fail").Output(); err != nil || len(reply) == 0 {
					t.Errorf("%s: %v", command, err)
				}
			}
			p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
			p.await(input, text)
		}
	}
}

func TestLanguagesWidthsAndThemes(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "ko-KR,en")
	for _, look := range []struct {
		width   int64
		theme   string
		answers []string
	}{
		{360, "dark", []string{"0초", "다시 칠할 칸", "필요한 최대 생명력"}},
		{1280, "light", []string{"Second 0", "Cells to repaint", "Least maximum HP"}},
	} {
		p.do(chromedp.EmulateViewport(look.width, 900))
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.theme}}
		if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			t.Fatal(err)
		}
		p.do(chromedp.Focus(chromedp.CSS("#tab-bomberman")))
		for i, want := range look.answers {
			p.await(answer, want)
			if p.eval("document.documentElement.scrollWidth > innerWidth") != "false" {
				t.Errorf("%s is wider than %d pixels", testbed.Names[i], look.width)
			}
			p.screenshot(fmt.Sprint(testbed.Names[i], "-", look.width))
			p.do(chromedp.KeyEvent(kb.ArrowRight))
		}
		if dark := p.eval("parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"); dark != fmt.Sprint(look.theme == "dark") {
			t.Errorf("the %s theme is not in use", look.theme)
		}
		p.click("#language")
	}
}

func TestAServiceThatIsDown(t *testing.T) {
	s, vacant := testbed.Serve(t), testbed.Unused(t)
	log, stop := testbed.Run(gateway.Command(), "--listen", testbed.AnyPort,
		"--bomberman", s.Addresses["bomberman"], "--chessboard", s.Addresses["chessboard"], "--dungeon", vacant)
	t.Cleanup(stop)
	address, err := log.Address("gateway")
	if err != nil {
		t.Fatal(err)
	}
	p := open(t, "http://"+address+"/#dungeon", "en", "503")
	p.await(shown(".outage"), "The Dungeon service is not answering")
	p.screenshot("outage")
	p.click("#tab-chessboard")
	p.await(answer, "Cells to repaint")
	p.await("#tab-dungeon", "down")

	_, stopDungeon := testbed.Run(rpcserver.Command(dungeon.Describe().Service), "--listen", vacant)
	t.Cleanup(stopDungeon)
	p.click("#tab-dungeon")
	p.await(answer, "Least maximum HP")
	if got := p.text(shown(".outage")) + p.text("#tab-dungeon small"); got != "" {
		t.Errorf("it still says %q", got)
	}
}

func TestThePageAsksForTheToken(t *testing.T) {
	t.Setenv("TRISOLVER_TOKEN", "s3cret")
	p := open(t, testbed.Serve(t).URL, "en", "401")
	p.await("#token", "This server needs a token")
	p.do(chromedp.KeyEvent("wrong" + kb.Enter))
	p.await("#token", "That token was refused")
	p.screenshot("token")
	p.do(chromedp.KeyEvent("s3cret" + kb.Enter))
	p.await(answer, "Second 0")
	p.awaitCurl("Bearer $TRISOLVER_TOKEN")
}

// behindPrefix serves the system under a path, as a proxy may. It also puts a
// comment before every event, as the gateway does when a stream is quiet.
func behindPrefix(t *testing.T, s *testbed.System) string {
	target, _ := url.Parse(s.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(response *http.Response) error {
		if response.Header.Get("Content-Type") == "text/event-stream" {
			events, err := io.ReadAll(response.Body)
			response.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(events), "id: ", ": still here\n\nid: ")))
			return err
		}
		return nil
	}
	// A server closes a request's body once the reply begins. If the proxy is still
	// reading that body, it drops its connection, so it is given a copy.
	buffered := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		proxy.ServeHTTP(w, r)
	})
	server := httptest.NewServer(http.StripPrefix("/trisolver", buffered))
	t.Cleanup(server.Close)
	return server.URL + "/trisolver"
}

func TestThePlaygroundWorksUnderAPrefixAndSkipsComments(t *testing.T) {
	p := open(t, behindPrefix(t, testbed.Serve(t))+"/#bomberman?input=1+2+3%0AO.", "en")
	p.await(answer, "Second 0")
	p.set(shown(".speed"), "0.05s")
	p.click(shown(".play"))
	p.await(answer, "Second 3")
	p.awaitCurl("/trisolver/v1/bomberman/solve")
}

// These are links as the first release made them. They must open for ever.
func TestSavedLinksOpen(t *testing.T) {
	s := testbed.Serve(t)
	p := open(t, s.URL, "en")
	for _, saved := range []struct{ link, input, output string }{
		{"#bomberman?input=1+2+5%0AO.%0A", "1 2 5\nO.\n", "OO"},
		{"#chessboard?input=2+2+2%0ABB%0AWB%0A", "2 2 2\nBB\nWB\n", "1"},
		{"#dungeon?input=%EC%98%88%EC%A0%9C%0A1+2%0A1+5+6", "예제\n1 2\n1 5 6", "11"},
		{"#bomberman?profile=PROFILE_TINY&variant=16918&seed=7", "5 5 7\n.OO..\n..O.O\n", ".....\nO....\n.O.O.\n"},
		{"#chessboard?profile=PROFILE_TINY&variant=1018&seed=7", "12 12\nBBWBWBBBBBWB\n", "8"},
		{"#dungeon?profile=PROFILE_LARGEST&variant=16434&seed=4", "123456 1\n1 1000000 1000000\n", "123455876544000001"},
	} {
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(s.URL+"/"+saved.link))
		p.await(input, saved.input)
		testbed.Eventually(t, "the output of "+saved.link, func() bool {
			return strings.HasPrefix(p.eval(`document.querySelector(%s).textContent`, shown(".expected")), saved.output)
		})
	}
}

func TestEveryOperationOfTheDocsCanBeTried(t *testing.T) {
	p := open(t, behindPrefix(t, testbed.Serve(t))+"/docs", "en")
	p.await("#api", "/v1/dungeon/solve")
	operations := strings.Fields(p.eval(`Array.from(document.querySelectorAll(".opblock"), block => block.id).join(" ")`))
	if len(operations) < 4*len(testbed.Names) {
		t.Errorf("the operations are %v", operations)
	}
	for _, id := range operations {
		if strings.Contains(id, "JudgeService") {
			continue // This system has no judge.
		}
		for _, button := range []string{".opblock-summary-control", ".try-out__btn", ".execute"} {
			p.click("#" + id + " " + button)
		}
		p.await("#"+id+" .live-responses-table tbody .response-col_status", "200")
		if strings.HasSuffix(id, "DungeonService_SolveText") {
			p.await("#"+id+" .live-responses-table .highlight-code", "13")
			p.screenshot("docs")
		}
		p.click("#" + id + " .opblock-summary-control")
	}
}
