package contest

import (
	"context"

	"github.com/trisolver/trisolver/internal/mistake"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// program models a solution that plays the game. A mistake replaces some of its steps.
type program struct {
	ctx   context.Context
	input puzzle

	// start is the grid that the program sees at second 0.
	start *bitgrid.Grid
	// blast, if set, is a wrong way to find what is left when the due bombs go off.
	blast func(p *program, due *bitgrid.Grid) *bitgrid.Grid
	// These are the steps of blastInTurn.
	goesOff      func(stillThere bool) bool
	clearsItself bool
	alsoClears   func(r, c int) [][2]int
	// trustsCycle marks a program with a wrong blast that takes the cycle of four seconds for granted.
	trustsCycle bool

	// shift is added to the second that was asked for.
	shift int64
	// atSecond1 is the second that is shown for second 1, and atSecond5 gives it for 5, 9, 13 and so on.
	atSecond1 int64
	atSecond5 func(second int64) int64
	// stops reports whether the program ends at a grid that is empty after so many blasts.
	stops func(blasts, second int64) bool
	// print turns the grid at a second into the output.
	print func(p *program, second int64, grid string) string
}

func (p puzzle) Simulator(ctx context.Context) mistake.Simulator {
	right := program{
		ctx:          ctx,
		input:        p,
		start:        p.Grid,
		goesOff:      func(bool) bool { return true },
		clearsItself: true,
		alsoClears:   func(_, _ int) [][2]int { return nil },
		atSecond1:    1,
		atSecond5:    func(second int64) int64 { return second },
		stops:        func(_, _ int64) bool { return false },
		print:        func(_ *program, _ int64, grid string) string { return grid },
	}
	newGame := func(p *program) *game { return &game{program: p, history: []*bitgrid.Grid{p.start}} }
	return mistake.NewSimulator(ctx, right, newGame, (*program).output)
}

func (p *program) output(played *game) string {
	second := p.input.Second + p.shift
	switch {
	case second < 0: // It went below 0, or past the largest int64.
		return ""
	case second == 1:
		second = p.atSecond1
	case second%4 == 1:
		second = p.atSecond5(second)
	}
	grid := p.gridAt(played, second)
	if grid == nil {
		return ""
	}
	return p.print(p, second, grid.Text(solver.Cells))
}

// mostBlasts is how many there are in 200 seconds. No game is followed further.
const mostBlasts = 100

// gridAt returns the grid at a second, or nil if that would take too long to find.
func (p *program) gridAt(g *game, second int64) *bitgrid.Grid {
	if p.blast != nil && max(p.start.Rows, p.start.Cols) > maxSide {
		return nil
	}
	blasts := max(second-1, 0) / 2
	// If the grid is ever empty, then it is so at the start or after one of the first two blasts.
	for n := range min(blasts, 2) + 1 {
		if p.stops(n, second) && g.after(n).Count() == 0 {
			return g.after(n)
		}
	}
	switch {
	case second < 2:
		return p.start
	case second%2 == 0:
		return solver.Survivors(p.emptyGrid())
	case p.trustsCycle || p.blast == nil:
		return g.after(2 - blasts%2)
	}
	// Under a wrong rule the cycle may have any length, so look for it.
	seen := map[string]int64{}
	for n := int64(0); n < mostBlasts && p.ctx.Err() == nil; n++ {
		if n == blasts {
			return g.after(n)
		}
		text := g.after(n).Text(solver.Cells)
		if start, repeats := seen[text]; repeats {
			return g.after(start + (blasts-start)%(n-start))
		}
		seen[text] = n
	}
	return nil
}

func (p *program) emptyGrid() *bitgrid.Grid { return bitgrid.New(p.start.Rows, p.start.Cols) }

// game has the grid at the start, and after each blast that has been needed.
type game struct {
	program *program
	history []*bitgrid.Grid
}

func (g *game) after(blasts int64) *bitgrid.Grid {
	for int64(len(g.history)) <= blasts {
		due := g.history[len(g.history)-1]
		if g.program.blast == nil {
			g.history = append(g.history, solver.Survivors(due))
		} else {
			g.history = append(g.history, g.program.blast(g.program, due))
		}
	}
	return g.history[blasts]
}

// blastInTurn lets the due bombs go off one after another in a full grid.
func (p *program) blastInTurn(due *bitgrid.Grid) *bitgrid.Grid {
	left := solver.Survivors(p.emptyGrid())
	empty := func(r, c int) {
		if left.At(r, c) {
			left.Flip(r, c)
		}
	}
	for r := range due.Rows {
		for c := range due.Cols {
			if !due.At(r, c) || !p.goesOff(left.At(r, c)) {
				continue
			}
			solver.Reach(due, r, c, func(row, col int) {
				if p.clearsItself || row != r || col != c {
					empty(row, col)
				}
			})
			for _, cell := range p.alsoClears(r, c) {
				empty(cell[0], cell[1])
			}
		}
	}
	return left
}
