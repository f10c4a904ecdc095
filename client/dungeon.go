package client

import (
	"context"

	dungeonv1 "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
)

// Dungeon calls the dungeon service.
type Dungeon struct {
	Service
	stub dungeonv1.DungeonServiceClient
}

// Room is one room of a dungeon. Monster and Potion make one.
type Room = dungeonv1.Room

// Monster returns a room with a monster.
func Monster(attack, health int32) *Room {
	return &Room{Kind: dungeonv1.RoomKind_ROOM_KIND_MONSTER, Attack: attack, Health: health}
}

// Potion returns a room with a potion that adds attack and heals health.
func Potion(attack, health int32) *Room {
	return &Room{Kind: dungeonv1.RoomKind_ROOM_KIND_POTION, Attack: attack, Health: health}
}

// DungeonPuzzle asks for the least maximum HP that survives the rooms.
type DungeonPuzzle struct {
	Attack  int32 // the hero's, at the start
	Rooms   []*Room
	Method  dungeonv1.Method // zero is greedy
	Explain bool             // also return the hero after each room
}

// Solve returns the least maximum HP.
func (d *Dungeon) Solve(ctx context.Context, p DungeonPuzzle) (*dungeonv1.SolveResponse, error) {
	return d.stub.Solve(ctx, &dungeonv1.SolveRequest{Attack: p.Attack, Rooms: p.Rooms, Method: p.Method, Explain: p.Explain})
}

// SolveText answers an input in the contest's format. input may be a file's
// content as it is, in UTF-8 or UTF-16.
func (d *Dungeon) SolveText(ctx context.Context, input string) (string, error) {
	input, err := d.decode(input)
	if err != nil {
		return "", err
	}
	reply, err := d.stub.SolveText(ctx, &dungeonv1.SolveTextRequest{Input: input})
	return reply.GetOutput(), err
}
