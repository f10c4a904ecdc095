package bomberman

import (
	"context"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

// handlers answers the gRPC calls. It has no state.
type handlers struct {
	problem.Handlers
	// This takes the place of the Unimplemented server, whose methods would clash with those above.
	pb.UnsafeBombermanServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED: solver.ClosedForm,
	pb.Method_METHOD_CLOSED_FORM: solver.ClosedForm,
	pb.Method_METHOD_QUEUE:       solver.Queue,
	pb.Method_METHOD_TIMERS:      solver.Timers,
}

// Solve returns the grid at one second.
func (handlers) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	puzzle, err := solver.New(request.GetGrid(), request.GetSecond())
	if err != nil {
		return nil, err
	}
	return answer(ctx, puzzle, request.GetMethod(), request.GetExplain())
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
	state, err := solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	f := framer{}.frame(state, explain)
	return &pb.SolveResponse{Second: f.Second, Phase: f.Phase, Grid: f.Grid, BombCount: f.BombCount, Fuses: f.Fuses}, nil
}

// framer turns states into frames. A stream has only four different grids, so
// it keeps the text of each.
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
