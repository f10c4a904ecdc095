package client

import (
	"context"

	chessboardv1 "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
)

// Chessboard calls the chessboard service.
type Chessboard struct {
	Service
	stub chessboardv1.ChessboardServiceClient
}

// ChessboardPuzzle asks for the window of a board that is cheapest to repaint.
type ChessboardPuzzle struct {
	Board   []string            // rows of 'B' and 'W'
	Size    int32               // the window's side; zero is 8
	Method  chessboardv1.Method // zero is sliding sums
	Explain bool                // also return the cells to repaint
}

// Solve returns the best window.
func (c *Chessboard) Solve(ctx context.Context, p ChessboardPuzzle) (*chessboardv1.SolveResponse, error) {
	if err := c.checkRows("board", p.Board); err != nil {
		return nil, err
	}
	request := &chessboardv1.SolveRequest{Board: p.Board, Method: p.Method, Explain: p.Explain}
	if p.Size != 0 {
		request.Size = &p.Size
	}
	return c.stub.Solve(ctx, request)
}

// SolveText answers an input in the contest's format. input may be a file's
// content as it is, in UTF-8 or UTF-16.
func (c *Chessboard) SolveText(ctx context.Context, input string) (string, error) {
	input, err := c.decode(input)
	if err != nil {
		return "", err
	}
	reply, err := c.stub.SolveText(ctx, &chessboardv1.SolveTextRequest{Input: input})
	return reply.GetOutput(), err
}
