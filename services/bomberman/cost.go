package bomberman

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/admission"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// cost estimates what a request takes beyond being read. The closed form is
// quicker than reading, and so is generating a grid of the contest's size.
func cost(request proto.Message) admission.Cost {
	switch request := request.(type) {
	case *pb.SolveRequest:
		if request.GetMethod() == pb.Method_METHOD_QUEUE || request.GetMethod() == pb.Method_METHOD_TIMERS {
			return admission.Cost{Work: simulationWork(request)}
		}
	case *pb.WatchRequest:
		return admission.GridStream(request.GetGrid(), request.GetInterval())
	case *judgev1.CheckRequest:
		// Several wrong rules are played out cell by cell.
		return admission.Cost{Work: admission.Times(len(request.GetInput()), 500*time.Nanosecond)}
	}
	return admission.Cost{}
}

// simulationWork is for the methods that visit every cell in every second.
func simulationWork(request *pb.SolveRequest) time.Duration {
	cells := 0
	for _, row := range request.GetGrid() {
		cells += len(row)
	}
	// The solver refuses a later second at once, so the cap only prevents an overflow.
	seconds := int(min(max(request.GetSecond(), 0), 1000)) + 1
	return admission.Times(cells, admission.Times(seconds, 30*time.Nanosecond))
}
