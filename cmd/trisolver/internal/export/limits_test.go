package export_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/text"
)

// fpsItem is what a judge runs a program by.
type fpsItem struct {
	Seconds   int      `xml:"item>time_limit"`
	MemoryMiB int      `xml:"item>memory_limit"`
	Inputs    []string `xml:"item>test_input"`
	Outputs   []string `xml:"item>test_output"`
}

func fpsOf(t *testing.T, number int) (item fpsItem) {
	t.Helper()
	content, err := fpsFiles[number]()
	if err := errors.Join(err, xml.Unmarshal(content, &item)); err != nil {
		t.Fatal(err)
	}
	return item
}

// limit returns the number that follows a key in one of a package's files.
func (e exported) limit(t *testing.T, file, key string) (value int) {
	t.Helper()
	_, rest, _ := strings.Cut(e.content(file), key)
	if _, err := fmt.Sscan(rest, &value); err != nil {
		t.Fatalf("%s has no %s: %v", file, key, err)
	}
	return value
}

func TestJavasHeapIsAsLargeAsItNeedsOnEveryJudge(t *testing.T) {
	const neededMiB = 256
	forEachPackage(t, func(t *testing.T, e exported) {
		domjudge, qingdao := e.limit(t, "problem.yaml", "memory:")-128, fpsOf(t, e.number).MemoryMiB/4
		if min(domjudge, qingdao) < neededMiB {
			t.Errorf("it has %d MiB on DOMjudge, and %d on QingdaoU's judge", domjudge, qingdao)
		}
	})
}

func TestPythonHasAsLongForACaseAsTheContestGivesIt(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		want := 3*int(described(e.number).Contest.Limits[e.number].Time.Seconds()) + 2
		domjudge, qingdao := e.limit(t, "domjudge-problem.ini", "timelimit ="), fpsOf(t, e.number).Seconds
		if min(domjudge, qingdao) < want {
			t.Errorf("it has %d s on DOMjudge and %d s on QingdaoU's judge, not %d s", domjudge, qingdao, want)
		}
	})
}

func TestStartingJavaForEveryCaseTakesAtMostHalfOfHUSTOJsTime(t *testing.T) {
	const startSeconds, bonusSeconds = 0.15, 2
	forEachPackage(t, func(t *testing.T, e exported) {
		item := fpsOf(t, e.number)
		cases := len(item.Inputs) + 1 // HUSTOJ runs the first sample too.
		if float64(cases)*startSeconds > float64(item.Seconds+bonusSeconds)/2 {
			t.Errorf("it has %d cases for a limit of %d s", cases, item.Seconds)
		}
	})
}

func TestEveryCaseOfAnFPSFileHasTheRightAnswer(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		item := fpsOf(t, e.number)
		for i, input := range item.Inputs {
			c, err := described(e.number).Contest.Read(text.FromString(t.Context(), input), e.number)
			if err != nil || c.CheckLimits(e.number) != nil || c.Output() != item.Outputs[i] {
				t.Errorf("case %d is outside the limits, or has another answer: %v", i, err)
			}
		}
	})
}
