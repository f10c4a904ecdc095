package gateway

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/limits"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// watchRequest decodes the body of a POST or the query of a GET.
func watchRequest(r *http.Request) (*bombermanv1.WatchRequest, error) {
	request := new(bombermanv1.WatchRequest)
	if r.Method == http.MethodPost {
		return request, r.Body.(*body).Decode(request)
	}
	if r.ContentLength != 0 {
		return nil, fault.Invalid("a GET takes its fields in the query; POST takes a body").In("body")
	}
	return request, decodeQuery(r.URL.RawQuery, request)
}

// decodeQuery is as strict as the JSON decoder; grpc-gateway alone would pass
// over unknown keys.
func decodeQuery(query string, request *bombermanv1.WatchRequest) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return fault.Invalid("%v", err).In("query")
	}
	fields := request.ProtoReflect().Descriptor().Fields()
	seen := map[protoreflect.FieldDescriptor]bool{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		field := fields.ByJSONName(key)
		if field == nil {
			field = fields.ByName(protoreflect.Name(key))
		}
		switch {
		case field == nil:
			return fault.Invalid("unknown key %s", fault.Quote(key)).In("query")
		case seen[field] || len(values[key]) > 1 && !field.IsList():
			return fault.Invalid("given more than once").In(field.JSONName())
		case runtime.PopulateQueryParameters(request, url.Values{key: values[key]}, utilities.NewDoubleArray(nil)) != nil:
			want := map[protoreflect.Kind]string{
				protoreflect.BoolKind: "true or false", protoreflect.Int64Kind: "a 64-bit whole number", protoreflect.MessageKind: "a duration like 0.5s",
			}
			return fault.Invalid("%s is not %s", fault.Quote(values[key][0]), want[field.Kind()]).In(field.JSONName())
		}
		seen[field] = true
	}
	return nil
}

// resume moves request past the second in a Last-Event-ID header, if there is
// one, and reports whether any frames are left.
func resume(request *bombermanv1.WatchRequest, lastEventID string) (bool, error) {
	if lastEventID == "" {
		return true, nil
	}
	seen, err := strconv.ParseInt(lastEventID, 10, 64)
	if err != nil || seen < 0 {
		return false, fault.Invalid("%s is not a second", fault.Quote(lastEventID)).In("Last-Event-ID")
	}
	last, err := limits.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil || seen >= last {
		return false, err
	}
	request.FromSecond, request.ToSecond = max(request.GetFromSecond(), seen+1), &last
	return true, nil
}
