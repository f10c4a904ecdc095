//go:build browser

package web_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// page is a tab of a real browser. Any error on its console fails the test.
type page struct {
	*testing.T
	ctx context.Context
	// refusals are the HTTP statuses that the test provokes, which Chromium logs as errors.
	refusals []string
}

// open fails, and does not skip, if there is no browser.
func open(t *testing.T, url, language string, refusals ...string) *page {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("accept-lang", language), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(1280, 1000),
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 6*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := &page{t, ctx, refusals}
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		cancel()
		listening.Wait()
	})
	p.do()
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) && !p.provoked(message.Text) {
				t.Errorf("on the console: %s (%s:%d)", message, message.URL, message.Line)
			}
		}
	})
	p.do(chromedp.Navigate(url))
	return p
}

func (p *page) provoked(message string) bool {
	for _, status := range p.refusals {
		if strings.Contains(message, "responded with a status of "+status) {
			return true
		}
	}
	return false
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// eval returns the value of a JavaScript expression, as text. Each %s in it is a string literal from args.
func (p *page) eval(expression string, args ...string) string {
	p.Helper()
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg)
	}
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+fmt.Sprintf(expression, literals...)+")"))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

// shown limits a selector to the tab that is open.
func shown(selector string) string { return "[role=tabpanel]:not([hidden]) " + selector }

// text returns what a person sees of an element.
func (p *page) text(selector string) string {
	p.Helper()
	return p.eval(`(e => !e || !e.checkVisibility() ? "" : e.matches("textarea, input") ? e.value : e.innerText)(
		document.querySelector(%s))`, selector)
}

func (p *page) await(selector, part string) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(p.text(selector), part); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("%s shows %.500q, want %q", selector, p.text(selector), part)
		}
	}
}

func (p *page) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector), chromedp.NodeVisible))
}

// set changes a field as typing or choosing would.
func (p *page) set(selector, value string) {
	p.Helper()
	p.eval(`(e => { e.value = %s; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type)); })(
		document.querySelector(%s))`, value, selector)
}

// rectangle is a place in the window, in pixels.
type rectangle struct{ x, y, width, height float64 }

func (p *page) box(selector string) rectangle {
	p.Helper()
	var r rectangle
	text := p.eval(`(b => [b.x, b.y, b.width, b.height].join(" "))(document.querySelector(%s).getBoundingClientRect())`, selector)
	if _, err := fmt.Sscan(text, &r.x, &r.y, &r.width, &r.height); err != nil {
		p.Fatal(err)
	}
	return r
}

// cell returns the middle of a cell of the open tab's grid.
func (p *page) cell(row, col, rows, cols float64) (x, y float64) {
	p.Helper()
	p.eval(`document.querySelector(%s).scrollIntoView({block: "nearest"})`, shown(".sheet"))
	grid := p.box(shown(".sheet"))
	return grid.x + grid.width*(col+0.5)/cols, grid.y + grid.height*(row+0.5)/rows
}

func (p *page) clickCell(row, col, rows, cols float64) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.cell(row, col, rows, cols)))
}

// press sends keys to whatever has the focus.
func (p *page) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// visit loads an address afresh, as a new fragment alone would not.
func (p *page) visit(address string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// awaitCurl unfolds the curl command, and waits for a part of it.
func (p *page) awaitCurl(part string) {
	p.Helper()
	p.eval(`document.querySelector(%s).open = true`, shown(".command"))
	p.await(shown(".curl"), part)
}

// screenshot saves the page if SCREENSHOTS names a folder.
func (p *page) screenshot(name string) {
	p.Helper()
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err := cmp.Or(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644)); err != nil {
			p.Fatal(err)
		}
	}
}
