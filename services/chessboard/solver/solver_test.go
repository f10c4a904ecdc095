package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

var methods = map[string]solver.Method{"sliding sums": solver.SlidingSums, "brute force": solver.BruteForce}

func TestExamples(t *testing.T) {
	oneOff := slices.Repeat([]string{"WBWBWBWB", "BWBWBWBW"}, 4)
	oneOff[3] = "BWBBBWBW"
	for _, test := range []struct {
		name string
		rows []string
		size int
		want solver.Window
	}{
		{"one cell off", oneOff, 8, solver.Window{WhiteCorner: true, Repaints: 1}},
		{"one white in 9×23", append(slices.Repeat([]string{strings.Repeat("B", 23)}, 8), strings.Repeat("B", 22)+"W"), 8,
			solver.Window{Row: 1, Column: 15, WhiteCorner: true, Repaints: 31}},
		{"ties go first, then white", []string{"BBB", "BBB"}, 2, solver.Window{WhiteCorner: true, Repaints: 2}},
		{"a black corner", []string{"BBW", "BWB"}, 2, solver.Window{Column: 1}},
		{"one cell", []string{"B"}, 1, solver.Window{}},
	} {
		puzzle, err := solver.New(test.rows, test.size)
		if err != nil {
			t.Fatal(err)
		}
		for name, solve := range methods {
			if got, err := solve(t.Context(), puzzle); got != test.want || err != nil {
				t.Errorf("%s, %s: got %+v, %v", test.name, name, got, err)
			}
		}
	}
}

// byPieces is brute force for a board of any width: it solves each window as a board of its own.
func byPieces(t *testing.T, p solver.Puzzle) solver.Window {
	best := solver.Window{Repaints: p.Size*p.Size + 1}
	for top := 0; top+p.Size <= p.Board.Rows; top++ {
		for left := 0; left+p.Size <= p.Board.Cols; left++ {
			piece := bitgrid.Build(p.Size, p.Size, func(r, c int) bool { return p.Board.At(top+r, left+c) })
			w, err := solver.BruteForce(t.Context(), solver.Puzzle{Board: piece, Size: p.Size})
			if err != nil {
				t.Fatal(err)
			}
			if w.Row, w.Column = top, left; w.Repaints < best.Repaints {
				best = w
			}
		}
	}
	return best
}

func TestMethodsAgreeAndMasksAreRight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, cols := range []int{1, 2, 9, 50, 63, 64, 65, 127, 128, 129, 200} {
		for range 30 {
			rows, noise := 1+random.IntN(20), random.Float64()
			board := bitgrid.Build(rows, cols, func(r, c int) bool { return (r+c)%2 == 0 != (random.Float64() < noise) })
			puzzle := solver.Puzzle{Board: board, Size: 1 + random.IntN(min(rows, cols))}
			got, err := solver.SlidingSums(t.Context(), puzzle)
			want := byPieces(t, puzzle)
			if whole, err := solver.BruteForce(t.Context(), puzzle); cols <= 50 && (whole != want || err != nil) {
				t.Fatalf("brute force gives %+v, %v; want %+v", whole, err, want)
			}
			if got != want || err != nil {
				t.Fatalf("size %d of\n%sgot %+v, %v; want %+v", puzzle.Size, board.Text(solver.Cells), got, err, want)
			}
			checkMask(t, puzzle, got)
		}
	}
}

func checkMask(t *testing.T, p solver.Puzzle, w solver.Window) {
	t.Helper()
	mask := p.Mask(w)
	if marked := strings.Count(strings.Join(mask, ""), "X"); marked != w.Repaints || len(mask) != p.Size {
		t.Fatalf("the mask has %d rows and marks %d cells, for %+v", len(mask), marked, w)
	}
	for r, row := range mask {
		for c := range p.Size {
			if white := p.Board.At(w.Row+r, w.Column+c) != (row[c] == 'X'); white != (w.WhiteCorner == ((r+c)%2 == 0)) {
				t.Fatalf("repainting by the mask leaves %d,%d wrong", r, c)
			}
		}
	}
}

// Counts are 16 bits wide, and a board of one pattern fills them the most.
func TestTheLargestWindow(t *testing.T) {
	board := bitgrid.New(4096, 4096)
	for r := range board.Rows {
		for w := range board.Row(r) {
			board.Row(r)[w] = 0xaaaaaaaaaaaaaaaa >> (r & 1)
		}
	}
	board.Flip(0, 0)
	board.Flip(4094, 4094)
	for size, want := range map[int]solver.Window{4096: {Repaints: 2}, 4095: {Column: 1, WhiteCorner: true, Repaints: 1}} {
		if got, err := solver.SlidingSums(t.Context(), solver.Puzzle{Board: board, Size: size}); got != want || err != nil {
			t.Errorf("size %d: got %+v, %v", size, got, err)
		}
	}
}

func TestANumberTakesOnlyItsOwnHeader(t *testing.T) {
	rows := strings.Repeat("BWBWBWBW\n", 8)
	for header, allowed := range map[string][]int{
		"8 8\n":   {0, solver.FixedSize},
		"8 8 3\n": {0, solver.AnySize},
		"8 8 9\n": nil,
	} {
		for _, number := range []int{0, solver.FixedSize, solver.AnySize} {
			if _, err := solver.Read(text.FromString(t.Context(), header+rows), number); (err == nil) != slices.Contains(allowed, number) {
				t.Errorf("%q as %d: %v", header, number, err)
			}
		}
	}
}

func TestMethodsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, solve := range methods {
		if _, err := solve(ctx, solver.Puzzle{Board: bitgrid.New(50, 50), Size: 8}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
