// Package limits holds the bounds on what the services accept. The solvers,
// the gateway and the client all refuse by these numbers.
package limits

import (
	"math"
	"time"

	"github.com/trisolver/trisolver/internal/fault"
)

const (
	// Side bounds the rows and the columns of a grid or board.
	Side = 4096
	// Rooms bounds the rooms of a dungeon.
	Rooms = 1_500_000
	// ExplainedRooms bounds the rooms of a dungeon that is explained step by step.
	ExplainedRooms = 200_000
	// Value bounds every attack and health.
	Value = 1_000_000
	// Simulated bounds the sides and the second for Bomberman's slow methods.
	Simulated = 200
	// BruteForceSide bounds the sides for the chessboard's slow method.
	BruteForceSide = 50
	// Frames bounds the messages of one stream.
	Frames = 1_000_000
	// Interval bounds the time between two frames.
	Interval = time.Minute

	// RequestBytes bounds one request, as protobuf or as an HTTP body.
	RequestBytes = 32 << 20
	// ReplyBytes is enough for any reply. The largest is an explained grid of
	// the largest size: twice 16 MiB of cells, and their framing.
	ReplyBytes = 40 << 20
	// FileBytes bounds a local file, which may be spaced out far more loosely
	// than a request. It is there to end an endless input.
	FileBytes = 4 * RequestBytes
)

// LastSecond checks the range of a stream and returns its last second. With no
// given end, that is where the frames or the int64 seconds run out.
func LastSecond(from int64, to *int64) (int64, error) {
	if err := fault.CheckRange("the first second", from, 0, math.MaxInt64); err != nil {
		return 0, err.In("fromSecond")
	}
	last := from + min(Frames-1, math.MaxInt64-from)
	switch {
	case to == nil:
		return last, nil
	case *to < from:
		return 0, fault.Invalid("the last second, %d, is before the first, %d", *to, from).In("toSecond")
	case *to > last:
		return 0, fault.OverLimit(Frames, "frames a stream", "seconds %d to %d are too many", from, *to).In("toSecond")
	}
	return *to, nil
}
