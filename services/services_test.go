package services_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/testcase"
	"github.com/trisolver/trisolver/internal/text"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/tests/testbed"
)

// subject is one service under test, with a running system around it.
type subject struct {
	problem.Description
	system *testbed.System
	client client.Service
}

// promises are what every service must keep. A new service is held to them as
// soon as it is on the list.
var promises = map[string]func(*testing.T, subject){
	"its description is whole":                 isWhole,
	"every method and route gives one answer":  answersAgree,
	"Check accepts what Generate makes":        checkAcceptsGenerate,
	"bad text is refused with its place":       refusesBadText,
	"an empty request is estimated and served": survivesEmptyRequests,
	"a list past its limit is refused":         refusesLongLists,
	"a cancelled Check stops":                  checkStops,
	"it describes itself":                      describesItself,
	"the gateway reports it ready":             isReady,
}

func TestEveryServiceKeepsEveryPromise(t *testing.T) {
	t.Parallel()
	system := testbed.Serve(t)
	library := system.Client(t)
	if len(services.All()) != len(catalog.All()) {
		t.Fatalf("the list has %d services, but the catalog has %d problems", len(services.All()), len(catalog.All()))
	}
	for _, p := range services.All() {
		service, ok := library.Service(p.Name)
		if !ok {
			t.Fatalf("%s is not in the catalog", p.Name)
		}
		for name, promise := range promises {
			t.Run(p.Name+"/"+name, func(t *testing.T) { promise(t, subject{p, system, service}) })
		}
	}
}

func must[V any](value V, err error) func(*testing.T) V {
	return func(t *testing.T) V {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (s subject) tiny(t *testing.T, seed int64, number int) testcase.Instance {
	return must(s.Contest.Generate(seed, testcase.Tiny, number))(t)
}

// eachMethod visits every RPC with an empty request and an empty response for it.
func (s subject) eachMethod(t *testing.T, visit func(path string, request, response proto.Message)) {
	service := must(protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(s.Desc.ServiceName)))(t)
	empty := func(message protoreflect.MessageDescriptor) proto.Message {
		return must(protoregistry.GlobalTypes.FindMessageByName(message.FullName()))(t).New().Interface()
	}
	methods := service.(protoreflect.ServiceDescriptor).Methods()
	for i := range methods.Len() {
		method := methods.Get(i)
		visit("/"+s.Desc.ServiceName+"/"+string(method.Name()), empty(method.Input()), empty(method.Output()))
	}
}

func isWhole(t *testing.T, s subject) {
	for _, part := range []any{s.Description, s.Service, s.Entry, s.Contest} {
		value := reflect.ValueOf(part)
		for i := range value.NumField() {
			name := value.Type().Field(i).Name
			if value.Field(i).IsZero() && !slices.Contains([]string{"Lists", "Diagnosis", "Traces"}, name) {
				t.Errorf("%s.%s is not set", value.Type(), name)
			}
		}
	}
	if s.Entry.Service != s.Desc.ServiceName {
		t.Errorf("the catalog calls the service %s, and its .proto file %s", s.Entry.Service, s.Desc.ServiceName)
	}
	for _, number := range s.Contest.Numbers {
		if s.Contest.Limits[number].Time == 0 || s.Contest.Limits[number].MemoryMiB == 0 {
			t.Errorf("the contest has no limits for %d", number)
		}
	}
	for _, other := range catalog.All() {
		if other.Name != s.Name && other.Address == s.Address {
			t.Errorf("%s has the same address", other.Name)
		}
	}
	for _, profile := range []testcase.Profile{testcase.Tiny, testcase.Edge, testcase.Random, testcase.Largest} {
		if len(s.Contest.Shapes[profile]) == 0 {
			t.Errorf("the contest has no shape for profile %d", profile)
		}
	}
	must(os.Stat("../cmd/" + s.Name + "-service/main.go"))(t)
}

func answersAgree(t *testing.T, s subject) {
	for seed := range int64(6) {
		number := s.Contest.Numbers[int(seed)%len(s.Contest.Numbers)]
		c := s.tiny(t, seed, number)
		if got := testbed.Do(t, http.MethodPost, s.system.URL+"/v1/"+s.Name+"/text", c.Input()).Body; got != c.Output() {
			t.Errorf("the text route answers %q to %q, want %q", got, c.Input(), c.Output())
		}
		puzzle := must(s.Read(text.FromString(t.Context(), c.Input()), number))(t)
		for method := range s.Methods {
			options := problem.Options{Method: method, Explain: true}
			here := must(puzzle.Solve(t.Context(), options))(t)

			request, overGRPC := puzzle.Call(options)
			errGRPC := s.client.Conn().Invoke(t.Context(), "/"+s.Desc.ServiceName+"/Solve", request, overGRPC)
			_, overREST := puzzle.Call(options)
			reply := testbed.Do(t, http.MethodPost, s.system.URL+"/v1/"+s.Name+"/solve", protojson.Format(request))
			errREST := protojson.Unmarshal([]byte(reply.Body), overREST)
			if errGRPC != nil || errREST != nil || !proto.Equal(here, overGRPC) || !proto.Equal(here, overREST) {
				t.Errorf("method %d: here %v, by gRPC %v (%v), by REST %s", method, here, overGRPC, errGRPC, reply.Body)
			}

			var printed, explained bytes.Buffer
			puzzle.Print(text.Page{Writer: &printed}, here)
			puzzle.Explain(text.Page{Writer: &explained}, here)
			if printed.String() != c.Output() || explained.Len() == 0 {
				t.Errorf("method %d prints %q, want %q; and explains %q", method, &printed, c.Output(), &explained)
			}
		}
	}
}

func checkAcceptsGenerate(t *testing.T, s subject) {
	for _, number := range s.Contest.Numbers {
		made := must(s.client.Generate(t.Context(), client.Seed(3),
			client.Profile(judgev1.Profile_PROFILE_EDGE), client.Variant(int32(number))))(t)
		right := must(s.client.Check(t.Context(), made.GetInput(), made.GetOutput()))(t)
		wrong := must(s.client.Check(t.Context(), made.GetInput(), "?"))(t)
		if right.GetVerdict() != judgev1.Verdict_VERDICT_ACCEPTED || wrong.GetVerdict() != judgev1.Verdict_VERDICT_WRONG_ANSWER {
			t.Errorf("%d: the verdicts are %v and %v", number, right.GetVerdict(), wrong.GetVerdict())
		}
	}
}

func refusesBadText(t *testing.T, s subject) {
	input := s.tiny(t, 1, 0).Input() + "more\n"
	_, err := s.client.Check(t.Context(), input, "")
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Line != strings.Count(input, "\n") || refusal.Field != "input" {
		t.Errorf("got %v", err)
	}
}

func survivesEmptyRequests(t *testing.T, s subject) {
	s.eachMethod(t, func(path string, request, response proto.Message) {
		err := s.client.Conn().Invoke(t.Context(), path, request, response)
		if err != nil && !errors.Is(err, client.ErrInvalidInput) {
			t.Errorf("%s: %v", path, err)
		}
	})
}

func refusesLongLists(t *testing.T, s subject) {
	tried := map[string]bool{}
	s.eachMethod(t, func(path string, request, response proto.Message) {
		for name, limit := range s.Lists {
			field := request.ProtoReflect().Descriptor().Fields().ByName(protoreflect.Name(name))
			if field == nil {
				continue
			}
			tried[name] = true
			list := request.ProtoReflect().Mutable(field).List()
			element := list.NewElement()
			for range limit.Limit + 1 {
				list.Append(element)
			}
			err := s.client.Conn().Invoke(t.Context(), path, request, response)
			refusal, ok := errors.AsType[*client.Error](err)
			if !ok || refusal.Limit != int64(limit.Limit) || !strings.Contains(err.Error(), "too many") {
				t.Errorf("%s with too many %s: got %v", path, name, err)
			}
		}
	})
	if len(s.Lists) > 0 && len(tried) == 0 {
		t.Errorf("no request has any of the lists %v", s.Lists)
	}
}

func checkStops(t *testing.T, s subject) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Contest.Check(ctx, s.tiny(t, 1, 0), "?"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func isReady(t *testing.T, s subject) {
	testbed.Contains(t, testbed.Do(t, http.MethodGet, s.system.URL+"/readyz", "").Body, `"`+s.Name+`":"SERVING"`)
}

func describesItself(t *testing.T, s subject) {
	for locale, letters := range map[string]string{"en": "## Input", "ko": "## 입력"} {
		service, _ := s.system.Client(t, client.WithLocale(locale)).Service(s.Name)
		about, overREST := must(service.Describe(t.Context()))(t), new(judgev1.DescribeResponse)
		reply := testbed.Do(t, http.MethodGet, s.system.URL+"/v1/"+s.Name+"/describe?locale="+locale, "")
		if err := protojson.Unmarshal([]byte(reply.Body), overREST); err != nil || !proto.Equal(about, overREST) {
			t.Errorf("REST gives %s", reply.Body)
		}
		ids := map[string]bool{}
		for _, variant := range s.Contest.Mistakes {
			ids[variant.ID] = true
		}
		if about.Title == "" || len(about.Variants) != len(s.Contest.Numbers) || len(about.Methods) != len(s.Methods)-1 || len(about.Mistakes) != len(ids) {
			t.Errorf("got %v", about)
		}
		for _, variant := range about.Variants {
			if !strings.Contains(variant.Statement, "\n\n"+letters+"\n\n") || strings.ContainsAny(variant.Statement, `\${}^_<`) {
				t.Errorf("the statement lacks its headings, or has TeX that internal/problem does not rewrite:\n%s", variant.Statement)
			}
			sample := variant.Samples[0]
			if variant.TimeLimitMs == 0 || must(service.Check(t.Context(), sample.Input, sample.Output))(t).Difference != nil {
				t.Errorf("got %v", variant)
			}
		}
	}
}
