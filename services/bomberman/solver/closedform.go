package solver

import (
	"context"

	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/internal/trace/observe"
)

// ClosedForm jumps straight to the puzzle's second.
func ClosedForm(ctx context.Context, p Puzzle) (State, error) {
	timeline := NewTimeline(p.Grid)
	// An even second needs a blast only for its fuses, which is not part of the method.
	if p.Second%2 == 1 {
		timeline.onBlast = observe.From[Observer](ctx).Blast
	}
	return timeline.At(p.Second), nil
}

// Timeline gives the state of one grid at any second.
//
// The grid is full before every blast, so what survives bombs G is f(G): the
// cells neither in nor beside G. Second 3 is f(G) and second 5 is f(f(G)),
// which contains G but need not equal it. A third blast changes nothing more:
// f(f(G)) contains G, so f of it lies within f(G); and f(f(X)) contains X for
// X = f(G) too. So there are just four grids, and each is computed once.
type Timeline struct {
	blasts  [3]*bitgrid.Grid // G, f(G), f(f(G))
	full    *bitgrid.Grid
	onBlast func(due, left *bitgrid.Grid)
}

// NewTimeline starts from the grid at second 0, which it never changes.
func NewTimeline(start *bitgrid.Grid) *Timeline {
	return &Timeline{blasts: [3]*bitgrid.Grid{start}}
}

// At returns the state at a second from 0. States share their grids.
func (t *Timeline) At(second int64) State {
	switch {
	case second < 2:
		return State{Second: second, Bombs: t.after(0)}
	case second%4 == 3:
		return State{Second: second, Bombs: t.after(1)}
	case second%4 == 1:
		return State{Second: second, Bombs: t.after(2)}
	}
	if t.full == nil {
		t.full = Survivors(bitgrid.New(t.blasts[0].Rows, t.blasts[0].Cols))
	}
	return State{Second: second, Bombs: t.full, Due: t.At(second - 1).Bombs}
}

func (t *Timeline) after(blasts int) *bitgrid.Grid {
	if t.blasts[blasts] == nil {
		t.blasts[blasts] = Survivors(t.after(blasts - 1))
		if t.onBlast != nil {
			t.onBlast(t.blasts[blasts-1], t.blasts[blasts])
		}
	}
	return t.blasts[blasts]
}

// Survivors returns the cells that are neither in nor beside bombs, 64 at a step.
func Survivors(bombs *bitgrid.Grid) *bitgrid.Grid {
	left := bitgrid.New(bombs.Rows, bombs.Cols)
	for r := range bombs.Rows {
		// At an edge the row stands in for its missing neighbour, which adds nothing.
		above, row, below := bombs.Row(max(r-1, 0)), bombs.Row(r), bombs.Row(min(r+1, bombs.Rows-1))
		out := left.Row(r)
		var previous uint64
		for i, word := range row {
			// Shifts reach the side neighbours; a word's end bits come from the words around it.
			hit := word | above[i] | below[i] | word<<1 | word>>1 | previous>>63
			if i+1 < len(row) {
				hit |= row[i+1] << 63
			}
			out[i], previous = ^hit, word
		}
		left.Trim(r)
	}
	return left
}
