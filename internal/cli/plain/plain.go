// Package plain names the problems and answers them in the contest's format.
// It imports nothing but the solvers, which package shortcut relies on.
package plain

import (
	"strconv"

	"github.com/trisolver/trisolver/internal/text"
	bomberman "github.com/trisolver/trisolver/services/bomberman/solver"
	chessboard "github.com/trisolver/trisolver/services/chessboard/solver"
	dungeon "github.com/trisolver/trisolver/services/dungeon/solver"
)

// Problem is one of the problems.
type Problem struct {
	Name      string
	Numbers   []int // on Baekjoon; the first goes with the name
	SolveText text.Solver
}

var problems = []Problem{
	{"bomberman", []int{16918, 16919}, bomberman.SolveText},
	{"chessboard", []int{chessboard.FixedSize, chessboard.AnySize}, chessboard.SolveText},
	{"dungeon", []int{16434}, dungeon.SolveText},
}

// Find returns the problem that word names, and its number if word is one.
func Find(word string) (p Problem, number int, ok bool) {
	for _, p := range problems {
		if word == p.Name {
			return p, 0, true
		}
		for _, number := range p.Numbers {
			if word == strconv.Itoa(number) {
				return p, number, true
			}
		}
	}
	return Problem{}, 0, false
}
