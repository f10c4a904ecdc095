package openapi_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 string
	Enum                 []any
	Items                *schema
	Properties           map[string]schema
	AdditionalProperties any
	Example              any
}

type operation struct {
	Summary    string
	Produces   []string
	Parameters []struct {
		Name, In string
		Schema   schema
		Example  any `json:"x-example"`
	}
	Responses map[string]struct{ Schema schema }
}

type document struct {
	Paths       map[string]map[string]operation
	Definitions map[string]schema
}

func (d document) resolve(s schema) schema {
	if name, ok := strings.CutPrefix(s.Ref, "#/definitions/"); ok {
		return d.Definitions[name]
	}
	return s
}

func (d document) check(t *testing.T, where string, value any, s schema) {
	s = d.resolve(s)
	kind := map[string]string{
		"string": "string", "integer": "float64", "boolean": "bool", "array": "[]interface {}", "object": "map[string]interface {}",
	}[s.Type]
	if fmt.Sprintf("%T", value) != kind || s.Enum != nil && !slices.Contains(s.Enum, value) {
		t.Errorf("%s is %v, but the spec says %s %v", where, value, s.Type, s.Enum)
		return
	}
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			d.check(t, where+"[]", element, *s.Items)
		}
	case map[string]any:
		for key, field := range value {
			if property, ok := s.Properties[key]; ok || s.AdditionalProperties == nil {
				d.check(t, where+"."+key, field, property)
			}
		}
	}
}

// example returns the query and the body that the spec suggests.
func (d document) example(op operation) (query url.Values, body string) {
	query = url.Values{}
	for _, parameter := range op.Parameters {
		example := parameter.Schema.Example
		if example == nil {
			example = d.resolve(parameter.Schema).Example
		}
		if text, raw := example.(string); raw {
			body = text
		} else if parameter.In == "body" {
			encoded, _ := json.Marshal(example)
			body = string(encoded)
		}
		if parameter.Example != nil {
			query[parameter.Name] = strings.Fields(strings.Trim(fmt.Sprint(parameter.Example), "[]"))
		}
	}
	return query, body
}

func TestTheSpecIsTrueToTheWire(t *testing.T) {
	testbed.SkipIfShort(t)
	s := testbed.Serve(t)
	var d document
	err := json.Unmarshal([]byte(testbed.Do(t, http.MethodGet, s.URL+"/openapi.json", "").Body), &d)
	if err != nil || len(d.Paths) < 4*len(testbed.Names) {
		t.Fatalf("got %d paths, %v", len(d.Paths), err)
	}
	checkLines := func(path, body string, want schema) {
		for line := range strings.Lines(body) {
			var value any
			_ = json.Unmarshal([]byte(line), &value) // nil fails the check
			d.check(t, path, value, want)
		}
	}
	for path, methods := range d.Paths {
		if strings.HasPrefix(path, "/v1/judge") {
			continue // This system has no judge.
		}
		for method, op := range methods {
			query, body := d.example(op)
			reply := testbed.Do(t, strings.ToUpper(method), s.URL+path+"?"+query.Encode(), body)
			kind, _, _ := strings.Cut(reply.Header.Get("Content-Type"), ";")
			if reply.Status != http.StatusOK || reply.Body == "" || op.Summary == "" || kind != append(op.Produces, "application/json")[0] {
				t.Errorf("%s %s: got %d as %s: %s", method, path, reply.Status, kind, reply.Body)
			} else if kind == "application/json" {
				checkLines(path, reply.Body, op.Responses["200"].Schema)
			}
			if method == "post" {
				checkLines(path, testbed.Do(t, http.MethodPost, s.URL+path, "?").Body, op.Responses["default"].Schema)
			}
		}
	}
}
