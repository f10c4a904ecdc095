// Package listlimit counts the rows or rooms of a request before it is decoded.
// Decoding allocates for each one, and 32 MiB can hold sixteen million.
package listlimit

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
)

// list is the repeated field of a request. No request has two.
type list struct {
	field protoreflect.FieldDescriptor
	limit int
	unit  string
}

// find returns the list of a request, unless size is too small to pass any limit.
func find(request proto.Message, size int) (list, bool) {
	if size <= 2*limits.Side {
		return list{}, false
	}
	fields := request.ProtoReflect().Descriptor().Fields()
	for i := range fields.Len() {
		switch field := fields.Get(i); field.Name() {
		case "grid", "board":
			return list{field, limits.Side, "rows"}, true
		case "rooms":
			return list{field, limits.Rooms, "rooms"}, true
		}
	}
	return list{}, false
}

func (l list) check(count int) (int, error) {
	if count > l.limit {
		return 0, fault.OverLimit(int64(l.limit), l.unit, "too many %s", l.unit).In(l.field.JSONName())
	}
	return count, nil
}

// Protobuf counts the list in an encoded request, and refuses one that is too
// long. Short requests count as 0, and malformed data is left to the decoder.
func Protobuf(data []byte, request proto.Message) (int, error) {
	l, ok := find(request, len(data))
	if !ok {
		return 0, nil
	}
	count, wanted := 0, l.field.Number()
	for len(data) > 0 && count <= l.limit {
		number, _, size := protowire.ConsumeField(data)
		if size < 0 {
			break
		}
		if number == wanted {
			count++
		}
		data = data[size:]
	}
	return l.check(count)
}

// JSON is Protobuf for a JSON object: it counts the elements of its arrays.
func JSON(data []byte, request proto.Message) (int, error) {
	l, ok := find(request, len(data))
	if !ok {
		return 0, nil
	}
	count, depth := 0, 0
	for i := 0; i < len(data) && count <= l.limit; i++ {
		switch data[i] {
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			if depth++; depth == 2 {
				count++
			}
		case ']', '}':
			depth--
		case ',':
			if depth == 2 {
				count++
			}
		}
	}
	return l.check(count)
}
