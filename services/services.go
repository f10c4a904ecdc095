// Package services lists the problems, for the trisolver command and the tests.
// A service's own binary imports only its own folder.
package services

import (
	"slices"
	"strconv"
	"sync"

	"github.com/trisolver/trisolver/internal/problem"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services/bomberman"
	"github.com/trisolver/trisolver/services/chessboard"
	"github.com/trisolver/trisolver/services/dungeon"
)

// descriptions are made once, since each lists hundreds of forms of mistakes and every command's help asks for them.
var descriptions = sync.OnceValue(func() []problem.Description {
	return []problem.Description{
		bomberman.Describe(),
		chessboard.Describe(),
		dungeon.Describe(),
	}
})

// All returns the description of every problem.
func All() []problem.Description { return slices.Clone(descriptions()) }

// Find returns the problem that a word names. If that is one of its numbers, the
// number is returned too, and otherwise 0.
func Find(word string) (p problem.Description, number int, ok bool) {
	for _, p := range All() {
		if word == p.Name || word == p.Korean {
			return p, 0, true
		}
		for _, number := range p.Contest.Numbers {
			if word == strconv.Itoa(number) {
				return p, number, true
			}
		}
	}
	return problem.Description{}, 0, false
}

// Servers returns what is needed to serve every problem.
func Servers() []rpcserver.Service {
	var servers []rpcserver.Service
	for _, p := range All() {
		servers = append(servers, p.Service)
	}
	return servers
}
