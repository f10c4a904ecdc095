package bomberman_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman"
)

// These run on synctest's clock, so times are exact and take no time.
func TestFramesAreDueByTheClock(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		interval *durationpb.Duration
		sending  []time.Duration // how long each frame takes to send
		want     []time.Duration
	}{
		"a second by default":   {nil, []time.Duration{0, 0, 0}, []time.Duration{0, 1000 * ms, 2000 * ms}},
		"no drift":              {durationpb.New(100 * ms), []time.Duration{30 * ms, 30 * ms, 0}, []time.Duration{0, 100 * ms, 200 * ms}},
		"catching up":           {durationpb.New(100 * ms), []time.Duration{250 * ms, 0, 0, 0}, []time.Duration{0, 250 * ms, 250 * ms, 300 * ms}},
		"as fast as it is read": {durationpb.New(0), []time.Duration{7 * ms, 0}, []time.Duration{0, 7 * ms}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var got []time.Duration
			start := time.Now()
			request := &pb.WatchRequest{Grid: []string{"O."}, ToSecond: new(int64(len(test.want) - 1)), Interval: test.interval}
			err := bomberman.Play(t.Context(), request, func(frame *pb.WatchResponse) error {
				got = append(got, time.Since(start))
				time.Sleep(test.sending[frame.GetSecond()])
				return nil
			})
			if err != nil || !slices.Equal(got, test.want) || time.Since(start) != got[len(got)-1] {
				t.Errorf("%s: frames at %v, the end at %v, %v", name, got, time.Since(start), err)
			}
		})
	}
}

func TestAStreamEndsWithItsCallerOrWithInt64(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var seconds []int64
		collect := func(frame *pb.WatchResponse) error {
			seconds = append(seconds, frame.GetSecond())
			return nil
		}
		ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
		defer cancel()
		cut := bomberman.Play(ctx, &pb.WatchRequest{Grid: []string{"O"}}, collect)
		whole := bomberman.Play(t.Context(), &pb.WatchRequest{Grid: []string{"O"}, FromSecond: math.MaxInt64 - 1}, collect)
		if !errors.Is(cut, context.DeadlineExceeded) || whole != nil || !slices.Equal(seconds, []int64{0, 1, math.MaxInt64 - 1, math.MaxInt64}) {
			t.Errorf("got seconds %v, then %v and %v", seconds, cut, whole)
		}
	})
}
