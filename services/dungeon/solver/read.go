package solver

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

var (
	countField  = text.Field{Symbol: "N", Name: i18n.F("the number of rooms"), Min: 1, Max: catalog.MaxRooms}
	attackField = text.Field{Symbol: "ATK", Name: i18n.F("the hero's attack"), Min: 1, Max: MaxValue}
	roomFields  = [3]text.Field{
		{Symbol: "t", Name: i18n.F("the room's kind"), Min: int64(Monster), Max: int64(Potion), Choices: i18n.F("1 (monster) or 2 (potion)")},
		{Symbol: "a", Name: i18n.F("the room's attack"), Min: 1, Max: MaxValue},
		{Symbol: "h", Name: i18n.F("the room's health"), Min: 1, Max: MaxValue},
	}
)

// Read reads a puzzle in the contest's format.
func Read(r *text.Reader) (Puzzle, error) {
	var p Puzzle
	keep := func(rooms []Room) {
		// Doubling leaves far less garbage behind than append's own small steps do.
		if len(p.Rooms)+len(rooms) > cap(p.Rooms) {
			p.Rooms = slices.Grow(p.Rooms, len(p.Rooms)+len(rooms))
		}
		p.Rooms = append(p.Rooms, rooms...)
	}
	err := read(r, func(attack int32) { p.Attack = attack }, keep)
	return p, err
}

// ReadGreedy is Read and then Greedy, without keeping the rooms.
func ReadGreedy(r *text.Reader) (Answer, error) {
	var t *tally
	if err := read(r, func(attack int32) { t = newTally(attack) }, func(rooms []Room) { t.walk(rooms) }); err != nil {
		return Answer{}, err
	}
	return t.answer(), nil
}

// SolveText reads a puzzle and writes its answer, both in the contest's format.
func SolveText(_ context.Context, r *text.Reader, w io.Writer, _ int) error {
	answer, err := ReadGreedy(r)
	if err == nil {
		_, err = fmt.Fprintln(w, answer.MaxHP)
	}
	return err
}

// read passes the hero's attack to start, then the rooms to next in batches.
func read(r *text.Reader, start func(attack int32), next func([]Room)) error {
	header, err := r.Header(bitgrid.Alphabet{}, countField, attackField)
	if err != nil {
		return err
	}
	start(int32(header[1]))
	buffer := make([]Room, min(header[0], text.Batch))
	err = r.Triples(int(header[0]), i18n.F("rooms"), &roomFields, func(lines []text.Triple) {
		rooms := buffer[:len(lines)]
		for i := range lines {
			rooms[i] = Room{Kind(lines[i][0]), lines[i][1], lines[i][2]}
		}
		next(rooms)
	})
	if err != nil {
		return err
	}
	return r.End(i18n.F("room"))
}
