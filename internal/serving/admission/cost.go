package admission

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/trisolver/trisolver/internal/catalog"
)

// Cost is a problem's estimate of what a request takes, beyond reading and
// decoding it. Being right within a factor of three or so is good enough.
type Cost struct {
	// Work is the CPU time of a unary call, or of each frame of a stream.
	Work time.Duration
	// Cells is the size of what a stream keeps in memory, at about six bytes a cell.
	Cells int64
	// Interval is the time between a stream's frames.
	Interval time.Duration
}

// Times returns the work of count steps. It stops at an hour, so that the
// numbers in a request cannot make it overflow.
func Times(count int, step time.Duration) time.Duration {
	return time.Duration(min(float64(count)*float64(step), float64(time.Hour)))
}

// codingWork estimates decoding or encoding a message of size bytes that has so
// many elements in its lists.
func codingWork(size, elements int) time.Duration {
	return Times(size, 8*time.Nanosecond) + Times(elements, 500*time.Nanosecond)
}

// GridStream returns the cost of a stream that sends a grid in each frame. A nil
// interval is the default one.
func GridStream(grid []string, interval *durationpb.Duration) Cost {
	cells := 0
	for _, row := range grid {
		cells += len(row)
	}
	// Each row takes the memory of 64 cells however short it is, which matters in a tall grid.
	cells = max(cells, 64*(len(grid)-64))

	cost := Cost{Work: codingWork(cells, len(grid)), Cells: int64(cells), Interval: catalog.DefaultInterval}
	if interval != nil {
		cost.Interval = interval.AsDuration()
	}
	return cost
}

// HeldRequest returns the cost of a quiet stream that keeps its request, of size bytes, in memory.
func HeldRequest(size int) Cost { return Cost{Cells: int64(size / 6), Interval: time.Second} }
