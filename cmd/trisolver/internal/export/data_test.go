package export_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/export"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/tests/student"
)

// secret returns the secret inputs, the shortest first, since those show most faults at least cost.
func (e exported) secret() []export.File {
	inputs := e.matching("data/secret/*.in")
	slices.SortStableFunc(inputs, func(a, b export.File) int { return cmp.Compare(len(a.Content), len(b.Content)) })
	return inputs
}

// inBothFormats tests a package's data, and the fewer cases of the FPS file.
func (e exported) inBothFormats(t *testing.T, test func(*testing.T, exported)) {
	t.Run("folder", func(t *testing.T) { test(t, e) })
	t.Run("fps", func(t *testing.T) {
		few, item := exported{number: e.number}, fpsOf(t, e.number)
		for i, input := range item.Inputs {
			name := fmt.Sprint("data/secret/", i)
			few.files = append(few.files, export.File{Path: name + ".in", Content: input})
			few.files = append(few.files, export.File{Path: name + ".ans", Content: item.Outputs[i]})
		}
		test(t, few)
	})
}

func forAllData(t *testing.T, test func(*testing.T, exported)) {
	forEachPackage(t, func(t *testing.T, e exported) { e.inBothFormats(t, test) })
}

// mistakesOf returns the forms of the known mistakes that give a wrong answer on some input of a number.
func mistakesOf(number int) []*mistake.Variant {
	// No 8 × 8 window needs more than 32 repaints, and after so many forms the minimum starts at 32 or more.
	const startingBelow32 = 10
	starts := 0
	return slices.DeleteFunc(slices.Clone(described(number).Contest.Mistakes), func(variant *mistake.Variant) bool {
		if number != 1018 || variant.ID != "minimum-starts-low" {
			return false
		}
		starts++
		return starts > startingBelow32
	})
}

func TestEveryFormOfEveryKnownMistakeFails(t *testing.T) {
	forAllData(t, func(t *testing.T, e exported) {
		passing := mistakesOf(e.number)
		for _, input := range e.secret() {
			c, err := described(e.number).Contest.Read(text.FromString(t.Context(), input.Content), e.number)
			if err != nil {
				t.Fatalf("%s: %v", input.Path, err)
			}
			simulate, answer := c.Simulator(t.Context()), e.answer(input)
			passing = slices.DeleteFunc(passing, func(variant *mistake.Variant) bool {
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
	forAllData(t, func(t *testing.T, e exported) {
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
	packageOf(t, 16434).inBothFormats(t, failsAllButTheLargest)
}

func failsAllButTheLargest(t *testing.T, e exported) {
	var highestAnswer int64
	needsLateRooms := false
	for _, input := range e.secret() {
		answer, _ := strconv.ParseInt(strings.TrimSpace(e.answer(input)), 10, 64)
		highestAnswer = max(highestAnswer, answer)

		// Even if overrunning its arrays does not crash it, such a program has lost the later rooms.
		const arraySize = 100_001
		lines := strings.SplitAfter(input.Content, "\n")
		if len(lines) <= arraySize {
			continue
		}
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
	packageOf(t, 16434).inBothFormats(t, failsAStrongHero)
}

func failsAStrongHero(t *testing.T, e exported) {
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

// slowSteps counts the steps that a number's slow method takes on an input, given as its words.
var slowSteps = map[int]func(words []int64) int64{
	// It plays every second, unless the one asked for is even.
	16919: func(words []int64) int64 { return words[0] * words[1] * words[2] * (words[2] % 2) },
	// It counts each window afresh.
	25682: func(words []int64) int64 {
		rows, cols, size := words[0], words[1], words[2]
		return (rows - size + 1) * (cols - size + 1) * size * size
	},
	// It strikes blow by blow.
	16434: func(words []int64) (blows int64) {
		attack := words[1]
		for room := range slices.Chunk(words[2:], 3) {
			if room[0] == 1 {
				blows += room[2] / attack
			} else {
				attack += room[1]
			}
		}
		return blows
	},
}

func TestOneCaseAloneTakesASlowMethodPastTheLimit(t *testing.T) {
	const stepsOfCInASecond = 5e9
	forAllData(t, func(t *testing.T, e exported) {
		seconds := packageOf(t, e.number).limit(t, "domjudge-problem.ini", "timelimit =")
		seconds = max(seconds, fpsOf(t, e.number).Seconds)
		isTooSlow := func(input export.File) bool {
			var words []int64
			for word := range strings.FieldsSeq(input.Content) {
				value, _ := strconv.ParseInt(word, 10, 64)
				words = append(words, value)
			}
			return slowSteps[e.number](words) > int64(seconds)*stepsOfCInASecond
		}
		if slowSteps[e.number] != nil && !slices.ContainsFunc(e.secret(), isTooSlow) {
			t.Errorf("it ends every case within %d s", seconds)
		}
	})
}
