//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/trisolver/trisolver/tests/testbed"
)

const ctrl, shift = chromedp.ModifierCtrl, chromedp.ModifierShift

func (p *page) pressWith(held chromedp.Modifier, key string) {
	p.Helper()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(held)))
}

func (p *page) checkSource(after, want string) {
	p.Helper()
	if got := p.text(".source"); got != want {
		p.Errorf("after %s the source is %q, want %q", after, got, want)
	}
}

func TestTheEditorIndentsUndoesAndCanBeLeft(t *testing.T) {
	p := open(t, testbed.Serve(t).URL+"/#16434", "en")
	p.await(".no-judge", "trisolver open")
	p.tabTo(".source")
	p.press("if a:" + kb.Enter + kb.Tab + "b" + kb.Enter + "c")
	p.checkSource("Tab and Enter", "if a:\n    b\n    c")
	p.await(".gutter", " 1\n 2\n 3")

	p.pressWith(shift, kb.Tab)
	p.press("d")
	p.checkSource("Shift+Tab", "if a:\n    b\ncd")
	p.pressWith(ctrl, "a")
	p.press(kb.Tab)
	p.checkSource("Tab on every line", "    if a:\n        b\n    cd")
	p.pressWith(ctrl, "z")
	p.checkSource("undoing", "if a:\n    b\ncd")

	p.set(".source", "if a:\n\tb\n")
	p.press(kb.Tab)
	p.checkSource("Tab among tabs", "if a:\n\tb\n\t")
	p.press(kb.Escape + kb.Tab)
	if !p.hasFocus(".submit") {
		t.Error("Escape and then Tab did not leave the editor")
	}

	p.set(".source", strings.Repeat("a\n", 1000))
	p.eval(`document.querySelector(".source").scrollTop = 1e6`)
	testbed.Eventually(t, "the numbers to follow the lines", func() bool {
		const scrolled = `document.querySelector(%s).scrollTop`
		return p.eval(scrolled, ".gutter") == p.eval(scrolled, ".source")
	})
}
