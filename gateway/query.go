package gateway

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// watchRequest decodes the body of a POST or the query of a GET.
func watchRequest(r *http.Request) (*bombermanv1.WatchRequest, error) {
	request := new(bombermanv1.WatchRequest)
	if r.Method == http.MethodPost {
		return request, r.Body.(*body).Decode(request)
	}
	return request, decodeQuery(r.URL.RawQuery, request)
}

// decodeQuery is as strict as the JSON decoder; grpc-gateway alone would pass
// over unknown keys.
func decodeQuery(query string, request proto.Message) error {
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
		if field == nil {
			return fault.Invalid("unknown key %s", fault.Quote(key)).In("query")
		}
		if seen[field] || len(values[key]) > 1 && !field.IsList() {
			return fault.Invalid("given more than once").In(field.JSONName())
		}
		seen[field] = true
		if field.Kind() == protoreflect.StringKind && !utf8.ValidString(strings.Join(values[key], " ")) {
			return fault.Invalid("the text is not UTF-8").In(field.JSONName())
		}
		err := runtime.PopulateQueryParameters(request, url.Values{key: values[key]}, utilities.NewDoubleArray(nil))
		if err != nil {
			return fault.Invalid("%s is not %v", fault.Quote(values[key][0]), queryKinds[field.Kind()]).In(field.JSONName())
		}
	}
	return nil
}

// queryKinds says what a value in a query must be, by the kind of its field.
var queryKinds = map[protoreflect.Kind]i18n.Text{
	protoreflect.BoolKind:    i18n.F("true or false"),
	protoreflect.Int64Kind:   i18n.F("a 64-bit whole number"),
	protoreflect.MessageKind: i18n.F("a duration like 0.5s"),
}

// resume checks the seconds of a request, and moves it past the one in a
// Last-Event-ID header if there is one. It reports whether any frames are left.
func resume(request *bombermanv1.WatchRequest, lastEventID string) (bool, error) {
	last, err := catalog.LastSecond(request.GetFromSecond(), request.ToSecond)
	if err != nil {
		return false, err
	}
	if lastEventID == "" {
		return true, nil
	}
	seen, err := strconv.ParseInt(lastEventID, 10, 64)
	if err != nil || seen < 0 {
		return false, fault.Invalid("%s is not a second", fault.Quote(lastEventID)).In("Last-Event-ID")
	}
	if seen >= last {
		return false, nil
	}
	request.FromSecond, request.ToSecond = max(request.GetFromSecond(), seen+1), &last
	return true, nil
}
