package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func format(p solver.Puzzle) string {
	var input strings.Builder
	fmt.Fprintln(&input, len(p.Rooms), p.Attack)
	for _, room := range p.Rooms {
		fmt.Fprintln(&input, room.Kind, room.Attack, room.Health)
	}
	return input.String()
}

var methods = map[string]solver.Method{
	"greedy":        solver.Greedy,
	"binary search": solver.BinarySearch,
	"while reading": func(ctx context.Context, p solver.Puzzle) (solver.Answer, error) {
		return solver.ReadGreedy(text.FromString(ctx, format(p)))
	},
}

func monster(attack, health int32) solver.Room {
	return solver.Room{Kind: solver.Monster, Attack: attack, Health: health}
}

func potion(attack, health int32) solver.Room {
	return solver.Room{Kind: solver.Potion, Attack: attack, Health: health}
}

func TestExamples(t *testing.T) {
	for _, test := range []struct {
		name     string
		attack   int32
		rooms    []solver.Room
		hp       int64
		critical int
	}{
		{"healing stops at the maximum", 2, []solver.Room{monster(5, 6), potion(1, 99), monster(4, 10)}, 13, 2},
		{"exact division", 2, []solver.Room{monster(5, 6)}, 11, 0},
		{"one blow", 9, []solver.Room{monster(5, 6)}, 1, -1},
		{"only a potion", 1, []solver.Room{potion(1, 1)}, 1, -1},
		{"the first of equal peaks", 1, []solver.Room{monster(4, 2), potion(1, 9), monster(4, 3)}, 5, 0},
		{"the contest's largest", 1, slices.Repeat([]solver.Room{monster(1e6, 1e6)}, 123_456), 123455876544000001, 123_455},
		{"attack past 32 bits", 1, append(slices.Repeat([]solver.Room{potion(1e6, 1)}, 4295), monster(9, 1e6)), 1, -1},
	} {
		for name, solve := range methods {
			got, err := solve(t.Context(), solver.Puzzle{Attack: test.attack, Rooms: test.rooms})
			if got.MaxHP != test.hp || got.CriticalRoom != test.critical || err != nil {
				t.Errorf("%s, %s: got %+v, %v", test.name, name, got, err)
			}
		}
	}
}

func TestTheLargestDungeonDoesNotOverflow(t *testing.T) {
	got, err := solver.Greedy(t.Context(), solver.Puzzle{Attack: 1, Rooms: slices.Repeat([]solver.Room{monster(1e6, 1e6)}, 1_500_000)})
	if got.MaxHP != 1_500_000*999_999_000_000+1 || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

// fight plays blow by blow, and returns the hero after each room survived.
func fight(p solver.Puzzle, maxHP int64) (steps []solver.Step) {
	hp, attack := maxHP, int64(p.Attack)
	for _, room := range p.Rooms {
		before, blows := hp, int32(0)
		if room.Kind == solver.Potion {
			hp, attack = min(hp+int64(room.Health), maxHP), attack+int64(room.Attack)
		}
		for health := int64(room.Health); room.Kind == solver.Monster && health > 0; blows++ {
			if health -= attack; health > 0 {
				hp -= int64(room.Attack)
			}
		}
		if hp < 1 {
			break
		}
		steps = append(steps, solver.Step{Blows: blows, HPChange: hp - before, HP: hp, Attack: attack})
	}
	return steps
}

func TestMethodsAndStepsAgreeWithTheFight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 1500 {
		most := []int32{3, 20, 2000}[round%3]
		longest := 1 + round%40
		if round%100 == 0 {
			longest = 3000 // more than one batch of the reader
		}
		puzzle := solver.Puzzle{Attack: 1 + random.Int32N(5)}
		for range 1 + random.IntN(longest) {
			puzzle.Rooms = append(puzzle.Rooms, solver.Room{Kind: solver.Kind(1 + random.IntN(2)), Attack: 1 + random.Int32N(4), Health: 1 + random.Int32N(most)})
		}
		want, _ := solver.Greedy(t.Context(), puzzle)
		for name, solve := range methods {
			if got, err := solve(t.Context(), puzzle); got != want || err != nil {
				t.Fatalf("%s gives %+v, %v; want %+v for\n%s", name, got, err, want, format(puzzle))
			}
		}
		if steps, err := puzzle.Steps(want.MaxHP); err != nil || !slices.Equal(steps, fight(puzzle, want.MaxHP)) {
			t.Fatalf("the steps differ from the fight, %v, for\n%s", err, format(puzzle))
		}
		if want.MaxHP > 1 && len(fight(puzzle, want.MaxHP-1)) != want.CriticalRoom {
			t.Fatalf("one HP less does not die in room %d of\n%s", want.CriticalRoom, format(puzzle))
		}
	}
}

func TestBinarySearchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.BinarySearch(ctx, solver.Puzzle{Attack: 1, Rooms: []solver.Room{monster(1, 9)}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
