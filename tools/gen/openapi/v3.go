package main

import (
	"context"
	"encoding/json"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
)

// toV3 converts the finished Swagger document, and validates the result.
func toV3(swagger object) object {
	var old openapi2.T
	check(json.Unmarshal(encode(swagger), &old))
	converted, err := openapi2conv.ToV3(&old)
	check(err)
	spec := parse(encode(converted))
	for _, methods := range spec["paths"].(object) {
		for _, operation := range methods.(object) {
			mendOperation(operation.(object))
		}
	}
	merge(spec, parse(patchV3))

	loaded, err := openapi3.NewLoader().LoadFromData(encode(spec))
	check(err)
	check(loaded.Validate(context.Background()))
	return spec
}

// mendOperation gives each response its own content types. Swagger has one list for a whole operation.
func mendOperation(operation object) {
	responses := operation["responses"].(object)
	success := responses["200"].(object)["content"].(object)
	switch {
	case success["text/event-stream"] != nil:
		// Listed as plain JSON, the lines would be decoded as one value.
		merge(success, object{"application/x-ndjson": success["application/json"], "application/json": nil})
		success["text/event-stream"] = object{"schema": object{"type": "string"}}
	case success["text/plain"] != nil:
		delete(success, "application/json")
	}
	if failure, ok := responses["default"].(object); ok {
		merge(failure["content"], object{"text/plain": nil, "text/event-stream": nil})
	}

	// The generator puts an example beside a parameter as an extension, which OpenAPI 3 does not need.
	parameters, _ := operation["parameters"].([]any)
	for _, parameter := range parameters {
		merge(parameter, object{"example": parameter.(object)["x-example"], "x-example": nil})
	}
}
