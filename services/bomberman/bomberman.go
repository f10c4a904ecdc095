// Package bomberman is all that is known of the Bomberman problem.
package bomberman

import (
	"embed"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/contest"
	"github.com/trisolver/trisolver/services/bomberman/solver"
	"github.com/trisolver/trisolver/services/bomberman/tracer"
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
		Service:   rpcserver.Service{Entry: catalog.Bomberman, Desc: &pb.BombermanService_ServiceDesc, Cost: problem.WithSharedCosts(cost)},
		Korean:    "봄버맨",
		Question:  "the grid of bombs at a given second",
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
