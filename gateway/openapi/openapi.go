// Package openapi holds the description of the REST API, which `make generate` writes.
package openapi

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/trisolver/trisolver/internal/command"
)

var (
	//go:embed generated.swagger.json
	swagger []byte
	//go:embed generated.v3.json
	v3 []byte
)

// Documents returns the description as Swagger 2.0 and as OpenAPI 3, by the path that serves each.
func Documents() map[string][]byte {
	stamp := func(document []byte) []byte {
		return bytes.Replace(document, []byte("version not set"), []byte(command.Version()), 1)
	}
	return map[string][]byte{"/openapi.json": stamp(swagger), "/openapi.v3.json": stamp(v3)}
}

var paths = sync.OnceValue(func() map[string]map[string]struct{} {
	var spec struct {
		Paths map[string]map[string]struct{}
	}
	_ = json.Unmarshal(swagger, &spec) // A test checks that the document is whole.
	return spec.Paths
})

// Methods returns the methods of the route at path, as an Allow header lists them, or "" if there is none.
func Methods(path string) string {
	return strings.ToUpper(strings.Join(slices.Sorted(maps.Keys(paths()[path])), ", "))
}
