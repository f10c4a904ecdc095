package compare

import (
	"slices"
	"strings"

	"github.com/trisolver/trisolver/internal/lazy"
)

// This file picks the answer out of an output that has more in it, such as a prompt,
// a debug line or the brackets of a list. It goes by the right answer's shape alone.

// Picks are what the answer might be: the last thing of its shape, the first, and
// the last that has a line to itself. Each is normalized, or empty if there is none.
type Picks [3]string

// Pick returns the picks from a normalized output. If the answer is a grid, cells
// are the characters that a program may print for a cell.
func Pick(cells, expected, output string) Picks {
	if cells != "" {
		return pickGrid(cells, expected, output)
	}
	if isNumber(expected) {
		return pickNumber(output)
	}
	lines, height := slices.Collect(strings.Lines(output)), strings.Count(expected, "\n")
	if len(lines) <= height {
		return Picks{}
	}
	return Picks{strings.Join(lines[len(lines)-height:], ""), strings.Join(lines[:height], "")}
}

var number = lazy.Regexp(`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`)

func isNumber(output string) bool {
	return len(output) < 32 && number().FindString(output)+"\n" == output
}

func pickNumber(output string) (picks Picks) {
	// The answer is most likely near an end, and a flood of output must stay cheap to search.
	const most = 32 << 10
	if len(output) > 2*most {
		start, end := output[:most], output[len(output)-most:]
		output = start[:strings.LastIndexAny(start, " \n")+1] + end[strings.IndexAny(end, " \n")+1:]
	}
	if all := number().FindAllString(output, -1); all != nil {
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
