package testcase

import (
	"regexp"
	"strings"

	"github.com/trisolver/trisolver/internal/i18n"
)

// This file picks the answer out of an output that has more in it, such as a prompt,
// a debug line or the brackets of a list. It goes by the right answer's shape alone.

// GridCase is a case whose answer is a grid. Any other's is one number.
type GridCase interface {
	// Cells returns the characters that a program may print for a cell.
	Cells() string
}

// Picks are what the answer might be: the last thing of its shape, the first, and
// the last that has a line to itself. Each is normalized, or empty if there is none.
type Picks [3]string

// Pick returns the picks from a normalized output. expected is c's right output.
func Pick(c Case, expected, output string) Picks {
	if grid, ok := c.(GridCase); ok {
		return pickGrid(grid.Cells(), expected, output)
	}
	return pickNumber(output)
}

var number = regexp.MustCompile(`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`)

func isNumber(output string) bool {
	return len(output) < 32 && number.FindString(output)+"\n" == output
}

func pickNumber(output string) (picks Picks) {
	// The answer is most likely near an end, and a flood of output must stay cheap to search.
	const most = 32 << 10
	if len(output) > 2*most {
		start, end := output[:most], output[len(output)-most:]
		output = start[:strings.LastIndexAny(start, " \n")+1] + end[strings.IndexAny(end, " \n")+1:]
	}
	if all := number.FindAllString(output, -1); all != nil {
		picks[0], picks[1] = all[len(all)-1]+"\n", all[0]+"\n"
	}
	for line := range strings.Lines(output) {
		if isNumber(line) {
			picks[2] = line
		}
	}
	return picks
}

// withoutListMarks leaves one line for each row of a printed list.
var withoutListMarks = strings.NewReplacer("],", "\n", "][", "\n", "[", "", "]", "", "'", "", `"`, "", ",", "", " ", "", "\t", "")

func pickGrid(cells, expected, output string) Picks {
	height, width := strings.Count(expected, "\n"), strings.IndexByte(expected, '\n')
	var rows []string
	for line := range strings.SplitSeq(withoutListMarks.Replace(output), "\n") {
		// A prompt may stand before a row.
		if row := line[len(strings.TrimRight(line, cells)):]; len(row) == width {
			rows = append(rows, row)
		}
	}
	if len(rows) < height {
		return Picks{}
	}
	return Picks{strings.Join(rows[len(rows)-height:], "\n") + "\n", strings.Join(rows[:height], "\n") + "\n"}
}

// Surrounded is the observation for an output from which a wrong answer has been picked.
func Surrounded(c Case, expected, output string) []Observation {
	output = Normalize(output)
	if differsOnlyInBlanks(Pick(c, expected, output)[0], output) {
		return Observed("spacing", Presentation, i18n.F("The output has blanks that the answer should not have. "+
			"Even without them, the answer is wrong."))
	}
	return Observed(ExtraOutput, Presentation, i18n.F("The program prints more than its answer: remove any prompts, debug lines "+
		"and brackets of lists. Even without them, the answer is wrong."))
}
