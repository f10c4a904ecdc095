// Package apijson is the JSON form of the API, for the gateway and for the
// command's --json alike.
package apijson

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

// Append writes message on one line, with no line end. Zeros are written too:
// an answer of 0 must not disappear.
func Append(line []byte, message proto.Message) ([]byte, error) {
	return protojson.MarshalOptions{EmitDefaultValues: true}.MarshalAppend(line, message)
}

// Unmarshal decodes a request strictly: unknown fields, unknown enum names and
// data after the value are errors. An empty body is an empty request.
func Unmarshal(data []byte, request proto.Message) error {
	if len(data) == 0 {
		return nil
	}
	if dungeon, ok := request.(*dungeonv1.SolveRequest); ok && unmarshalDungeon(data, dungeon) {
		return nil
	}
	if err := protojson.Unmarshal(data, request); err != nil {
		return explain(err, data, request.ProtoReflect().Descriptor())
	}
	return nil
}
