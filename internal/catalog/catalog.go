// Package catalog lists the services, with what their callers must agree on: names,
// addresses and limits. It imports no solver, so the client and the gateway can use it.
package catalog

import "github.com/trisolver/trisolver/internal/i18n"

// Entry says how to reach one service.
type Entry struct {
	// Name is used in commands, flags and routes.
	Name string
	// Service is the full name of the gRPC service.
	Service string
	// Address is where it listens by default. Every default is on
	// loopback, so nothing is exposed until someone asks.
	Address string
	// Lists limits each repeated field of its requests.
	Lists Lists
}

// Lists holds limits by the name that a repeated field has in its .proto file.
type Lists map[string]List

// List is the most elements that a repeated field may have.
type List struct {
	Limit int
	Unit  i18n.Text // such as "rows"
}

// GatewayAddress is where the REST gateway listens by default.
const GatewayAddress = "127.0.0.1:8080"

// The problems' services.
var (
	Bomberman = Entry{
		Name:    "bomberman",
		Service: "trisolver.bomberman.v1.BombermanService",
		Address: "127.0.0.1:50051",
		Lists:   Lists{"grid": {Limit: MaxSide, Unit: i18n.F("rows")}},
	}
	Chessboard = Entry{
		Name:    "chessboard",
		Service: "trisolver.chessboard.v1.ChessboardService",
		Address: "127.0.0.1:50052",
		Lists:   Lists{"board": {Limit: MaxSide, Unit: i18n.F("rows")}},
	}
	Dungeon = Entry{
		Name:    "dungeon",
		Service: "trisolver.dungeon.v1.DungeonService",
		Address: "127.0.0.1:50053",
		Lists:   Lists{"rooms": {Limit: MaxRooms, Unit: i18n.F("rooms")}},
	}
)

// Judge is the service that runs programs. It is optional, and so is not among All.
var Judge = Entry{
	Name:    "judge",
	Service: "trisolver.judge.v1.JudgeService",
	Address: "127.0.0.1:50054",
	Lists:   Lists{"tests": {Limit: MaxTests, Unit: i18n.F("tests")}, "test_names": {Limit: MaxTests, Unit: i18n.F("tests")}},
}

// All returns the service of every problem.
func All() []Entry {
	return []Entry{Bomberman, Chessboard, Dungeon}
}
