package apijson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text/excerpt"
)

// This file says why a request was refused. protojson gives only a line and a column, so the field is found from those.

// explain names the field whose value is wrong. Broken syntax and unknown fields are faults of the whole body.
func explain(err error, data []byte, request protoreflect.MessageDescriptor) error {
	line, column, cause := splitError(err)
	refusal := fault.Invalid("bad JSON: %s", cause).In("body")
	if line == 0 || !json.Valid(data) {
		return refusal.At(line, column)
	}
	if wrong, found := valueAt(data, offsetOf(data, line, column), request); found {
		refusal = fault.Invalid("%s must be %v", wrong.path, wrong.expected()).In(wrong.path)
	}
	return refusal.At(line, column)
}

// splitError takes apart protojson's "proto: (line 1:2): cause", whose cause may quote any amount of the request.
func splitError(err error) (line, column int, cause string) {
	cause = strings.ToValidUTF8(excerpt.Start(err.Error(), 120), "")
	cause = strings.TrimLeft(strings.TrimPrefix(cause, "proto:"), " \u00a0")
	if _, rest, ok := strings.Cut(cause, "(line "); ok {
		if _, err := fmt.Sscanf(rest, "%d:%d", &line, &column); err == nil {
			_, cause, _ = strings.Cut(rest, "): ")
		}
	}
	return line, column, cause
}

// offsetOf returns the offset of a line and a column. Both count from 1, and a column is a character.
func offsetOf(data []byte, line, column int) (offset int) {
	for range line - 1 {
		offset += bytes.IndexByte(data[offset:], '\n') + 1
	}
	for range column - 1 {
		_, size := utf8.DecodeRune(data[offset:])
		offset += size
	}
	return offset
}

// value is the value of a field, or one element of a list.
type value struct {
	path      string // such as rooms[0].kind
	field     protoreflect.FieldDescriptor
	isElement bool
	raw       []byte
}

// valueAt returns the value that starts at an offset in a valid request. There is none if a key starts there.
func valueAt(data []byte, offset int, message protoreflect.MessageDescriptor) (v value, found bool) {
	for offset > 0 {
		c, found := childAt(data, offset)
		if !found {
			return value{}, false
		}
		v.isElement = data[0] == '['
		if v.isElement {
			v.path += fmt.Sprintf("[%d]", c.index)
		} else {
			// protojson has accepted every key before the offset, so this one is known.
			v.field = FieldByKey(message, c.key)
			v.path = strings.TrimPrefix(v.path+"."+v.field.JSONName(), ".")
			message = v.field.Message()
		}
		data, offset, v.raw = c.raw, offset-c.start, c.raw
	}
	return v, v.field != nil
}

// child is a member of an object, or an element of a list.
type child struct {
	key   string
	index int
	start int // the offset of raw in its parent
	raw   json.RawMessage
}

// childAt returns the child whose value covers an offset in a valid object or list.
func childAt(parent []byte, offset int) (c child, found bool) {
	decoder := json.NewDecoder(bytes.NewReader(parent))
	opening, _ := decoder.Token()
	for ; decoder.More(); c.index++ {
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			c.key, _ = key.(string)
		}
		if decoder.Decode(&c.raw) != nil {
			break
		}
		if end := int(decoder.InputOffset()); offset < end {
			c.start = end - len(c.raw)
			return c, c.start <= offset
		}
	}
	return c, false
}

// FieldByKey returns the field that a key names, as in JSON or as in the .proto file. It may be nil.
func FieldByKey(message protoreflect.MessageDescriptor, key string) protoreflect.FieldDescriptor {
	if field := message.Fields().ByJSONName(key); field != nil {
		return field
	}
	return message.Fields().ByName(protoreflect.Name(key))
}

func (v value) expected() i18n.Text {
	if v.field.IsList() && !v.isElement {
		return i18n.F("a list")
	}
	return Expected(v.field, strings.Trim(string(v.raw), `"`))
}

// Expected says what one value of a field must be. It suggests a given duration, such as 100ms, in the right form.
func Expected(field protoreflect.FieldDescriptor, given string) i18n.Text {
	switch field.Kind() {
	case protoreflect.BoolKind:
		return i18n.F("true or false")
	case protoreflect.Int32Kind:
		return i18n.F("a 32-bit whole number")
	case protoreflect.Int64Kind:
		return i18n.F("a 64-bit whole number")
	case protoreflect.EnumKind:
		return i18n.F("one of %s", namesOf(field.Enum()))
	case protoreflect.MessageKind:
		if field.Message().FullName() != "google.protobuf.Duration" {
			return i18n.F("an object")
		}
		example, err := time.ParseDuration(given)
		if err != nil {
			example = time.Second / 2
		}
		return i18n.F("a duration in seconds, such as %q", strconv.FormatFloat(example.Seconds(), 'f', -1, 64)+"s")
	default:
		return i18n.F("a string of valid UTF-8")
	}
}

// namesOf lists the values of an enum. The first means that the field is unset, so it is left out.
func namesOf(enum protoreflect.EnumDescriptor) string {
	var names []string
	for i := 1; i < enum.Values().Len(); i++ {
		names = append(names, string(enum.Values().Get(i).Name()))
	}
	return strings.Join(names, ", ")
}
