package listlimit_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
)

// request has each kind of list: of messages, inside those, packed, and of fixed size.
func request(t *testing.T) protoreflect.MessageDescriptor {
	const source = `name: "test.proto" syntax: "proto3"
		message_type { name: "Request"
			field { name: "shelf_rows" number: 1 label: LABEL_REPEATED type: TYPE_MESSAGE type_name: ".Row" }
			field { name: "weights" number: 2 label: LABEL_REPEATED type: TYPE_DOUBLE }
			field { name: "note" number: 3 label: LABEL_OPTIONAL type: TYPE_STRING } }
		message_type { name: "Row"
			field { name: "cells" number: 1 label: LABEL_REPEATED type: TYPE_INT32 } }`
	description := new(descriptorpb.FileDescriptorProto)
	if err := prototext.Unmarshal([]byte(source), description); err != nil {
		t.Fatal(err)
	}
	file, err := protodesc.NewFile(description, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file.Messages().ByName("Request")
}

func TestEveryKindOfListIsCountedInBothEncodings(t *testing.T) {
	message := request(t)
	counter, err := listlimit.New(message, catalog.Lists{
		"shelf_rows": {Limit: 2, Unit: i18n.F("rows")},
		"cells":      {Limit: 3, Unit: i18n.F("cells")},
		"weights":    {Limit: 2, Unit: i18n.F("weights")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		json    string
		count   int
		refusal string
	}{
		{`{"shelfRows":[{"cells":[1,300]},{"cells":[-1]}],"weights":[1,2],"note":"[,\"weights\":[,,,"}`, 7, ""},
		{`{"shelfRows":[{},{},{}]}`, 0, "too many rows"},
		{`{"shelf_rows":[{},{},{}]}`, 0, "too many rows"},
		{`{"\u0073helfRows":[{},{},{}]}`, 0, "too many rows"},
		{`{"shelfRows":[{"cells":[1,2]},{"cells":[3,4]}]}`, 0, "too many cells"},
		{`{"weights":[1,2,3]}`, 0, "too many weights"},
	} {
		decoded := dynamicpb.NewMessage(message)
		if err := protojson.Unmarshal([]byte(test.json), decoded); err != nil {
			t.Fatal(err)
		}
		encoded, _ := proto.Marshal(decoded)
		check := func(count int, err error) {
			if count != test.count || (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("%s: got %d, %v", test.json, count, err)
			}
		}
		check(counter.JSON([]byte(test.json)))
		check(counter.Protobuf(encoded))
	}
}

func TestAListInsideAnotherNeedsALimitToo(t *testing.T) {
	_, err := listlimit.New(request(t), catalog.Lists{"shelf_rows": {Limit: 2}, "weights": {Limit: 2}})
	if err == nil || !strings.Contains(err.Error(), "Row.cells has no limit") {
		t.Errorf("got %v", err)
	}
}
