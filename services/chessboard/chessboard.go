// Package chessboard is all that is known of the chessboard problem.
package chessboard

import (
	"embed"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/chessboard/v1"
	"github.com/trisolver/trisolver/services/chessboard/contest"
	"github.com/trisolver/trisolver/services/chessboard/solver"
	"github.com/trisolver/trisolver/services/chessboard/tracer"
)

var (
	//go:embed statement/*.tex statement/*.in statement/*.py programs/*.py
	files embed.FS
	//go:embed ko.json
	korean []byte
)

func init() { i18n.AddKorean(korean) }

// Describe returns the problem's description.
func Describe() problem.Description {
	p := problem.Description{
		Service:   rpcserver.Service{Entry: catalog.Chessboard, Desc: &pb.ChessboardService_ServiceDesc, Cost: problem.WithSharedCosts(cost)},
		Korean:    "체스판",
		Question:  "the fewest cells to repaint for a chessboard",
		Files:     files,
		Methods:   pb.Method_name,
		Traces:    tracer.Methods(),
		Contest:   contest.Problem(),
		SolveText: solver.SolveText,
		Read:      read,
	}
	p.Handlers = handlers{Handlers: problem.Handlers{Problem: &p}}
	return p
}
