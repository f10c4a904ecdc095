//go:build bench

package bench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
	"github.com/trisolver/trisolver/services"
)

// grid returns a square input whose header ends in third. About so many percent of its cells are cells[1].
func grid(side, third int, cells string, percent int) string {
	random := rand.New(rand.NewPCG(1, 1))
	g := bitgrid.Build(side, side, func(int, int) bool { return random.IntN(100) < percent })
	return fmt.Sprintln(side, side, third) + g.Text(bitgrid.Alphabet{Off: cells[0], On: cells[1]})
}

func rooms(count int) string {
	random := rand.New(rand.NewPCG(1, 1))
	input := fmt.Appendln(nil, count, 1)
	for range count {
		input = fmt.Appendln(input, 1+random.IntN(10)/7, 1+random.IntN(1e6), 1+random.IntN(1e6))
	}
	return string(input)
}

// BenchmarkScaling gives the time for one input over that for another, from text to text.
func BenchmarkScaling(b *testing.B) {
	for _, pair := range []struct{ problem, name, base, other string }{
		{"bomberman", "a late second", grid(4000, 5, ".O", 10), grid(4000, 999_999_997, ".O", 10)},
		{"bomberman", "ten times the input", grid(1265, 5, ".O", 10), grid(4000, 5, ".O", 10)},
		{"chessboard", "ten times the input", grid(1265, 632, "BW", 50), grid(4000, 2000, "BW", 50)},
		{"dungeon", "ten times the input", rooms(123_456), rooms(1_234_560)},
	} {
		b.Run(pair.problem+"/"+pair.name, func(b *testing.B) {
			problem, _, _ := services.Find(pair.problem)
			seconds := func(input string) float64 {
				start := time.Now()
				if err := problem.SolveText(b.Context(), text.FromString(b.Context(), input), io.Discard, 0); err != nil {
					b.Fatal(err)
				}
				return time.Since(start).Seconds()
			}
			var ratios []float64
			for range 101 {
				ratios = append(ratios, seconds(pair.other)/seconds(pair.base))
			}
			report(b, map[string]float64{"ratio": median(ratios)})
		})
	}
}
