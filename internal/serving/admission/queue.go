package admission

import (
	"context"
	"math"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
)

// Queue lets only so many costly calls compute at once. The servers of one
// process share it, since they share the cores.
type Queue struct {
	mu      sync.Mutex
	free    int
	waiting []*waiter // in order of place
}

type waiter struct {
	place   time.Time
	granted chan struct{}
}

// NewQueue leaves one of the cores to cheap work, if there is more than one.
func NewQueue(cores int) *Queue {
	return &Queue{free: max(cores-1, 1)}
}

// forever is the wait of a stream that is open already, and so cannot be refused.
const forever = time.Duration(math.MaxInt64)

// take waits for a turn to do so much work.
func (q *Queue) take(ctx context.Context, work, wait time.Duration) error {
	q.mu.Lock()
	if q.free > 0 {
		q.free--
		q.mu.Unlock()
		return nil
	}
	if wait != forever && len(q.waiting) >= maxWaiting+maxCostlyStreams {
		q.mu.Unlock()
		return noTurn()
	}
	// Long work queues as if it had come later, so short work can overtake a
	// flood of it. The handicap is bounded, so long work is not starved in return.
	handicap := min(10*work, maxWait/2)
	w := &waiter{place: time.Now().Add(handicap), granted: make(chan struct{})}
	at := sort.Search(len(q.waiting), func(i int) bool { return q.waiting[i].place.After(w.place) })
	q.waiting = slices.Insert(q.waiting, at, w)
	q.mu.Unlock()

	await(ctx, w.granted, wait)

	q.mu.Lock()
	defer q.mu.Unlock()
	at = slices.Index(q.waiting, w)
	if at < 0 {
		return nil
	}
	q.waiting = slices.Delete(q.waiting, at, at+1)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return noTurn()
}

func noTurn() error {
	return fault.New(fault.Overloaded, "overloaded, try again shortly: too much costly work is waiting for the CPU")
}

// give hands a turn to the first in the queue, or frees it.
func (q *Queue) give() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.free++
		return
	}
	close(q.waiting[0].granted)
	q.waiting[0] = nil
	q.waiting = q.waiting[1:]
}
