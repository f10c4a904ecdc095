package services_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/finding"
	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services"
)

// contests has the problem of each number.
var contests = func() map[int]testcase.Contest {
	all := map[int]testcase.Contest{}
	for _, p := range services.All() {
		for _, number := range p.Contest.Numbers {
			all[number] = p.Contest
		}
	}
	return all
}()

// released restates each released number's header limits, apart from the generators.
// The hash pins its inputs, which links and handouts rely on, so it must never
// change: a seed gives the same input on every platform and in every release.
var released = map[int]struct {
	header [][2]int
	hash   string
}{
	16918: {[][2]int{{1, 200}, {1, 200}, {1, 200}}, "c652e48c746c"},
	16919: {[][2]int{{1, 200}, {1, 200}, {1, 1e9}}, "9810dee78135"},
	1018:  {[][2]int{{8, 50}, {8, 50}}, "09b959fe6c4b"},
	25682: {[][2]int{{1, 2000}, {1, 2000}, {1, 2000}}, "33aabc88acb6"},
	16434: {[][2]int{{1, 123_456}, {1, 1e6}}, "93197bdd81a7"},
}

func checkValid(t *testing.T, number int, c testcase.Instance) {
	t.Helper()
	input, limits := c.Input(), released[number].header
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	header := strings.Split(lines[0], " ")
	for i, limit := range limits {
		if value, err := strconv.Atoi(header[i]); err != nil || len(header) != len(limits) || value < limit[0] || value > limit[1] {
			t.Fatalf("%d: the header %q is outside the limits", number, lines[0])
		}
	}
	// The reader checks the rest, since the contest's values are the service's.
	read, err := contests[number].Read(text.FromString(t.Context(), input), number)
	err = cmp.Or(err, c.CheckLimits(number))
	if err != nil || read.Input() != input || read.Output() != c.Output() || number == 16434 && lines[len(lines)-1][0] != '1' {
		t.Fatalf("%d: %.200q is not valid: %v", number, input, err)
	}
}

func eachCase(t *testing.T, number int, profile testcase.Profile, atLeast int, visit func(testcase.Instance)) {
	problem := contests[number]
	for seed := range max(len(problem.Shapes[profile]), atLeast) {
		c, err := problem.Generate(int64(seed)-1, profile, number)
		if err != nil {
			t.Fatal(err)
		}
		visit(c)
	}
}

func TestGeneratedCasesAreValidAndStable(t *testing.T) {
	for number := range contests {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			hash := sha256.New()
			for _, profile := range []testcase.Profile{testcase.Tiny, testcase.Edge, testcase.Random, testcase.Largest} {
				eachCase(t, number, profile, map[testcase.Profile]int{testcase.Tiny: 100, testcase.Random: 30}[profile], func(c testcase.Instance) {
					checkValid(t, number, c)
					fmt.Fprint(hash, c.Input())
				})
			}
			if got := fmt.Sprintf("%.6x", hash.Sum(nil)); released[number].hash != "" && got != released[number].hash {
				t.Errorf("the inputs have changed: their hash is %s", got)
			}
		})
	}
}

func TestAnInputJustPastALimitOfTheContestIsNamed(t *testing.T) {
	for _, test := range []struct {
		number      int
		input, want string
	}{
		{16918, "201 1 1\n" + strings.Repeat(".\n", 201), "rows is 201"},
		{16918, "1 1 201\n.", "second is 201"},
		{16918, "1 1 0\n.", "second is 0"},
		{16919, "1 201 1\n" + strings.Repeat(".", 201), "columns is 201"},
		{16919, "1 1 1000000001\n.", "second is 1000000001"},
		{1018, "8 51\n" + strings.Repeat(strings.Repeat("B", 51)+"\n", 8), "columns is 51"},
		{25682, "2001 1 1\n" + strings.Repeat("B\n", 2001), "rows is 2001"},
		{16434, "123457 1\n" + strings.Repeat("1 1 1\n", 123457), "rooms is 123457"},
		{16434, "2 1\n1 1 1\n2 1 1\n", "potion"},
	} {
		c, err := contests[test.number].Read(text.FromString(t.Context(), test.input), test.number)
		if err != nil {
			t.Fatal(err)
		}
		if err := c.CheckLimits(test.number); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%d: got %v, want %q", test.number, err, test.want)
		}
	}
}

// Every way of making a mistake must fail some generated case, or the judge could never see it.
func TestEveryMistakeIsExposedAndExplained(t *testing.T) {
	twoSentences := regexp.MustCompile(`^[A-Z0-9](?:[^.]|\.\S)+\. (?:[^.]|\.\S)*\d(?:[^.]|\.\S)*\.$`)
	for number, problem := range contests {
		if number == 1018 {
			continue // Its windows are too small to show a minimum that starts at a hundred.
		}
		hidden := slices.Clone(problem.Mistakes)
		for _, profile := range []testcase.Profile{testcase.Edge, testcase.Tiny, testcase.Largest} {
			eachCase(t, number, profile, 5, func(c testcase.Instance) {
				simulate, right := c.Simulator(t.Context()), c.Output()
				hidden = slices.DeleteFunc(hidden, func(variant *mistake.Variant) bool {
					output := simulate(variant)
					if output == "" || output == right {
						return false
					}
					explanation := mistake.Explain(c, simulate, []*mistake.Variant{variant}, output)[0].Text
					if !twoSentences.MatchString(explanation.String()) {
						t.Errorf("%s: %q is not two sentences about the input", variant.ID, explanation)
					}
					return true
				})
			})
		}
		for _, variant := range hidden {
			t.Errorf("%d: no case exposes a form of %s", number, variant.ID)
		}
	}
}

func TestAGuessWithNoMistakeIsRightAndTraitsLineUp(t *testing.T) {
	for number, contest := range contests {
		if contest.Mistakes == nil {
			continue
		}
		var first testcase.Traits
		check := func(c testcase.Instance) {
			checkValid(t, number, c)
			traits := c.Traits()
			if first.Facts == nil {
				first = traits
			}
			if len(traits.Facts) != len(first.Facts) || len(traits.Sizes) != len(first.Sizes) || released[number].hash != "" && len(traits.Facts) < 24 {
				t.Fatalf("%d: cases have %d and %d facts", number, len(traits.Facts), len(first.Facts))
			}
			if guess := c.Simulator(t.Context())(); guess != c.Output() {
				t.Fatalf("%d: %.200q gives %.100q", number, c.Input(), guess)
			}
		}
		eachCase(t, number, testcase.Edge, 0, check)
		for _, probe := range testcase.PlanShapes(contest.Probes, 60, 1, 0, number) {
			check(probe.Make())
		}
		for _, axis := range contest.Axes {
			for pair := range axis.Pairs(testcase.NewRand(1, 1), number) {
				checkValid(t, number, pair.Low)
				checkValid(t, number, pair.High)
			}
		}
	}
}

func TestCheckObservesWhatOneOutputShows(t *testing.T) {
	const grid, rooms, board = "2 3 3\nO..\n...", "1 2\n1 5 6", "2 2 2\nBB\nWB"
	for _, test := range []struct {
		number              int
		input, output, want string
	}{
		{16434, rooms, "", "no-output"},
		{16434, rooms, " 11", "spacing"},
		{16434, rooms, "Enter the rooms: 11", "extra-output"},
		{16434, rooms, "mid 50\nmid 25\n11\n", "extra-output"},
		{16434, rooms, "1 1", "not-a-number"},
		{16434, rooms, "11.0", "not-a-number"},
		{16434, rooms, "-11", "impossible-answer"},
		{16434, rooms, "111", ""},
		{16434, "9009 1" + strings.Repeat("\n1 1000000 1000000", 9009), "9008990991000000", "extreme-input"},
		{25682, board, "3", "impossible-answer"},
		{16918, grid, ". . O\n. O O", "spacing"},
		{16918, grid, "..O.OO", "spacing"},
		{16918, grid, "..o\n.oo", "letter-case"},
		{16918, grid, "grid? ..O\ndebug\n.OO\ndone", "extra-output"},
		{16918, grid, "...O\n.OO", "wrong-size"},
		{16918, grid, "..O", "wrong-size"},
		{16918, grid, "..2\n.22", "wrong-characters"},
		{16918, grid, "..O\n..O", "only-missing"},
		{16918, grid, "OOO\nOOO", "full-grid no-bombs-seen only-extra"},
		{16918, grid, "O..\n...", "unchanged-grid"},
		{16918, "1 4 7\nO...", "O...", "unchanged-grid"},
		{16918, "2 3 5\nO..\n...", "..O\n.OO", "other-second"},
		{16918, grid, "[['.', '.', 'O'], ['.', 'O', 'O']]", "extra-output"},
		{16434, rooms, "5 11 7", "not-a-number"},
		{16918, grid, "OO.\nO..", "inverted"},
	} {
		problem := contests[test.number]
		c := must(problem.Read(text.FromString(t.Context(), test.input), 0))(t)
		var ids []string
		for _, seen := range must(problem.Check(t.Context(), c, test.output))(t).Findings {
			if seen.Kind == finding.KnownMistake {
				continue
			}
			ids = append(ids, seen.ID)
		}
		if got := strings.Join(ids, " "); got != test.want {
			t.Errorf("%.30q, %q: got %q, want %q", test.input, test.output, got, test.want)
		}
	}
}

func TestAnInputInCommentsReadsAsTheCleanOne(t *testing.T) {
	for number, contest := range contests {
		eachCase(t, number, testcase.Tiny, 5, func(c testcase.Instance) {
			for _, marker := range []string{"#", "# ", "//", "    // "} {
				commented := marker + "예제 입력\r\n" + marker + strings.ReplaceAll(c.Input(), "\n", "\n"+marker) + "\n\n"
				if read := must(contest.Read(text.FromString(t.Context(), commented), number))(t); read.Input() != c.Input() {
					t.Errorf("%q reads as %q", commented, read.Input())
				}
			}
			_, err := contest.Read(text.FromString(t.Context(), "# "+c.Input()+strings.Repeat("\n", 40)), number)
			if err == nil || !strings.Contains(err.Error(), "line 2, column 1: this line is not a comment") {
				t.Errorf("an input half in comments gave %v", err)
			}
		})
	}
}

func TestCheckListsEveryMistakeThatFits(t *testing.T) {
	for _, test := range []struct {
		number              int
		input, output, want string
	}{
		{16918, "1 4 3\nOO..", "..OO", "one-at-a-time"},
		{16919, "1 4 999999999\nOO..", "....", "chain-reaction edges-wrap"},
		{16918, "1 2 1\nO.", "OO", "second-1 off-by-one-second"},
		{16918, "1 2 9223372036854775807\nO.", "?", ""},
		{25682, "2 2 2\nWW\nWB", "3", "corner-colour-only one-colour-only"},
		{25682, "2 3 2\nBBW\nBWB", "1",
			"one-colour-only last-windows-skipped whole-board counter-never-reset first-window-only sides-swapped"},
		{25682, "2 2 2\nWW\nWB", "999", ""},
		{16434, "1 2\n1 5 6", "16", "extra-hit monster-strikes-first"},
		{16434, "2 1\n2 1 3\n1 5 3", "3", "overheal"},
		{16434, "2 1\n1 5 3\n2 1 4", "7", "final-damage"},
		{16434, "1 1\n1 1000000 1000000", "-728379967", "int32-overflow"},
		{16434, "1 1\n1 1000000 1000000", "1000000000", "search-bound"},
		{16434, "123456 1" + strings.Repeat("\n1 1000000 1000000", 123_456), "1.23455876544e+17", "double-rounding"},
	} {
		c, err := contests[test.number].Read(text.FromString(t.Context(), test.input), 0)
		if err != nil {
			t.Fatal(err)
		}
		var ids []string
		for _, mistake := range must(contests[test.number].Check(t.Context(), c, test.output))(t).Findings {
			if mistake.Kind != finding.KnownMistake {
				continue
			}
			ids = append(ids, mistake.ID)
		}
		if got := strings.Join(ids, " "); got != test.want {
			t.Errorf("%.30q, %q: got %q, want %q", test.input, test.output, got, test.want)
		}
	}
}
