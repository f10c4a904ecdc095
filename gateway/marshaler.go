package gateway

import (
	"context"
	"fmt"
	"io"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apijson"
)

// encoded is a reply that is ready to be written.
type encoded []byte

// rawText returns the text of a reply whose route has one string field as its
// response_body, as SolveText does.
func rawText(reply any) (string, bool) {
	wrapper, ok := reply.(interface{ XXX_ResponseBody() any })
	if !ok {
		return "", false
	}
	output, ok := wrapper.XXX_ResponseBody().(string)
	return output, ok
}

// encodeReply charges a service's reply to the budget, and encodes and compresses it in one turn.
// It is apart from the marshaler because that is not told which request it works for.
func encodeReply(ctx context.Context, reply proto.Message) (any, error) {
	b := ctx.Value(bodyKey{}).(*body)
	defer b.reservation.EndTurn()
	if err := b.reservation.Reply(ctx, proto.Size(reply)); err != nil {
		return nil, err
	}
	if output, ok := rawText(reply); ok {
		return encoded(b.compress(ctx, []byte(output))), nil
	}
	line, err := apijson.Append(nil, reply)
	if err != nil {
		return nil, err
	}
	return encoded(b.compress(ctx, append(line, '\n'))), nil
}

// marshaler connects grpc-gateway to body for requests, and to encodeReply for replies.
type marshaler struct{}

func (marshaler) NewDecoder(r io.Reader) runtime.Decoder { return r.(*body) }

func (marshaler) ContentType(reply any) string {
	if _, ok := rawText(reply); ok {
		return "text/plain; charset=utf-8"
	}
	return "application/json"
}

func (marshaler) Marshal(reply any) ([]byte, error) {
	ready, ok := reply.(encoded)
	if !ok {
		return nil, fmt.Errorf("cannot marshal a %T: a stream needs a handler of its own", reply)
	}
	return ready, nil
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
