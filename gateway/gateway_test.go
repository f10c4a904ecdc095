package gateway_test

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/tests/testbed"
)

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var a, b any
	if json.Unmarshal([]byte(got), &a) != nil || json.Unmarshal([]byte(want), &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestRequestsAreStrict(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--judge", testbed.Unused(t))
	const solve, watch = "/v1/bomberman/solve", "/v1/bomberman/watch"
	for _, test := range []struct{ method, path, body, want string }{
		{"POST", solve, `{"grid":["."],"secnod":3}`, `line 1, column 15: bad JSON: unknown field "secnod"`},
		{"POST", solve, `{"grid":["."]} {}`, "line 1, column 16"},
		{"POST", solve, `{"grid":["."],"second":1,"second":2}`, "duplicate"},
		{"POST", solve, `{"grid":["."]`, "bad JSON"},
		{"POST", solve, `{"` + strings.Repeat("é", 5000) + `":1}`, "…"},
		{"POST", solve, "{\"grid\":[\"\xff\"]}", "UTF-8"},
		{"POST", solve + "?second=3", `{"grid":["."]}`, `unknown query "second=3"`},
		{"POST", "/v1/dungeon/text", "1 1\n1 \xff 1\n", "line 2, column 3: byte 0xFF is not UTF-8"},
		{"POST", watch, `{"grid":["."],"to":3}`, `unknown field "to"`},
		{"POST", watch, `{"grid":["x"]}`, "unknown cell"},
		{"POST", watch, `{"grid":["."],"interval":"-1s"}`, "interval"},
		{"GET", watch + "?grid=.&to=3", "", `unknown key "to"`},
		{"GET", watch + "?grid=.&toSecond=3&to_second=4", "", "more than once"},
		{"GET", watch + "?grid=.&toSecond=x", "", `toSecond: "x" is not a 64-bit whole number`},
		{"GET", watch + "?grid=.&interval=1", "", "a duration"},
		{"GET", "/v1/judge/problems?pageSize=x", "", `pageSize: "x" is not a 32-bit whole number`},
		{"GET", "/v1/dungeon/describe?lang=ko", "", `unknown key "lang"`},
		{"GET", "/v1/dungeon/describe?locale=fr", "", "must be en or ko"},
		{"GET", watch + "?grid=%zz", "", "escape"},
		{"GET", watch + "?grid=%ff", "", "UTF-8"},
		{"GET", watch + "?grid=.&fromSecond=2&toSecond=1", "", "before the first"},
		{"GET", watch + "?grid=.", `{"toSecond":1}`, "a GET takes its fields in the query"},
	} {
		message := testbed.Do(t, test.method, s.URL+test.path, test.body).Refusal(t, http.StatusBadRequest, "INVALID_INPUT")
		if testbed.Contains(t, message, test.want); len(message) > 300 {
			t.Errorf("the message has %d bytes", len(message))
		}
	}
}

func TestAWrongValueNamesItsField(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t, "--judge", testbed.Unused(t))
	const room = `{"kind": 1, "attack": 1, "health": 1}`
	for _, test := range []struct{ route, body, field, want string }{
		{"dungeon/solve", `{"rooms": [{"kind": "monster"}]}`, "rooms[0].kind", "ROOM_KIND_MONSTER, ROOM_KIND_POTION"},
		{"dungeon/solve", `{"rooms": [` + room + ",\r\n" + `{"health": 1e10}]}`, "rooms[1].health", "32-bit"},
		{"dungeon/solve", `{"rooms": [` + room + `, [1, 1, 1]]}`, "rooms[1]", "an object"},
		{"dungeon/solve", `{"rooms": ` + room + `}`, "rooms", "a list"},
		{"bomberman/solve", `{"grid": "O."}`, "grid", "a list"},
		{"bomberman/solve", `{"grid": ["폭탄", null]}`, "grid[1]", "a string"},
		{"bomberman/solve", "{\"grid\": [\"\xff\"]}", "grid[0]", "UTF-8"},
		{"bomberman/solve", "\n\t " + `{"second" : 1.5}`, "second", "64-bit"},
		{"bomberman/solve", `{"explain": "yes"}`, "explain", "true or false"},
		{"bomberman/solve", `{"method": "queue"}`, "method", "METHOD_QUEUE"},
		{"bomberman/watch", `{"interval": "100ms"}`, "interval", `"0.1s"`},
		{"bomberman/watch", `{"interval": "2m"}`, "interval", `"120s"`},
		{"bomberman/watch", `{"interval": {"seconds": 1}}`, "interval", `"0.5s"`},
		{"bomberman/watch", `{"to_\u0073econd": []}`, "toSecond", "64-bit"},
		{"judge", `{"reference": {"source": 1}}`, "reference.source", "a string"},
		{"dungeon/solve", `{"rooms": [{"knid": 1}]}`, "body", "unknown field"},
		{"dungeon/solve", `{"attack": 1, "attack": 2}`, "body", "duplicate"},
		{"dungeon/solve", `{"attack": one}`, "body", "bad JSON"},
		{"dungeon/solve", `{"rooms": [` + room + `,]}`, "body", "bad JSON"},
		{"dungeon/solve", ` [{"attack": 1}]`, "body", "bad JSON"},
		{"dungeon/solve", ` 12`, "body", "bad JSON"},
	} {
		reply := testbed.Do(t, "POST", s.URL+"/v1/"+test.route, test.body)
		testbed.Contains(t, reply.Refusal(t, http.StatusBadRequest, "INVALID_INPUT"), test.want)
		testbed.Contains(t, reply.Body, `"field":"`+test.field+`"`, `"line"`, `"column"`)
	}
}

func TestWrongRoutes(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	for _, test := range []struct{ method, path, allow string }{
		{"GET", "/v1/dungeon/solve", "POST"}, {"PUT", "/v1/dungeon/text", "POST"}, {"DELETE", "/v1/bomberman/watch", "GET, POST"}, {"POST", "/healthz", "GET, HEAD"},
		{"POST", "/v1/dungeon/describe", "GET"},
	} {
		reply := testbed.Do(t, test.method, s.URL+test.path, "x")
		if reply.Refusal(t, http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED"); reply.Header.Get("Allow") != test.allow {
			t.Errorf("%s allows %q", test.path, reply.Header.Get("Allow"))
		}
	}
	for _, path := range []string{"/v1/nothing", "/nothing", "/v1/dungeon/solve/"} {
		testbed.Do(t, "GET", s.URL+path, "").Refusal(t, http.StatusNotFound, "NOT_FOUND")
		testbed.Do(t, "POST", s.URL+path, "x").Refusal(t, http.StatusNotFound, "NOT_FOUND")
	}
}

func TestZerosAreWrittenAndUnsetIsNot(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	sameJSON(t, testbed.Do(t, "POST", s.URL+"/v1/chessboard/solve", `{"board":["W"],"size":1}`).Body,
		`{"repaints":0,"row":0,"column":0,"cornerColor":"COLOR_WHITE","mask":[]}`)
	sameJSON(t, testbed.Do(t, "POST", s.URL+"/v1/dungeon/solve", `{"attack":1,"rooms":[{"kind":2,"attack":1,"health":1}]}`).Body, `{"maxHp":"1","steps":[]}`)
	testbed.Do(t, "POST", s.URL+"/v1/chessboard/solve", `{"board":["W"],"size":0}`).Refusal(t, http.StatusBadRequest, "INVALID_INPUT")
}

func TestTextIsTheRawBody(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	const utf16 = "\xff\xfe1\x00 \x001\x00\n\x001\x00 \x005\x00 \x003\x00"
	for _, kind := range []string{"application/json", "text/plain", "multipart/form-data", ""} {
		if reply := testbed.Do(t, "POST", s.URL+"/v1/dungeon/text", utf16, "Content-Type", kind); reply.Body != "11\n" {
			t.Errorf("as %q: got %d %s", kind, reply.Status, reply.Body)
		}
	}
	for _, padding := range []int{0, 100_000} { // a body of unknown length, small and large
		response, err := http.Post(s.URL+"/v1/dungeon/text", "", io.MultiReader(strings.NewReader("1 1\n1 5 3"+strings.Repeat("\n", padding))))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(response.Body); string(got) != "11\n" {
			t.Errorf("in chunks: got %s", got)
		}
		_ = response.Body.Close()
	}
}

func TestJSONInUTF16IsReadAndItsListsAreCounted(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	post := func(rows int) testbed.Reply {
		json := `{"second":1,"grid":["O"` + strings.Repeat(`,"O"`, rows-1) + `]}`
		utf16 := "\xfe\xff\x00" + strings.Join(strings.Split(json, ""), "\x00")
		return testbed.Do(t, "POST", s.URL+"/v1/bomberman/solve", utf16)
	}
	if reply := post(1); reply.Status != http.StatusOK {
		t.Errorf("got %d %s", reply.Status, reply.Body)
	}
	if reply := post(5000); !strings.Contains(reply.Body, "too many rows") {
		t.Errorf("got %d %s", reply.Status, reply.Body)
	}
}

func TestTheRestIsServedWhileAServiceIsDown(t *testing.T) {
	testbed.SkipIfShort(t)
	t.Parallel()
	s := testbed.Serve(t)
	each := `"` + strings.Join(testbed.Names, `":"SERVING","`) + `":"SERVING"`
	sameJSON(t, testbed.Do(t, "GET", s.URL+"/readyz", "").Body, `{"status":"SERVING","services":{`+each+`}}`)

	log, stop := testbed.Run(gateway.Command(), s.Flags("--bomberman", testbed.Unused(t))...)
	defer stop()
	address, err := log.Address("gateway")
	if err != nil {
		t.Fatal(err)
	}
	url := "http://" + address
	for _, path := range []string{"solve", "text", "watch"} {
		message := testbed.Do(t, "POST", url+"/v1/bomberman/"+path, "{}").Unavailable(t, "bomberman")
		if message != "the bomberman service is unavailable" {
			t.Errorf("%s: got %q", path, message)
		}
	}
	log.Await(t, "path=/v1/bomberman/solve", "connection refused")
	ready := testbed.Do(t, "GET", url+"/readyz", "")
	ready.Unavailable(t, "bomberman")
	testbed.Contains(t, ready.Body, `"bomberman":"UNAVAILABLE"`, `"dungeon":"SERVING"`, `"code":14`)
	if testbed.Do(t, "GET", url+"/healthz", "").Status != http.StatusOK ||
		testbed.Do(t, "POST", url+"/v1/dungeon/text", "1 1\n1 5 3").Body != "11\n" {
		t.Error("want only /readyz to fail")
	}
}

func TestCORSIsOffUntilOriginsAreListed(t *testing.T) {
	t.Parallel()
	const listed = "https://tutor.example"
	off, on := testbed.Serve(t), testbed.Serve(t, "--cors-origins", listed)
	for _, test := range []struct{ url, origin, want string }{{off.URL, listed, ""}, {on.URL, listed, listed}, {on.URL, "https://other.example", ""}} {
		for _, method := range []string{"OPTIONS", "POST"} {
			reply := testbed.Do(t, method, test.url+"/v1/bomberman/watch", "", "Origin", test.origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers",
				"authorization,baggage,content-encoding,content-type,last-event-id,traceparent")
			if got := reply.Header.Get("Access-Control-Allow-Origin"); got != test.want {
				t.Errorf("%s from %s allows %q, want %q", method, test.origin, got, test.want)
			}
		}
	}
}

func gzipped(text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestGzipBodiesAreAcceptedWithinTheLimits(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	const input = "1 1\n1 5 3\n"
	post := func(path, body, encoding string) testbed.Reply {
		return testbed.Do(t, "POST", s.URL+"/v1/dungeon/"+path, body, "Content-Encoding", encoding)
	}
	for _, reply := range []testbed.Reply{
		post("text", gzipped(input), "gzip"),
		post("text", gzipped(input), ""),
		post("text", gzipped(input+strings.Repeat(" ", 1<<20)), "GZIP"),
		post("check", gzipped(`{"input":"1 1\n1 5 3"}`), "gzip"),
	} {
		if reply.Status != http.StatusOK || !strings.Contains(reply.Body, "11") {
			t.Errorf("got %d %s", reply.Status, reply.Body)
		}
	}
	post("text", gzipped(strings.Repeat(" ", 32<<20+1)), "gzip").Refusal(t, http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
	for want, reply := range map[string]testbed.Reply{
		"invalid header":      post("text", input, "gzip"),
		"unexpected EOF":      post("text", gzipped(input)[:20], "gzip"),
		"br is not supported": post("text", "\x1b\xff", "br"),
	} {
		testbed.Contains(t, reply.Refusal(t, http.StatusBadRequest, "INVALID_INPUT"), want)
	}
}

func TestRepliesButNotStreamsAreCompressedForCallersThatAsk(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	trace := func(encoding string) testbed.Reply {
		return testbed.Do(t, "POST", s.URL+"/v1/dungeon/trace", `{"input":"1 2\n1 5 6","method":"binary-search"}`, "Accept-Encoding", encoding)
	}
	plain, packed := trace("gzip;q=0"), trace("br, gzip")
	unpacking, err := gzip.NewReader(strings.NewReader(packed.Body))
	if err != nil {
		t.Fatal(err)
	}
	unpacked, _ := io.ReadAll(unpacking)
	if string(unpacked) != plain.Body || packed.Header.Get("Content-Encoding") != "gzip" || plain.Header.Get("Vary") != "Accept-Encoding" {
		t.Errorf("got %v and %v", plain.Header, packed.Header)
	}

	stream := testbed.Open(t, "GET", s.URL+"/v1/bomberman/watch?interval=60s&grid="+strings.Repeat("O", 2000), "", "Accept-Encoding", "gzip")
	if first, err := bufio.NewReader(stream.Body).ReadString('\n'); !strings.HasPrefix(first, `{"result"`) {
		t.Errorf("the stream begins with %.20q, %v", first, err)
	}
}

func TestHeadersThatMetadataCannotCarryAreDropped(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	for _, name := range []string{"Authorization", "X-Forwarded-For", "X-Forwarded-Host"} {
		for _, path := range []string{"solve", "watch"} {
			body := map[string]string{"solve": `{"grid":["O"]}`, "watch": `{"grid":["O"],"toSecond":0}`}[path]
			for _, value := range []string{"한글", strings.Repeat("x", 70_000)} {
				if reply := testbed.Do(t, "POST", s.URL+"/v1/bomberman/"+path, body, name, value); reply.Status != http.StatusOK {
					t.Errorf("%s with %s: got %s", path, name, reply.Body)
				}
			}
		}
	}
}
