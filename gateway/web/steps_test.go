//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// stepTo opens the steps of the student's program, and goes forward until a line is lit.
func (p *page) stepTo(code string) {
	p.Helper()
	p.activate(".stepMine")
	p.await("#stepper .position", " / ")
	for range 50 {
		if strings.Contains(p.text("#stepper .lit"), code) {
			return
		}
		p.press(kb.ArrowRight)
	}
	p.Fatalf("no step lights %q", code)
}

const wrongBaseCase = `def total(numbers):
    if len(numbers) == 1:
        return abs(numbers[0])
    rest = total(numbers[1:])
    return numbers[0] + rest
given = list(map(int, input().split()))
answer = total(given)
print(answer)
`

func TestThroughARecursionToItsBugByKeyboard(t *testing.T) {
	address := privateJudge(t, collection(t))
	for language, accepted := range map[string]string{"en": "Accepted", "ko": "맞았습니다"} {
		p := open(t, address, language)
		p.search("1753번" + kb.Enter)
		p.await(".problem h2", "Two numbers")
		p.judge(wrongBaseCase)
		p.activate(".runFailing")
		p.stepTo("answer = total")

		p.press("n")
		p.await("#stepper .globals .changed", "answer = 12")
		p.checkHidden("#stepper .locals")
		p.press("N" + kb.ArrowRight)
		p.await("#stepper .calls", "total(numbers=[5, -7])")

		// The next change of the argument is the next call.
		p.tabTo("#stepper .locals button")
		p.press(kb.Enter)
		p.await("#stepper .calls li:nth-child(2)", "total(numbers=[-7])")
		p.await("#stepper .locals button:focus", "numbers = [-7]")

		p.press(kb.ArrowDown + kb.Enter)
		p.await("#stepper .lit", "return abs")
		p.await("#stepper .locals .changed", "return 7")
		p.await("#stepper .globals", "given = [5, -7]")
		p.checkInSightOnALaptop("#stepper .lit", "#stepper .locals", "#stepper .globals", "#stepper .calls")
		editor := p.box(".source")
		const isCovered = `!!document.elementFromPoint(...%s.split(" ")).closest("#stepper")`
		if p.eval(isCovered, fmt.Sprint(editor.x+9, " ", editor.y+9)) != "true" {
			t.Error("the code is in sight twice")
		}
		p.checkFits("recursion-" + language)

		p.press(strings.Repeat("n", 9))
		p.await("#stepper .printed", "12")
		p.press(strings.Repeat(kb.ArrowUp, 5) + kb.Enter)
		p.activate("#stepper .edit")
		p.press(strings.Repeat(kb.ArrowRight, len("return ")) + strings.Repeat(kb.Delete, len("abs")))
		p.pressWith(ctrl, kb.Enter)
		p.await(".result:not(.old) .answer", accepted)
	}
}

func TestClicksFindTheChangesInALargeGrid(t *testing.T) {
	p := open(t, privateJudge(t), "ko")
	p.await(".run .sample", "1")
	p.set(".source", `seen = [[0] * 1001 for _ in range(1001)]
dist = [0] * 100001
def down(n):
    if n > 0:
        return down(n - 1)
    seen[500][30] = 888
    dist[5000] = seen[500][31] + 777
`+strings.Repeat("# This keeps the last line out of sight.\n", 60)+"down(20)\n")
	p.activate(".run .sample")
	p.stepTo("down(20)")
	p.checkInSightOnALaptop("#stepper .lit", "#stepper .globals")

	p.click("#stepper .globals button")
	p.await("#stepper td.current", "888")
	p.await("#stepper .changed", "1001 × 1001")
	p.await("#stepper .changed tr:nth-child(1) th:nth-child(2)", "30")
	p.await("#stepper .changed tr:nth-child(2) th", "500")
	p.await("#stepper .calls", "… 10")
	p.click("#stepper .program li:nth-child(7)")
	p.await("#stepper td.current", "777")
	p.await("#stepper td.used", "0")
	p.checkInSightOnALaptop("#stepper .lit", "#stepper td.current", "#stepper td.used")
	p.checkFits("large-grid")
}
