// Package openapi holds the description of the REST API, which `make generate` writes.
package openapi

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/trisolver/trisolver/internal/command"
)

//go:embed generated.swagger.json
var swagger []byte

// Spec returns the OpenAPI 2.0 document.
func Spec() []byte {
	return bytes.Replace(swagger, []byte("version not set"), []byte(command.Version()), 1)
}

var paths = sync.OnceValue(func() map[string]json.RawMessage {
	var spec struct{ Paths map[string]json.RawMessage }
	_ = json.Unmarshal(swagger, &spec) // A test checks that the document is whole.
	return spec.Paths
})

// HasPath reports whether the API has a route at path.
func HasPath(path string) bool { return paths()[path] != nil }
