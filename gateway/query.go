package gateway

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/trisolver/trisolver/internal/api/apijson"
	"github.com/trisolver/trisolver/internal/api/fault"
)

// decodeQuery is as strict as the JSON decoder; grpc-gateway alone would pass
// over unknown keys.
func decodeQuery(query string, request proto.Message) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return fault.Invalid("%v", err).In("query")
	}
	seen := map[protoreflect.FieldDescriptor]bool{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		field := apijson.FieldByKey(request.ProtoReflect().Descriptor(), key)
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
			given := values[key][0]
			expected := apijson.Expected(field, given)
			return fault.Invalid("%s is not %v", fault.Quote(given), expected).In(field.JSONName())
		}
	}
	return nil
}
