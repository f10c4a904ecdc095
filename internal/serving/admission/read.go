package admission

import (
	"bytes"
	"context"
	"errors"
	"io"

	"google.golang.org/grpc/mem"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
)

// UnknownLength is the length of a request that does not declare one.
const UnknownLength = -1

// firstPiece is read before anything is charged, so that a caller who promises
// much and sends nothing holds nothing.
const firstPiece = 4 << 10

// largestPooled is the size up to which buffers are reused, which saves allocating
// for most requests of the contest's size. Larger ones are left to the collector,
// since a pool would keep them alive where the budget does not count them.
const largestPooled = 4 << 20

// Read reads a request of the given length, into a buffer for the caller to free.
// The buffer doubles each time that it is full, so the share is never more than
// twice what has really been sent.
func (r *Reservation) Read(ctx context.Context, source io.Reader, length int) (mem.Buffer, error) {
	most := length
	if length == UnknownLength {
		most = catalog.MaxRequestBytes + 1 // One byte more shows that it is too large.
	}
	var data mem.Buffer = mem.SliceBuffer(nil)
	defer func() { data.Free() }()
	for data.Len() < most {
		size := min(max(2*data.Len(), firstPiece), most)
		if data.Len() > 0 {
			if err := r.reserveRequest(ctx, size, finalSize(size, length)); err != nil {
				return nil, err
			}
		}
		var err error
		data, err = readMore(source, data, size)
		switch {
		case errors.Is(err, io.EOF) && (length == UnknownLength || data.Len() == length):
			most = data.Len()
		case errors.Is(err, io.EOF):
			return nil, io.ErrUnexpectedEOF
		case err != nil:
			return nil, err
		}
	}
	if length == UnknownLength && data.Len() > catalog.MaxRequestBytes {
		return nil, fault.TooLarge(i18n.F("the request"), catalog.MaxRequestBytes)
	}
	data.Ref() // This reference is the caller's, so the buffer outlives the deferred Free.
	return data, nil
}

// readMore moves data into a new buffer of the given size, and fills the rest from
// source. It frees data. The caller must free the new buffer, even after an error.
func readMore(source io.Reader, data mem.Buffer, size int) (mem.Buffer, error) {
	pool := mem.DefaultBufferPool()
	if size > largestPooled {
		pool = mem.NopBufferPool{}
	}
	larger := pool.Get(size)
	filled := copy(*larger, data.ReadOnlyData())
	data.Free()
	n, err := readSome(source, (*larger)[filled:])
	*larger = (*larger)[:filled+n]
	return mem.NewBuffer(larger, pool), err
}

// finalSize returns what a request may grow to, now that it has reached size.
func finalSize(size, length int) int {
	switch {
	case length != UnknownLength:
		return length
	case size <= SmallBytes:
		return size
	default:
		return catalog.MaxRequestBytes
	}
}

// readSome fills p, or reads until source fails. Unlike io.ReadFull it returns
// the source's own error, which tells a clean end from a broken one.
func readSome(source io.Reader, p []byte) (filled int, err error) {
	for filled < len(p) && err == nil {
		var n int
		n, err = source.Read(p[filled:])
		filled += n
	}
	return filled, err
}

// Inflate reads the plain form of a compressed request that has packedSize bytes
// and is wholly in memory.
func (r *Reservation) Inflate(ctx context.Context, plain io.Reader, packedSize int) ([]byte, error) {
	var data []byte
	var err error
	if packedSize <= SmallBytes {
		data, err = io.ReadAll(io.LimitReader(plain, SmallBytes+1))
		if err != nil || len(data) <= SmallBytes {
			return data, inflateFailure(err)
		}
	}
	// It could have any size now, so it is charged as the largest until it is known.
	if err := r.reserveRequest(ctx, catalog.MaxRequestBytes, catalog.MaxRequestBytes); err != nil {
		return nil, err
	}
	if err := r.Work(ctx, codingWork(catalog.MaxRequestBytes, 0)); err != nil {
		return nil, err
	}
	data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), plain), catalog.MaxRequestBytes+1))
	if len(data) > catalog.MaxRequestBytes {
		return nil, fault.TooLarge(i18n.F("the request"), catalog.MaxRequestBytes)
	}
	r.budget.requests.shrink(&r.request, int64(max(len(data), CallBytes)))
	return data, inflateFailure(err)
}

func inflateFailure(err error) error {
	if err == nil {
		return nil
	}
	return fault.Invalid("the request cannot be decompressed: %v", err)
}
