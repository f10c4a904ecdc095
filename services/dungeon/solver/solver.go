// Package solver finds the least maximum HP that carries a hero through a row
// of rooms.
//
// The hero starts at full HP and dies at 0. Against a monster the hero strikes
// first, so takes one blow fewer than it takes to kill it. A potion raises the
// hero's attack, and heals up to the maximum. Within the limits no sum passes
// 1.5×10¹⁸, so int64 holds them all.
package solver

import (
	"context"
	"fmt"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/trace/observe"
)

const (
	// MaxValue bounds every attack and health.
	MaxValue = 1_000_000
	// maxExplainedRooms bounds the rooms of a dungeon that is explained step by step.
	maxExplainedRooms = 200_000
)

// Kind is what a room holds.
type Kind int32

// The kinds, numbered as in the text format and the API.
const (
	Monster Kind = 1
	Potion  Kind = 2
)

// Room is a monster with its attack and health, or a potion with what it adds to each.
type Room struct {
	Kind           Kind
	Attack, Health int32
}

// Puzzle is the hero's first attack and the rooms ahead.
type Puzzle struct {
	Attack int32
	Rooms  []Room
}

// New checks a puzzle.
func New(attack int32, rooms []Room) (Puzzle, error) {
	if err := attackField.Check(int64(attack)); err != nil {
		return Puzzle{}, err.In("attack")
	}
	if err := countField.Check(int64(len(rooms))); err != nil {
		return Puzzle{}, err.In("rooms")
	}
	for i, room := range rooms {
		for f, value := range [...]int32{int32(room.Kind), room.Attack, room.Health} {
			if field := &roomFields[f]; !field.Holds(int64(value)) {
				return Puzzle{}, field.Check(int64(value)).In(fmt.Sprintf("rooms[%d].%s", i, [...]string{"kind", "attack", "health"}[f]))
			}
		}
	}
	return Puzzle{attack, rooms}, nil
}

// Method is a way to solve a puzzle. All give the same answer.
type Method func(context.Context, Puzzle) (Answer, error)

// Answer is the least maximum HP, and where it is needed.
type Answer struct {
	MaxHP int64
	// CriticalRoom is where a hero with one HP less dies, from 0; or -1 if MaxHP is 1.
	CriticalRoom int
}

// Step is the hero after a room.
type Step struct {
	Blows                int32 // struck by the hero; 0 for a potion
	HPChange, HP, Attack int64
}

// Steps returns the hero after each room, having started with maxHP.
func (p Puzzle) Steps(maxHP int64) ([]Step, error) {
	if len(p.Rooms) > maxExplainedRooms {
		return nil, fault.OverLimit(maxExplainedRooms, i18n.F("rooms for an explanation"), "there are %d rooms", len(p.Rooms)).In("rooms")
	}
	steps := make([]Step, len(p.Rooms))
	hero := Step{HP: maxHP, Attack: int64(p.Attack)}
	for i, room := range p.Rooms {
		hero = hero.Enter(room, maxHP)
		steps[i] = hero
	}
	return steps, nil
}

// Enter plays one room by the rules. The hero has died if HP is below 1.
func (s Step) Enter(room Room, maxHP int64) Step {
	if room.Kind == Potion {
		healed := min(int64(room.Health), maxHP-s.HP)
		return Step{HPChange: healed, HP: s.HP + healed, Attack: s.Attack + int64(room.Attack)}
	}
	blows := (int64(room.Health) + s.Attack - 1) / s.Attack
	damage := (blows - 1) * int64(room.Attack)
	return Step{Blows: int32(blows), HPChange: -damage, HP: s.HP - damage, Attack: s.Attack}
}

// BinarySearch guesses the maximum HP and walks the dungeon to try it. More HP
// never hurts, so each guess halves the range.
func BinarySearch(ctx context.Context, p Puzzle) (Answer, error) {
	guessed := observe.From[Observer](ctx).Guessed
	// The answer lies from low to high. With one less than low, the hero dies in criticalRoom.
	low, high, criticalRoom := int64(1), p.enoughHP(), -1
	for low < high {
		if err := ctx.Err(); err != nil {
			return Answer{}, err
		}
		middle := low + (high-low)/2
		room := p.deathRoom(middle)
		if guessed != nil {
			guessed(low, middle, high, room)
		}
		if room >= 0 {
			low, criticalRoom = middle+1, room
		} else {
			high = middle
		}
	}
	return Answer{low, criticalRoom}, nil
}

// enoughHP would see the hero through even if no potion did anything.
func (p Puzzle) enoughHP() int64 {
	hp := int64(1)
	for _, room := range p.Rooms {
		if room.Kind == Monster {
			hp += int64((room.Health-1)/p.Attack) * int64(room.Attack)
		}
	}
	return hp
}

// deathRoom returns the room where a hero with maxHP dies, or -1.
func (p Puzzle) deathRoom(maxHP int64) int {
	hero := Step{HP: maxHP, Attack: int64(p.Attack)}
	for i, room := range p.Rooms {
		hero = hero.Enter(room, maxHP)
		if hero.HP < 1 {
			return i
		}
	}
	return -1
}
