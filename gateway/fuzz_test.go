package gateway

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/api/listlimit"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/serving/admission"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

// FuzzRequest feeds the same bytes to each of the gateway's decoders. They must
// agree with protojson on what is valid, and refuse the rest with a message that
// is short and can be sent.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"attack":2,"rooms":[{"kind":1,"attack":5,"health":6}, {"health": 9, "kind": "ROOM_KIND_POTION", "attack": 1}],"explain":true}`,
		`{"rooms" : [ {"kind":2} , {} ] }`, `{"grid":["\"[,",".O"],"toSecond":"3","interval":"0.5s"}`,
		"grid=O.&grid=..&fromSecond=2&to_second=3&interval=1s&explain=true", "\xff\xfe1\x00\n\x00", "text/event-stream;q=0.5, */*", "12",
	} {
		f.Add([]byte(seed))
	}
	room := admission.New(admission.Limits{RequestBytes: catalog.MaxRequestBytes}, nil)
	lists, err := listlimit.ForProblems(catalog.All()...)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		check := func(err error) {
			if _, ok := errors.AsType[*fault.Error](err); err != nil && (!ok || len(err.Error()) > 1000 || !utf8.ValidString(err.Error())) {
				t.Fatalf("a bad refusal: %q", err)
			}
		}
		decode := func(data []byte, into any) error {
			b := &body{
				ReadCloser:  io.NopCloser(bytes.NewReader(data)),
				ctx:         t.Context(),
				length:      int64(len(data)),
				lists:       lists,
				reservation: room.Reserve(),
			}
			defer b.reservation.Release()
			err := b.Decode(into)
			check(err)
			return err
		}
		// Padding makes the request long enough for its lists to be counted.
		padded := append([]byte(strings.Repeat(" ", 2*catalog.MaxSide+1)), data...)
		for _, got := range []proto.Message{new(dungeonv1.SolveRequest), new(bombermanv1.WatchRequest)} {
			want := proto.Clone(got)
			err, wantErr := decode(padded, got), protojson.Unmarshal(padded, want)
			if len(data) < catalog.MaxSide && ((err == nil) != (wantErr == nil) || err == nil && !proto.Equal(got, want)) {
				t.Fatalf("got %v, %v; protojson gives %v, %v", got, err, want, wantErr)
			}
		}
		var text string
		if decode(data, &text) == nil && !utf8.ValidString(text) {
			t.Fatalf("the text %q is not UTF-8", text)
		}
		request := new(bombermanv1.WatchRequest)
		check(decodeQuery(string(data), request))
		_, err := resume(request, string(data))
		check(err)
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header.Set("Accept", string(data))
		if accepts(r, "Accept", eventStream) && !strings.Contains(strings.ToLower(string(data)), eventStream) {
			t.Fatal("events were not asked for")
		}
	})
}
