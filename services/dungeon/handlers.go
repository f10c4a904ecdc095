package dungeon

import (
	"context"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/problem"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// handlers answers the gRPC calls. It has no state.
type handlers struct {
	problem.Handlers
	// This takes the place of the Unimplemented server, whose methods would clash with those above.
	pb.UnsafeDungeonServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED:   solver.Greedy,
	pb.Method_METHOD_GREEDY:        solver.Greedy,
	pb.Method_METHOD_BINARY_SEARCH: solver.BinarySearch,
}

// Solve finds the least maximum HP that survives every room.
func (handlers) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	rooms := make([]solver.Room, len(request.GetRooms()))
	for i, room := range request.GetRooms() {
		rooms[i] = solver.Room{Kind: solver.Kind(room.GetKind()), Attack: room.GetAttack(), Health: room.GetHealth()}
	}
	puzzle, err := solver.New(request.GetAttack(), rooms)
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
	least, err := solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	response := &pb.SolveResponse{MaxHp: least.MaxHP}
	if least.CriticalRoom >= 0 {
		response.CriticalRoom = new(int32(least.CriticalRoom))
	}
	if explain {
		steps, err := puzzle.Steps(least.MaxHP)
		if err != nil {
			return nil, err
		}
		response.Steps = make([]*pb.Step, len(steps))
		for i, step := range steps {
			response.Steps[i] = &pb.Step{Blows: step.Blows, HpChange: step.HPChange, Hp: step.HP, Attack: step.Attack}
		}
	}
	return response, nil
}
