package admission_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/admission"
)

// These run on synctest's clock, so waits are exact and take no time.

func newBudget() *admission.Budget {
	return admission.New(admission.Limits{RequestBytes: catalog.MaxRequestBytes, Streams: 8, Cells: 1 << 20}, admission.NewQueue(2))
}

func overloaded(err error) bool {
	refusal, ok := errors.AsType[*fault.Error](err)
	return ok && refusal.Reason == fault.Overloaded
}

func noLists() (int, error) { return 0, nil }

func TestCheapWorkNeverWaitsAndCostlyWorkIsRefusedInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, start := newBudget(), time.Now()
		busy := b.Reserve()
		err := errors.Join(busy.Work(t.Context(), time.Second), b.Reserve().Work(t.Context(), time.Microsecond))
		if err != nil || time.Since(start) > 0 {
			t.Fatalf("got %v after %v", err, time.Since(start))
		}
		if err := b.Reserve().Work(t.Context(), time.Second); !overloaded(err) || time.Since(start) != 3*time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
		time.AfterFunc(time.Second, busy.Release)
		if err := b.Reserve().Work(t.Context(), time.Second); err != nil {
			t.Errorf("a turn came free, but got %v", err)
		}
	})
}

func TestShortWorkOvertakesLongWorkButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget()
		first := b.Reserve()
		_ = first.Work(t.Context(), time.Second)
		var order []string
		var working sync.WaitGroup
		queue := func(name string, work time.Duration) {
			working.Go(func() {
				h := b.Reserve()
				defer h.Release()
				if h.Work(t.Context(), work) == nil {
					order = append(order, name)
				}
			})
		}
		queue("long", time.Second)
		time.Sleep(time.Second)
		queue("short", time.Millisecond)
		time.Sleep(time.Second)
		queue("short and late", time.Millisecond)
		synctest.Wait()
		first.Release()
		working.Wait()
		if !slices.Equal(order, []string{"short", "long", "short and late"}) {
			t.Errorf("the order is %q", order)
		}
	})
}

func TestASenderHoldsAboutWhatItHasSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget()
		source, sender := io.Pipe()
		defer sender.Close()
		go func() { _, _ = b.Reserve().Read(t.Context(), source, catalog.MaxRequestBytes) }()
		sent := 0
		for _, more := range []int{0, 100, 10_000, 1 << 20} {
			_, _ = sender.Write(make([]byte, more))
			sent += more
			synctest.Wait()
			if held := b.InUse().Bytes; held > int64(2*sent) || sent > admission.CallBytes && held < int64(sent) {
				t.Errorf("it holds %d bytes after sending %d", held, sent)
			}
		}
	})
}

// liveBytes returns the memory that is in use, or kept by a pool.
func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestALargeRequestKeepsAboutTheMemoryThatItIsChargedFor(t *testing.T) {
	if testing.Short() {
		t.Skip("it allocates much memory")
	}
	for _, size := range []int{17 << 20, 30_000_000} {
		for _, length := range []int{size, admission.UnknownLength} {
			b, sent := newBudget(), make([]byte, size)
			before := liveBytes()
			got, err := b.Reserve().Read(t.Context(), bytes.NewReader(sent), length)
			kept := liveBytes() - before
			if err != nil || !bytes.Equal(got.ReadOnlyData(), sent) {
				t.Fatalf("%d bytes, declared as %d, were not read whole: %v", size, length, err)
			}
			const pooled = 10 << 20 // The small buffers that it outgrew are kept for reuse.
			if charged := b.InUse().Bytes; kept > charged+pooled {
				t.Errorf("%d bytes, declared as %d, keep %d but are charged %d", size, length, kept, charged)
			}
		}
	}
}

// trickle gives its bytes a little at a time, so that many readers overlap.
type trickle struct{ io.Reader }

func (r trickle) Read(p []byte) (int, error) {
	time.Sleep(time.Millisecond)
	return r.Reader.Read(p[:min(len(p), 1<<20)])
}

func TestHalfReadRequestsNeverBlockOneAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, random := newBudget(), rand.New(rand.NewPCG(1, 1))
		content := bytes.Repeat([]byte("0123456"), 2<<20)
		var reading sync.WaitGroup
		for range 12 {
			want := content[:random.IntN(len(content))]
			reading.Go(func() {
				h := b.Reserve()
				defer h.Release()
				got, err := h.Read(t.Context(), trickle{bytes.NewReader(want)}, len(want))
				if err != nil || !bytes.Equal(got.ReadOnlyData(), want) || b.InUse().Bytes > catalog.MaxRequestBytes+12*admission.SmallBytes {
					t.Errorf("reading %d bytes with %d in use: %v", len(want), b.InUse().Bytes, err)
				}
			})
		}
		reading.Wait()
		if b.InUse() != (admission.Use{}) {
			t.Errorf("%+v is still in use", b.InUse())
		}
	})
}

func TestAFloodOfOneSizeLeavesRoomForSmallerRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := admission.New(admission.Limits{RequestBytes: catalog.MaxRequestBytes}, nil)
		for _, size := range []int{1 << 20, 60_000, 20_000, 100} {
			admitted := 0
			for b.Reserve().Decode(t.Context(), size, noLists) == nil {
				admitted++
			}
			if admitted < 30 {
				t.Errorf("only %d requests of %d bytes were admitted", admitted, size)
			}
		}
	})
}

func TestCheapStreamsHaveAReserve(t *testing.T) {
	cheap := admission.Cost{Cells: 200 * 200, Interval: 100 * time.Millisecond}
	for name, costly := range map[string]admission.Cost{
		"fast":  {Cells: 1, Interval: 99 * time.Millisecond},
		"large": {Cells: 1 << 18, Interval: time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := newBudget()
			var err error
			for err == nil {
				err = b.Reserve().OpenStream(t.Context(), costly)
			}
			if !overloaded(err) || b.InUse().Streams < 3 {
				t.Errorf("%s: got %v with %+v in use", name, err, b.InUse())
			}
			if err := b.Reserve().OpenStream(t.Context(), cheap); err != nil {
				t.Errorf("%s: a cheap stream got %v", name, err)
			}
		})
	}
}

func TestABlockedStreamLosesItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget()
		blocked := b.Reserve()
		errOpen := blocked.OpenStream(t.Context(), admission.Cost{Cells: 1})
		blocked.EndTurn()
		errFrame := blocked.Frame(t.Context())
		blocked.MayBlock()
		if err := errors.Join(errOpen, errFrame, b.Reserve().Work(t.Context(), time.Second)); err != nil {
			t.Error(err)
		}
	})
}

func TestQueuesHaveAnEnd(t *testing.T) {
	for name, ask := range map[string]func(context.Context, *admission.Reservation) error{
		"for the CPU": func(ctx context.Context, h *admission.Reservation) error { return h.Work(ctx, time.Second) },
		"for bytes": func(ctx context.Context, h *admission.Reservation) error {
			return h.Decode(ctx, catalog.MaxRequestBytes, noLists)
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := newBudget()
			var refused atomic.Int32
			for range 5000 {
				go func() {
					if overloaded(ask(t.Context(), b.Reserve())) {
						refused.Add(1)
					}
				}()
			}
			synctest.Wait()
			if waiting := 5000 - refused.Load(); waiting < 500 || waiting > 2001 {
				t.Errorf("%d calls are waiting %s", waiting, name)
			}
		})
	}
}

func TestAnExplainedGridIsACheapReply(t *testing.T) {
	b := admission.New(admission.Limits{RequestBytes: catalog.MaxRequestBytes}, nil)
	for _, size := range []int{1 << 20, 200_000} {
		for b.Reserve().Reply(t.Context(), size) == nil {
		}
	}
	if err := b.Reserve().Reply(t.Context(), 82_000); err != nil {
		t.Error(err)
	}
}
