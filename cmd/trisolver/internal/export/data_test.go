package export_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/tests/student"
)

// secret returns the secret inputs, the shortest first, since those show most faults at least cost.
func (e exported) secret() []export.File {
	inputs := e.matching("data/secret/*.in")
	slices.SortStableFunc(inputs, func(a, b export.File) int { return cmp.Compare(len(a.Content), len(b.Content)) })
	return inputs
}

func TestTheSecretDataIsWhatGradeRuns(t *testing.T) {
	var ran []string
	for _, c := range testcase.Distinct(described(1018).Contest.Plan(catalog.SeedForJudging(true), 1018)) {
		ran = append(ran, c.Input())
	}
	same := func(file export.File, input string) bool { return file.Content == input }
	if !slices.EqualFunc(packageOf(t, 1018).matching("data/secret/*.in"), ran, same) {
		t.Error("grade runs other cases than the package has")
	}
}

// mistakesOf returns the forms of the known mistakes that give a wrong answer on some input of a number.
func mistakesOf(number int) []*testcase.Variant {
	// No 8 × 8 window needs more than 32 repaints, and after so many forms the minimum starts at 32 or more.
	const startingBelow32 = 10
	starts := 0
	return slices.DeleteFunc(described(number).Contest.Mistakes, func(variant *testcase.Variant) bool {
		if number != 1018 || variant.ID != "minimum-starts-low" {
			return false
		}
		starts++
		return starts > startingBelow32
	})
}

func TestEveryFormOfEveryKnownMistakeFails(t *testing.T) {
	forEachPackage(t, func(t *testing.T, e exported) {
		passing := mistakesOf(e.number)
		for _, input := range e.secret() {
			c, err := described(e.number).Contest.Read(text.FromString(t.Context(), input.Content), e.number)
			if err != nil {
				t.Fatalf("%s: %v", input.Path, err)
			}
			simulate, answer := c.Simulator(t.Context()), e.answer(input)
			passing = slices.DeleteFunc(passing, func(variant *testcase.Variant) bool {
				output := simulate(variant)
				return output != "" && output != answer
			})
			if len(passing) == 0 {
				return
			}
		}
		t.Errorf("%d pass, such as %s", len(passing), passing[0].ID)
	})
}

const (
	bombermanBugs = `second-5-is-start second-1 one-at-a-time chain-reaction edges-wrap zero-for-o reads-zero second-3-repeats
		stops-when-empty own-cell-spared no-left row-0-safe short-array stops-before-200 spaced`
	chessboardBugs = `whole-board minimum-overwritten sixteen-start low-start counter-never-reset prefix-sum-add-back sides-swapped
		corner-colour-only one-colour-only last-windows-skipped last-row-skipped first-column-skipped square-board`
	dungeonBugs = `search-from-zero midpoint-overflow potion-adds-no-attack extra-hit overheal final-damage one-short int32-overflow
		int32-attack double-rounding search-one-short search-doubles rounded-down decimal-point search-bound search-bound-crash
		attack-replaced attack-capped full-heal heals-to-one-less short-array three-more crash-with-potion prompt silent`
)

func TestEveryBugOfTheStudentFails(t *testing.T) {
	bugs := map[int]string{
		16918: bombermanBugs, 16919: bombermanBugs + " short-second",
		1018: chessboardBugs, 25682: chessboardBugs + " short-sums million-start",
		16434: dungeonBugs,
	}
	forEachPackage(t, func(t *testing.T, e exported) {
		// fails compares word by word, as the format's default validator does.
		fails := func(input export.File, bug string) bool {
			output := student.Program{Number: e.number, Bugs: bug}.Output(input.Content)
			return !slices.Equal(strings.Fields(output), strings.Fields(e.answer(input)))
		}
		inputs := e.secret()
		for bug := range strings.FieldsSeq(bugs[e.number]) {
			at := slices.IndexFunc(inputs, func(input export.File) bool { return fails(input, bug) })
			if at < 0 {
				t.Errorf("%s passes", bug)
			} else if fails(inputs[at], "") {
				t.Errorf("%s fails even without the bug %s", inputs[at].Path, bug)
			}
		}
	})
}

func TestTheDungeonFailsProgramsThatAreRightOnAllButTheLargest(t *testing.T) {
	t.Parallel()
	e := packageOf(t, 16434)
	var highestAnswer int64
	needsLateRooms := false
	for _, input := range e.matching("data/secret/*-largest.in") {
		answer, _ := strconv.ParseInt(strings.TrimSpace(e.answer(input)), 10, 64)
		highestAnswer = max(highestAnswer, answer)

		// Even if overrunning its arrays does not crash it, such a program has lost the later rooms.
		const arraySize = 100_001
		lines := strings.SplitAfter(input.Content, "\n")
		_, attack, _ := strings.Cut(lines[0], " ")
		kept := fmt.Sprint(arraySize, " ", attack, strings.Join(lines[1:1+arraySize], ""))
		c, err := described(16434).Contest.Read(text.FromString(t.Context(), kept), 16434)
		if err != nil {
			t.Fatal(err)
		}
		needsLateRooms = needsLateRooms || c.Output() != e.answer(input)
	}
	if highestAnswer <= 1e17+1 {
		t.Errorf("a search bound of 10^17 passes, since the highest answer is %d", highestAnswer)
	}
	if !needsLateRooms {
		t.Error("arrays of 100,001 pass")
	}
}

// The students in tests/testdata are spoiled by adding one to the hero's attack.
func TestTheDungeonFailsAHeroWhoIsTooStrong(t *testing.T) {
	t.Parallel()
	e := packageOf(t, 16434)
	fails := func(input export.File) bool {
		header, rooms, _ := strings.Cut(input.Content, "\n")
		count, attack, _ := strings.Cut(header, " ")
		strength, _ := strconv.Atoi(attack)
		c, err := described(16434).Contest.Read(text.FromString(t.Context(), fmt.Sprintln(count, strength+1)+rooms), 16434)
		return err == nil && c.Output() != e.answer(input)
	}
	if !slices.ContainsFunc(e.secret(), fails) {
		t.Error("one more attack changes no answer")
	}
}
