package dungeon

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/admission"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// cost estimates what a request takes beyond being read. The greedy pass is
// quicker than reading.
func cost(request proto.Message) admission.Cost {
	switch request := request.(type) {
	case *pb.SolveRequest:
		// A search walks the rooms some sixty times, and an explanation makes a message for each.
		if request.GetMethod() == pb.Method_METHOD_BINARY_SEARCH || request.GetExplain() {
			return admission.Cost{Work: admission.Times(len(request.GetRooms()), 300*time.Nanosecond)}
		}
	case *judgev1.CheckRequest:
		// The rooms are walked in some twenty wrong ways.
		return admission.Cost{Work: admission.Times(len(request.GetInput()), 60*time.Nanosecond)}
	case *judgev1.GenerateRequest:
		// Any other profile may have thousands of rooms.
		if request.GetProfile() != judgev1.Profile_PROFILE_TINY {
			return admission.Cost{Work: 20 * time.Millisecond}
		}
	}
	return admission.Cost{}
}
