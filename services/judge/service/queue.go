package service

import (
	"context"
	"slices"
	"sync"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
)

// maxQueueBytes bounds the requests in the queue. It holds four of the largest.
const maxQueueBytes = 4 * catalog.MaxRequestBytes

// queue lets submissions start in the order in which they came.
type queue struct {
	workers, mostWaiting int

	mu sync.Mutex
	// places has those that are being judged first, and then those that wait.
	places []*place
	bytes  int
}

// place is one submission in the queue.
type place struct {
	queue *queue
	bytes int
	// turn is closed when it may start.
	turn chan struct{}
}

func newQueue(workers, mostWaiting int) *queue {
	return &queue{workers: workers, mostWaiting: mostWaiting}
}

func (q *queue) join(bytes int) (*place, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.places) >= q.workers+q.mostWaiting || q.bytes+bytes > maxQueueBytes {
		return nil, fault.New(fault.Overloaded, "the judge's queue is full; try again shortly")
	}
	p := &place{queue: q, bytes: bytes, turn: make(chan struct{})}
	q.places, q.bytes = append(q.places, p), q.bytes+bytes
	if len(q.places) <= q.workers {
		close(p.turn)
	}
	return p, nil
}

// position is 1 for the next to start, and for one that need not wait.
func (p *place) position() int {
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	return max(slices.Index(p.queue.places, p)-p.queue.workers, 0) + 1
}

// wait returns when the submission may start, with how many are then in the queue.
func (p *place) wait(ctx context.Context) (int, error) {
	select {
	case <-p.turn:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	return len(p.queue.places), nil
}

// leave may be called more than once.
func (p *place) leave() {
	q := p.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.places, p)
	if at < 0 {
		return
	}
	q.places, q.bytes = slices.Delete(q.places, at, at+1), q.bytes-p.bytes
	if at < q.workers && len(q.places) >= q.workers {
		close(q.places[q.workers-1].turn)
	}
}
