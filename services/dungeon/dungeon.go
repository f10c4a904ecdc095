// Package dungeon is all that is known of the dungeon problem.
package dungeon

import (
	"embed"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/services/dungeon/contest"
	"github.com/trisolver/trisolver/services/dungeon/solver"
	"github.com/trisolver/trisolver/services/dungeon/tracer"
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
		Service:   rpcserver.Service{Entry: catalog.Dungeon, Desc: &pb.DungeonService_ServiceDesc, Cost: problem.WithSharedCosts(cost)},
		Korean:    "던전",
		Question:  "the least HP that survives a dungeon",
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
