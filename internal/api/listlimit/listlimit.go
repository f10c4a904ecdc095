// Package listlimit counts the elements in a request's lists before it is
// decoded. Decoding allocates for each one, and 32 MiB can hold sixteen million.
//
// A list must be a field of the request itself, and hold strings or flat messages.
// Malformed data is left for the decoder to refuse.
package listlimit

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/trisolver/trisolver/internal/catalog"
)

// Counters holds a counter for each type of request.
type Counters map[protoreflect.FullName]Counter

// Counter counts the lists of one type of request.
type Counter []list

type list struct {
	catalog.List
	number         protowire.Number
	name, jsonName string
}

// ForProblems returns the counters for every request of the problems' services,
// whose generated code must be linked in. It fails if any list cannot be limited.
func ForProblems(problems ...catalog.Entry) (Counters, error) {
	counters := Counters{}
	for _, p := range problems {
		found, _ := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(p.Service))
		service, ok := found.(protoreflect.ServiceDescriptor)
		if !ok {
			return nil, fmt.Errorf("the catalog names the service %q, but this program has no code for it", p.Service)
		}
		for i := range service.Methods().Len() {
			request := service.Methods().Get(i).Input()
			counter, err := New(request, p.Lists)
			if err != nil {
				return nil, err
			}
			counters[request.FullName()] = counter
		}
	}
	return counters, nil
}

// Of returns the counter for a request. That of a health check, say, finds no list.
func (c Counters) Of(request proto.Message) Counter { return c[proto.MessageName(request)] }

// New returns a counter for a type of request. It fails if the type has a list
// that limits does not mention, or one that would not be counted.
func New(request protoreflect.MessageDescriptor, limits catalog.Lists) (Counter, error) {
	var c Counter
	for i := range request.Fields().Len() {
		field := request.Fields().Get(i)
		if !isCountable(field) {
			return nil, fmt.Errorf("%s cannot be limited: use a list of strings, or of messages that hold only scalars",
				field.FullName())
		}
		if !field.IsList() {
			continue
		}
		name := string(field.Name())
		if limits[name].Limit < 1 {
			return nil, fmt.Errorf("the list %s has no limit: add %q to the problem's Lists in internal/catalog",
				field.FullName(), name)
		}
		c = append(c, list{List: limits[name], number: field.Number(), name: name, jsonName: field.JSONName()})
	}
	return c, nil
}

// isCountable is false of a field that can hide many elements in one record: packed numbers, a map or a nested list.
func isCountable(field protoreflect.FieldDescriptor) bool {
	if field.Message() == nil {
		return !field.IsList() || field.Kind() == protoreflect.StringKind
	}
	inner := field.Message().Fields()
	for i := range inner.Len() {
		if inner.Get(i).IsList() || inner.Get(i).Message() != nil {
			return false
		}
	}
	return !field.IsMap()
}
