// Package apijson is the JSON form of the API, for the gateway and for the
// command's --json alike.
package apijson

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/text/excerpt"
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
		return explain(err)
	}
	return nil
}

// explain rewrites protojson's "proto: (line 1:2): cause", whose cause may quote
// any amount of the request.
func explain(err error) error {
	message := strings.ToValidUTF8(excerpt.Start(err.Error(), 120), "")
	message = strings.TrimLeft(strings.TrimPrefix(message, "proto:"), " \u00a0")
	var line, column int
	if _, rest, ok := strings.Cut(message, "(line "); ok {
		if _, err := fmt.Sscanf(rest, "%d:%d", &line, &column); err == nil {
			_, message, _ = strings.Cut(rest, "): ")
		}
	}
	return fault.Invalid("bad JSON: %s", message).At(line, column).In("body")
}
