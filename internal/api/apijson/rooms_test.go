package apijson

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

var knownField = regexp.MustCompile(`^(body|attack|explain|rooms(\[\d\](\.(kind|attack|health))?)?)$`)

func TestTheFastPathAgreesWithProtojson(t *testing.T) {
	tokens := strings.Fields(`{ "attack" : 2 , "rooms" : [ { "kind" : 1 , "attack" : 5 , "health" : 1000000 } , { } ,
		{ "health" : 9 , "kind" : "ROOM_KIND_POTION" } ] , "explain" : true }`)
	strangers := append(slices.Clone(tokens), "0", "01", "-1", "1.0", "1e2", `"7"`, "null", "2147483648", " ", "\n", "\v", `"ROOM_KIND_MONSTER"`, `"\"rooms"`)
	random, fast := rand.New(rand.NewPCG(1, 1)), 0
	for range 30_000 {
		changed := slices.Clone(tokens)
		for range random.IntN(3) {
			at := random.IntN(len(changed))
			changed = slices.Replace(changed, at, at+random.IntN(2), strangers[random.IntN(len(strangers)):][:random.IntN(2)]...)
		}
		data := []byte(strings.Join(changed, " "[:random.IntN(2)]))
		// Finding the field at fault must not panic, wherever the fault is.
		err := Unmarshal(data, new(dungeonv1.SolveRequest))
		if refusal, ok := errors.AsType[*fault.Error](err); ok && !knownField.MatchString(refusal.Field) {
			t.Fatalf("%s is refused in the field %q", data, refusal.Field)
		}
		if got, want := new(dungeonv1.SolveRequest), new(dungeonv1.SolveRequest); unmarshalDungeon(data, got) {
			if fast++; protojson.Unmarshal(data, want) != nil || !proto.Equal(got, want) {
				t.Fatalf("%s reads as %v", data, got)
			}
		}
	}
	if fast < 10_000 {
		t.Errorf("only %d requests took the fast path", fast)
	}
}
