// Package dungeon is the gRPC face of the dungeon solver.
package dungeon

import (
	"context"

	"github.com/trisolver/trisolver/internal/endpoint"
	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judgerpc"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	judgev1 "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
	"github.com/trisolver/trisolver/services/dungeon/coach"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

// Service returns the service, ready to run.
func Service() rpcserver.Service {
	return rpcserver.Service{Name: "dungeon", Address: endpoint.Dungeon, Desc: &pb.DungeonService_ServiceDesc, Handler: Server{}}
}

// Server handles the calls. It has no state.
type Server struct {
	pb.UnimplementedDungeonServiceServer
}

var methods = map[pb.Method]solver.Method{
	pb.Method_METHOD_UNSPECIFIED:   solver.Greedy,
	pb.Method_METHOD_GREEDY:        solver.Greedy,
	pb.Method_METHOD_BINARY_SEARCH: solver.BinarySearch,
}

// Solve finds the least maximum HP that survives every room.
func (Server) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	rooms := make([]solver.Room, len(request.GetRooms()))
	for i, room := range request.GetRooms() {
		rooms[i] = solver.Room{Kind: solver.Kind(room.GetKind()), Attack: room.GetAttack(), Health: room.GetHealth()}
	}
	puzzle, err := solver.New(request.GetAttack(), rooms)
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
	answer, err := solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	response := Response(answer)
	if explain {
		steps, err := puzzle.Steps(answer.MaxHP)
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

// Response returns the message for an answer, with no steps.
func Response(answer solver.Answer) *pb.SolveResponse {
	response := &pb.SolveResponse{MaxHp: answer.MaxHP}
	if answer.CriticalRoom >= 0 {
		response.CriticalRoom = new(int32(answer.CriticalRoom))
	}
	return response
}
