package listlimit_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

var two = catalog.List{Limit: 2, Unit: i18n.F("rows")}

func TestListsAreCountedAlikeInBothEncodings(t *testing.T) {
	dungeon, judge := new(dungeonv1.SolveRequest), new(judgev1.JudgeRequest)
	limits := catalog.Lists{"rooms": two, "tests": two, "test_names": two}
	for _, test := range []struct {
		request    proto.Message
		json, want string
	}{
		{dungeon, `{"rooms":[{"kind":1,"attack":2},{}],"attack":1}`, "2 <nil>"},
		{dungeon, `{"rooms":[{},{},{}]}`, "too many rows"},
		{judge, `{"tests":["a,",""],"testNames":["\"tests\":[,,,"],"language":"[,,"}`, "3 <nil>"},
		{judge, `{"testNames":["","",""]}`, "too many rows"},
		{judge, `{"test_names":["","",""]}`, "too many rows"},
		{judge, `{"\u0074ests":["","",""]}`, "too many rows"},
	} {
		counter, err := listlimit.New(test.request.ProtoReflect().Descriptor(), limits)
		if err != nil {
			t.Fatal(err)
		}
		if err := protojson.Unmarshal([]byte(test.json), test.request); err != nil {
			t.Fatal(err)
		}
		encoded, _ := proto.Marshal(test.request)
		if got := fmt.Sprintln(counter.JSON([]byte(test.json))); !strings.Contains(got, test.want) {
			t.Errorf("%s in JSON: got %s", test.json, got)
		}
		if got := fmt.Sprintln(counter.Protobuf(encoded)); !strings.Contains(got, test.want) {
			t.Errorf("%s in protobuf: got %s", test.json, got)
		}
	}
}

func TestARequestWhoseListsWouldGoUncountedIsRefused(t *testing.T) {
	for request, want := range map[proto.Message]string{
		new(dungeonv1.SolveRequest):               "rooms has no limit",
		new(descriptorpb.SourceCodeInfo_Location): "path cannot be limited",     // It packs numbers.
		new(descriptorpb.SourceCodeInfo):          "location cannot be limited", // It nests lists.
		new(structpb.Struct):                      "fields cannot be limited",   // It is a map.
	} {
		_, err := listlimit.New(request.ProtoReflect().Descriptor(), nil)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
