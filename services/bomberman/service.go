// Package bomberman is the gRPC face of the Bomberman solver.
package bomberman

import (
	"context"

	"github.com/trisolver/trisolver/internal/bitgrid"
	"github.com/trisolver/trisolver/internal/endpoint"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judgerpc"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/bomberman/coach"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// Service returns the service, ready to run.
func Service() rpcserver.Service {
	return rpcserver.Service{Name: "bomberman", Address: endpoint.Bomberman, Desc: &pb.BombermanService_ServiceDesc, Handler: Server{}}
}

// Server handles the calls. It has no state.
type Server struct {
	pb.UnimplementedBombermanServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED: solver.ClosedForm,
	pb.Method_METHOD_CLOSED_FORM: solver.ClosedForm,
	pb.Method_METHOD_QUEUE:       solver.Queue,
	pb.Method_METHOD_TIMERS:      solver.Timers,
}

// Solve returns the grid at one second.
func (Server) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	puzzle, err := solver.New(request.GetGrid(), request.GetSecond())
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
	state, err := solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	f := framer{}.frame(state, explain)
	return &pb.SolveResponse{Second: f.Second, Phase: f.Phase, Grid: f.Grid, BombCount: f.BombCount, Fuses: f.Fuses}, nil
}

// framer writes out states, and each grid only the first time it comes.
type framer map[*bitgrid.Grid]*pb.WatchResponse

func (seen framer) frame(state solver.State, explain bool) *pb.WatchResponse {
	grid := seen[state.Bombs]
	if grid == nil {
		grid = &pb.WatchResponse{Grid: state.Bombs.Strings(solver.Cells), BombCount: int32(state.Bombs.Count())}
		seen[state.Bombs] = grid
	}
	f := &pb.WatchResponse{Second: state.Second, Phase: pb.Phase(state.Phase()), Grid: grid.Grid, BombCount: grid.BombCount}
	if explain {
		f.Fuses = state.Fuses()
	}
	return f
}
