package gateway

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/trisolver/trisolver/internal/serving/admission"
)

const (
	// leastCompressed is about one packet, below which gzip saves no time.
	leastCompressed = 1024
	// compressWork is the CPU time for one byte. A grid takes half of it, and random numbers a little more.
	compressWork = 5 * time.Nanosecond
)

// compressors are reused, since each holds about a megabyte.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // Only an unknown level fails.
	return w
}}

func acceptsGzip(r *http.Request) bool { return accepts(r, "Accept-Encoding", "gzip") }

// compress returns a reply as it is to be sent, and sets the headers that say how.
// It works in memory, so that a slow reader holds neither a turn nor a compressor.
func (b *body) compress(ctx context.Context, reply []byte) []byte {
	b.replyHeader.Add("Vary", "Accept-Encoding")
	if !b.acceptsGzip || len(reply) < leastCompressed {
		return reply
	}
	// Browsers always ask for gzip, and that must not make a cheap call queue.
	// So a reply that would have to wait for a turn goes as it is.
	now, cancel := context.WithTimeout(ctx, 0)
	defer cancel()
	if b.reservation.Work(now, admission.Times(len(reply), compressWork)) != nil {
		return reply
	}
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	defer w.Reset(nil) // Otherwise the pool would keep the reply alive.
	w.Reset(&packed)
	_, _ = w.Write(reply) // A buffer takes every write.
	_ = w.Close()
	b.replyHeader.Set("Content-Encoding", "gzip")
	return packed.Bytes()
}
