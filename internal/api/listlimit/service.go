package listlimit

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/trisolver/trisolver/internal/catalog"
)

// Counters holds a counter for each type of request.
type Counters map[protoreflect.FullName]*Counter

// ForProblems returns the counters for every request of the problems' services,
// whose generated code must be linked in. It fails if any list has no limit.
func ForProblems(problems ...catalog.Entry) (Counters, error) {
	counters := Counters{}
	for _, p := range problems {
		found, _ := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(p.Service))
		service, ok := found.(protoreflect.ServiceDescriptor)
		if !ok {
			return nil, fmt.Errorf("the catalog names the service %q, but this program has no generated code for it", p.Service)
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

// Of returns the counter for a request. One that belongs to no problem, such as
// a health check, gets a counter that finds no list.
func (c Counters) Of(request proto.Message) *Counter {
	if counter := c[proto.MessageName(request)]; counter != nil {
		return counter
	}
	return new(Counter)
}
