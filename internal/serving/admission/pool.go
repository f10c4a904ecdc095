package admission

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
)

// pool is an amount of one thing, of which costly calls may hold only a part.
// Cheap calls may use all of it.
type pool struct {
	size, forCostly int64
	unit            i18n.Text
	// headroom makes a cheap claim leave this many times its own size free. A
	// flood of one size then always leaves room for the calls that are smaller.
	headroom int64

	mu            sync.Mutex
	cheap, costly int64 // in use
	waiting       []*claim
}

func newBytePool(forCostly, largestCheap int64, unit i18n.Text) *pool {
	// With this headroom, the largest cheap claims stop at half of the reserve.
	return &pool{size: forCostly + reservedCalls*largestCheap, forCostly: forCostly, unit: unit, headroom: reservedCalls / 2}
}

// share is one call's part of a pool.
type share struct {
	amount int64
	costly bool
}

// claim asks for a share to be changed.
type claim struct {
	held *share
	want share
	// finalAmount is what the share may grow to later. A costly claim is granted only
	// while that much is free, although it takes no more than it wants now. So
	// the call that was last granted can always finish, and half-read requests
	// never block one another for good.
	finalAmount int64
	granted     chan struct{}
}

// take grants a claim, waiting for room for as long as timeout allows.
func (p *pool) take(ctx context.Context, c claim, timeout time.Duration) error {
	p.mu.Lock()
	if p.grant(c) {
		p.wake()
		p.mu.Unlock()
		return nil
	}
	if timeout <= 0 || len(p.waiting) >= maxWaiting {
		defer p.mu.Unlock()
		return p.refusal(c.want)
	}
	queued := c
	queued.granted = make(chan struct{})
	p.waiting = append(p.waiting, &queued)
	p.mu.Unlock()

	await(ctx, queued.granted, timeout)

	p.mu.Lock()
	defer p.mu.Unlock()
	at := slices.Index(p.waiting, &queued)
	if at < 0 {
		return nil
	}
	p.waiting = slices.Delete(p.waiting, at, at+1)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.refusal(c.want)
}

// await returns when granted is closed, ctx ends or timeout runs out.
func await(ctx context.Context, granted <-chan struct{}, timeout time.Duration) {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-granted:
	case <-ctx.Done():
	case <-timer.C:
	}
}

// grant changes the share if there is room, and reports whether there was.
func (p *pool) grant(c claim) bool {
	// These are what the other calls hold.
	cheap, costly := p.cheap, p.costly
	if c.held.costly {
		costly -= c.held.amount
	} else {
		cheap -= c.held.amount
	}
	free := p.size - cheap - costly

	if c.want.costly {
		needed := max(c.want.amount, c.finalAmount)
		// One costly call alone may pass the costly part, or a low limit would refuse it for ever.
		if needed > free || costly > 0 && costly+needed > p.forCostly {
			return false
		}
		costly += c.want.amount
	} else {
		if c.want.amount*(1+p.headroom) > free {
			return false
		}
		cheap += c.want.amount
	}
	p.cheap, p.costly = cheap, costly
	*c.held = c.want
	return true
}

// wake grants the waiting claims that now fit, the oldest first.
func (p *pool) wake() {
	p.waiting = slices.DeleteFunc(p.waiting, func(c *claim) bool {
		if !p.grant(*c) {
			return false
		}
		close(c.granted)
		return true
	})
}

// shrink lowers a share to amount, if it is larger.
func (p *pool) shrink(held *share, amount int64) {
	if held.amount <= amount {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if held.costly {
		p.costly -= held.amount - amount
	} else {
		p.cheap -= held.amount - amount
	}
	held.amount = amount
	p.wake()
}

func (p *pool) refusal(want share) error {
	err := fault.New(fault.Overloaded, "overloaded, try again shortly: the limit is %d %v", p.size, p.unit)
	err.Limit = p.size
	if want.costly && p.costly > 0 {
		err = fault.New(fault.Overloaded, "overloaded, try again shortly: the limit for costly calls is %d %v", max(p.forCostly, 1), p.unit)
		err.Limit = max(p.forCostly, 1)
	}
	return err
}

func (p *pool) inUse() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.cheap + p.costly
}
