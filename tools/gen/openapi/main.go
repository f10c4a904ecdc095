// Command openapi finishes the API's description, after buf has generated the routes
// and the schemas. It runs in tools/gen.
//
// patch.json adds what the generator cannot know, such as events and health. Each
// service's examples.json, beside its .proto file, has a request for each RPC.
// patch.v3.json adds what only OpenAPI 3 can say.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"
)

const (
	swaggerFile = "../../gateway/openapi/generated.swagger.json"
	v3File      = "../../gateway/openapi/generated.v3.json"
)

var (
	//go:embed patch.json
	patch []byte
	//go:embed patch.v3.json
	patchV3 []byte
)

type object = map[string]any

func main() {
	generated, err := os.ReadFile(swaggerFile)
	check(err)
	spec := parse(generated)
	merge(spec, parse(patch))
	for path, methods := range spec["paths"].(object) {
		if operation, ok := methods.(object)["post"].(object); ok {
			addExample(spec, strings.Split(path, "/")[2], operation)
		}
	}
	write(swaggerFile, spec)
	write(v3File, toV3(spec))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func parse(content []byte) (parsed object) {
	check(json.Unmarshal(content, &parsed))
	return parsed
}

func encode(value any) []byte {
	content, err := json.MarshalIndent(value, "", "  ")
	check(err)
	return append(content, '\n')
}

func write(path string, spec object) { check(os.WriteFile(path, encode(spec), 0o644)) }

// addExample gives an operation of the named service its example, if it has one.
func addExample(spec object, service string, operation object) {
	content, err := os.ReadFile(fmt.Sprintf("../../proto/trisolver/%s/v1/examples.json", service))
	if errors.Is(err, fs.ErrNotExist) {
		log.Fatalf("the %s service has no examples.json beside its .proto file", service)
	}
	check(err)
	_, rpc, _ := strings.Cut(operation["operationId"].(string), "_")
	example := parse(content)[rpc]
	schema := operation["parameters"].([]any)[0].(object)["schema"].(object)
	ref, _ := schema["$ref"].(string)
	switch {
	case example == nil:
	case ref == "":
		// The body is one string field, which the gateway takes and gives as raw text.
		schema["example"] = example
		merge(operation, object{"consumes": []any{"text/plain"}, "produces": []any{"text/plain", "application/json"}})
	case strings.Contains(ref, "."+service+"."):
		merge(spec["definitions"], object{strings.TrimPrefix(ref, "#/definitions/"): object{"example": example}})
	default:
		// The services share this message, and nothing may stand beside a $ref.
		merge(schema, object{"$ref": nil, "allOf": []any{object{"$ref": ref}}, "example": example})
	}
}

// merge applies changes to spec. Objects merge by key and arrays by index, with
// any extra elements added; null removes a key, and other values replace.
func merge(spec, changes any) any {
	switch changes := changes.(type) {
	case object:
		if spec, ok := spec.(object); ok {
			for key, change := range changes {
				spec[key] = merge(spec[key], change)
				if change == nil {
					delete(spec, key)
				}
			}
			return spec
		}
	case []any:
		if spec, ok := spec.([]any); ok {
			for i, change := range changes {
				if i < len(spec) {
					spec[i] = merge(spec[i], change)
				} else {
					spec = append(spec, change)
				}
			}
			return spec
		}
	}
	return changes
}
