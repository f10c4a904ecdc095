//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	inputs "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestPlayStopsAtTheSecondAskedFor(t *testing.T) {
	p := open(t, link(testbed.Serve(t), "bomberman", "1 2 3\nO.\n"), "en")
	p.await(answer, "Second 0")
	p.set(shown(".speed"), "0.25s")
	p.click(shown(".play"))
	p.await(answer, "Second 3")
	p.await(shown(".play"), "Play")
	if got := p.text(answer); got != "Second 3: the answer" {
		t.Errorf("it stopped at %q", got)
	}
}

func TestABombThatGoesOffLooksUnlikeOneThatIsCleared(t *testing.T) {
	p := open(t, link(testbed.Serve(t), "bomberman", "1 4 3\n.O..\n"), "en")
	p.await(answer, "Second 0")
	p.set(shown(".scrub"), "3")
	p.await(answer, "Second 3")
	p.await(shown(".legend"), "cleared without going off")
	middles := strings.Fields(p.eval(`(e => [0.5, 1.5, 2.5, 3.5].map(col =>
		e.getContext("2d").getImageData(e.width * col / 4, e.height / 3, 1, 1).data).join(" "))(document.querySelector(%s))`,
		shown("canvas")))
	cleared, wentOff, alsoCleared, survivor := middles[0], middles[1], middles[2], middles[3]
	if cleared != alsoCleared || cleared == wentOff || survivor == cleared || survivor == wentOff {
		t.Errorf("the cells have the colours %v", middles)
	}
}

func TestTheWindowMovesByMouseFingerAndKeys(t *testing.T) {
	const board = "3 4 2\nWBBB\nBWBB\nBBBW\n"
	p := open(t, link(testbed.Serve(t), "chessboard", board), "en")
	counts := shown(".counts")
	p.await(reason, "row 1, column 1,")
	p.await(counts, "At row 1, column 1: 0 to repaint with a white corner, 4 with a black one.")

	fromX, fromY := p.cell(0, 0, 3, 4)
	toX, toY := p.cell(1, 3, 3, 4) // This is past the edge, where the window must stop.
	mouse := func(kind inputs.DispatchMouseEventType, x, y float64) {
		send(p, inputs.DispatchMouseEvent, inputs.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: "left", ClickCount: 1})
	}
	mouse("mousePressed", fromX, fromY)
	mouse("mouseMoved", toX, toY)
	mouse("mouseReleased", toX, toY)
	p.await(counts, "At row 2, column 3: 1 to repaint with a white corner, 3 with a black one.")
	p.screenshot("dragged-window")

	p.do(chromedp.Focus(chromedp.CSS(shown(".frame"))), chromedp.KeyEvent(kb.ArrowUp+kb.ArrowLeft))
	p.await(counts, "At row 1, column 2: 3 to repaint with a white corner, 1 with a black one.")

	finger := func(kind inputs.DispatchTouchEventType, row, col float64) {
		x, y := p.cell(row, col, 3, 4)
		send(p, inputs.DispatchTouchEvent, inputs.DispatchTouchEventParams{Type: kind, TouchPoints: []*inputs.TouchPoint{{X: x, Y: y}}})
	}
	finger("touchStart", 0, 1)
	finger("touchMove", 1, 0)
	send(p, inputs.DispatchTouchEvent, inputs.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*inputs.TouchPoint{}})
	p.await(counts, "At row 2, column 1:")

	p.click(shown(".to-best"))
	p.await(counts, "At row 1, column 1:")
	if got := p.text(input); got != board {
		t.Errorf("moving the window made the input %q", got)
	}
}

// send gives the browser a command that chromedp has no action for.
func send[Params, Result any](p *page, command cdp.Command[Params, Result], params Params) {
	p.Helper()
	if _, err := chromedp.Call(p.ctx, command, params); err != nil {
		p.Fatal(err)
	}
}

func TestAMaximumHPShowsWhereTheHeroDies(t *testing.T) {
	p := open(t, link(testbed.Serve(t), "dungeon", "3 2\n1 5 6\n2 3 4\n1 7 11\n"), "en")
	p.await(answer, "Least maximum HP: 21")
	p.await(reason, "dies in room 3")
	for _, try := range []struct{ hp, fate string }{{"10", "dies in room 1"}, {"21", "gets through"}, {"20", "dies in room 3"}} {
		p.set(shown(".try-hp"), try.hp)
		p.await(shown(".fate"), "With "+try.hp+" HP the hero "+try.fate)
	}
	for column, want := range map[string]string{"th": "3 ▼", ".blows": "3", ".attack-after": "5", ".hp": "0"} {
		if got := p.text(shown("tr.critical " + column)); got != want {
			t.Errorf("the last room's %s is %q, want %q", column, got, want)
		}
	}
	p.screenshot("trial")
}

func TestTheToolsSuitAStudent(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#chessboard", "en")
	p.await(answer, "Cells to repaint")
	if header, _, _ := strings.Cut(p.text(input), "\n"); len(strings.Fields(header)) != 2 {
		t.Errorf("the example's header %q is not one of 1018", header)
	}
	if got := p.text(shown(".curl")); got != "" {
		t.Errorf("the curl command starts unfolded: %q", got)
	}

	p.set(input, "2 2 2\nBB\nWB\n")
	p.await(answer, "Cells to repaint: 1")
	p.set(shown(".claimed"), "17")
	p.click(shown(".check"))
	p.await(shown(".verdict"), "Wrong answer")
	if got := p.text(shown(".verdict .notice")); strings.Contains(got, "line") || !strings.Contains(got, "17") {
		t.Errorf("the verdict on a number is %q", got)
	}
}
