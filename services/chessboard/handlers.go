package chessboard

import (
	"context"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/problem"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// handlers answers the gRPC calls. It has no state.
type handlers struct {
	problem.Handlers
	// This takes the place of the Unimplemented server, whose methods would clash with those above.
	pb.UnsafeChessboardServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED:  solver.SlidingSums,
	pb.Method_METHOD_SLIDING_SUMS: solver.SlidingSums,
	pb.Method_METHOD_BRUTE_FORCE:  solver.BruteForce,
}

// Solve finds the window with the fewest cells to repaint.
func (handlers) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	puzzle, err := solver.New(request.GetBoard(), windowSize(request))
	if err != nil {
		return nil, err
	}
	return answer(ctx, puzzle, request.GetMethod(), request.GetExplain())
}

func windowSize(request *pb.SolveRequest) int {
	if request.Size == nil {
		return solver.DefaultSize
	}
	return int(request.GetSize())
}

// SolveText answers an input in the contest's format.
func (handlers) SolveText(ctx context.Context, request *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	output, err := problem.SolveText(ctx, solver.SolveText, request.GetInput())
	return &pb.SolveTextResponse{Output: output}, err
}

// answer solves a puzzle that is known to be valid.
func answer(ctx context.Context, puzzle solver.Puzzle, method pb.Method, explain bool) (*pb.SolveResponse, error) {
	solve, err := fault.Choose("method", method, methods)
	if err != nil {
		return nil, err
	}
	window, err := solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	response := &pb.SolveResponse{
		Repaints: int32(window.Repaints), Row: int32(window.Row), Column: int32(window.Column), CornerColor: pb.Color_COLOR_BLACK,
	}
	if window.WhiteCorner {
		response.CornerColor = pb.Color_COLOR_WHITE
	}
	if explain {
		response.Mask = puzzle.Mask(window)
	}
	return response, nil
}
