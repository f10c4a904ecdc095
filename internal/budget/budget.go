// Package budget bounds the memory of a server by admitting only so much work
// at once. The services and the gateway use it alike.
package budget

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

const (
	// SmallBytes is the most that a small request weighs. Small requests have a
	// pool of their own, so a flood of large ones cannot shut them out.
	SmallBytes = 64 << 10

	smallPoolBytes = 16 << 20
	callBytes      = 1 << 10 // what any call costs, however short its request
	// patience lets a burst queue briefly before it is refused.
	patience = 500 * time.Millisecond
)

// Weight returns what a request of size bytes weighs, with items elements in its list.
func Weight(request any, size, items int) int {
	if _, ok := request.(*judgev1.GenerateRequest); ok {
		return 1 << 20 // for its reply, which may be a few times that
	}
	const smallestRoom = 8 // empty ones must not be nearly free
	return max(size, items*smallestRoom)
}

// Budget is what one server may hold at once.
type Budget struct {
	small, large, streams, cells pool
}

// New returns a budget for so many bytes of large requests, open streams, and
// cells in those streams' grids.
func New(requestBytes, streams, cells int64) *Budget {
	b := new(Budget)
	b.small.init(smallPoolBytes, "bytes of small requests in flight", patience)
	b.large.init(requestBytes, "bytes of large requests in flight", patience)
	b.streams.init(streams, "open streams", 0)
	b.cells.init(cells, "cells in open streams", 0)
	return b
}

// Use is an amount of each thing that a budget bounds.
type Use struct{ RequestBytes, Streams, Cells int64 }

// InUse returns how much is held now.
func (b *Budget) InUse() Use {
	return Use{b.small.used.Load() + b.large.used.Load(), b.streams.used.Load(), b.cells.used.Load()}
}

// Hold is one call's share of a budget. It is not safe for concurrent use.
type Hold struct {
	budget                       *Budget
	small, large, streams, cells int64
}

// Hold returns an empty share.
func (b *Budget) Hold() Hold { return Hold{budget: b} }

// Request raises the share to cover a request of the given weight in bytes.
func (h *Hold) Request(ctx context.Context, weight int) error {
	if weight > SmallBytes {
		return h.budget.large.raise(ctx, &h.large, min(int64(weight), limits.RequestBytes))
	}
	return h.budget.small.raise(ctx, &h.small, max(int64(weight), callBytes))
}

// ReadAll reads a request of unknown size, raising the share as it grows.
func (h *Hold) ReadAll(ctx context.Context, source io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(source, SmallBytes+1))
	// Past the small size it could be any size. Asking for the most at once keeps
	// several requests from each holding half of what they need.
	if err == nil && len(data) > SmallBytes {
		if err := h.Request(ctx, limits.RequestBytes); err != nil {
			return nil, err
		}
		data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), source), limits.RequestBytes+1))
	}
	if len(data) > limits.RequestBytes {
		return nil, fault.TooLarge("the request", limits.RequestBytes)
	}
	return data, err
}

// Stream trades the share of a request for that of an open stream of grid.
func (h *Hold) Stream(ctx context.Context, grid []string) error {
	var cells int64
	for _, row := range grid {
		cells += int64(len(row))
	}
	// A row costs as much as 64 cells however short it is, which adds up in a tall grid.
	cells = max(cells, 64*(int64(len(grid))-64))
	if most := h.budget.cells.size; cells > most {
		return fault.OverLimit(most, h.budget.cells.unit, "the grid counts as %d cells", cells).In("grid")
	}
	if err := h.budget.streams.raise(ctx, &h.streams, 1); err != nil {
		return err
	}
	if err := h.budget.cells.raise(ctx, &h.cells, cells); err != nil {
		return err
	}
	h.budget.small.release(&h.small)
	h.budget.large.release(&h.large)
	return nil
}

// Release gives back the whole share.
func (h *Hold) Release() {
	h.budget.small.release(&h.small)
	h.budget.large.release(&h.large)
	h.budget.streams.release(&h.streams)
	h.budget.cells.release(&h.cells)
}

type pool struct {
	free     *semaphore.Weighted
	used     atomic.Int64
	size     int64
	unit     string
	patience time.Duration
}

func (p *pool) init(size int64, unit string, patience time.Duration) {
	p.free, p.size, p.unit, p.patience = semaphore.NewWeighted(size), size, unit, patience
}

// raise takes from the pool until *held is at least want.
func (p *pool) raise(ctx context.Context, held *int64, want int64) error {
	more := want - *held
	if more <= 0 {
		return nil
	}
	if !p.free.TryAcquire(more) {
		brief, cancel := context.WithTimeout(ctx, p.patience)
		defer cancel()
		if p.free.Acquire(brief, more) != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			err := fault.New(fault.Overloaded, "overloaded, try again shortly: the limit is %d %s", p.size, p.unit)
			err.Limit = p.size
			return err
		}
	}
	p.used.Add(more)
	*held = want
	return nil
}

func (p *pool) release(held *int64) {
	if *held > 0 {
		p.used.Add(-*held)
		p.free.Release(*held)
		*held = 0
	}
}
