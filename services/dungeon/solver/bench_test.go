package solver_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/dungeon/solver"
)

func randomDungeon(rooms int) solver.Puzzle {
	random, puzzle := rand.New(rand.NewPCG(1, 1)), solver.Puzzle{Attack: 1}
	for range rooms {
		puzzle.Rooms = append(puzzle.Rooms, solver.Room{Kind: solver.Kind(1 + random.IntN(10)/7), Attack: 1 + random.Int32N(1e6), Health: 1 + random.Int32N(1e6)})
	}
	return puzzle
}

func BenchmarkMethods(b *testing.B) {
	puzzle := randomDungeon(123_456)
	for _, name := range []string{"greedy", "binary search"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = methods[name](b.Context(), puzzle)
			}
		})
	}
}

func BenchmarkText(b *testing.B) {
	for _, rooms := range []int{123_456, 1_234_560} {
		input := format(randomDungeon(rooms))
		b.Run(fmt.Sprint("rooms ", rooms), func(b *testing.B) {
			for b.Loop() {
				if err := solver.SolveText(b.Context(), text.FromString(b.Context(), input), io.Discard, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
