package solver

import (
	"context"
	"slices"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/internal/trace/observe"
)

const (
	// fuse is the seconds from planting a bomb to its blast.
	fuse = 3
	// maxSimulated bounds the sides and the second for the two simulations.
	maxSimulated = 200
)

// Queue simulates each second, keeping the bombs in the order they go off.
func Queue(ctx context.Context, p Puzzle) (State, error) {
	if err := checkSimulated(p); err != nil {
		return State{}, err
	}
	observer := observe.From[Observer](ctx)
	var queue []Bomb
	grid := bitgrid.New(p.Grid.Rows, p.Grid.Cols)
	empty := func(r, c int) {
		if grid.At(r, c) {
			grid.Flip(r, c)
		}
	}
	for now := 0; now <= int(p.Second); now++ {
		if err := ctx.Err(); err != nil {
			return State{}, err
		}
		report := func(hook func(int, *bitgrid.Grid, []Bomb)) {
			if hook != nil {
				hook(now, grid, queue)
			}
		}
		// Second 0 plants the given bombs, and each later even second fills the grid.
		for i := 0; now%2 == 0 && i < grid.Rows*grid.Cols; i++ {
			r, c := i/grid.Cols, i%grid.Cols
			if !grid.At(r, c) && (now > 0 || p.Grid.At(r, c)) {
				grid.Flip(r, c)
				queue = append(queue, Bomb{r, c, now + fuse})
			}
		}
		report(observer.Planted)
		for ; len(queue) > 0 && queue[0].Due == now; queue = queue[1:] {
			Reach(grid, queue[0].Row, queue[0].Col, empty)
			report(observer.WentOff)
		}
		// Cleared bombs may leave only now, since all those due in this second had to go off.
		queue = slices.DeleteFunc(queue, func(b Bomb) bool { return !grid.At(b.Row, b.Col) })
		report(observer.Swept)
	}
	state := State{Second: p.Second, Bombs: grid}
	if state.Phase() == Plant {
		state.Due = bitgrid.New(grid.Rows, grid.Cols)
		for _, b := range queue {
			if b.Due == int(p.Second)+1 {
				state.Due.Flip(b.Row, b.Col)
			}
		}
	}
	return state, nil
}

// Timers simulates each second, keeping in each cell the second its bomb goes off.
func Timers(ctx context.Context, p Puzzle) (State, error) {
	if err := checkSimulated(p); err != nil {
		return State{}, err
	}
	const empty = 0
	ticked := observe.From[Observer](ctx).Ticked
	rows, cols := p.Grid.Rows, p.Grid.Cols
	due := make([]int, rows*cols)
	for now := 0; now <= int(p.Second); now++ {
		if err := ctx.Err(); err != nil {
			return State{}, err
		}
		before := slices.Clone(due)
		for i, was := range before {
			switch {
			case was == empty && now%2 == 0 && (now > 0 || p.Grid.At(i/cols, i%cols)):
				due[i] = now + fuse
			case was != empty && was == now:
				Reach(p.Grid, i/cols, i%cols, func(r, c int) { due[r*cols+c] = empty })
			}
		}
		if ticked != nil {
			ticked(now, before, due)
		}
	}
	state := State{Second: p.Second, Bombs: bitgrid.Build(rows, cols, func(r, c int) bool { return due[r*cols+c] != empty })}
	if state.Phase() == Plant {
		state.Due = bitgrid.Build(rows, cols, func(r, c int) bool { return due[r*cols+c] == int(p.Second)+1 })
	}
	return state, nil
}

// Reach visits the cells of g that a bomb at r, c clears, its own first.
func Reach(g *bitgrid.Grid, r, c int, visit func(r, c int)) {
	for _, step := range [...][2]int{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if r, c := r+step[0], c+step[1]; r >= 0 && r < g.Rows && c >= 0 && c < g.Cols {
			visit(r, c)
		}
	}
}

func checkSimulated(p Puzzle) error {
	if max(p.Grid.Rows, p.Grid.Cols) > maxSimulated {
		unit := i18n.F("cells a side for the queue and timers methods; the closed form goes further")
		return fault.OverLimit(maxSimulated, unit, "the grid is %d×%d", p.Grid.Rows, p.Grid.Cols).In("grid")
	}
	if p.Second > maxSimulated {
		unit := i18n.F("seconds for the queue and timers methods; the closed form goes further")
		return fault.OverLimit(maxSimulated, unit, "the second is %d", p.Second).In("second")
	}
	return nil
}
