// Package chessboard is the gRPC face of the chessboard solver.
package chessboard

import (
	"context"

	"github.com/trisolver/trisolver/internal/endpoint"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judgerpc"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/chessboard/coach"
	"github.com/trisolver/trisolver/services/chessboard/solver"
)

// Service returns the service, ready to run.
func Service() rpcserver.Service {
	return rpcserver.Service{Name: "chessboard", Address: endpoint.Chessboard, Desc: &pb.ChessboardService_ServiceDesc, Handler: Server{}}
}

// Server handles the calls. It has no state.
type Server struct {
	pb.UnimplementedChessboardServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED:  solver.SlidingSums,
	pb.Method_METHOD_SLIDING_SUMS: solver.SlidingSums,
	pb.Method_METHOD_BRUTE_FORCE:  solver.BruteForce,
}

// Solve finds the window with the fewest cells to repaint.
func (Server) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	size := solver.DefaultSize
	if request.Size != nil {
		size = int(request.GetSize())
	}
	puzzle, err := solver.New(request.GetBoard(), size)
	if err != nil {
		return nil, err
	}
	return Answer(ctx, puzzle, request.GetMethod(), request.GetExplain())
}

// SolveText answers an input in the contest's format.
func (Server) SolveText(ctx context.Context, request *pb.SolveTextRequest) (*pb.SolveTextResponse, error) {
	output, err := text.Answer(ctx, request.GetInput(), solver.SolveText)
	return &pb.SolveTextResponse{Output: output}, err
}

// Check judges a claimed output.
func (Server) Check(ctx context.Context, request *judgev1.CheckRequest) (*judgev1.CheckResponse, error) {
	return judgerpc.Check(ctx, coach.Problem(), request)
}

// Generate makes a valid input.
func (Server) Generate(_ context.Context, request *judgev1.GenerateRequest) (*judgev1.GenerateResponse, error) {
	return judgerpc.Generate(coach.Problem(), request)
}

// Answer is Solve for a puzzle that has been checked already.
func Answer(ctx context.Context, puzzle solver.Puzzle, method pb.Method, explain bool) (*pb.SolveResponse, error) {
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
