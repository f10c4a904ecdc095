// Package judgerpc is the Check and Generate calls, for any problem.
package judgerpc

import (
	"context"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/judge"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/judge/v1"
)

// Check judges a claimed output.
func Check(ctx context.Context, p judge.Problem, request *pb.CheckRequest) (*pb.CheckResponse, error) {
	c, err := p.Read(text.FromString(ctx, request.GetInput()), 0)
	if err != nil {
		return nil, fault.InField("input", err)
	}
	return Response(judge.Check(c, request.GetOutput())), nil
}

// Response returns the message for a result.
func Response(result judge.Result) *pb.CheckResponse {
	response := &pb.CheckResponse{Verdict: pb.Verdict_VERDICT_ACCEPTED, Expected: result.Expected}
	if d := result.Difference; d != nil {
		response.Verdict = pb.Verdict_VERDICT_WRONG_ANSWER
		response.Difference = &pb.Difference{Line: int32(d.Line), Column: int32(d.Column), Expected: d.Expected, Actual: d.Actual}
	}
	for _, mistake := range result.Mistakes {
		response.Mistakes = append(response.Mistakes, &pb.Mistake{Id: mistake.ID, Explanation: mistake.Explanation})
	}
	return response
}

// Generate makes a valid input.
func Generate(p judge.Problem, request *pb.GenerateRequest) (*pb.GenerateResponse, error) {
	seed := request.GetSeed()
	if request.Seed == nil {
		seed = judge.NewSeed()
	}
	c, err := p.Generate(seed, judge.Profile(request.GetProfile()), int(request.GetVariant()))
	if err != nil {
		return nil, err
	}
	return &pb.GenerateResponse{Input: c.Input(), Output: c.Output(), Seed: seed}, nil
}
