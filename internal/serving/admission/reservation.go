package admission

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
)

// Reservation is one call's share of a budget. It is for one goroutine at a time.
type Reservation struct {
	budget                        *Budget
	request, reply, stream, cells share

	waited  time.Duration // so far, out of the call's maxWait
	work    time.Duration // announced since the last turn ended
	hasTurn atomic.Bool

	frameWork time.Duration // for a costly stream
	turnTimer *time.Timer   // ends a stream's turn if the stream blocks
}

// Reserve returns an empty share.
func (b *Budget) Reserve() *Reservation { return &Reservation{budget: b} }

// wait runs a step that may wait, giving it what is left of maxWait.
func (r *Reservation) wait(ctx context.Context, step func(left time.Duration) error) error {
	left := maxWait - r.waited
	start := time.Now()
	// A refusal tells the caller more than a timeout does, so it must come in time.
	if deadline, ok := ctx.Deadline(); ok {
		left = min(left, deadline.Sub(start)/2)
	}
	// Waiting with a turn in hand would leave its core idle.
	if r.hasTurn.Load() {
		left = 0
	}
	err := step(left)
	r.waited += time.Since(start)
	return err
}

// reserveRequest raises the request's share to size bytes. final is the size that it will reach.
func (r *Reservation) reserveRequest(ctx context.Context, size, final int) error {
	want := share{
		amount: int64(min(max(size, CallBytes), catalog.MaxRequestBytes)),
		costly: r.request.costly || final > SmallBytes,
	}
	if want.amount <= r.request.amount {
		return nil
	}
	c := claim{held: &r.request, want: want, finalAmount: int64(min(final, catalog.MaxRequestBytes))}
	return r.wait(ctx, func(left time.Duration) error { return r.budget.requests.take(ctx, c, left) })
}

// Decode admits the decoding of a request of size bytes. count returns the
// elements in the request's lists, each of which the decoder will allocate.
func (r *Reservation) Decode(ctx context.Context, size int, count func() (int, error)) error {
	if err := r.reserveRequest(ctx, size, size); err != nil {
		return err
	}
	if err := r.Work(ctx, codingWork(size, 0)); err != nil {
		return err
	}
	elements, err := count()
	if err != nil {
		return err
	}
	// An empty element takes two bytes to send, but as much memory as a real one.
	const realElement = 8
	weight := max(size, elements*realElement)
	if err := r.reserveRequest(ctx, weight, weight); err != nil {
		return err
	}
	return r.Work(ctx, codingWork(0, elements))
}

// Work announces CPU time that the call is about to use. Once that makes the
// call costly, it waits for a turn, which it keeps until EndTurn.
func (r *Reservation) Work(ctx context.Context, work time.Duration) error {
	r.work += work
	if r.work <= cheapWork {
		return nil
	}
	return r.takeTurn(ctx)
}

func (r *Reservation) takeTurn(ctx context.Context) error {
	if r.budget.queue == nil || r.hasTurn.Load() {
		return nil
	}
	// While it queues, the request must not use up the reserve for cheap calls.
	if !r.request.costly && r.request.amount > 0 {
		c := claim{held: &r.request, want: share{amount: r.request.amount, costly: true}}
		if err := r.budget.requests.take(ctx, c, 0); err != nil {
			return err
		}
	}
	err := r.wait(ctx, func(left time.Duration) error { return r.budget.queue.take(ctx, r.work, left) })
	r.hasTurn.Store(err == nil)
	return err
}

// EndTurn says that the call has stopped computing, for now or for good.
func (r *Reservation) EndTurn() {
	r.work = 0
	if r.turnTimer != nil {
		r.turnTimer.Stop()
	}
	r.giveTurn()
}

func (r *Reservation) giveTurn() {
	if r.hasTurn.Swap(false) {
		r.budget.queue.give()
	}
}

// Reply admits the encoding of a reply of size bytes, which stays in memory until
// the caller has read it. The reply exists already, so it cannot wait for room.
func (r *Reservation) Reply(ctx context.Context, size int) error {
	if size <= CallBytes {
		return nil
	}
	costly := size > smallReplyBytes
	if err := r.budget.replies.take(ctx, claim{held: &r.reply, want: share{int64(size), costly}}, 0); err != nil {
		return err
	}
	// The request is no longer needed, so a slow reader does not keep other requests out.
	r.budget.requests.shrink(&r.request, 0)
	if !costly {
		return nil
	}
	return r.Work(ctx, codingWork(size, 0))
}

// OpenStream trades the share of a request for that of an open stream. It does
// not wait for room, since streams last too long for that to help.
func (r *Reservation) OpenStream(ctx context.Context, cost Cost) error {
	b := r.budget
	if cost.Cells > b.cells.size {
		return fault.OverLimit(b.cells.size, b.cells.unit, "the grid counts as %d cells", cost.Cells).In("grid")
	}
	costly := cost.Cells > cheapCells || cost.Interval < cheapInterval
	if err := b.streams.take(ctx, claim{held: &r.stream, want: share{1, costly}}, 0); err != nil {
		return err
	}
	if err := b.cells.take(ctx, claim{held: &r.cells, want: share{cost.Cells, costly}}, 0); err != nil {
		return err
	}
	b.requests.shrink(&r.request, 0)
	if !costly {
		r.EndTurn()
		return nil
	}
	// This first turn is the one that can be refused. It covers the first frame.
	r.frameWork = cost.Work
	r.work = cost.Work
	if err := r.takeTurn(ctx); err != nil {
		return err
	}
	r.MayBlock()
	return nil
}

// Frame waits until an open stream may send a frame, after which the stream
// calls EndTurn. A cheap stream never waits, and no stream is refused any more.
func (r *Reservation) Frame(ctx context.Context) error {
	if !r.stream.costly || r.budget.queue == nil || r.hasTurn.Load() {
		return nil
	}
	if err := r.budget.queue.take(ctx, r.frameWork, forever); err != nil {
		return err
	}
	r.hasTurn.Store(true)
	return nil
}

// MayBlock says that a stream is about to do something that may block, such as a
// write. If that takes longer than a frame should, the stream loses its turn,
// since it is most likely waiting for its reader and needs no CPU.
func (r *Reservation) MayBlock() {
	if !r.hasTurn.Load() {
		return
	}
	length := time.Millisecond + r.frameWork
	if r.turnTimer == nil {
		r.turnTimer = time.AfterFunc(length, r.giveTurn)
	} else {
		r.turnTimer.Reset(length)
	}
}

// Release gives back all that the call holds.
func (r *Reservation) Release() {
	r.EndTurn()
	r.budget.requests.shrink(&r.request, 0)
	r.budget.replies.shrink(&r.reply, 0)
	r.budget.streams.shrink(&r.stream, 0)
	r.budget.cells.shrink(&r.cells, 0)
}
