package client

import (
	"context"

	bombermanv1 "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
)

// Bomberman calls the Bomberman service.
type Bomberman struct {
	Service
	stub bombermanv1.BombermanServiceClient
}

// BombermanPuzzle asks for a grid at one second.
type BombermanPuzzle struct {
	Grid    []string // second 0, in rows of '.' and 'O'
	Second  int64
	Method  bombermanv1.Method // zero is the closed form
	Explain bool               // also return the fuses
}

// Solve returns the grid at the puzzle's second.
func (b *Bomberman) Solve(ctx context.Context, p BombermanPuzzle) (*bombermanv1.SolveResponse, error) {
	if err := b.checkRows("grid", p.Grid); err != nil {
		return nil, err
	}
	return b.stub.Solve(ctx, &bombermanv1.SolveRequest{Grid: p.Grid, Second: p.Second, Method: p.Method, Explain: p.Explain})
}

// SolveText answers an input in the contest's format. input may be a file's
// content as it is, in UTF-8 or UTF-16.
func (b *Bomberman) SolveText(ctx context.Context, input string) (string, error) {
	input, err := b.decode(input)
	if err != nil {
		return "", err
	}
	reply, err := b.stub.SolveText(ctx, &bombermanv1.SolveTextRequest{Input: input})
	return reply.GetOutput(), err
}
