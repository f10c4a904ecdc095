package gateway

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/serving/admission"
	"github.com/trisolver/trisolver/internal/text"
)

// body stands in for the body of an API request. Generated handlers pass it to
// the marshaler, which is how decoding reaches the request's share of the budget.
type body struct {
	io.ReadCloser
	ctx         context.Context
	length      int64  // or admission.UnknownLength
	encoding    string // from the Content-Encoding header
	lists       listlimit.Counters
	reservation *admission.Reservation
	// These two are for encodeReply, which is given only the context.
	acceptsGzip bool
	replyHeader http.Header

	whole bool // whether it has been read to its end
	// err is why decoding failed. Generated handlers keep only its text.
	err error
}

// bodyKey finds the body in a request's context.
type bodyKey struct{}

// Decode reads the body into a request message, or into a string as raw text.
func (b *body) Decode(into any) error {
	// What follows decoding is a wait for the service, which needs no turn here.
	defer b.reservation.EndTurn()
	b.err = b.decode(into)
	return b.err
}

func (b *body) decode(into any) error {
	sent, err := b.read()
	if err != nil {
		return err
	}
	defer sent.Free()
	b.whole = true
	data, err := b.decompress(sent.ReadOnlyData())
	if err != nil {
		return err
	}

	if input, ok := into.(*string); ok {
		noLists := func() (int, error) { return 0, nil }
		if err := b.reservation.Decode(b.ctx, len(data), noLists); err != nil {
			return err
		}
		*input = text.Decode(data)
		return fault.InField("input", text.CheckUTF8(*input))
	}

	request := into.(proto.Message)
	count := func() (int, error) {
		// UTF-16 is converted here, since its bytes must be charged first and its lists counted afterwards.
		data = text.DecodeBytes(data)
		return b.lists.Of(request).JSON(data)
	}
	if err := b.reservation.Decode(b.ctx, len(data), count); err != nil {
		return err
	}
	return apijson.Unmarshal(data, request)
}

// read returns the bytes of the body, as they were sent.
func (b *body) read() (mem.Buffer, error) {
	if b.length > catalog.MaxRequestBytes {
		return nil, fault.TooLarge(i18n.F("the request"), catalog.MaxRequestBytes)
	}
	data, err := b.reservation.Read(b.ctx, b.ReadCloser, int(b.length))
	_, refused := errors.AsType[*fault.Error](err)
	switch {
	case err == nil || refused || errors.Is(err, context.Canceled):
		return data, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fault.New(fault.SlowSender, "the request took too long to arrive")
	default:
		return nil, fault.Invalid("the body could not be read: %v", err).In("body")
	}
}

// decompress undoes gzip. No text begins as gzip does, so the header is not needed.
func (b *body) decompress(data []byte) ([]byte, error) {
	encoding := strings.ToLower(b.encoding)
	switch {
	case encoding == "gzip" || bytes.HasPrefix(data, []byte{0x1f, 0x8b}):
		plain, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, fault.Invalid("the request cannot be decompressed: %v", err).In("body")
		}
		data, err = b.reservation.Inflate(b.ctx, plain, len(data))
		return data, fault.InField("body", err)
	case encoding == "deflate" || encoding == "br" || encoding == "zstd" || encoding == "compress":
		return nil, fault.Invalid("%s is not supported: send the body plain, or with gzip", encoding).In("Content-Encoding")
	}
	return data, nil
}
