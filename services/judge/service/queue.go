package service

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
)

// maxQueueBytes bounds the requests in the queue. It holds four of the largest, of which one caller may have three.
const (
	maxQueueBytes  = 4 * catalog.MaxRequestBytes
	maxCallerBytes = 3 * catalog.MaxRequestBytes
)

// queue lets callers take turns. In each round it starts one submission of each caller.
type queue struct {
	workers, mostWaiting int

	mu      sync.Mutex
	running []*place
	// waiting is in the order of rounds, and within a round in the order of coming.
	waiting []*place
	// round is that of the submission that started last.
	round int
}

// place is one submission in the queue.
type place struct {
	queue        *queue
	caller       netip.Prefix
	bytes, round int
	// turn is closed when it may start.
	turn chan struct{}
}

// callerOf returns the first forwarded address of a call, or else the one that it came from.
func callerOf(ctx context.Context) netip.Prefix {
	forwarded, _, _ := strings.Cut(strings.Join(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for"), ","), ",")
	address, err := netip.ParseAddr(strings.TrimSpace(forwarded))
	if from, ok := peer.FromContext(ctx); ok && err != nil {
		direct, _ := netip.ParseAddrPort(from.Addr.String()) // Callers with no address count as one.
		address = direct.Addr()
	}
	// With IPv6, one machine can use any address that has the same first half.
	caller, _ := address.Unmap().Prefix(min(address.Unmap().BitLen(), 64))
	return caller
}

func (q *queue) join(caller netip.Prefix, bytes int) (*place, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	p := &place{queue: q, caller: caller, bytes: bytes, round: q.round + 1, turn: make(chan struct{})}
	all := slices.Concat(q.running, q.waiting)
	allBytes, ownBytes, own := bytes, bytes, 0
	for _, other := range all {
		allBytes += other.bytes
		if other.caller == caller {
			own++
			ownBytes += other.bytes
			p.round = max(p.round, other.round+1)
		}
	}
	// One address may be a whole classroom, so only about a tenth of the places are kept from it.
	places, kept := q.workers+q.mostWaiting, (q.mostWaiting+8)/10
	isFull := len(all) >= places || allBytes > maxQueueBytes
	hasItsShare := own >= places-kept || ownBytes > maxCallerBytes
	if isFull || hasItsShare {
		return nil, fault.New(fault.Overloaded, "the judge's queue is full; try again shortly")
	}
	at := len(q.waiting)
	for at > 0 && q.waiting[at-1].round > p.round {
		at--
	}
	q.waiting = slices.Insert(q.waiting, at, p)
	q.startNext()
	return p, nil
}

func (q *queue) startNext() {
	if len(q.running) < q.workers && len(q.waiting) > 0 {
		next := q.waiting[0]
		q.running, q.waiting, q.round = append(q.running, next), q.waiting[1:], next.round
		close(next.turn)
	}
}

// othersWait reports whether any submission waits for its turn.
func (q *queue) othersWait() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) > 0
}

// position is 1 for the next to start, and for one that need not wait.
func (p *place) position() int {
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	return max(slices.Index(p.queue.waiting, p), 0) + 1
}

// wait returns when the submission may start, with how many are then being judged.
func (p *place) wait(ctx context.Context) (int, error) {
	select {
	case <-p.turn:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	return len(p.queue.running), nil
}

// leave may be called more than once.
func (p *place) leave() {
	q := p.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	isThis := func(other *place) bool { return other == p }
	q.running, q.waiting = slices.DeleteFunc(q.running, isThis), slices.DeleteFunc(q.waiting, isThis)
	q.startNext()
}
