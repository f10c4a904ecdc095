package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/apijson"
	"github.com/trisolver/trisolver/internal/budget"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	"github.com/trisolver/trisolver/internal/listlimit"
	"github.com/trisolver/trisolver/internal/text"
)

// body stands in for the body of an API request. Generated handlers pass it to
// the marshaler, which is how decoding reaches the request's share of the budget.
type body struct {
	io.ReadCloser
	ctx    context.Context
	length int64 // -1 if unknown
	hold   budget.Hold
	whole  bool // whether it has been read to its end
	// err is why decoding failed. Generated handlers keep only its text.
	err error
}

// admit gives a routed request its body, and takes back its share when it ends.
func (g *gateway) admit(next runtime.HandlerFunc) runtime.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request, params map[string]string) {
		if r.Method == http.MethodPost && r.URL.RawQuery != "" {
			g.fail(w, r, fault.Invalid("unknown query %s: a POST takes its fields in the body", fault.Quote(r.URL.RawQuery)).In("query"))
			return
		}
		r.Header.Del("Grpc-Timeout") // with which grpc-gateway would let a caller override --timeout
		b := &body{ReadCloser: r.Body, ctx: r.Context(), length: r.ContentLength, hold: g.budget.Hold()}
		defer b.hold.Release()
		r.Body = b
		next(w, r, params)
	}
}

// Decode reads the body into a request message, or into a string as raw text.
func (b *body) Decode(into any) error {
	data, err := b.read()
	if err == nil {
		defer data.Free()
		b.whole = true
		err = b.decode(data.ReadOnlyData(), into)
	}
	b.err = err
	return err
}

func (b *body) decode(data []byte, into any) error {
	if err := b.hold.Request(b.ctx, len(data)); err != nil {
		return err
	}
	if input, ok := into.(*string); ok {
		var err error
		*input, err = text.Decode(data)
		return fault.InField("input", err)
	}
	request := into.(proto.Message)
	items, err := listlimit.JSON(data, request)
	if err != nil {
		return err
	}
	if err := b.hold.Request(b.ctx, budget.Weight(request, len(data), items)); err != nil {
		return err
	}
	return apijson.Unmarshal(data, request)
}

// read returns the bytes of the body, having made room for them first. A small
// one is charged only once it has arrived, so that slow senders cannot use up
// the small pool.
func (b *body) read() (mem.Buffer, error) {
	switch {
	case b.length > limits.RequestBytes:
		return nil, fault.TooLarge("the request", limits.RequestBytes)
	case b.length < 0:
		data, err := b.hold.ReadAll(b.ctx, b.ReadCloser)
		return mem.SliceBuffer(data), readFailure(err)
	case b.length > budget.SmallBytes:
		if err := b.hold.Request(b.ctx, int(b.length)); err != nil {
			return nil, err
		}
	}
	pool := mem.DefaultBufferPool()
	data := pool.Get(int(b.length))
	if _, err := io.ReadFull(b.ReadCloser, *data); err != nil {
		pool.Put(data)
		return nil, readFailure(err)
	}
	return mem.NewBuffer(data, pool), nil
}

func readFailure(err error) error {
	if _, refused := errors.AsType[*fault.Error](err); err == nil || refused {
		return err
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return fault.New(fault.SlowSender, "the request took too long to arrive")
	}
	return fault.Invalid("the body could not be read: %v", err).In("body")
}

// marshaler speaks strict JSON for messages. A route whose body is one string
// field, as for SolveText, gets raw text in both directions.
type marshaler struct{}

func (marshaler) NewDecoder(r io.Reader) runtime.Decoder { return r.(*body) }

func (marshaler) ContentType(reply any) string {
	if _, raw := reply.(interface{ XXX_ResponseBody() any }); raw {
		return "text/plain; charset=utf-8"
	}
	return "application/json"
}

func (marshaler) Marshal(reply any) ([]byte, error) {
	switch reply := reply.(type) {
	case string:
		return []byte(reply), nil
	case proto.Message:
		line, err := apijson.Append(nil, reply)
		return append(line, '\n'), err
	}
	return nil, fmt.Errorf("cannot marshal a %T", reply)
}

func (marshaler) Unmarshal(data []byte, into any) error {
	return apijson.Unmarshal(data, into.(proto.Message))
}

func (m marshaler) NewEncoder(w io.Writer) runtime.Encoder {
	return runtime.EncoderFunc(func(reply any) error {
		data, err := m.Marshal(reply)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}
