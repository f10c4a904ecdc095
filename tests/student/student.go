// Package student solves the problems as a student might, sharing no code with the
// solvers, and with whichever bugs it is given. It is a runner that needs no process.
package student

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge/runner"
)

// Program is a solution to one problem number.
type Program struct {
	Number int
	// Bugs are names with spaces between them.
	Bugs string
}

// run is the state of one run.
type run struct {
	Program
	bugs  []string
	in    *bufio.Scanner
	out   strings.Builder
	hangs bool
}

func (s *run) bug(name string) bool { return slices.Contains(s.bugs, name) }

func (s *run) word() string {
	s.in.Scan()
	return s.in.Text()
}

func (s *run) number() int {
	n, _ := strconv.Atoi(s.word())
	return n
}

// Run solves an input. A program that hangs is said to have used up its time, and nobody waits for it.
func (p Program) Run(ctx context.Context, input string, limits runner.Limits) (result runner.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = runner.Result{Verdict: runner.Crash, Ending: i18n.Raw(fmt.Sprint(cause))}, ctx.Err()
		}
	}()
	s := &run{Program: p, bugs: strings.Fields(p.Bugs), in: bufio.NewScanner(strings.NewReader(input))}
	s.in.Split(bufio.ScanWords)
	switch {
	case s.bug("silent"):
	case p.Number == 16918, p.Number == 16919:
		s.bomberman()
	case p.Number == 1018, p.Number == 25682:
		s.chessboard()
	default:
		s.dungeon()
	}
	result = runner.Result{Output: s.out.String(), Usage: runner.Usage{CPU: time.Millisecond, Real: time.Millisecond}}
	if s.hangs {
		result = runner.Result{Usage: runner.Usage{CPU: limits.Time() + 1, Real: limits.Time() + 1}}
	}
	result.Verdict, result.Ending = limits.Check(result.Usage)
	return result, ctx.Err()
}

// Func is any function as a runner. It returns the output of a program that ends normally.
type Func func(ctx context.Context, input string) string

// Run calls the function.
func (f Func) Run(ctx context.Context, input string, _ runner.Limits) (runner.Result, error) {
	return runner.Result{Verdict: runner.Accepted, Output: f(ctx, input)}, ctx.Err()
}

// Output returns what the program prints for an input.
func (p Program) Output(input string) string {
	result, _ := p.Run(context.Background(), input, runner.Limits{})
	return result.Output
}
