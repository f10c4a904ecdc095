package api_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	spb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/codes"
	reflectionv1 "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/trisolver/trisolver/client"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// apiCase is one call, written as the JSON of its messages.
type apiCase struct {
	rpc, request string // rpc is like "dungeon/Solve"
	want         string // the response; or for a refusal, "FIELD|part of the message"
}

func serviceName(service string) string {
	return fmt.Sprintf("trisolver.%s.v1.%sService", service, strings.ToUpper(service[:1])+service[1:])
}

// messages returns a case's request, decoded, and an empty response.
func (c apiCase) messages(t *testing.T) (request, response proto.Message) {
	service, method, _ := strings.Cut(c.rpc, "/")
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(serviceName(service) + "." + method))
	if err != nil {
		t.Fatal(err)
	}
	in, _ := protoregistry.GlobalTypes.FindMessageByName(found.(protoreflect.MethodDescriptor).Input().FullName())
	out, _ := protoregistry.GlobalTypes.FindMessageByName(found.(protoreflect.MethodDescriptor).Output().FullName())
	request = in.New().Interface()
	parse(t, c.request, request)
	return request, out.New().Interface()
}

// route makes a call in one of the three ways.
type route func(t *testing.T, c apiCase, request, response proto.Message) error

func routes(t *testing.T, s *testbed.System) map[string]route {
	library := s.Client(t)
	return map[string]route{
		"gRPC": func(t *testing.T, c apiCase, request, response proto.Message) error {
			service, method, _ := strings.Cut(c.rpc, "/")
			return testbed.Dial(t, s.Addresses[service]).Invoke(t.Context(), "/"+serviceName(service)+"/"+method, request, response)
		},
		"REST": func(t *testing.T, c apiCase, request, response proto.Message) error {
			return byREST(t, s.URL, c, request, response)
		},
		"client": func(t *testing.T, c apiCase, request, response proto.Message) error {
			reply, err := byClient(t.Context(), library, c, request)
			if err == nil {
				proto.Merge(response, reply)
			}
			return err
		},
	}
}

// overREST returns a case's path and body, and whether the route is raw text.
func (c apiCase) overREST(request proto.Message) (path, body string, raw bool) {
	if service, raw := strings.CutSuffix(c.rpc, "/SolveText"); raw {
		return "/v1/" + service + "/text", request.(interface{ GetInput() string }).GetInput(), true
	}
	return "/v1/" + strings.ToLower(c.rpc), c.request, false
}

func decodeREST(body string, raw bool, response proto.Message) error {
	if raw {
		body = jsonOf("output", body)
	}
	return protojson.Unmarshal([]byte(body), response)
}

func parse(t *testing.T, text string, message proto.Message) {
	t.Helper()
	if err := protojson.Unmarshal([]byte(text), message); err != nil {
		t.Fatal(err)
	}
}

func byREST(t *testing.T, url string, c apiCase, request, response proto.Message) error {
	path, body, raw := c.overREST(request)
	reply := testbed.Do(t, http.MethodPost, url+path, body)
	if reply.Status == http.StatusBadRequest {
		refusal := new(spb.Status)
		parse(t, reply.Body, refusal)
		return status.ErrorProto(refusal)
	}
	if kind := reply.Header.Get("Content-Type"); reply.Status != http.StatusOK || raw != strings.HasPrefix(kind, "text/plain") {
		t.Fatalf("got %d as %s: %.300s", reply.Status, kind, reply.Body)
	}
	return decodeREST(reply.Body, raw, response)
}

func byClient(ctx context.Context, library *client.Client, c apiCase, request proto.Message) (proto.Message, error) {
	switch r := request.(type) {
	case *bombermanv1.SolveRequest:
		return library.Bomberman.Solve(ctx, client.BombermanPuzzle{Grid: r.Grid, Second: r.Second, Method: r.Method, Explain: r.Explain})
	case *chessboardv1.SolveRequest:
		return library.Chessboard.Solve(ctx, client.ChessboardPuzzle{Board: r.Board, Size: r.GetSize(), Method: r.Method, Explain: r.Explain})
	case *dungeonv1.SolveRequest:
		return library.Dungeon.Solve(ctx, client.DungeonPuzzle{Attack: r.Attack, Rooms: r.Rooms, Method: r.Method, Explain: r.Explain})
	case *bombermanv1.SolveTextRequest:
		output, err := library.Bomberman.SolveText(ctx, r.Input)
		return &bombermanv1.SolveTextResponse{Output: output}, err
	case *chessboardv1.SolveTextRequest:
		output, err := library.Chessboard.SolveText(ctx, r.Input)
		return &chessboardv1.SolveTextResponse{Output: output}, err
	case *dungeonv1.SolveTextRequest:
		output, err := library.Dungeon.SolveText(ctx, r.Input)
		return &dungeonv1.SolveTextResponse{Output: output}, err
	}
	service := library.Services()[slices.Index(testbed.Names, strings.Split(c.rpc, "/")[0])]
	switch r := request.(type) {
	case *judgev1.CheckRequest:
		return service.Check(ctx, r.Input, r.Output)
	case *judgev1.GenerateRequest:
		return service.Generate(ctx, client.Seed(r.GetSeed()), client.Profile(r.Profile), client.Variant(r.Variant))
	}
	return nil, fmt.Errorf("no client call for %s", c.rpc)
}

func jsonOf(key, value string) string {
	encoded, _ := json.Marshal(map[string]string{key: value})
	return string(encoded)
}

// list returns a JSON array of count copies of element.
func list(element string, count int) string {
	return "[" + strings.Repeat(element+",", count-1) + element + "]"
}

func rows(cell string, count, width int) string {
	return list(`"`+strings.Repeat(cell, width)+`"`, count)
}

func lines(line string, count int) string { return strings.Repeat(line+"\n", count) }

func runEverywhere(t *testing.T, cases []apiCase) {
	t.Parallel()
	for name, call := range routes(t, testbed.Serve(t)) {
		for i, c := range cases {
			t.Run(fmt.Sprintf("%s/%s/%d", name, c.rpc, i), func(t *testing.T) {
				request, got := c.messages(t)
				want := proto.Clone(got)
				err := call(t, c, request, got)
				if field, part, refused := strings.Cut(c.want, "|"); refused {
					checkRefusal(t, err, field, part)
				} else if parse(t, c.want, want); err != nil || !proto.Equal(got, want) {
					t.Errorf("got %.300s, %v\nwant %.300s", fmt.Sprint(got), err, c.want)
				}
			})
		}
	}
}

func checkRefusal(t *testing.T, err error, field, part string) {
	t.Helper()
	s := status.Convert(err)
	if s.Code() != codes.InvalidArgument || len(s.Details()) != 2 {
		t.Fatalf("got %v with details %v", err, s.Details())
	}
	testbed.Contains(t, s.Message(), part)
	if info := s.Details()[0].(*errdetails.ErrorInfo); strings.Contains(part, "limit") != (info.GetReason() == "LIMIT_EXCEEDED") {
		t.Errorf("the reason is %s", info.GetReason())
	}
	if got := s.Details()[1].(*errdetails.BadRequest).GetFieldViolations()[0].GetField(); got != field {
		t.Errorf("the field is %q, want %q", got, field)
	}
}

const threeRooms = `"attack":2,"rooms":[{"kind":1,"attack":5,"health":6},{"kind":"ROOM_KIND_POTION","attack":1,"health":99},{"kind":1,"attack":4,"health":10}]`

func TestAnswers(t *testing.T) {
	runEverywhere(t, []apiCase{
		{"bomberman/Solve", `{"grid":["...",".O.","..."],"second":3}`, `{"second":3,"phase":"PHASE_EXPLODE","grid":["O.O","...","O.O"],"bombCount":4}`},
		{"bomberman/Solve", `{"grid":["O."]}`, `{"phase":"PHASE_INITIAL","grid":["O."],"bombCount":1}`},
		{"bomberman/Solve", `{"grid":["O."],"second":1,"method":"METHOD_QUEUE"}`, `{"second":1,"phase":"PHASE_WAIT","grid":["O."],"bombCount":1}`},
		{"bomberman/Solve", `{"grid":["O."],"second":2,"method":"METHOD_TIMERS","explain":true}`, `{"second":2,"phase":"PHASE_PLANT","grid":["OO"],"bombCount":2,"fuses":["13"]}`},
		{"bomberman/Solve", `{"grid":["O.."],"second":"9223372036854775807"}`, `{"second":"9223372036854775807","phase":"PHASE_EXPLODE","grid":["..O"],"bombCount":1}`},
		{"bomberman/SolveText", `{"input":"\ufeff예제 입력 1\r\n1, 2, 5\r\n0 ."}`, `{"output":"OO\n"}`},
		{"chessboard/Solve", `{"board":["BBW","BWB"],"size":2}`, `{"column":1,"cornerColor":"COLOR_BLACK"}`},
		{"chessboard/Solve", `{"board":["BB","BB"],"size":2,"method":"METHOD_BRUTE_FORCE","explain":true}`, `{"repaints":2,"cornerColor":"COLOR_WHITE","mask":["X.",".X"]}`},
		{"chessboard/Solve", `{"board":` + rows("W", 8, 8) + `}`, `{"repaints":32,"cornerColor":"COLOR_WHITE"}`},
		{"chessboard/SolveText", `{"input":"2 3 2\nBBW\nBWB\n"}`, `{"output":"0\n"}`},
		{"dungeon/Solve", `{` + threeRooms + `,"method":"METHOD_BINARY_SEARCH"}`, `{"maxHp":13,"criticalRoom":2}`},
		{"dungeon/Solve", `{` + threeRooms + `,"explain":true}`, `{"maxHp":13,"criticalRoom":2,"steps":[{"blows":3,"hpChange":-10,"hp":3,"attack":2},
			{"hpChange":10,"hp":13,"attack":3},{"blows":4,"hpChange":-12,"hp":1,"attack":3}]}`},
		{"dungeon/Solve", `{"attack":1,"rooms":[{"kind":1,"attack":1,"health":2}]}`, `{"maxHp":2,"criticalRoom":0}`},
		{"dungeon/Solve", `{"attack":1,"rooms":[{"kind":2,"attack":1,"health":2}]}`, `{"maxHp":1}`},
		{"dungeon/SolveText", `{"input":"3 2\n1 5 6\n2 1 99\n1 4 10\n"}`, `{"output":"13\n"}`},
		{"bomberman/Check", `{"input":"1 2 5\nO.","output":"OO \r\n\r\n"}`, `{"verdict":"VERDICT_ACCEPTED","expected":"OO\n"}`},
		{"chessboard/Check", `{"input":"1 1 1\nW"}`,
			`{"verdict":"VERDICT_WRONG_ANSWER","expected":"0\n","difference":{"line":1,"column":1,"expected":"0"},
			"observations":[{"id":"no-output","text":"The program prints nothing.","kind":"OBSERVATION_KIND_PRESENTATION"}]}`},
		{"dungeon/Check", `{"input":"1 2\n1 5 5","output":"10"}`, `{"verdict":"VERDICT_WRONG_ANSWER","expected":"11\n",
			"difference":{"line":1,"column":2,"expected":"11","actual":"10"},"mistakes":[{"id":"one-short","explanation":
			"The hero dies at 0 HP, so the answer is one more than the largest loss of HP. Here that loss is 10, so the answer is 11."}]}`},
		{"chessboard/Generate", `{"seed":0,"profile":"PROFILE_EDGE","variant":25682}`, `{"input":"1 1 1\nB\n","output":"0\n"}`},
		{"dungeon/Generate", `{"seed":4,"profile":"PROFILE_LARGEST"}`,
			`{"seed":4,"output":"123455876544000001\n",` + jsonOf("input", "123456 1\n"+lines("1 1000000 1000000", 123_456))[1:]},
	})
}

func TestRefusals(t *testing.T) {
	runEverywhere(t, []apiCase{
		{"bomberman/Solve", `{}`, "grid|must be at least 1"},
		{"bomberman/Solve", `{"grid":[""]}`, "grid[0]|must be at least 1"},
		{"bomberman/Solve", `{"grid":["..","."]}`, "grid[1]|has 1 cell, but the first row has 2"},
		{"bomberman/Solve", `{"grid":[".o"]}`, "grid[0]|in character 2, unknown cell 'o'"},
		{"bomberman/Solve", `{"grid":["."],"second":-1}`, "second|must be at least 0"},
		{"bomberman/Solve", `{"grid":["."],"method":9}`, "method|9 is not a known value"},
		{"bomberman/Solve", `{"grid":` + rows(".", 4097, 1) + `}`, "grid|the limit is 4096"},
		{"bomberman/Solve", `{"grid":` + rows(".", 1, 4097) + `}`, "grid[0]|the limit is 4096"},
		{"bomberman/Solve", `{"grid":["."],"second":201,"method":"METHOD_QUEUE"}`, "second|the limit is 200"},
		{"bomberman/Solve", `{"grid":` + rows(".", 1, 201) + `,"method":"METHOD_TIMERS"}`, "grid|the limit is 200"},
		{"bomberman/SolveText", `{"input":"2 2 1\n..\n.X\n"}`, "input|line 3, column 2: unknown cell 'X'"},
		{"bomberman/SolveText", `{"input":"999999999 999999999 3\n.\n"}`, "input|the limit is 4096"},
		{"chessboard/Solve", `{"board":["B"]}`, "size|a window of size 8 does not fit a 1×1 board"},
		{"chessboard/Solve", `{"board":["B"],"size":-1}`, "size|must be at least 1"},
		{"chessboard/Solve", `{"board":` + rows("B", 51, 8) + `,"method":"METHOD_BRUTE_FORCE"}`, "board|the limit is 50"},
		{"chessboard/SolveText", `{}`, "input|line 1: the input ends before its header"},
		{"dungeon/Solve", `{"attack":1}`, "rooms|must be at least 1"},
		{"dungeon/Solve", `{"attack":1000001,"rooms":[{}]}`, "attack|the limit is 1000000"},
		{"dungeon/Solve", `{"attack":1,"rooms":[{"attack":1,"health":1}]}`, "rooms[0].kind|1 (monster) or 2 (potion)"},
		{"dungeon/Solve", `{"attack":1,"rooms":[{"kind":1,"attack":1,"health":1},{"kind":2,"attack":1}]}`, "rooms[1].health|must be at least 1"},
		{"dungeon/SolveText", `{"input":"1500001 1\n"}`, "input|the limit is 1500000"},
		{"dungeon/Check", `{"input":"1 1\n3 1 1","output":"1"}`, "input|line 2, column 1"},
		{"bomberman/Generate", `{"variant":1018}`, "variant|[16918 16919]"},
		{"bomberman/Generate", `{"profile":9}`, "profile|9 is not a known value"},
	})
}

func TestLargestContestInputs(t *testing.T) {
	testbed.SkipIfShort(t)
	runEverywhere(t, []apiCase{
		{"bomberman/Solve", `{"grid":` + rows("O", 200, 200) + `,"second":999999997}`,
			`{"second":999999997,"phase":"PHASE_EXPLODE","bombCount":40000,"grid":` + rows("O", 200, 200) + `}`},
		{"bomberman/SolveText", jsonOf("input", "200 200 199\n"+lines(strings.Repeat("O.", 100), 200)), jsonOf("output", lines(strings.Repeat(".", 200), 200))},
		{"chessboard/Solve", `{"board":` + rows("B", 2000, 2000) + `,"size":1001}`, `{"repaints":501000,"cornerColor":"COLOR_BLACK"}`},
		{"chessboard/SolveText", jsonOf("input", "2000 2000 2000\n"+lines(strings.Repeat("W", 2000), 2000)), `{"output":"2000000\n"}`},
		{"dungeon/Solve", `{"attack":1,"rooms":` + list(`{"kind":1,"attack":1000000,"health":1000000}`, 123_456) + `}`, `{"maxHp":"123455876544000001","criticalRoom":123455}`},
		{"dungeon/SolveText", jsonOf("input", "123456 1\n"+lines("1 1000000 1000000", 123_456)), `{"output":"123455876544000001\n"}`},
	})
}

func TestReflectionListsEachService(t *testing.T) {
	t.Parallel()
	s := testbed.Serve(t)
	for _, name := range testbed.Names {
		stream, err := reflectionv1.NewServerReflectionClient(testbed.Dial(t, s.Addresses[name])).ServerReflectionInfo(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		_ = stream.Send(&reflectionv1.ServerReflectionRequest{MessageRequest: &reflectionv1.ServerReflectionRequest_ListServices{}})
		reply, err := stream.Recv()
		testbed.Contains(t, fmt.Sprint(reply, err), serviceName(name), "grpc.health.v1.Health")
	}
}
