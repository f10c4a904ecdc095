package chessboard

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/serving/admission"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// cost estimates what a request takes beyond being read. Sliding sums are
// quicker than reading.
func cost(request proto.Message) admission.Cost {
	switch request := request.(type) {
	case *pb.SolveRequest:
		if request.GetMethod() == pb.Method_METHOD_BRUTE_FORCE && len(request.GetBoard()) > 0 {
			return admission.Cost{Work: bruteForceWork(request)}
		}
	case *judgev1.CheckRequest:
		// Every window is tried in several wrong ways.
		return admission.Cost{Work: admission.Times(len(request.GetInput()), 200*time.Nanosecond)}
	case *judgev1.GenerateRequest:
		// Only the larger problem has boards of more than 50 × 50.
		if request.GetVariant() == solver.AnySize && request.GetProfile() != judgev1.Profile_PROFILE_TINY {
			return admission.Cost{Work: 40 * time.Millisecond}
		}
	}
	return admission.Cost{}
}

// bruteForceWork is for counting every cell of every window twice.
func bruteForceWork(request *pb.SolveRequest) time.Duration {
	rows, cols := len(request.GetBoard()), len(request.GetBoard()[0])
	size := max(min(windowSize(request), rows, cols), 1)
	windows := (rows - size + 1) * (cols - size + 1)
	return admission.Times(windows, admission.Times(size*size, 6*time.Nanosecond))
}
