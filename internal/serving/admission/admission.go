// Package admission decides what a server takes on. The services and the gateway
// use it alike, and it has one rule:
//
// Cheap work always has a reserve of CPU, bytes and streams. Costly work waits
// for its turn, and is refused as overloaded if the wait is long.
//
// Each call has a Reservation, which grows with what the call really uses.
package admission

import (
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
)

const (
	// SmallBytes is the size of the largest request that is cheap. A
	// Bomberman grid of the contest's size fits.
	SmallBytes = 64 << 10
	// CallBytes is what any call is charged, however short its request.
	CallBytes = 4 << 10

	// cheapWork is the most CPU time that a call may use without a turn.
	cheapWork = 500 * time.Microsecond
	// A stream is cheap if it is no larger than the contest's and no faster than this.
	cheapCells    = 200 * 200
	cheapInterval = 100 * time.Millisecond

	// smallReplyBytes is the largest cheap reply, which is an explained grid.
	smallReplyBytes = 2 * SmallBytes
	// reservedCalls is how many of the largest cheap requests, or replies, the reserve would hold.
	reservedCalls = 256
	// maxWaiting bounds each queue, since a waiting call holds buffers that nothing else counts.
	maxWaiting = 1000
	// maxCostlyStreams is low because fast streams fill every buffer on their
	// way, and more of them would only divide the same CPU time.
	maxCostlyStreams = 1000

	// maxWait is how long a call may wait in all. A call that waits this long
	// in the gateway and again in a service is still within the default timeout.
	maxWait = 3 * time.Second
)

// Limits are the sizes of a budget.
type Limits struct {
	// RequestBytes bounds the costly requests that are held at once.
	RequestBytes int64
	// Streams bounds the open streams, and Cells the cells in all their grids.
	Streams, Cells int64
}

// Budget is what one server may hold at once.
type Budget struct {
	requests, replies, streams, cells *pool
	queue                             *Queue
}

// New returns a budget whose costly work takes its turns from queue. With a
// nil queue, nothing waits for the CPU.
func New(limits Limits, queue *Queue) *Budget {
	// An explained answer can be three times as large as its request.
	replyBytes := 3 * limits.RequestBytes
	// A quarter of the streams and of the cells is kept for cheap streams.
	costlyStreams := min(limits.Streams, 2*maxCostlyStreams) * 3 / 4
	costlyStreams = min(costlyStreams, maxCostlyStreams)
	return &Budget{
		requests: newBytePool(limits.RequestBytes, SmallBytes, i18n.F("bytes of requests in flight")),
		replies:  newBytePool(replyBytes, smallReplyBytes, i18n.F("bytes of unread replies")),
		streams:  &pool{size: limits.Streams, forCostly: costlyStreams, unit: i18n.F("open streams")},
		cells:    &pool{size: limits.Cells, forCostly: limits.Cells / 4 * 3, unit: i18n.F("cells in open streams")},
		queue:    queue,
	}
}

// Use is an amount of each thing that a budget bounds.
type Use struct{ Bytes, Streams, Cells int64 }

// InUse returns how much is held now.
func (b *Budget) InUse() Use {
	return Use{
		Bytes:   b.requests.inUse() + b.replies.inUse(),
		Streams: b.streams.inUse(),
		Cells:   b.cells.inUse(),
	}
}
