package solver_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

func BenchmarkMethods(b *testing.B) {
	puzzle := solver.Puzzle{Grid: randomGrid(rand.New(rand.NewPCG(1, 1)), 200, 200), Second: 197}
	for _, name := range []string{"closed form", "queue", "timers"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = methods[name](b.Context(), puzzle)
			}
		})
	}
}

func BenchmarkText(b *testing.B) {
	for _, size := range []struct{ side, second int }{{1265, 5}, {4000, 5}, {4000, 999_999_997}} {
		input := fmt.Sprintln(size.side, size.side, size.second) + randomGrid(rand.New(rand.NewPCG(1, 1)), size.side, size.side).Text(solver.Cells)
		b.Run(fmt.Sprintf("side %d second %d", size.side, size.second), func(b *testing.B) {
			for b.Loop() {
				if err := solver.SolveText(b.Context(), text.FromString(b.Context(), input), io.Discard, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
