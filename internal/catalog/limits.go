package catalog

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
)

// These limits are enforced in more than one place. A limit that concerns only
// one solver stands in that solver.
const (
	// MaxSide bounds the rows and the columns of a grid or board.
	MaxSide = 4096
	// MaxRooms bounds the rooms of a dungeon.
	MaxRooms = 1_500_000

	// MaxFrames bounds the messages of one stream.
	MaxFrames = 1_000_000
	// MaxInterval bounds the time between two frames.
	MaxInterval = time.Minute
	// DefaultInterval is the time between two frames if the request gives none.
	DefaultInterval = time.Second

	// MaxTests bounds the inputs that a submission brings.
	MaxTests = 1000
	// JudgeHeartbeat is the longest that the judge's stream is quiet.
	JudgeHeartbeat = 2 * time.Second

	// MaxRequestBytes bounds one request, as protobuf or as an HTTP body.
	MaxRequestBytes = 32 << 20
	// MaxReplyBytes is enough for any reply. The largest is an explained grid of
	// the largest size, which has two grids of 16 MiB and their framing.
	MaxReplyBytes = 40 << 20
	// MaxFileBytes bounds a local file, so that an endless input ends. It is
	// generous because a file may be spaced out far more loosely than a request.
	MaxFileBytes = 4 * MaxRequestBytes
)

// LastSecond checks the range of a stream and returns its last second. If to is
// nil, the stream runs until it has MaxFrames or reaches the largest int64.
func LastSecond(from int64, to *int64) (int64, error) {
	if err := fault.CheckRange(i18n.F("the first second"), from, 0, math.MaxInt64); err != nil {
		return 0, err.In("fromSecond")
	}
	last := from + min(MaxFrames-1, math.MaxInt64-from)
	switch {
	case to == nil:
		return last, nil
	case *to < from:
		return 0, fault.Invalid("the last second, %d, is before the first, %d", *to, from).In("toSecond")
	case *to > last:
		return 0, fault.OverLimit(MaxFrames, i18n.F("frames a stream"), "seconds %d to %d are too many", from, *to).In("toSecond")
	}
	return *to, nil
}

// SeedForJudging returns a new seed, which is exact in JavaScript. One for grading is
// too long to be found by trying them all, and any other is short enough to type.
func SeedForJudging(grading bool) int64 {
	if grading {
		return rand.Int64N(1 << 53)
	}
	return rand.Int64N(1e9)
}
